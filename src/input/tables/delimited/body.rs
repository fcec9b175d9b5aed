//! Reads the rows below the header of delimited text.

use std::ops::Range;

use super::dialect::Dialect;
use super::scanner::Scanner;
use crate::corpus::cutting::split::lines;
use crate::input::tables::batch::Batch;
use crate::input::tables::header::Header;
use crate::input::tables::pieces::{Fault, Piece, PieceReader};
use crate::input::tables::record::extent;

/// A guess at the start of a record looks no further than this.
const GUESSED_BYTES: usize = 1 << 16;
/// The lines that such a guess tries.
const GUESSED_LINES: usize = 200;
/// A line inside a quoted cell seldom starts this many records of the right width.
const CONFIRMING_RECORDS: usize = 3;

pub struct BodyReader<'a> {
    pub text: &'a str,
    pub dialect: Dialect,
    pub header: &'a Header,
}

/// Some rows, and what was odd about them.
#[derive(Default)]
pub struct Body {
    pub batch: Batch,
    pub first_wide_row: Option<OddRow>,
    pub first_short_row: Option<OddRow>,
    pub short_rows: usize,
    pub repeated_headers: usize,
    pub has_loose_quote: bool,
    /// Whether blank lines or line breaks in cells put rows and lines out of step.
    pub is_out_of_step: bool,
}

/// A row with more or fewer cells than the header.
#[derive(Clone, Copy)]
pub struct OddRow {
    pub offset: usize,
    pub cells: usize,
}

impl Body {
    /// Whether every row has the cells that it should, and every quote its place.
    pub fn is_flawless(&self) -> bool {
        self.first_wide_row.is_none() && self.first_short_row.is_none() && !self.has_loose_quote
    }

    /// Adds the rows that follow these.
    pub fn append(&mut self, later: &Self) -> anyhow::Result<()> {
        self.first_wide_row = self.first_wide_row.or(later.first_wide_row);
        self.first_short_row = self.first_short_row.or(later.first_short_row);
        self.short_rows += later.short_rows;
        self.repeated_headers += later.repeated_headers;
        self.has_loose_quote |= later.has_loose_quote;
        self.is_out_of_step |= later.is_out_of_step;
        self.batch.append(&later.batch, |column| column)
    }
}

impl PieceReader for BodyReader<'_> {
    type Records = Body;

    fn guess_start(&self, offset: usize) -> usize {
        let offset = self.text.ceil_char_boundary(offset);
        let nearby = &self.text[..self.text.floor_char_boundary(offset + GUESSED_BYTES)];
        let mut starts = lines(&self.text[offset..])
            .skip(1)
            .map(|line| offset + line.start)
            .peekable();
        let next_line = starts.peek().copied().unwrap_or(self.text.len());
        starts
            .take(GUESSED_LINES)
            .take_while(|&start| start < nearby.len())
            .find(|&start| self.starts_records(nearby, start))
            .unwrap_or(next_line)
    }

    fn read(&self, range: Range<usize>) -> Result<Piece<Body>, Fault> {
        let width = self.header.names.len();
        let named_width = extent(&self.header.names);
        let mut scanner = Scanner::new(self.text, range.start, self.dialect);
        let mut body = Body::default();
        let mut has_skipped = false;
        while scanner.offset < range.end {
            let offset = scanner.offset;
            scanner.read_record()?;
            let cells = &scanner.cells;
            let filled_width = extent(cells);
            let is_header = self.header.is_repeated_by(cells);
            if filled_width == 0 || is_header {
                body.repeated_headers += usize::from(is_header);
                has_skipped = true;
                continue;
            }
            let odd_row = OddRow {
                offset,
                cells: cells.len(),
            };
            if filled_width > width {
                body.first_wide_row.get_or_insert(odd_row);
            } else if cells.len() < width && (cells.len() < named_width || named_width == 0) {
                body.first_short_row.get_or_insert(odd_row);
                body.short_rows += 1;
            }
            body.is_out_of_step |= has_skipped || scanner.spans_lines;
            let pushed = body.batch.push_record(&cells[..filled_width]);
            pushed.map_err(|error| Fault::new(offset, error))?;
        }
        body.is_out_of_step |= has_skipped && !scanner.is_at_end();
        body.has_loose_quote = scanner.saw_loose_quote;
        Ok(Piece {
            records: body,
            end: scanner.offset,
        })
    }
}

impl BodyReader<'_> {
    fn starts_records(&self, text: &str, offset: usize) -> bool {
        let mut scanner = Scanner::new(text, offset, self.dialect);
        for _ in 0..CONFIRMING_RECORDS {
            if scanner.read_record().is_err() || scanner.cells.len() != self.header.names.len() {
                return false;
            }
        }
        !scanner.saw_loose_quote
    }
}
