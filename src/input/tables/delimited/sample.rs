//! The first records of delimited text.

use super::dialect::Dialect;
use super::scanner::Scanner;
use crate::corpus::cutting::split::lines;
use crate::input::tables::pieces::Fault;
use crate::input::tables::record::{Place, Record, SAMPLED_RECORDS, extent};

/// A sample of very long records ends here, provided that it has [`FEWEST_RECORDS`].
const SAMPLED_BYTES: usize = 1 << 18;
/// A header of three rows, and some data below it.
const FEWEST_RECORDS: usize = 6;

pub struct Sample<'a> {
    pub records: Vec<Record<'a>>,
    /// Where each record starts, and lastly where the sample ends.
    pub offsets: Vec<usize>,
}

impl<'a> Sample<'a> {
    pub fn take(text: &'a str, start: usize, dialect: Dialect) -> Result<Self, Fault> {
        let mut scanner = Scanner::new(text, start, dialect);
        let mut records = Vec::new();
        let mut offsets = Vec::new();
        let mut line = 1 + lines(&text[..start]).count();
        let mut follows_gap = false;
        while !scanner.is_at_end() && records.len() < SAMPLED_RECORDS {
            let offset = scanner.offset;
            if offset > SAMPLED_BYTES && records.len() >= FEWEST_RECORDS {
                break;
            }
            scanner.read_record()?;
            let is_blank = extent(&scanner.cells) == 0;
            if !is_blank {
                offsets.push(offset);
                records.push(Record {
                    place: Place::Line(line),
                    cells: std::mem::take(&mut scanner.cells),
                    follows_gap,
                });
            }
            follows_gap = is_blank;
            line += lines(&text[offset..scanner.offset]).count();
        }
        offsets.push(scanner.offset);
        Ok(Self { records, offsets })
    }
}
