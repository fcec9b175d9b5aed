//! The `phrases` command.

use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use rayon::prelude::*;

use super::groups::group_names;
use crate::analysis::ALL;
use crate::analysis::groups::distinctive;
use crate::analysis::phrases::{self, PhraseFinder};
use crate::answers::phrases::{of_documents, of_groups, rows};
use crate::cli::context::Context;
use crate::cli::flags::Top;

/// The key phrases of a document, of each, or of each group
#[derive(Args, Clone, Debug)]
pub struct PhrasesArgs {
    /// A name, a path, or a part of a name that only one document has
    #[arg(long, value_name = "DOC", allow_hyphen_values = true)]
    doc: Option<String>,
    /// Give the phrases that set each group apart
    #[arg(long, conflicts_with = "doc")]
    by_group: bool,
    /// How many phrases for each document or group
    #[arg(long, value_name = "K|all", default_value = "10")]
    top: Top,
}

pub fn run(args: &PhrasesArgs, mut context: Context<'_>) -> Result<()> {
    phrases::ensure_possible(context.model)?;
    let finder = PhraseFinder::new(context.model);
    let top = args.top.rows();
    if args.by_group {
        return print_by_group(&finder, top, context);
    }
    let docs = context.chosen_docs(args.doc.as_deref())?;
    let progress = context.progress;
    // Once the work is cancelled, nobody reads the rows.
    let rows_of = |doc| {
        rows(
            doc,
            finder.of_document(doc, top, progress).unwrap_or_default(),
        )
    };
    if let [doc] = docs[..] {
        return context.print(of_documents(&finder, rows_of(doc)));
    }
    context.stream(of_documents(&finder, Vec::new()), |writer| {
        writer.extend(docs.len(), |at| rows_of(docs[at]))?;
        Ok(progress.check()?)
    })
}

fn print_by_group(finder: &PhraseFinder, top: usize, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let progress = context.progress;
    let names = group_names(&model.corpus)?;
    let profiles = distinctive::of_corpus(model, ALL, progress)?;
    let found = profiles
        .par_iter()
        .map(|profile| finder.of_set(profile, top, progress));
    let found: Vec<_> = found.collect::<Result<_, _>>()?;
    let mut all_rows = Vec::new();
    let mut remarks = Vec::new();
    for ((name, profile), of_group) in names.iter().zip(&profiles).zip(found) {
        all_rows.extend(rows(Arc::from(name.as_str()), of_group));
        remarks.extend(phrases::sample_remark(model, name, &profile.docs));
    }
    context.print(of_groups(finder, all_rows).with_remarks(remarks))
}
