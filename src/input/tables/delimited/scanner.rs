//! Cuts delimited text into records.
//!
//! The `csv` crate forgives a quote that never closes, and then merges rows without a sign. This
//! scanner reports it, and lends out cells without copying them.

use std::borrow::Cow;

use memchr::{memchr2, memchr3};

use super::dialect::{Dialect, Quoting};
use crate::corpus::cutting::split::lines;
use crate::input::tables::batch::{MOST_COLUMNS, TooManyColumns};
use crate::input::tables::pieces::Fault;

/// Reads one record after another.
pub struct Scanner<'a> {
    text: &'a str,
    dialect: Dialect,
    /// Where the next record starts.
    pub offset: usize,
    /// The cells of the last record.
    pub cells: Vec<Cow<'a, str>>,
    /// Whether a cell of the last record holds a line break.
    pub spans_lines: bool,
    /// Whether any cell so far has opened with a quote and gone on after the closing one.
    pub saw_loose_quote: bool,
}

impl<'a> Scanner<'a> {
    /// Starts at `offset`, which must be the start of a line.
    pub fn new(text: &'a str, offset: usize, dialect: Dialect) -> Self {
        Self {
            text,
            dialect,
            offset,
            cells: Vec::new(),
            spans_lines: false,
            saw_loose_quote: false,
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.offset >= self.text.len()
    }

    /// Reads the next record into `cells`. A blank line is one blank cell.
    pub fn read_record(&mut self) -> Result<(), Fault> {
        let bytes = self.text.as_bytes();
        let start = self.offset;
        self.cells.clear();
        self.spans_lines = false;
        loop {
            let cell = self.read_cell()?;
            self.cells.push(cell);
            if matches!(bytes.get(self.offset), None | Some(b'\n' | b'\r')) {
                break;
            }
            if self.cells.len() >= MOST_COLUMNS {
                return Err(Fault::new(start, TooManyColumns));
            }
            self.offset += 1;
        }
        if self.spans_lines && self.holds_merged_rows(&self.text[start..self.offset]) {
            return Err(unclosed_quote(start));
        }
        let line_end = 1 + usize::from(bytes[self.offset..].starts_with(b"\r\n"));
        self.offset = bytes.len().min(self.offset + line_end);
        Ok(())
    }

    /// Reads a cell, and stops at the delimiter or line break after it.
    #[inline]
    fn read_cell(&mut self) -> Result<Cow<'a, str>, Fault> {
        let start = self.offset;
        let opening = self.skip_spaces(start);
        if let Some(quoting) = self.dialect.quoting
            && self.text.as_bytes().get(opening) == Some(&quoting.quote)
        {
            return self.read_quoted_cell(opening, quoting);
        }
        self.offset = self.cell_end(start);
        Ok(Cow::Borrowed(&self.text[start..self.offset]))
    }

    fn read_quoted_cell(
        &mut self,
        opening: usize,
        quoting: Quoting,
    ) -> Result<Cow<'a, str>, Fault> {
        let closing = self.closing_quote(opening, quoting);
        let closing = closing.ok_or_else(|| unclosed_quote(opening))?;
        let inside = &self.text[opening + 1..closing.offset];
        let has_break = memchr2(b'\n', b'\r', inside.as_bytes()).is_some();
        self.spans_lines |= has_break;
        let after = self.skip_spaces(closing.offset + 1);
        self.offset = self.cell_end(after);
        if self.offset == after {
            return Ok(if closing.follows_escapes {
                Cow::Owned(unescape(inside, quoting))
            } else {
                Cow::Borrowed(inside)
            });
        }
        // The quotes were only text, as in `"No" she said`. That is harmless within one line.
        if has_break {
            return Err(unclosed_quote(opening));
        }
        self.saw_loose_quote = true;
        Ok(Cow::Borrowed(&self.text[opening..self.offset]))
    }

    fn closing_quote(&self, opening: usize, quoting: Quoting) -> Option<ClosingQuote> {
        let bytes = self.text.as_bytes();
        let mut offset = opening + 1;
        let mut follows_escapes = false;
        loop {
            offset += memchr2(quoting.quote, quoting.escape, &bytes[offset..])?;
            if bytes[offset] == quoting.escape
                && bytes
                    .get(offset + 1)
                    .is_some_and(|&next| quoting.can_escape(next))
            {
                follows_escapes = true;
                offset += 2;
            } else if bytes[offset] == quoting.quote {
                return Some(ClosingQuote {
                    offset,
                    follows_escapes,
                });
            } else {
                offset += 1;
            }
        }
    }

    #[inline]
    fn cell_end(&self, offset: usize) -> usize {
        let rest = &self.text.as_bytes()[offset..];
        offset + memchr3(self.dialect.delimiter, b'\n', b'\r', rest).unwrap_or(rest.len())
    }

    /// People type a space after the delimiter, even before a quote.
    #[inline]
    fn skip_spaces(&self, mut offset: usize) -> usize {
        while self.dialect.delimiter != b' ' && self.text.as_bytes().get(offset) == Some(&b' ') {
            offset += 1;
        }
        offset
    }

    /// Two stray quotes on different lines enclose a valid cell. Where quotes are in doubt, lines
    /// that each have a full set of delimiters are taken to be rows.
    fn holds_merged_rows(&self, written: &str) -> bool {
        let delimiter = char::from(self.dialect.delimiter);
        self.dialect
            .quoting
            .is_some_and(|quoting| quoting.is_doubtful)
            && self.cells.len() > 1
            && lines(written).all(|line| written[line].split(delimiter).count() >= self.cells.len())
    }
}

struct ClosingQuote {
    offset: usize,
    follows_escapes: bool,
}

fn unescape(inside: &str, quoting: Quoting) -> String {
    let mut cell = String::with_capacity(inside.len());
    let mut rest = inside;
    while let Some(escape) = memchr::memchr(quoting.escape, rest.as_bytes()) {
        cell.push_str(&rest[..escape]);
        let is_escape = rest
            .as_bytes()
            .get(escape + 1)
            .is_some_and(|&next| quoting.can_escape(next));
        let kept = escape + usize::from(is_escape);
        cell.push_str(&rest[kept..=kept]);
        rest = &rest[kept + 1..];
    }
    cell.push_str(rest);
    cell
}

fn unclosed_quote(offset: usize) -> Fault {
    Fault::new(
        offset,
        "a quote opens a cell and does not close it, which would merge rows; \
         close it, or pass --quote none if quotes are only text",
    )
}
