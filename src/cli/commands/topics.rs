//! The `topics` command.

use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use clap::Args;

use super::groups::group_names;
use crate::analysis::topics::{self, DEFAULT_COUNT};
use crate::answers::topics::{by_document, by_group, of, remark_on_left_out};
use crate::base::number::counted;
use crate::chart;
use crate::cli::context::Context;
use crate::output::svg::Figure;

/// The themes of the corpus, and their shares in documents or groups
#[derive(Args, Clone, Debug)]
pub struct TopicsArgs {
    /// How many topics (default: 10)
    #[arg(long, value_name = "K")]
    count: Option<NonZeroUsize>,
    /// The same seed gives the same topics
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Give each document's share of each of its topics
    #[arg(long)]
    pub(super) by_doc: bool,
    /// Give each group's share of each topic
    #[arg(long, conflicts_with = "by_doc")]
    by_group: bool,
}

pub fn run(args: &TopicsArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    if args.by_group {
        group_names(&model.corpus)?;
    }
    let count = args.count.map_or(DEFAULT_COUNT, NonZeroUsize::get);
    let found = topics::find(model, count, args.seed, context.progress)?;
    ensure!(
        args.count.is_none() || found.topics.len() == count,
        "--count {count}: {} with content words cannot fill {count} topics; ask for fewer",
        counted(found.topics.len(), "passage")
    );
    if context.request.wants_figure() {
        let panels = chart::topics::panels(model, &found, args.by_group);
        return context.draw(&Figure::side_by_side(model, panels.title, panels.charts));
    }
    if args.by_doc {
        let answer = by_document(model, &found, found.mixtures().flatten().collect());
        context.print(answer.with_remarks(remark_on_left_out(model, &found)))
    } else if args.by_group {
        context.print(by_group(model, &found, None))
    } else {
        context.print(of(model, &found))
    }
}
