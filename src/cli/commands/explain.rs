//! The `explain` command.

use anyhow::Result;
use clap::Args;

use crate::analysis::explain;
use crate::cli::context::Context;

/// One weight, worked out step by step
#[derive(Args, Clone, Debug)]
pub struct ExplainArgs {
    /// The document
    #[arg(long, value_name = "DOC", allow_hyphen_values = true)]
    doc: String,
    /// The word or term
    #[arg(long, value_name = "TERM", allow_hyphen_values = true)]
    term: String,
}

pub fn run(args: &ExplainArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let doc = model.corpus.find(&args.doc)?;
    let term = model.find_term(&args.term)?;
    let steps = explain::steps(model, doc, term);
    let sheet = context.sheet(&["step", "formula", "working", "value"]);
    sheet.list(&steps, |_, step| {
        [
            step.name.into(),
            step.formula.as_str().into(),
            step.working.as_str().into(),
            step.shown(),
        ]
    })?;
    Ok(())
}
