//! Guesses a file's delimiter from its first records.

use super::dialect::{self, Dialect, has_quoted_header};
use super::sample::Sample;
use crate::corpus::cutting::split::lines;
use crate::corpus::options::TableOptions;
use crate::input::tables::record::{Record, share};
use crate::input::tables::{header, names};

/// The delimiters that are recognised. Among equals the first wins, as it is the rarest in prose.
const DELIMITERS: [u8; 4] = [b'\t', b';', b',', b'|'];
const QUOTES: [u8; 2] = [b'"', b'\''];
/// The share of rows that must be as wide as the header before a delimiter is believed that the
/// file's name does not suggest.
const REGULAR: f64 = 0.9;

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
    let dialect = dialect::candidates(text, delimiter, options)[0];
    let unquoted = Dialect::unquoted(delimiter);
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
