//! The `info` command.

use anyhow::Result;
use clap::Args;

use crate::analysis::describe::overview::{self, Fact};
use crate::cli::context::Context;
use crate::output::{Format, for_reading};

/// Sizes, settings and the load report
#[derive(Args, Clone, Debug)]
pub struct InfoArgs {}

pub fn run(mut context: Context<'_>) -> Result<()> {
    let mut facts = overview::facts(context.model);
    // The load report can be long, and stays last.
    let before_report = facts.len() - context.model.corpus.load_notes.notes.len();
    facts.insert(
        before_report,
        Fact::new("command", context.settings.explorer_command()),
    );
    // A few counts would make it a column of numbers, and set every sentence flush right.
    if matches!(
        context.format,
        Format::Table | Format::Markdown | Format::Latex
    ) {
        for fact in &mut facts {
            fact.value = for_reading(&fact.value).into_owned().into();
        }
    }
    let sheet = context.sheet(&["item", "value"]);
    sheet.list(&facts, |_, fact| {
        [fact.item.as_str().into(), fact.value.clone()]
    })?;
    Ok(())
}
