//! The `similar` command.

use anyhow::Result;
use clap::Args;

use crate::analysis::similarity::all_pairs;
use crate::analysis::similarity::neighbours::{self, NeighbourFilter};
use crate::answers::{remark_on_documents, similar};
use crate::base::DocId;
use crate::cli::context::Context;
use crate::cli::flags::{Top, parse_score};

/// The nearest neighbours of a document, or of each
#[derive(Args, Clone, Debug)]
pub struct SimilarArgs {
    /// A name, a path, or a part of a name that only one document has
    #[arg(long, value_name = "DOC", allow_hyphen_values = true)]
    doc: Option<String>,
    /// Leave out lower scores; 0.9 under L2 finds near-duplicates
    #[arg(long, value_name = "X", value_parser = parse_score, default_value = "0", allow_negative_numbers = true)]
    min_score: f64,
    /// How many neighbours for each document
    #[arg(long, value_name = "K|all", default_value = "10")]
    top: Top,
}

pub fn run(args: &SimilarArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let progress = context.progress;
    let docs = context.chosen_docs(args.doc.as_deref())?;
    let filter = NeighbourFilter {
        min_score: args.min_score,
        ..NeighbourFilter::top(args.top.rows())
    };
    let mut unmatched: Vec<DocId> = Vec::new();
    context.stream(similar::of(model, Vec::new()), |writer| {
        all_pairs::for_each(model, &docs, filter, progress, |docs, lists| {
            let alone = docs.iter().zip(&lists).filter(|(_, list)| list.is_empty());
            unmatched.extend(alone.map(|(&doc, _)| doc));
            Ok(writer.extend(docs.len(), |at| similar::rows(docs[at], &lists[at]))?)
        })
    })?;
    if args.doc.is_none() && model.is_new() {
        // Whoever matches two lists takes the rows for the whole of the new one.
        let opening = "No match in the corpus, and so no row, for";
        context.remark(remark_on_documents(model, opening, &unmatched));
    } else if args.doc.is_some() && args.min_score <= 0.0 {
        // Under a threshold, an empty list needs no explanation.
        context.remark(
            unmatched
                .first()
                .map(|&doc| neighbours::why_alone(model, doc)),
        );
    }
    Ok(())
}
