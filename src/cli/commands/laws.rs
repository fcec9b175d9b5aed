//! The `laws` command.

use anyhow::Result;
use clap::Args;

use crate::analysis::teaching::laws::{self, Curve, Law};
use crate::answers;
use crate::base::Choice;
use crate::chart;
use crate::cli::context::Context;
use crate::output::svg::Figure;

/// Zipf's and Heaps' laws, fitted to the corpus
#[derive(Args, Clone, Debug)]
pub struct LawsArgs {
    /// Print the points of both curves in place of the fits
    #[arg(long)]
    pub(super) points: bool,
}

pub fn run(args: &LawsArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let curves = Law::all().map(|law| laws::curve(model, law, context.progress));
    let curves = curves.collect::<Result<Vec<Curve>, _>>()?;
    if context.request.wants_figure() {
        let charts = curves.iter().map(chart::laws::chart).collect();
        return context.draw(&Figure::side_by_side(
            model,
            "Zipf's and Heaps' laws".into(),
            charts,
        ));
    }
    if args.points {
        context.print(answers::laws::points(model, &curves))
    } else {
        context.print(answers::laws::fits(model, curves))
    }
}
