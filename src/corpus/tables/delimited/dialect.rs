//! Works out how a file separates and quotes its cells.

use super::sample::Sample;
use crate::corpus::options::{Quote, TableOptions};
use crate::corpus::split::lines;
use crate::corpus::tables::record::{Record, share};
use crate::corpus::tables::{header, names};

/// The delimiters that are recognised. Among equals the first wins, as it is the rarest in prose.
const DELIMITERS: [u8; 4] = [b'\t', b';', b',', b'|'];
const QUOTES: [u8; 2] = [b'"', b'\''];
/// The share of rows that must be as wide as the header before a delimiter is believed that the
/// file's name does not suggest.
const REGULAR: f64 = 0.9;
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
fn has_quoted_header(text: &str, delimiter: u8, quote: u8) -> bool {
    let first_line = &text.as_bytes()[lines(text).next().unwrap_or_default()];
    let is_quoted = |cell: &[u8]| match cell {
        [first, inside @ .., last] => *first == quote && *last == quote && !inside.contains(&quote),
        _ => false,
    };
    first_line.split(|&byte| byte == delimiter).all(is_quoted)
}

/// How well a delimiter fits. The fields are in order of importance.
#[derive(Debug, PartialEq, PartialOrd)]
struct Fit {
    /// Whether the first line and all the others have one width, so that none is a title.
    is_rectangular: bool,
    has_usual_name: bool,
    regularity: f64,
    has_convincing_header: bool,
    width: usize,
}

/// The delimiter that gives the most regular table, or else the `usual` one for the file's name.
pub fn guess_delimiter(text: &str, usual: u8, options: &TableOptions) -> u8 {
    let parts_quoted_cells = |&delimiter: &u8| {
        let first_line = &text.as_bytes()[lines(text).next().unwrap_or_default()];
        first_line.contains(&delimiter)
            && QUOTES
                .iter()
                .any(|&quote| has_quoted_header(text, delimiter, quote))
    };
    if let Some(delimiter) = DELIMITERS.into_iter().find(parts_quoted_cells) {
        return delimiter;
    }
    let mut best = usual;
    let mut best_fit = None;
    for delimiter in DELIMITERS {
        let fit = fit(text, delimiter, usual, options);
        if fit > best_fit {
            best = delimiter;
            best_fit = fit;
        }
    }
    best
}

/// Nothing, if the delimiter does not make a believable table of several columns.
fn fit(text: &str, delimiter: u8, usual: u8, options: &TableOptions) -> Option<Fit> {
    let dialect = Dialects::with_delimiter(text, delimiter, options).likeliest;
    let unquoted = Dialect {
        quoting: None,
        ..dialect
    };
    // A stray quote is reported later, once the delimiter is known.
    let sample = Sample::take(text, 0, dialect).or_else(|_| Sample::take(text, 0, unquoted));
    let records = sample.ok()?.records;
    let table = &records[header::candidate(&records, options, false).index..];
    let first = table.first()?;
    // R gives its quoted row names no heading, so there the rows are one cell wider than the header.
    let is_one_wider = |row: &Record| row.cells.len() == first.cells.len() + 1;
    let has_row_names =
        text.starts_with('"') && first.cells.len() > 1 && table[1..].iter().all(is_one_wider);
    let width = first.cells.len();
    let fit = Fit {
        is_rectangular: records.iter().all(|record| record.cells.len() == width),
        has_usual_name: !options.no_header && first.filled().any(names::is_usual),
        regularity: share(table, |record| has_row_names || record.cells.len() == width),
        has_convincing_header: header::is_convincing(table),
        width,
    };
    let is_believable = delimiter == usual || fit.has_usual_name || fit.regularity >= REGULAR;
    (width > 1 && is_believable).then_some(fit)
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
