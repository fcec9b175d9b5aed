//! The `map` command.

use std::num::NonZeroUsize;

use anyhow::Result;
use clap::Args;

use crate::analysis::similarity::map::{self, regions};
use crate::answers;
use crate::chart;
use crate::cli::context::Context;
use crate::output::svg::Figure;

/// Place each document on a plane, near its neighbours
#[derive(Args, Clone, Debug)]
pub struct MapArgs {
    /// The same seed gives the same map
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Cut the map into at most K named regions, and add each document's
    #[arg(long, value_name = "K")]
    regions: Option<NonZeroUsize>,
    /// List the documents that are least like any other, for their length
    #[arg(long, conflicts_with = "regions")]
    pub(super) outliers: bool,
}

pub fn run(args: &MapArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let options = map::Options {
        seed: args.seed,
        ..Default::default()
    };
    let map = map::lay_out(model, options, context.progress)?;
    let region_count = args.regions.map(NonZeroUsize::get);
    if context.request.wants_figure() {
        let chart = chart::map::figure(model, &map, region_count, context.progress)?;
        return context.draw(&Figure::single(model, chart));
    }
    if args.outliers {
        return context.print(answers::map::outliers(model, &map));
    }
    let mut by_region = None;
    if let Some(count) = region_count {
        let regions = regions::find(model, &map.layout, count, context.progress)?;
        by_region = Some(regions::grouping(model, &regions));
    }
    context.print(answers::map::positions(model, &map, by_region))
}
