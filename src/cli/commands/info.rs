//! The `info` command.

use anyhow::Result;
use clap::Args;

use crate::analysis::overview;
use crate::cli::context::Context;

/// Sizes, settings and the load report
#[derive(Args, Clone, Debug)]
pub struct InfoArgs {}

pub fn run(mut context: Context<'_>) -> Result<()> {
    let mut facts = overview::facts(context.model);
    // The load report can be long, and stays last.
    let before_report = facts.len() - context.model.corpus.report.notes.len();
    facts.insert(
        before_report,
        ("command".into(), context.settings.explorer_command().into()),
    );
    let sheet = context.sheet(&["item", "value"]);
    sheet.list(&facts, |_, (item, value)| {
        [item.as_str().into(), value.clone()]
    })?;
    Ok(())
}
