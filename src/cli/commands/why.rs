//! The `why` command.

use anyhow::Result;
use clap::Args;

use crate::answers;
use crate::cli::context::Context;
use crate::cli::flags::Top;

/// The shared terms that add up to a pair's score
#[derive(Args, Clone, Debug)]
pub struct WhyArgs {
    /// One document
    #[arg(long, value_name = "DOC", allow_hyphen_values = true)]
    doc: String,
    /// The other
    #[arg(long, value_name = "DOC", allow_hyphen_values = true)]
    other: String,
    /// How many terms
    #[arg(long, value_name = "K|all", default_value = "all")]
    top: Top,
}

pub fn run(args: &WhyArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let doc = model.corpus.find(&args.doc)?;
    let other = model.reference().corpus.find(&args.other)?;
    context.print(answers::why::of(model, doc, other, args.top.rows()))
}
