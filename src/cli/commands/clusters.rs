//! The `clusters` command.

use std::num::NonZeroUsize;

use anyhow::{Context as _, Result};
use clap::Args;

use crate::analysis::groups::clusters::{self, Search};
use crate::answers;
use crate::cli::context::Context;

const DEFAULT_STARTS: NonZeroUsize = NonZeroUsize::MIN.saturating_add(Search::STARTS - 1);

/// Divide the corpus by spherical k-means
#[derive(Args, Clone, Debug)]
pub struct ClustersArgs {
    /// How many clusters
    #[arg(long, value_name = "K")]
    count: NonZeroUsize,
    /// How many fresh starts; the tightest wins
    #[arg(long, value_name = "N", default_value_t = DEFAULT_STARTS)]
    starts: NonZeroUsize,
    /// The same seed gives the same clusters
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Find the centres from a seeded sample of N documents
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroUsize>,
}

pub fn run(args: &ClustersArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let count = args.count.get();
    let search = Search {
        count,
        starts: args.starts.get(),
        seed: args.seed,
        sample: args.sample.map(NonZeroUsize::get),
    };
    let found = clusters::find(model, search, context.progress)
        .with_context(|| format!("--count {count}"))?;
    context.print(answers::clusters::of(
        model,
        &found,
        &context.chosen_docs(None)?,
    ))
}
