//! The matrix formats that are lines of text.

use std::io::Write;

use anyhow::{Result, ensure};

use super::{stored, stored_counts};
use crate::analysis::Model;
use crate::base::number::grouped;
use crate::base::{DocId, Id, TermId, Value};
use crate::corpus::GroupId;
use crate::output::parallel::format_in_order;
use crate::output::{Format, GuardedCells, TableWriter};

/// The most cells in a dense CSV, which is some 400 MB of zeros.
const MOST_DENSE_CELLS: u64 = 200_000_000;

/// A line `document term weight` for each weight. Both count from 1.
pub fn matrix_market(model: &Model, out: &mut impl Write) -> Result<()> {
    let weights: usize = stored_counts(model).into_iter().sum();
    writeln!(out, "%%MatrixMarket matrix coordinate real general")?;
    let terms = model.index.terms().len();
    writeln!(out, "{} {terms} {weights}", model.corpus.len())?;
    write_documents(model, out, |doc, text| {
        let row = format!("{} ", doc.index() + 1);
        for (term, weight) in stored(model, doc) {
            text.push_str(&row);
            push_weight(term, ' ', weight, text);
            text.push('\n');
        }
    })
}

/// A line `label term:weight …` for each document. One without a group gets the label after the last.
pub fn libsvm(model: &Model, out: &mut impl Write) -> Result<()> {
    let ungrouped = model.corpus.groups().len() as GroupId;
    write_documents(model, out, |doc, text| {
        let label = model.corpus.group(doc).unwrap_or(ungrouped);
        text.push_str(itoa::Buffer::new().format(label));
        for (term, weight) in stored(model, doc) {
            text.push(' ');
            push_weight(term, ':', weight, text);
        }
        text.push('\n');
    })
}

/// A row for each document, and a column for each term.
pub fn dense_csv(model: &Model, out: &mut impl Write) -> Result<GuardedCells> {
    let term_count = model.index.terms().len();
    let cells = model.corpus.len() as u64 * term_count as u64;
    ensure!(
        cells <= MOST_DENSE_CELLS,
        "{} cells are above the limit of {} for a dense CSV; export as .npz or .mtx, or use --min-df or --max-terms",
        grouped(cells),
        grouped(MOST_DENSE_CELLS)
    );
    // The terms must stay as they are, so the heading of the names gives way to them.
    let mut name_heading = String::from("doc");
    while model.index.find(&name_heading).is_some() {
        name_heading.push('_');
    }
    let mut headings = vec![name_heading.as_str()];
    headings.extend(model.index.terms().map(|term| model.term(term)));

    let mut table = TableWriter::new(out, Format::Csv, &headings);
    table.extend(model.corpus.len(), |position, rows| {
        let doc = DocId::new(position);
        let mut row = vec![Value::Count(0); 1 + term_count];
        row[0] = model.name(doc).into();
        for (term, weight) in stored(model, doc) {
            row[1 + term.index()] = weight.into();
        }
        rows.push(row);
    })?;
    Ok(table.finish()?)
}

/// Appends a term's number, counted from 1, and its weight.
fn push_weight(term: TermId, separator: char, weight: f64, text: &mut String) {
    text.push_str(itoa::Buffer::new().format(term.index() + 1));
    text.push(separator);
    text.push_str(zmij::Buffer::new().format(weight));
}

/// Writes what `fill` appends for each document in turn.
fn write_documents(
    model: &Model,
    out: &mut impl Write,
    fill: impl Fn(DocId, &mut String) + Sync,
) -> Result<()> {
    let fill_at = |position, text: &mut String| fill(DocId::new(position), text);
    let write = |text: String| out.write_all(text.as_bytes()).map(|()| text.len());
    format_in_order(model.corpus.len(), String::new, fill_at, write)?;
    Ok(())
}
