//! Finds the header among a table's first records.

use anyhow::{Result, bail};

use super::dialect::{Record, usual_width};
use super::names::is_usual;
use crate::corpus::options::TableOptions;

/// The most lines that may stand above a header.
const LONGEST_TITLE: usize = 20;

/// The place of the header in `records`, or none if the table starts with data.
pub fn find(records: &[Record], text: &str, options: &TableOptions) -> Result<Option<usize>> {
    if options.no_header || records.is_empty() {
        return Ok(None);
    }
    let names_columns = |record: &Record| record.cells.iter().any(|cell| is_usual(cell));
    let named = records.iter().take(LONGEST_TITLE).position(names_columns);
    // A later row may hold the word "text" too, but then what is above it is no title.
    let under_title = |&at: &usize| {
        let all_narrower = records[..at]
            .iter()
            .all(|above| above.filled() < records[at].filled());
        all_narrower || records[at].line(text) > records[at - 1].line(text) + 1 && at <= 3
    };
    if let Some(at) = named.filter(under_title) {
        return Ok(Some(at));
    }
    let (width, _) = usual_width(records);
    let is_title =
        |record: &Record| width > 1 && record.filled() == 1 && !record.cells[0].is_empty();
    let at = records
        .iter()
        .take(LONGEST_TITLE)
        .position(|record| !is_title(record))
        .unwrap_or(0);
    if !options.header && looks_like_data(&records[at], &records[at + 1..]) {
        bail!(
            "line {} looks like data, so the table may have no header; pass --no-header if it is data, \
             or --header if it names the columns",
            records[at].line(text)
        );
    }
    Ok(Some(at))
}

/// Names are short, are not numbers or dates, and do not come again further down their column.
fn looks_like_data(first: &Record, rest: &[Record]) -> bool {
    first
        .cells
        .iter()
        .enumerate()
        .filter(|(_, cell)| !cell.is_empty())
        .any(|(column, cell)| {
            let is_number =
                cell.contains(|c: char| c.is_ascii_digit()) && !cell.contains(char::is_alphabetic);
            let is_sentence = cell.split_whitespace().count() > 3 || cell.chars().count() > 40;
            is_number
                || is_sentence
                || rest
                    .iter()
                    .any(|record| record.cells.get(column) == Some(cell))
        })
}
