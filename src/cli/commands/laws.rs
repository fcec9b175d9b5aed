//! The `laws` command.

use anyhow::Result;
use clap::Args;

use crate::analysis::teaching::laws::{self, Curve, Law};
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
    if context.wants_figure {
        let charts = curves.iter().map(chart::laws::chart).collect();
        return context.draw(&Figure::side_by_side(
            model,
            "Zipf's and Heaps' laws".into(),
            charts,
        ));
    }
    if args.points {
        return print_points(&curves, context);
    }
    for curve in curves.iter().filter(|curve| curve.fit.is_none()) {
        context
            .console
            .note(&format!("{}: {}", curve.law.title(), laws::NO_FIT));
    }
    let sheet = context.sheet(&["law", "x", "y", "constant", "exponent", "r_squared"]);
    sheet.list(&curves, |_, curve| {
        [
            curve.law.name().into(),
            curve.law.x_name().into(),
            curve.law.y_name().into(),
            curve.fit.map(|fit| fit.constant).into(),
            curve.fit.map(|fit| fit.exponent).into(),
            curve.fit.map(|fit| fit.r_squared).into(),
        ]
    })?;
    Ok(())
}

fn print_points(curves: &[Curve], mut context: Context<'_>) -> Result<()> {
    let mut sheet = context.sheet(&["law", "x", "y", "fitted"]);
    sheet.extend(curves.len(), |position, rows| {
        let curve = &curves[position];
        for point in &curve.points {
            let fitted = curve.fit.map(|fit| fit.at(point.x));
            rows.push([
                curve.law.name().into(),
                point.x.into(),
                point.y.into(),
                fitted.into(),
            ]);
        }
    })?;
    Ok(sheet.finish()?)
}
