//! The `duplicates` command.

use anyhow::Result;
use clap::Args;

use crate::analysis::similarity::duplicates;
use crate::answers;
use crate::cli::context::Context;
use crate::cli::flags::Top;

/// Sets of documents that are nearly copies of one another
#[derive(Args, Clone, Debug)]
pub struct DuplicatesArgs {
    /// The least cosine that joins two documents
    #[arg(long, value_name = "X", value_parser = duplicates::parse_cosine, default_value_t = duplicates::DEFAULT_COSINE, allow_negative_numbers = true)]
    min_score: f64,
    /// How many sets, largest first
    #[arg(long, value_name = "K|all", default_value = "all")]
    top: Top,
}

pub fn run(args: &DuplicatesArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let mut sets = duplicates::find(model, args.min_score, context.progress)?;
    sets.truncate(args.top.rows());
    let why_none = || answers::duplicates::why_none(args.min_score);
    context.print(answers::duplicates::of(model, &sets, 1).if_empty(why_none))
}
