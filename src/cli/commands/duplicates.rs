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
    #[arg(long, value_name = "X", value_parser = parse_cosine, default_value_t = duplicates::DEFAULT_COSINE, allow_negative_numbers = true)]
    min_score: f64,
    /// How many sets, largest first
    #[arg(long, value_name = "K|all", default_value = "all")]
    top: Top,
}

fn parse_cosine(text: &str) -> Result<f64, &'static str> {
    match text.parse::<f64>() {
        Ok(cosine) if cosine > 0.0 && cosine <= 1.0 => Ok(cosine),
        _ => Err("give a cosine above 0 and up to 1, such as 0.9"),
    }
}

pub fn run(args: &DuplicatesArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let mut sets = duplicates::find(model, args.min_score, context.progress)?;
    sets.truncate(args.top.rows());
    let why_none = || answers::duplicates::why_none(args.min_score);
    context.print(answers::duplicates::of(model, &sets, 1).if_empty(why_none))
}
