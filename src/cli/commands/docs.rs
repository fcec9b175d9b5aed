//! The `docs` command.

use anyhow::Result;
use clap::Args;

use crate::answers;
use crate::cli::context::Context;
use crate::cli::flags::Top;

/// Every document with its length and norms
#[derive(Args, Clone, Debug)]
pub struct DocsArgs {
    /// How many documents
    #[arg(long, value_name = "K|all", default_value = "all")]
    top: Top,
}

pub fn run(args: &DocsArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let docs = model.corpus.docs().take(args.top.rows()).collect();
    context.print(answers::docs::of(model, docs))
}
