//! The `info` command.

use anyhow::Result;
use clap::Args;

use crate::analysis::overview;
use crate::cli::context::Context;
use crate::report::{Format, for_reading};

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
    // A few counts would make it a column of numbers, and set every sentence flush right.
    if matches!(
        context.format,
        Format::Table | Format::Markdown | Format::Latex
    ) {
        for (_, value) in &mut facts {
            *value = for_reading(value).into_owned().into();
        }
    }
    let sheet = context.sheet(&["item", "value"]);
    sheet.list(&facts, |_, (item, value)| {
        [item.as_str().into(), value.clone()]
    })?;
    Ok(())
}
