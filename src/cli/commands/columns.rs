//! The `columns` command.

use anyhow::Result;
use clap::Args;

use crate::answers;
use crate::cli::context::Context;

/// The columns that --where, --group-column and --show can name
#[derive(Args, Clone, Debug)]
pub struct ColumnsArgs {}

pub fn run(mut context: Context<'_>) -> Result<()> {
    context.print(answers::columns::of(context.model, context.progress)?)
}
