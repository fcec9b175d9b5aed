//! Reads records that follow one another: the lines of JSON Lines, or the elements of an array.

use std::ops::Range;

use anyhow::Result;

use super::flatten::KeyedBatch;
use super::value::{self, Value};
use crate::corpus::cutting::split::lines;
use crate::input::tables::pieces::{self, Fault, Piece, PieceReader};

/// A guess at the start of a record looks no further than this.
const GUESSED_BYTES: usize = 1 << 18;

/// Adds the records in a range of the text to `rows`. Space and commas may lie between them.
pub fn read(text: &str, range: Range<usize>, rows: &mut KeyedBatch) -> Result<()> {
    let text = &text[..range.end];
    let start = skip_separators(text, range.start);
    let reader = SequenceReader {
        text,
        opening: opening(text, start),
        collections: rows.collections.clone(),
    };
    pieces::read_all(&reader, text, start..range.end, |piece| {
        let is_first = rows.batch.rows == 0;
        rows.append(piece.records)?;
        if is_first {
            rows.batch.reserve_for_rest(piece.end - start, range.len());
        }
        Ok(())
    })
}

/// The records in a range of the text, one by one and as far as they are valid.
pub fn records(text: &str, range: Range<usize>) -> impl Iterator<Item = Value<'_>> {
    let text = &text[..range.end];
    let mut offset = range.start;
    std::iter::from_fn(move || {
        offset = skip_separators(text, offset);
        let record = Value::first_in(&text[offset..]).ok()?;
        offset += record.written().len();
        Some(record)
    })
}

struct SequenceReader<'a> {
    text: &'a str,
    /// How the first record begins.
    opening: &'a str,
    collections: Vec<String>,
}

impl PieceReader for SequenceReader<'_> {
    type Records = KeyedBatch;

    /// The next record that begins like the first, or else the next line.
    fn guess_start(&self, offset: usize) -> usize {
        let offset = self.text.ceil_char_boundary(offset);
        let nearby = &self.text[offset..self.text.floor_char_boundary(offset + GUESSED_BYTES)];
        let next_line = lines(nearby).nth(1).map(|line| line.start);
        let unindented_record = next_line.filter(|&start| nearby[start..].starts_with('{'));
        let found = unindented_record
            .or_else(|| nearby.find(self.opening))
            .or(next_line);
        skip_separators(self.text, offset + found.unwrap_or(0))
    }

    fn read(&self, range: Range<usize>) -> Result<Piece<KeyedBatch>, Fault> {
        let mut rows = KeyedBatch::new(self.collections.clone());
        let mut members = Vec::new();
        let mut offset = range.start;
        while offset < range.end {
            let rest = &self.text[offset..];
            let invalid = |error| syntax_fault(self.text, offset, &error);
            let unusable = |error| Fault::new(offset, error);
            let length;
            if rest.starts_with('{') {
                // Objects are the rule, and are taken apart in the same pass that finds their end.
                members.clear();
                length = value::read_object(rest, &mut members).map_err(invalid)?;
                rows.add_members(&members).map_err(unusable)?;
            } else {
                let record = Value::first_in(rest).map_err(invalid)?;
                length = record.written().len();
                rows.add_record(record).map_err(unusable)?;
            }
            rows.end_record();
            offset = skip_separators(self.text, offset + length);
        }
        Ok(Piece {
            records: rows,
            end: offset,
        })
    }
}

/// The start of the record at `offset`, up to the end of its first key.
fn opening(text: &str, offset: usize) -> &str {
    let rest = &text[offset..];
    let key_end = rest
        .match_indices('"')
        .nth(1)
        .filter(|_| rest.starts_with('{'));
    key_end.map_or("\n", |(end, _)| &rest[..=end])
}

/// The offset of the next value.
pub fn skip_separators(text: &str, offset: usize) -> usize {
    // Files that were joined end to end may each begin with a byte-order mark.
    let rest = text[offset..].trim_start_matches([' ', '\t', '\n', '\r', ',', '\u{feff}']);
    text.len() - rest.len()
}

/// The fault for an error in the value at `offset`.
pub fn syntax_fault(text: &str, offset: usize, error: &serde_json::Error) -> Fault {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    let rest = &text[offset..];
    let line_start: usize = rest
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1))
        .map(str::len)
        .sum();
    // A line of JSON Lines that is cut short is noticed only at the very start of the next.
    let is_cut_short = error.line() == 2 && error.column() <= 1;
    let line_start = if is_cut_short { 0 } else { line_start };
    let message = format!("this is not valid JSON ({cause}); mend it, or pass --input-format text");
    Fault::new(offset + line_start, message)
}
