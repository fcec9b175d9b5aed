//! The `search` command.

use anyhow::Result;
use clap::Args;

use crate::analysis::search::Query;
use crate::cli::context::Context;
use crate::cli::flags::Top;

/// Rank the documents against a query
#[derive(Args, Clone, Debug)]
pub struct SearchArgs {
    /// The words to look for
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    query: String,
    /// How many documents
    #[arg(long, value_name = "K|all", default_value = "10")]
    top: Top,
}

pub fn run(args: &SearchArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let query = Query::new(model, &args.query);
    let hits = query.hits(model, args.top.rows());
    for remark in query.remarks(model, hits.is_empty()) {
        context.console.note(&remark);
    }
    let sheet = context.sheet(&["rank", "doc", "score"]);
    sheet.list(&hits, |at, hit| {
        [(at + 1).into(), model.name(hit.id).into(), hit.score.into()]
    })?;
    Ok(())
}
