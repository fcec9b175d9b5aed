//! Finds the header among the first rows of a grid, below any title.

mod evidence;
mod extra_rows;

use anyhow::{Result, ensure};

use self::evidence::Evidence;
use super::names;
use super::record::{Record, share, trimmed, usual_width};
use super::table::TableNotes;
use crate::corpus::options::TableOptions;

/// The most rows that may stand above a header.
pub const LONGEST_TITLE: usize = 30;
/// The [`Evidence::strength`] that a header needs before the rows above it are passed over.
const STRENGTH_BELOW_TITLE: usize = 2;
/// The share of rows that must be equally wide for lone cells above them to be a title. The texts
/// of a single column seldom agree so well on their number of commas.
const REGULAR_BELOW_TITLE: f64 = 0.75;

/// What stands above the data.
#[derive(Debug, Default)]
pub struct Header {
    /// One for each cell of the header. They are blank if there is no header.
    pub names: Vec<String>,
    /// The index of the first record of data.
    pub first_row: usize,
    /// Whether the names are so clearly names that a row which repeats them is no data.
    pub is_convincing: bool,
    pub notes: TableNotes,
}

impl Header {
    /// Whether a row is the header again, as when files have been joined end to end.
    pub fn is_repeated_by(&self, cells: &[impl AsRef<str>]) -> bool {
        self.is_convincing
            && self.names.len() > 1
            && cells.len() == self.names.len()
            && cells
                .iter()
                .map(|cell| trimmed(cell.as_ref()))
                .eq(&self.names)
    }
}

/// The record that would be the header.
#[derive(Clone, Copy, Debug)]
pub struct HeaderCandidate {
    pub index: usize,
    /// Whether the first row may just as well head a single column, whose texts hold the delimiter.
    pub is_doubtful: bool,
}

impl HeaderCandidate {
    fn certain(index: usize) -> Self {
        Self {
            index,
            is_doubtful: false,
        }
    }
}

/// Reads the header, or fails if that would risk a row of data.
///
/// `cells_are_certain` says that the cells were not cut apart at a delimiter that we guessed.
pub fn find(records: &[Record], options: &TableOptions, cells_are_certain: bool) -> Result<Header> {
    if options.no_header || records.is_empty() {
        return Ok(Header {
            names: vec![String::new(); usual_width(records)],
            ..Header::default()
        });
    }
    let candidate = candidate(records, options, cells_are_certain);
    ensure!(
        !candidate.is_doubtful,
        "{} may be a title or the header of a single column; pass --delimiter if it is a title, \
         or --header if it names the column",
        records[0].place
    );
    let table = &records[candidate.index..];
    let row = &table[0];
    let evidence = evidence(table);
    let extra = extra_rows::find(table);
    let is_convincing = evidence.is_convincing() || extra.is_some();
    ensure!(
        options.header || options.header_expected || is_convincing || evidence.is_plausible(),
        "{} looks like data, so the table may have no header; pass --no-header if it is data, \
         or --header if it names the columns",
        row.place
    );

    let mut header = Header {
        names: row.cells.iter().map(|cell| trimmed(cell).into()).collect(),
        first_row: candidate.index + 1,
        is_convincing,
        notes: TableNotes::default(),
    };
    let mut remarks = String::new();
    if candidate.index > 0 {
        remarks += ", below a title";
    }
    if let Some(extra) = extra {
        remarks += &format!(", with {} more from {}", extra.count, extra.program);
        header.first_row += extra.count;
        header.names = extra.names.unwrap_or(header.names);
    }
    if !remarks.is_empty() {
        header
            .notes
            .choose("header", format!("{}{remarks}", row.place));
    }
    Ok(header)
}

/// Whether the first of these records is a header on the strength of its types or its names.
pub fn is_convincing(records: &[Record]) -> bool {
    !records.is_empty()
        && (extra_rows::find(records).is_some() || evidence(records).is_convincing())
}

/// The first record that is no title.
pub fn candidate(
    records: &[Record],
    options: &TableOptions,
    cells_are_certain: bool,
) -> HeaderCandidate {
    if options.no_header || records.len() < 2 || extra_rows::find(records).is_some() {
        return HeaderCandidate::certain(0);
    }
    if !options.header
        && let Some(index) = strong_header_below_title(records)
    {
        return HeaderCandidate::certain(index);
    }
    match row_below_lone_cells(records) {
        Some(index) => weak_header_below_title(records, index, options, cells_are_certain),
        None => HeaderCandidate::certain(0),
    }
}

/// The first row of a regular table, if rows of one cell each stand above it.
fn row_below_lone_cells(records: &[Record]) -> Option<usize> {
    let mut top = records.iter().take(LONGEST_TITLE);
    let index = top
        .position(|record| record.filled().count() > 1)
        .filter(|&index| index > 0)?;
    let row = &records[index];
    let first = &records[0];
    // A blank corner above row labels, as pandas writes it, leaves a header with one name.
    let has_blank_corner = first.cell(0).is_empty() && first.extent() == row.extent();
    let regularity = share(&records[index..], |record| {
        record.cells.len() == row.cells.len()
    });
    (!has_blank_corner && regularity >= REGULAR_BELOW_TITLE).then_some(index)
}

/// Decides between the first row and the one at `index`, neither of which is plainly the header.
fn weak_header_below_title(
    records: &[Record],
    index: usize,
    options: &TableOptions,
    cells_are_certain: bool,
) -> HeaderCandidate {
    let table = &records[index..];
    let names_a_column = records[0].filled().any(names::is_usual);
    if names_a_column && !is_convincing(table) {
        return HeaderCandidate::certain(0);
    }
    let are_comments = records[..index]
        .iter()
        .all(|record| record.cell(0).starts_with("# "));
    let is_set_apart = cells_are_certain || are_comments || follows_lone_gap(table);
    if options.header_expected || (is_set_apart && !names_a_column) {
        HeaderCandidate::certain(index)
    } else if options.header {
        HeaderCandidate::certain(0)
    } else {
        HeaderCandidate {
            index,
            is_doubtful: !cells_are_certain,
        }
    }
}

/// A row that is wider than all above it, and far more like a header than any of them.
fn strong_header_below_title(records: &[Record]) -> Option<usize> {
    let mut found = None;
    // The extent of the widest row above, and the most usual names in any.
    let mut widest = 0;
    let mut candidate_names = 0;
    for (index, row) in records.iter().enumerate().take(LONGEST_TITLE) {
        let table = &records[index..];
        let filled = row.filled().count();
        if index > 0 && filled > 1 && row.extent() > widest {
            let is_padded = records[0].cells.len() == row.cells.len();
            let is_set_apart = is_padded || follows_lone_gap(table);
            let has_extra_rows = extra_rows::find(table).is_some();
            let strength = evidence(table).strength() + usize::from(is_set_apart);
            let heads_rows =
                table.len() > 1 && share(&table[1..], |record| record.cells.len() >= filled) > 0.5;
            if has_extra_rows {
                return Some(index);
            }
            if heads_rows && strength >= STRENGTH_BELOW_TITLE + candidate_names {
                found = Some(index);
            }
        }
        // A title may be centred over the table, and is then no wider for that.
        widest = widest.max(if filled == 1 { 1 } else { row.extent() });
        candidate_names =
            candidate_names.max(row.filled().filter(|cell| names::is_usual(cell)).count());
    }
    found
}

/// The evidence that the first of these records is a header.
fn evidence(table: &[Record]) -> Evidence {
    let extra = extra_rows::find(table).map_or(0, |extra| extra.count);
    Evidence::of(&table[0], &table[1 + extra..])
}

/// Whether a blank row stands above the first record, in a file that is not double-spaced.
fn follows_lone_gap(table: &[Record]) -> bool {
    table[0].follows_gap && !table.get(1).is_some_and(|next| next.follows_gap)
}
