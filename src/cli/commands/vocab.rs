//! The `vocab` command.

use anyhow::Result;
use clap::Args;

use crate::answers;
use crate::cli::context::Context;
use crate::cli::flags::Top;

/// Every term with its count, df and IDF
#[derive(Args, Clone, Debug)]
pub struct VocabArgs {
    /// How many terms, commonest first
    #[arg(long, value_name = "K|all", default_value = "all")]
    top: Top,
}

pub fn run(args: &VocabArgs, mut context: Context<'_>) -> Result<()> {
    context.print(answers::vocab::of(context.model, args.top.rows()))
}
