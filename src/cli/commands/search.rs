//! The `search` command.

use anyhow::Result;
use clap::Args;

use crate::analysis::search::batch;
use crate::analysis::search::ranked::WeightedQuery;
use crate::answers;
use crate::cli::context::Context;
use crate::cli::flags::Top;
use crate::cli::query_flag::QueryFlag;

/// Rank the documents against a query
#[derive(Args, Clone, Debug)]
pub struct SearchArgs {
    /// Words, "a phrase" that must occur, wild*cards, -word and AND; - reads stdin
    #[arg(
        long,
        value_name = "QUERY",
        allow_hyphen_values = true,
        required_unless_present = "queries",
        conflicts_with = "queries"
    )]
    pub(super) query: Option<QueryFlag>,
    /// How many documents
    #[arg(long, value_name = "K|all", default_value = "10")]
    top: Top,
}

pub fn run(args: &SearchArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let Some(query) = &args.query else {
        return run_many(args, context);
    };
    let mut query = WeightedQuery::new(model, &query.read()?)?;
    query.apply_feedback(model, context.settings.feedback, context.progress)?;
    let hits = query.hits_with_progress(model, args.top.rows(), context.progress)?;
    let remarks = query.remarks(model, hits.is_empty());
    context.print(answers::search::of(model, hits).with_remarks(remarks))
}

fn run_many(args: &SearchArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let files = model.corpus.query_files()?;
    context.remark(&files.remarks);
    let feedback = context.settings.feedback;
    let rankings = batch::search(
        model,
        &files.queries,
        args.top.rows(),
        feedback,
        context.progress,
    )?;
    context.print(answers::search::of_queries(model, &files.queries, rankings))
}
