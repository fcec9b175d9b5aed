//! The `columns` command.

use anyhow::Result;
use clap::Args;

use crate::analysis::describe::columns;
use crate::cli::context::Context;

/// The columns that --where, --group-column and --show can name
#[derive(Args, Clone, Debug)]
pub struct ColumnsArgs {}

pub fn run(mut context: Context<'_>) -> Result<()> {
    let summaries = columns::summaries(&context.model.corpus);
    let sheet = context.sheet(&["column", "type", "distinct", "missing"]);
    sheet.list(&summaries, |_, summary| {
        [
            summary.column.name().into(),
            summary.column_type.name().into(),
            summary.distinct.into(),
            summary.missing.into(),
        ]
    })?;
    for summary in &summaries {
        if let Some(doubt) = summary.column.values().doubt() {
            context
                .console
                .note(&format!("{}: {doubt}", summary.column.name()));
        }
    }
    if summaries.is_empty() {
        context
            .console
            .note("There is only the text. --name-pattern and --metadata add columns.");
    }
    Ok(())
}
