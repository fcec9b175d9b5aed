//! The `collocates` command.

use std::num::NonZeroUsize;

use anyhow::Result;
use clap::Args;

use crate::analysis::ALL;
use crate::analysis::search::collocates::{self, CollocateCounter};
use crate::analysis::search::query::Matcher;
use crate::answers;
use crate::cli::context::Context;
use crate::cli::flags::Top;
use crate::cli::query_flag::QueryFlag;

const DEFAULT_WINDOW: NonZeroUsize =
    NonZeroUsize::MIN.saturating_add(collocates::DEFAULT_WINDOW - 1);

/// The terms that occur near a query
#[derive(Args, Clone, Debug)]
pub struct CollocatesArgs {
    /// Words, "a phrase" and wild*cards, of which any may match, and -word for hits to leave out; - reads stdin
    #[arg(long, value_name = "QUERY", allow_hyphen_values = true)]
    pub(super) query: QueryFlag,
    /// How many words on each side count as near
    #[arg(long, value_name = "N", default_value_t = DEFAULT_WINDOW)]
    window: NonZeroUsize,
    /// How many terms
    #[arg(long, value_name = "K|all", default_value = "10")]
    top: Top,
}

pub fn run(args: &CollocatesArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let progress = context.progress;
    let mut counter = CollocateCounter::new(model, args.window.get())?;
    let matcher = Matcher::new(model, &args.query.read()?)?;
    context.remark(matcher.remark());
    matcher.for_each_batch(&matcher.candidates(), ALL, progress, |hits| {
        counter.add(&hits, progress)
    })?;
    let mut answer = answers::collocates::of(model, counter.best(args.top.rows()));
    if counter.hits() == 0 {
        answer = answer.if_empty(|| matcher.why_none());
    }
    context.print(answer)
}
