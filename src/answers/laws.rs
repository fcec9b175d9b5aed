//! Zipf's and Heaps' laws: the fits, or the points behind them.

use super::Answer;
use crate::analysis::Model;
use crate::analysis::teaching::laws::{Curve, Law, Observation};
use crate::base::Choice;

pub fn fits(model: &Model, curves: Vec<Curve>) -> Answer<Curve> {
    let remarks: Vec<String> = curves.iter().filter_map(Curve::remark).collect();
    Answer::new(model, curves)
        .text("law", "law", |_, curve| curve.law.name().into())
        .text("x", "x", |_, curve| curve.law.x_name().into())
        .text("y", "y", |_, curve| curve.law.y_name().into())
        .number("constant", "constant", |_, curve| Some(curve.fit?.constant))
        .number("exponent", "exponent", |_, curve| Some(curve.fit?.exponent))
        .number("r_squared", "R²", |_, curve| Some(curve.fit?.r_squared))
        .with_remarks(remarks)
}

pub struct Point {
    law: Law,
    observed: Observation,
    fitted: Option<f64>,
}

pub fn points(model: &Model, curves: &[Curve]) -> Answer<Point> {
    let mut rows = Vec::new();
    for curve in curves {
        rows.extend(curve.points.iter().map(|&observed| Point {
            law: curve.law,
            observed,
            fitted: curve.fit.map(|fit| fit.at(observed.x)),
        }));
    }
    Answer::new(model, rows)
        .text("law", "law", |_, point| point.law.name().into())
        .count("x", "x", |_, point| point.observed.x)
        .count("y", "y", |_, point| point.observed.y)
        .number("fitted", "fitted", |_, point| point.fitted)
        .with_remarks(curves.iter().filter_map(Curve::remark))
}
