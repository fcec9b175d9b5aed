//! Rows of CSV and TSV.

use std::ops::ControlFlow;

use anyhow::{Result, bail};

use super::columns::Collector;
use super::dialect::{Dialect, Record, SAMPLE, usual_width};
use super::{Rows, header};
use crate::base::Strings;
use crate::corpus::options::TableOptions;
use crate::corpus::split::line_number;

pub fn rows(text: &str, usual_delimiter: u8, options: &TableOptions) -> Result<Rows> {
    let (text, dialect) = Dialect::sniff(text, usual_delimiter, options);
    let quoted = read(text, dialect, options);
    if quoted.is_ok() || dialect.delimiter != b'\t' || options.quote.is_some() {
        return quoted;
    }
    // Many programs write TSV with no quoting at all. If that gives a flawless table, it is one of those.
    match read(
        text,
        Dialect {
            quote: None,
            ..dialect
        },
        options,
    ) {
        Ok(mut rows) if rows.warnings.is_empty() => {
            rows.choices.push(("quotes", "read as text".into()));
            Ok(rows)
        }
        _ => quoted,
    }
}

fn read(text: &str, dialect: Dialect, options: &TableOptions) -> Result<Rows> {
    let sample = dialect.sample(text, SAMPLE)?;
    let header = header::find(&sample, text, options)?;
    let first_row = header.map_or(0, |at| at + 1);
    let body = &sample[first_row..];
    let names = match header {
        Some(at) => sample[at].cells.clone(),
        None => vec![String::new(); usual_width(body).0],
    };
    let cells = |column: usize| {
        body.iter()
            .filter_map(move |record: &Record| record.cells.get(column))
    };
    // Spreadsheets give spilled text columns of its own, which have no name and are mostly blank.
    let is_spill = |column: usize| {
        header.is_some()
            && names[column].is_empty()
            && cells(column).filter(|cell| !cell.is_empty()).count() * 2 <= body.len()
    };
    let width = (0..names.len())
        .rposition(|column| !is_spill(column))
        .map_or(0, |last| last + 1);
    let mut collector = Collector::new(
        names.clone(),
        |column| cells(column).map(String::len).sum(),
        options,
    )?;
    let width = collector
        .text
        .iter()
        .chain(&collector.id)
        .chain(&collector.group)
        .fold(width, |most, at| most.max(at + 1));
    let text_is_last = collector.text.contains(&width.saturating_sub(1));
    collector.rows.texts = Strings::with_capacity(0, text.len());

    let (mut spilled, mut short) = (Oddity::default(), Oddity::default());
    let mut seen = 0;
    dialect.read(text, |record, offset| {
        seen += 1;
        if seen <= first_row {
            return Ok(ControlFlow::Continue(()));
        }
        let extra = || (width..record.len()).map(|column| record[column].trim()).filter(|cell| !cell.is_empty());
        if extra().next().is_some() {
            if !text_is_last && record.iter().skip(names.len()).any(|cell| !cell.trim().is_empty()) {
                bail!(
                    "line {} has {} cells where the header has {}; put quotes around text that holds the separator, \
                     or settle it with --delimiter or --quote",
                    line_number(text, offset),
                    record.len(),
                    names.len()
                );
            }
            spilled.note(offset);
        } else if record.len() < width {
            short.note(offset);
        }
        collector.push(|column| record.get(column).unwrap_or_default(), extra().filter(|_| text_is_last));
        Ok(ControlFlow::Continue(()))
    })?;

    let mut rows = collector.finish();
    if let Some(at) = header.filter(|&at| at > 0) {
        rows.choices.push((
            "header",
            format!("line {}, below a title", sample[at].line(text)),
        ));
    }
    let spill = if text_is_last {
        "run into unnamed columns, read as more text"
    } else {
        "fill unnamed columns, not read"
    };
    rows.warnings.extend(spilled.describe(text, spill));
    rows.warnings.extend(short.describe(
        text,
        "have too few cells; a line break outside quotes can cause that",
    ));
    Ok(rows)
}

/// Rows that are kept although something is odd about them.
#[derive(Default)]
struct Oddity {
    first: Option<usize>,
    count: usize,
}

impl Oddity {
    fn note(&mut self, offset: usize) {
        self.first.get_or_insert(offset);
        self.count += 1;
    }

    fn describe(&self, text: &str, what: &str) -> Option<String> {
        self.first.map(|first| {
            format!(
                "some rows ({}, from line {}) {what}",
                self.count,
                line_number(text, first)
            )
        })
    }
}
