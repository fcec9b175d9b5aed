//! The `trend` command.

use std::sync::Arc;

use anyhow::Result;
use clap::Args;

use crate::analysis::search::query::Matcher;
use crate::analysis::search::trend::Trend;
use crate::answers;
use crate::chart;
use crate::cli::context::Context;
use crate::cli::query_flag::QueryFlag;
use crate::output::svg::Figure;

/// How often a query occurs in each group, such as each decade
#[derive(Args, Clone, Debug)]
pub struct TrendArgs {
    /// Words, "a phrase" and wild*cards, of which any may match, and -word for hits to leave out; - reads stdin (repeatable)
    #[arg(
        long,
        value_name = "QUERY",
        allow_hyphen_values = true,
        required = true
    )]
    pub(super) query: Vec<QueryFlag>,
}

pub fn run(args: &TrendArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let grouping = model.grouping();
    let mut trend = Trend::new(model, grouping, context.progress)?;
    for query in &args.query {
        let matcher = Matcher::new(model, &query.read()?)?;
        let counts = matcher.doc_counts(context.progress)?;
        if counts.is_empty() {
            context.remark([matcher.why_none()]);
        }
        trend.add(grouping, &matcher, &counts);
    }
    if context.wants_figure {
        context.remark(trend.remarks());
        return context.draw(&Figure::single(model, chart::trend::of(&trend)));
    }
    context.print(answers::trend::of(model, &Arc::new(trend)))
}
