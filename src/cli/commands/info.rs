//! The `info` command.

use anyhow::Result;
use clap::Args;

use crate::analysis::overview;
use crate::cli::context::Context;

/// Sizes, settings and the load report
#[derive(Args, Clone, Debug)]
pub struct InfoArgs {}

pub fn run(mut context: Context<'_>) -> Result<()> {
    let facts = overview::facts(context.model);
    let sheet = context.sheet(&["item", "value"]);
    sheet.list(&facts, |_, (item, value)| {
        [item.as_str().into(), value.clone()]
    })?;
    Ok(())
}
