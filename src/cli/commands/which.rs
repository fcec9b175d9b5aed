//! The `which` command.

use anyhow::Result;
use clap::Args;

use crate::analysis::teaching::which::{self, Typed};
use crate::answers;
use crate::cli::context::Context;
use crate::cli::flags::Top;

/// The formulas that give a number
#[derive(Args, Clone, Debug)]
pub struct WhichArgs {
    /// The document
    #[arg(long, value_name = "DOC", allow_hyphen_values = true)]
    doc: String,
    /// The word or term
    #[arg(long, value_name = "TERM", allow_hyphen_values = true)]
    term: String,
    /// Your number, which is matched to the digits typed
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    value: Typed,
    /// How many formulas
    #[arg(long, value_name = "K|all", default_value = "all")]
    top: Top,
}

pub fn run(args: &WhichArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let doc = model.corpus.find(&args.doc)?;
    let term = model.find_term(&args.term)?;
    let mut diagnosis = which::diagnose(model, doc, term, args.value);
    diagnosis.candidates.truncate(args.top.rows());
    let answer = answers::which::of(model, diagnosis.candidates);
    context.print(answer.with_remarks(diagnosis.caveats))
}
