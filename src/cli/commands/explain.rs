//! The `explain` command.

use anyhow::{Context as _, Result, bail};
use clap::{ArgGroup, Args};

use crate::analysis::teaching::cosine::{self, WorkedCosine};
use crate::answers;
use crate::cli::context::Context;

/// One weight, or a pair's cosine, worked out step by step
#[derive(Args, Clone, Debug)]
#[command(group = ArgGroup::new("subject").args(["term", "other"]).required(true))]
pub struct ExplainArgs {
    /// The document
    #[arg(long, value_name = "DOC", allow_hyphen_values = true)]
    doc: String,
    /// The word or term whose weight is worked out
    #[arg(long, value_name = "TERM", allow_hyphen_values = true)]
    term: Option<String>,
    /// The document with which its cosine and distance are worked out
    #[arg(long, value_name = "DOC", allow_hyphen_values = true)]
    other: Option<String>,
}

pub fn run(args: &ExplainArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let doc = model.corpus.find(&args.doc)?;
    if let Some(term) = &args.term {
        let term = match model.find_term(term) {
            Err(cause) if model.is_new() => bail!("in the corpus, {cause}"),
            found => found?,
        };
        return context.print(answers::explain::weight(model, doc, term));
    }
    let other = args.other.as_ref().context("give --term or --other")?;
    let other = model.reference().corpus.find(other)?;
    let worked = WorkedCosine::of_documents(model, doc, other, cosine::SHOWN_PARTS);
    context.print(answers::explain::cosine(model, &worked))
}
