//! The `terms` command.

use anyhow::Result;
use clap::Args;

use crate::analysis::weights::terms;
use crate::answers;
use crate::chart;
use crate::cli::context::Context;
use crate::cli::flags::Top;
use crate::output::svg::Figure;

/// The heaviest terms of a document, or of each
#[derive(Args, Clone, Debug)]
pub struct TermsArgs {
    /// A name, a path, or a part of a name that only one document has
    #[arg(long, value_name = "DOC", allow_hyphen_values = true)]
    pub(super) doc: Option<String>,
    /// How many terms for each document
    #[arg(long, value_name = "K|all", default_value = "10")]
    top: Top,
}

pub fn run(args: &TermsArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let docs = context.chosen_docs(args.doc.as_deref())?;
    if context.request.wants_figure() {
        let chart = chart::terms::heaviest(model, docs[0], args.top.rows());
        return context.draw(&Figure::single(model, chart));
    }
    let top = args.top.rows();
    if args.doc.is_some() {
        return context.print(answers::terms::of_document(model, docs[0], top));
    }
    context.stream(answers::terms::of(model, Vec::new()), |writer| {
        Ok(writer.extend(docs.len(), |at| terms::heaviest(model, docs[at], top))?)
    })
}
