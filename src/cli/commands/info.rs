//! The `info` command.

use anyhow::Result;
use clap::Args;

use crate::answers;
use crate::cli::context::Context;

/// Sizes, settings and the load notes
#[derive(Args, Clone, Debug)]
pub struct InfoArgs {}

pub fn run(mut context: Context<'_>) -> Result<()> {
    let command = context.settings.explorer_command();
    context.print(answers::info::of(context.model, command))
}
