//! The `similar` command.

use anyhow::Result;
use clap::Args;

use crate::analysis::similarity::all_pairs;
use crate::analysis::similarity::neighbours::{self, NeighbourFilter};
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
    let console = context.console;
    let progress = context.progress;
    let docs = context.chosen_docs(args.doc.as_deref())?;
    let filter = NeighbourFilter {
        min_score: args.min_score,
        ..NeighbourFilter::top(args.top.rows())
    };
    // Under a threshold, an empty list needs no explanation.
    let explains_empty_list = args.doc.is_some() && args.min_score <= 0.0;
    let mut sheet = context.sheet(&["doc", "rank", "other", "score", "cosine"]);
    let mut unmatched: Vec<DocId> = Vec::new();
    all_pairs::for_each(model, &docs, filter, progress, |docs, lists| {
        if explains_empty_list && lists[0].is_empty() {
            console.note(&neighbours::why_alone(model, docs[0]));
        }
        let alone = docs.iter().zip(&lists).filter(|(_, list)| list.is_empty());
        unmatched.extend(alone.map(|(&doc, _)| doc));
        sheet.extend(docs.len(), |at, rows| {
            for (rank, other) in (1_u64..).zip(&lists[at]) {
                rows.push([
                    model.name(docs[at]).into(),
                    rank.into(),
                    model.reference().name(other.doc).into(),
                    other.score.into(),
                    other.cosine.into(),
                ]);
            }
        })?;
        Ok(())
    })?;
    sheet.finish()?;
    // Whoever matches two lists takes the rows for the whole of the new one.
    if model.is_new() && args.doc.is_none() {
        context.note_documents("No match in the corpus, and so no row, for", &unmatched);
    }
    Ok(())
}
