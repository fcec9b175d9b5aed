//! Works out how a file separates and quotes its cells, and reads its records strictly.

use std::ops::ControlFlow;

use anyhow::{Result, bail};
use csv::StringRecord;
use hashbrown::HashMap;

use super::names::is_usual;
use crate::corpus::options::{Quote, TableOptions};
use crate::corpus::split::{line_number, lines};

/// The records that a guess rests on.
pub const SAMPLE: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dialect {
    pub delimiter: u8,
    pub quote: Option<u8>,
}

/// A record that is not blank, with its cells trimmed.
pub struct Record {
    pub offset: usize,
    pub cells: Vec<String>,
}

impl Record {
    pub fn line(&self, text: &str) -> usize {
        line_number(text, self.offset)
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

/// The most common number of cells, and the share of records that have it.
pub fn usual_width(records: &[Record]) -> (usize, f64) {
    let mut tally: HashMap<usize, usize> = HashMap::new();
    records
        .iter()
        .for_each(|record| *tally.entry(record.cells.len()).or_default() += 1);
    let (count, width) = tally
        .into_iter()
        .map(|(width, count)| (count, width))
        .max()
        .unwrap_or_default();
    (width, count as f64 / records.len().max(1) as f64)
}

impl Dialect {
    /// The dialect that gives the most regular table, and the text without Excel's `sep=` line.
    pub fn sniff<'a>(text: &'a str, usual: u8, options: &TableOptions) -> (&'a str, Self) {
        let (text, declared) = match text.as_bytes() {
            [b's', b'e', b'p', b'=', delimiter, b'\r' | b'\n', ..] => {
                (&text[5..], Some(*delimiter))
            }
            _ => (text, None),
        };
        let delimiters = options
            .delimiter
            .or(declared)
            .map_or(vec![usual, b'\t', b';', b',', b'|'], |given| vec![given]);
        let dialect = |delimiter| Self {
            delimiter,
            quote: options.quote.map_or(Some(b'"'), |Quote(given)| given),
        };
        let candidates = delimiters.into_iter().map(dialect).flat_map(|double| {
            let single = Self {
                quote: Some(b'\''),
                ..double
            };
            (options.quote.is_none() && single.encloses_cells(text))
                .then_some(single)
                .into_iter()
                .chain([double])
        });
        let merits = candidates.map(|dialect| (dialect.merit(text, usual), dialect));
        let best = merits.reduce(|best, next| if next.0 > best.0 { next } else { best });
        (text, best.map_or(dialect(usual), |(_, dialect)| dialect))
    }

    /// Compares by: a header with a name that we know, then even rows of several cells.
    fn merit(self, text: &str, usual: u8) -> (bool, f64) {
        // A stray quote is reported later, in the right dialect.
        let records = self.sample(text, SAMPLE).or_else(|_| {
            Self {
                quote: None,
                ..self
            }
            .sample(text, SAMPLE)
        });
        let records = records.unwrap_or_default();
        let named = records
            .iter()
            .take(10)
            .flat_map(|record| &record.cells)
            .any(|cell| is_usual(cell));
        let (width, share) = usual_width(&records);
        let first_width = records.first().map_or(0, |first| first.cells.len());
        let evenness = match (width, first_width) {
            (0 | 1, _) if self.delimiter == usual => 0.5,
            (0 | 1, _) => 0.0,
            // Texts that each hold a comma are not two columns, if the first line holds none.
            _ if first_width != width => {
                share
                    * if usual == b'\t' && self.delimiter != usual {
                        0.4
                    } else {
                        0.9
                    }
            }
            _ => share,
        };
        (named, evenness)
    }

    /// Whether this quote character, and not the usual one, stands around the cells near the start.
    fn encloses_cells(self, text: &str) -> bool {
        let head = &text.as_bytes()[..text.len().min(1 << 16)];
        let is_edge = |byte: u8| [self.delimiter, b'\n', b'\r'].contains(&byte);
        let openings = |quote: u8| {
            memchr::memchr_iter(quote, head)
                .filter(|&at| at == 0 || is_edge(head[at - 1]))
                .count()
        };
        let mut tidy = self.quote.map_or(0, openings) > openings(b'"');
        let mut seen = 0;
        let _ = self.walk(text, |record, written| {
            tidy &= self.loose_cell(record, written).is_none();
            seen += 1;
            Ok(if tidy && seen < SAMPLE {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        });
        tidy
    }

    /// The first records.
    pub fn sample(self, text: &str, most: usize) -> Result<Vec<Record>> {
        let mut records = Vec::new();
        self.read(text, |record, offset| {
            records.push(Record {
                offset,
                cells: record.iter().map(|cell| cell.trim().to_owned()).collect(),
            });
            Ok(if records.len() < most {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        })?;
        Ok(records)
    }

    /// Gives each record that is not blank, with its offset. Fails where a quote would swallow rows.
    pub fn read(
        self,
        text: &str,
        mut take: impl FnMut(&StringRecord, usize) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        self.walk(text, |record, written| {
            let offset = written.as_ptr() as usize - text.as_ptr() as usize;
            if self.swallows_rows(record, written) {
                bail!(
                    "line {}: a quote opens a cell and does not close it, which would merge rows; \
                     close it, or pass --quote none if quotes are only text",
                    line_number(text, offset)
                );
            }
            if record.iter().all(|cell| cell.trim_start().is_empty()) {
                return Ok(ControlFlow::Continue(()));
            }
            take(record, offset)
        })
    }

    /// Gives each record beside the text that it was read from.
    fn walk(
        self,
        text: &str,
        mut take: impl FnMut(&StringRecord, &str) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let mut builder = csv::ReaderBuilder::new();
        builder
            .has_headers(false)
            .flexible(true)
            .delimiter(self.delimiter)
            .buffer_capacity(1 << 16);
        builder
            .quoting(self.quote.is_some())
            .quote(self.quote.unwrap_or_default());
        let mut reader = builder.from_reader(text.as_bytes());
        let (mut record, mut start) = (StringRecord::new(), 0);
        while reader.read_record(&mut record)? {
            let end = reader.position().byte() as usize;
            if take(&record, text[start..end].trim_matches(['\r', '\n']))?.is_break() {
                break;
            }
            start = end;
        }
        Ok(())
    }

    /// The `csv` crate forgives bad quoting, so the damage is looked for afterwards.
    fn swallows_rows(self, record: &StringRecord, written: &str) -> bool {
        let has_break = |text: &str| memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_some();
        if !has_break(record.as_slice()) {
            return false;
        }
        // Tabs are rare inside a cell, so lines that each have a full set of them were rows.
        let tabs = |line: std::ops::Range<usize>| written[line].matches('\t').count();
        let were_rows = self.delimiter == b'\t'
            && record.len() > 1
            && lines(written).all(|line| tabs(line) + 1 == record.len());
        were_rows
            || self
                .loose_cell(record, written)
                .is_some_and(|first| record.iter().skip(first).any(has_break))
    }

    /// The first cell that opens with a quote and does not end with it.
    fn loose_cell(self, record: &StringRecord, written: &str) -> Option<usize> {
        let quote = self.quote?;
        let mut rest = written.as_bytes();
        record.iter().position(|cell| {
            let mut length = cell.len();
            if rest.first() == Some(&quote) {
                length += 2 + memchr::memchr_iter(quote, cell.as_bytes()).count();
                let closing = rest
                    .get(1..length)
                    .map(<[u8]>::trim_ascii_end)
                    .and_then(<[u8]>::last);
                if closing != Some(&quote)
                    || rest.get(length).is_some_and(|&next| next != self.delimiter)
                {
                    return true;
                }
            }
            rest = rest.get(length + 1..).unwrap_or_default();
            false
        })
    }
}
