//! Streams rows in any format.

use std::io::{self, Write};

use rayon::prelude::*;

use super::Format;
use super::aligned::Layout;
use crate::base::Value;

/// Aligned formats hold back this many bytes at a time, and measure their columns on the first.
const MEASURED: usize = 1 << 20;
/// About this many bytes are formatted between two writes.
const STRETCH: usize = 512 << 10;

/// Rows on their way out, already formatted.
pub struct FormattedRows<'a> {
    format: Format,
    /// What comes before each cell.
    leads: &'a [String],
    numeric: Vec<bool>,
    text: String,
}

impl FormattedRows<'_> {
    /// Adds a row, with one value for each column.
    pub fn push<'v>(&mut self, values: impl IntoIterator<Item = Value<'v>>) {
        for ((lead, value), numeric) in self.leads.iter().zip(values).zip(&mut self.numeric) {
            self.text.push_str(lead);
            self.format.cell(&value, &mut self.text);
            *numeric |= matches!(value, Value::Count(_) | Value::Number(_));
        }
        self.text.push(if self.format == Format::Json {
            '}'
        } else {
            '\n'
        });
    }
}

/// A table being written. Nothing goes out before the first row, so an early error leaves no trace.
pub struct Sheet<'a> {
    out: &'a mut dyn Write,
    format: Format,
    leads: Vec<String>,
    numeric: Vec<bool>,
    held: String,
    layout: Option<Layout>,
    begun: bool,
}

impl<'a> Sheet<'a> {
    /// Starts a table with these columns.
    pub fn new(out: &'a mut dyn Write, format: Format, columns: &[&str]) -> Self {
        let lead = |(at, &column): (usize, &&str)| match (format, at) {
            (Format::Json, _) => {
                let mut lead = String::from(if at == 0 { ",\n  {" } else { ", " });
                format.cell(&column.into(), &mut lead);
                lead + ": "
            }
            (_, 0) => String::new(),
            (Format::Csv, _) => ",".into(),
            _ => "\t".into(),
        };
        let leads = columns.iter().enumerate().map(lead).collect();
        let mut sheet = Self {
            out,
            format,
            leads,
            numeric: vec![false; columns.len()],
            held: String::new(),
            layout: None,
            begun: false,
        };
        if format != Format::Json {
            let mut header = Self::rows(format, &sheet.leads);
            header.push(columns.iter().map(|&column| column.into()));
            sheet.held = header.text;
        }
        sheet
    }

    fn rows(format: Format, leads: &[String]) -> FormattedRows<'_> {
        FormattedRows {
            format,
            leads,
            numeric: vec![false; leads.len()],
            text: String::new(),
        }
    }

    /// Writes the rows that `fill` makes of the numbers `0..count`. It runs on all threads, and the order holds.
    pub fn extend(
        &mut self,
        count: usize,
        fill: impl Fn(usize, &mut FormattedRows<'_>) + Sync,
    ) -> io::Result<()> {
        let (mut start, mut stretch) = (0, 16);
        while start < count {
            let end = count.min(start + stretch);
            let (format, leads) = (self.format, &self.leads);
            let parts = (start..end).into_par_iter().fold(
                || Self::rows(format, leads),
                |mut rows, at| {
                    fill(at, &mut rows);
                    rows
                },
            );
            let parts: Vec<(String, Vec<bool>)> =
                parts.map(|rows| (rows.text, rows.numeric)).collect();
            let size: usize = parts.iter().map(|(text, _)| text.len()).sum();
            for (text, numeric) in parts {
                self.numeric
                    .iter_mut()
                    .zip(numeric)
                    .for_each(|(column, now)| *column |= now);
                self.take(&text, false)?;
            }
            (start, stretch) = (
                end,
                if size < STRETCH {
                    stretch * 2
                } else {
                    stretch.div_ceil(2)
                },
            );
        }
        Ok(())
    }

    /// Writes one row for each item, and ends the table.
    pub fn list<'v, T: Sync, const N: usize>(
        mut self,
        items: &'v [T],
        row: impl Fn(usize, &'v T) -> [Value<'v>; N] + Sync,
    ) -> io::Result<()> {
        self.extend(items.len(), |at, rows| rows.push(row(at, &items[at])))?;
        self.finish()
    }

    /// Ends the table.
    pub fn finish(mut self) -> io::Result<()> {
        self.take("", true)?;
        if self.format == Format::Json {
            self.out
                .write_all(if self.begun { b"\n]\n" } else { b"[]\n" })?;
        }
        self.out.flush()
    }

    fn take(&mut self, text: &str, is_last: bool) -> io::Result<()> {
        match self.format {
            Format::Json if text.is_empty() => Ok(()),
            Format::Json => {
                // Every row starts with a comma, and the first one's place goes to the bracket.
                self.out
                    .write_all(if std::mem::replace(&mut self.begun, true) {
                        b","
                    } else {
                        b"["
                    })?;
                self.out.write_all(&text.as_bytes()[1..])
            }
            Format::Csv | Format::Tsv => {
                self.out
                    .write_all(std::mem::take(&mut self.held).as_bytes())?;
                self.out.write_all(text.as_bytes())
            }
            Format::Table | Format::Markdown => {
                self.held.push_str(text);
                if !is_last && self.held.len() < MEASURED {
                    return Ok(());
                }
                let layout = self
                    .layout
                    .get_or_insert_with(|| Layout::new(self.format, &self.held, &self.numeric));
                let held = std::mem::take(&mut self.held);
                let (mut head, mut body) = (String::new(), held.as_str());
                if !std::mem::replace(&mut self.begun, true) {
                    let header;
                    (header, body) = held.split_once('\n').unwrap_or_default();
                    layout.line(header, true, &mut head);
                }
                let parts = body.par_lines().fold(String::new, |mut part, line| {
                    layout.line(line, false, &mut part);
                    part
                });
                [head]
                    .into_iter()
                    .chain(parts.collect::<Vec<String>>())
                    .try_for_each(|part| self.out.write_all(part.as_bytes()))
            }
        }
    }
}
