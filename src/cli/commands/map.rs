//! The `map` command.

use std::num::NonZeroUsize;

use anyhow::Result;
use clap::Args;

use crate::analysis::similarity::map::{self, Map, outliers, regions};
use crate::base::{DocId, Id};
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
    outliers: bool,
}

impl MapArgs {
    pub(super) fn has_figure(&self) -> bool {
        !self.outliers
    }
}

pub fn run(args: &MapArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let options = map::Options {
        seed: args.seed,
        ..Default::default()
    };
    let map = map::lay_out(model, options, context.progress)?;
    let region_count = args.regions.map(NonZeroUsize::get);
    if context.wants_figure {
        let chart = chart::map::figure(model, &map, region_count, context.progress)?;
        return context.draw(&Figure::single(model, chart));
    }
    if let Some(note) = map.sample_note() {
        context.console.note(&note);
    }
    if args.outliers {
        list_outliers(&map, context)
    } else {
        list_positions(&map, region_count, context)
    }
}

fn list_positions(map: &Map, region_count: Option<usize>, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let mut columns = vec!["doc", "x", "y"];
    let mut by_region = None;
    if let Some(count) = region_count {
        let regions = regions::find(model, &map.layout, count, context.progress)?;
        by_region = Some(regions::grouping(model, &regions));
        columns.push("region");
    }
    let mut sheet = context.sheet(&columns);
    sheet.extend(model.corpus.len(), |index, rows| {
        let doc = DocId::new(index);
        let position = map.layout.position(doc);
        let cells = [
            model.name(doc).into(),
            position.map(|position| map::printed(position.x)).into(),
            position.map(|position| map::printed(position.y)).into(),
        ];
        let region = by_region
            .as_ref()
            .map(|regions| regions.group_name(doc).into());
        rows.push(cells.into_iter().chain(region));
    })?;
    Ok(sheet.finish()?)
}

fn list_outliers(map: &Map, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let found = outliers::find(model, map);
    if found.is_empty() {
        context.console.note(outliers::NONE);
    }
    let sheet = context.sheet(&["doc", "tokens", "closeness", "typical", "deviations"]);
    sheet.list(&found, |_, outlier| {
        [
            model.name(outlier.doc).into(),
            model.tokens(outlier.doc).into(),
            outlier.closeness.into(),
            outlier.typical.into(),
            outlier.deviations.into(),
        ]
    })?;
    Ok(())
}
