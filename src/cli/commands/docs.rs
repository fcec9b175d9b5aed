//! The `docs` command.

use anyhow::Result;
use clap::Args;

use crate::base::DocId;
use crate::cli::context::Context;
use crate::cli::flags::Top;

/// Every document with its length and norms
#[derive(Args, Clone, Debug)]
pub struct DocsArgs {
    /// How many documents
    #[arg(long, value_name = "K|all", default_value = "all")]
    top: Top,
}

pub fn run(args: &DocsArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let docs: Vec<DocId> = model.corpus.docs().take(args.top.rows()).collect();
    let sheet = context.sheet(&["doc", "group", "tokens", "terms", "l1", "l2"]);
    sheet.list(&docs, |_, &doc| {
        let stats = model.index.doc_stats(doc);
        let lengths = model.weights.lengths(doc);
        [
            model.name(doc).into(),
            model.corpus.group_name(doc).into(),
            stats.tokens.into(),
            stats.terms.into(),
            lengths.l1.into(),
            lengths.l2.into(),
        ]
    })?;
    Ok(())
}
