//! The ways in which a file separates and quotes its cells.

use crate::corpus::cutting::split::lines;
use crate::corpus::options::{Quote, TableOptions};

/// The delimiter of a table with one column. It never separates cells, as it ends the record.
pub const NO_DELIMITER: u8 = b'\n';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    pub delimiter: u8,
    pub quoting: Option<Quoting>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quoting {
    pub quote: u8,
    /// What stands before a quote inside a cell: another quote, or a backslash.
    pub escape: u8,
    /// Whether this character is often only text in such a file.
    pub is_doubtful: bool,
}

impl Dialect {
    pub fn unquoted(delimiter: u8) -> Self {
        let quoting = None;
        Self { delimiter, quoting }
    }
}

impl Quoting {
    pub fn can_escape(self, byte: u8) -> bool {
        byte == self.quote || byte == self.escape
    }

    /// Words for any but the usual way of quoting.
    pub fn describe(quoting: Option<Self>) -> Option<&'static str> {
        match quoting {
            None => Some("read as text"),
            Some(Self { escape: b'\\', .. }) => Some("escaped with a backslash"),
            Some(Self { quote: b'\'', .. }) => Some("single"),
            Some(_) => None,
        }
    }
}

/// The delimiter that Excel's `sep=` line declares, if the text starts with one.
pub fn declared_delimiter(text: &str) -> Option<u8> {
    match *text[lines(text).next()?].as_bytes() {
        [b's', b'e', b'p', b'=', delimiter] | [b'"', b's', b'e', b'p', b'=', delimiter, b'"'] => {
            Some(delimiter)
        }
        _ => None,
    }
}

/// The dialect that a file is taken to have, and then those to try if that gives a flawed table.
pub fn candidates(text: &str, delimiter: u8, options: &TableOptions) -> Vec<Dialect> {
    let quoted = |quote, escape, is_doubtful| Dialect {
        delimiter,
        quoting: Some(Quoting {
            quote,
            escape,
            is_doubtful,
        }),
    };
    match options.quote {
        Some(Quote(Some(quote))) => return vec![quoted(quote, quote, false)],
        Some(Quote(None)) => return vec![Dialect::unquoted(delimiter)],
        None => {}
    }
    if has_quoted_header(text, delimiter, b'\'') {
        return vec![quoted(b'\'', b'\'', false), quoted(b'"', b'"', false)];
    }
    // Many programs write tab-separated text with no quoting at all.
    let may_be_unquoted = delimiter == b'\t' && !has_quoted_header(text, delimiter, b'"');
    let mut dialects = vec![quoted(b'"', b'"', may_be_unquoted)];
    dialects.extend(may_be_unquoted.then(|| Dialect::unquoted(delimiter)));
    // Spark, MySQL and R's `write.table` escape with a backslash.
    dialects.push(quoted(b'"', b'\\', may_be_unquoted));
    dialects.push(quoted(b'\'', b'\'', true));
    dialects
}

/// Whether every cell of the first line is in quotes. One would prove nothing, as quotes and
/// apostrophes are text too.
pub fn has_quoted_header(text: &str, delimiter: u8, quote: u8) -> bool {
    let first_line = &text.as_bytes()[lines(text).next().unwrap_or_default()];
    let is_quoted = |cell: &[u8]| match cell {
        [first, inside @ .., last] => *first == quote && *last == quote && !inside.contains(&quote),
        _ => false,
    };
    first_line.split(|&byte| byte == delimiter).all(is_quoted)
}

/// A delimiter in words.
pub fn describe_delimiter(delimiter: u8) -> &'static str {
    match delimiter {
        b'\t' => "tab",
        b';' => "semicolon",
        b'|' => "bar",
        _ => "comma",
    }
}
