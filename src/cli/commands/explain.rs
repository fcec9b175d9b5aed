//! The `explain` command.

use anyhow::{Result, bail};
use clap::{ArgGroup, Args};

use crate::analysis::teaching::cosine::{self, WorkedCosine};
use crate::analysis::teaching::explain::{self, Quantity};
use crate::analysis::teaching::working::Step;
use crate::base::{Choice, Value};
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

struct ExplainRow {
    step: Step,
    value: Value<'static>,
}

pub fn run(args: &ExplainArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let doc = model.corpus.find(&args.doc)?;
    let mut rows = Vec::new();
    if let Some(term) = &args.term {
        let term = match model.find_term(term) {
            Err(cause) if model.is_new() => bail!("in the corpus, {cause}"),
            found => found?,
        };
        for quantity in Quantity::all() {
            let step = explain::step(model, doc, term, quantity);
            let value = quantity.cell(step.value);
            rows.push(ExplainRow { step, value });
        }
    }
    if let Some(other) = &args.other {
        let other = model.reference().corpus.find(other)?;
        let worked = WorkedCosine::of_documents(model, doc, other, cosine::SHOWN_PARTS);
        for labelled in worked.steps() {
            let step = labelled.step;
            let value = step.value.into();
            rows.push(ExplainRow { step, value });
        }
    }
    let sheet = context.sheet(&["step", "formula", "working", "value"]);
    sheet.list(&rows, |_, row| {
        [
            row.step.name.into(),
            row.step.formula.as_str().into(),
            row.step.working.as_str().into(),
            row.value.clone(),
        ]
    })?;
    Ok(())
}
