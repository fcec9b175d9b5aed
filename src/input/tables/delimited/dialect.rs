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

impl Quoting {
    fn doubled(quote: u8, is_doubtful: bool) -> Self {
        Self {
            quote,
            escape: quote,
            is_doubtful,
        }
    }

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

/// The delimiter that Excel's `sep=` line declares, and the offset after that line.
pub struct Declaration {
    pub delimiter: Option<u8>,
    pub end: usize,
}

impl Declaration {
    pub fn of(text: &str) -> Self {
        let line = lines(text).next().unwrap_or_default();
        match text[line.clone()].as_bytes() {
            [b's', b'e', b'p', b'=', delimiter]
            | [b'"', b's', b'e', b'p', b'=', delimiter, b'"'] => Self {
                delimiter: Some(*delimiter),
                end: lines(text).nth(1).map_or(text.len(), |next| next.start),
            },
            _ => Self {
                delimiter: None,
                end: 0,
            },
        }
    }
}

/// The dialect that a file is taken to have, and those to try if that gives a flawed table.
pub struct Dialects {
    pub likeliest: Dialect,
    pub others: Vec<Dialect>,
}

impl Dialects {
    pub fn with_delimiter(text: &str, delimiter: u8, options: &TableOptions) -> Self {
        let dialect = |quoting| Dialect { delimiter, quoting };
        if let Some(Quote(given)) = options.quote {
            return Self {
                likeliest: dialect(given.map(|quote| Quoting::doubled(quote, false))),
                others: Vec::new(),
            };
        }
        if has_quoted_header(text, delimiter, b'\'') {
            return Self {
                likeliest: dialect(Some(Quoting::doubled(b'\'', false))),
                others: vec![dialect(Some(Quoting::doubled(b'"', false)))],
            };
        }
        // Many programs write tab-separated text with no quoting at all.
        let may_be_unquoted = delimiter == b'\t' && !has_quoted_header(text, delimiter, b'"');
        let double = Quoting::doubled(b'"', may_be_unquoted);
        let mut others = Vec::new();
        if may_be_unquoted {
            others.push(dialect(None));
        }
        // Spark, MySQL and R's `write.table` escape with a backslash.
        others.push(dialect(Some(Quoting {
            escape: b'\\',
            ..double
        })));
        others.push(dialect(Some(Quoting::doubled(b'\'', true))));
        Self {
            likeliest: dialect(Some(double)),
            others,
        }
    }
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
