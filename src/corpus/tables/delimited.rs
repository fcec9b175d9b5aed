//! Rows of CSV and TSV.

use std::ops::ControlFlow;

use anyhow::Result;

use super::batch::Batch;
use super::dialect::{Dialect, SAMPLE, usual_width};
use super::header;
use super::table::{Table, WideRow};
use crate::corpus::options::TableOptions;
use crate::corpus::split::line_number;

pub fn read(text: &str, usual_delimiter: u8, options: &TableOptions) -> Result<Table> {
    let (text, dialect) = Dialect::sniff(text, usual_delimiter, options);
    let quoted = read_as(text, dialect, options);
    if quoted.is_ok() || dialect.delimiter != b'\t' || options.quote.is_some() {
        return quoted;
    }
    // Many programs write TSV with no quoting at all. If that gives a flawless table, it is one of those.
    match read_as(
        text,
        Dialect {
            quote: None,
            ..dialect
        },
        options,
    ) {
        Ok(mut rows) if rows.notes.warnings.is_empty() && rows.wide_row.is_none() => {
            rows.notes.choose("quotes", "read as text");
            Ok(rows)
        }
        _ => quoted,
    }
}

fn read_as(text: &str, dialect: Dialect, options: &TableOptions) -> Result<Table> {
    let sample = dialect.sample(text, SAMPLE)?;
    let header = header::find(&sample, text, options)?;
    let first_row = header.map_or(0, |at| at + 1);
    let body = &sample[first_row..];
    let names = match header {
        Some(at) => sample[at].cells.clone(),
        None => vec![String::new(); usual_width(body).0],
    };
    let mut batch = Batch::default();
    let mut wide_row = None;
    let mut seen = 0;
    dialect.read(text, |record, offset| {
        seen += 1;
        if seen > first_row {
            let cells: Vec<&str> = record.iter().collect();
            let is_wide = cells
                .iter()
                .skip(names.len())
                .any(|cell| !cell.trim().is_empty());
            if is_wide && wide_row.is_none() {
                wide_row = Some(WideRow {
                    line: line_number(text, offset),
                    cells: cells.len(),
                    header_cells: names.len(),
                });
            }
            batch.push_record(&cells)?;
        }
        Ok(ControlFlow::Continue(()))
    })?;
    let mut table = Table::new(&names, batch);
    table.wide_row = wide_row;
    table.uses_semicolons = dialect.delimiter == b';';
    if let Some(at) = header.filter(|&at| at > 0) {
        table.notes.choose(
            "header",
            format!("line {}, below a title", sample[at].line(text)),
        );
    }
    Ok(table)
}

pub fn is_tab_table(text: &str, options: &TableOptions) -> bool {
    let dialect = Dialect {
        delimiter: b'\t',
        quote: None,
    };
    let sample = dialect.sample(text, SAMPLE).unwrap_or_default();
    let (width, share) = usual_width(&sample);
    width > 1 && share == 1.0 && header::find(&sample, text, options).is_ok()
}
