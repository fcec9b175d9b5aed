//! The first rows of a grid of cells, on which the guesses about it rest.

use std::borrow::Cow;
use std::fmt;

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

/// Enough rows to tell a column's type and to see its categories repeat.
pub const SAMPLED_RECORDS: usize = 200;

/// Where a row is, in the words of the program that shows its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    /// A line of a text file, from 1.
    Line(usize),
    /// A row of a spreadsheet, from 1.
    Row(usize),
}

impl Place {
    /// The place that is so many rows further down.
    pub fn below(self, rows: usize) -> Self {
        match self {
            Self::Line(line) => Self::Line(line + rows),
            Self::Row(row) => Self::Row(row + rows),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(formatter, "line {line}"),
            Self::Row(row) => write!(formatter, "row {row}"),
        }
    }
}

/// A row that is not blank.
#[derive(Debug)]
pub struct Record<'a> {
    pub place: Place,
    pub cells: Vec<Cow<'a, str>>,
    /// Whether a blank row stands above it.
    pub follows_gap: bool,
}

impl Record<'_> {
    /// A cell without the space around it, or a blank past the end.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| trimmed(cell))
    }

    /// The cells that are not blank.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells
            .iter()
            .map(|cell| trimmed(cell))
            .filter(|cell| !cell.is_empty())
    }

    /// The number of cells up to the last that is not blank.
    pub fn extent(&self) -> usize {
        extent(&self.cells)
    }
}

/// The number of cells up to the last that is not blank.
pub fn extent(cells: &[impl AsRef<str>]) -> usize {
    let last = cells
        .iter()
        .rposition(|cell| !trimmed(cell.as_ref()).is_empty());
    last.map_or(0, |last| last + 1)
}

/// A cell without the space around it. That includes the byte-order mark of a file that was joined
/// on, and the NULs that pad a field of fixed width.
#[inline]
pub fn trimmed(cell: &str) -> &str {
    if let [first, .., last] | [first @ last] = cell.as_bytes()
        && first.is_ascii_graphic()
        && last.is_ascii_graphic()
    {
        return cell;
    }
    cell.trim_matches(|c: char| c.is_whitespace() || c == '\0' || c == '\u{feff}')
}

/// The most common number of cells.
pub fn usual_width(records: &[Record]) -> usize {
    let mut tally: HashMap<usize, usize> = HashMap::new();
    for record in records {
        *tally.entry(record.cells.len()).or_default() += 1;
    }
    let commonest = tally
        .into_iter()
        .max_by_key(|&(width, count)| (count, width));
    commonest.map_or(0, |(width, _)| width)
}

/// The share of records that pass a test. It is 1 if there are none.
pub fn share(records: &[Record], test: impl Fn(&Record) -> bool) -> f64 {
    if records.is_empty() {
        return 1.0;
    }
    records.iter().filter(|record| test(record)).count() as f64 / records.len() as f64
}
