//! The `laws` command.

use anyhow::Result;
use clap::Args;

use crate::analysis::laws::{self, Curve};
use crate::cli::context::Context;

/// Zipf's and Heaps' laws, fitted to the corpus
#[derive(Args, Clone, Debug)]
pub struct LawsArgs {
    /// Print the points of both curves in place of the fits
    #[arg(long)]
    points: bool,
}

pub fn run(args: &LawsArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let curves = [laws::zipf(model), laws::heaps(model, context.progress)?];
    if args.points {
        return print_points(&curves, context);
    }
    for curve in curves.iter().filter(|curve| curve.fit.is_none()) {
        context
            .console
            .note(&format!("{}: {}", curve.law, laws::NO_FIT));
    }
    let sheet = context.sheet(&["law", "x", "y", "constant", "exponent", "r_squared"]);
    sheet.list(&curves, |_, curve| {
        [
            curve.law.into(),
            curve.x_name.into(),
            curve.y_name.into(),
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
                curve.law.into(),
                point.x.into(),
                point.y.into(),
                fitted.into(),
            ]);
        }
    })?;
    Ok(sheet.finish()?)
}
