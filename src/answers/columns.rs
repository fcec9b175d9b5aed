//! The documents' columns, in figures.

use super::Answer;
use crate::analysis::Model;
use crate::analysis::describe::columns::{self, ColumnSummary};
use crate::base::{Cancelled, Progress};

pub fn of(model: &Model, progress: &Progress) -> Result<Answer<ColumnSummary>, Cancelled> {
    let summaries = columns::summaries(&model.corpus, progress)?;
    let doubts: Vec<String> = summaries.iter().filter_map(doubt).collect();
    Ok(Answer::new(model, summaries)
        .text("column", "column", |_, row| row.column.name().into())
        .text("type", "type", |_, row| row.column_type.name().into())
        .count("distinct", "distinct", |_, row| row.distinct)
        .count("missing", "missing", |_, row| row.missing)
        .with_remarks(doubts)
        .if_empty(|| "There is only the text. --name-pattern and --metadata add columns.".into()))
}

fn doubt(summary: &ColumnSummary) -> Option<String> {
    let doubt = summary.column.values().doubt()?;
    Some(format!("{}: {doubt}", summary.column.name()))
}
