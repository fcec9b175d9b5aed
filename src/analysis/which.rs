//! Which formula gave my number?

use std::str::FromStr;

use rayon::prelude::*;

use super::{Model, explain};
use crate::base::{Choice, DocId, TermId};
use crate::weighting::{Formula, Idf, LogBase, Norm, Preset, Tf};

/// What to try when no formula fits.
pub const NO_MATCH: &str =
    "No formula gives that number. Check the counts and the token rule, or type fewer digits.";

/// A number as it was typed, which says how exact it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Typed {
    value: f64,
    /// Half a unit in the last digit.
    tolerance: f64,
}

impl FromStr for Typed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text
            .trim()
            .replace(',', ".")
            .replace('−', "-")
            .to_lowercase();
        let value = text
            .parse::<f64>()
            .ok()
            .filter(|value| value.is_finite())
            .ok_or("give a number such as 0.564")?;
        let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        let decimals = digits
            .split_once('.')
            .map_or(0, |(_, decimals)| decimals.len());
        let last_digit = 10_f64.powf(exponent.parse().unwrap_or(0.0) - decimals as f64);
        // A library's sixteen digits differ from ours in the last few.
        Ok(Self {
            value,
            tolerance: last_digit / 2.0 + value.abs() * 1e-13,
        })
    }
}

/// Each formula under which the cell's weight rounds to `typed`: presets first, then the simplest.
pub fn formulas(model: &Model, doc: DocId, term: TermId, typed: Typed) -> Vec<(Formula, f64)> {
    let start = Formula {
        query: None,
        ..model.formula()
    };
    let parts = Tf::all().flat_map(|tf| {
        Idf::all().flat_map(move |idf| {
            LogBase::all().map(move |base| Formula {
                tf,
                idf,
                base,
                ..start
            })
        })
    });
    let distinct: Vec<Formula> = parts
        .filter(|formula| formula.has_logarithm() || formula.base == LogBase::E)
        .collect();
    let weigh = |&formula: &Formula| {
        let values = explain::values(&model.index, formula, doc, term);
        Norm::ALL.map(|norm| {
            (
                formula.with_norm(norm),
                values[norm][explain::STEPS.len() - 1],
            )
        })
    };
    let weights = distinct.par_iter().flat_map_iter(weigh);
    let mut found: Vec<(Formula, f64)> = weights
        .filter(|&(_, weight)| (weight - typed.value).abs() <= typed.tolerance)
        .collect();
    found.sort_by_key(|&(formula, _)| (formula.preset().is_none(), strangeness(formula)));
    found
}

/// How many parts must change to get there from the nearest preset, then how far down the lists they are.
fn strangeness(formula: Formula) -> (usize, usize) {
    let changes = |preset: Preset| {
        let known = preset.formula();
        let same = [
            known.tf == formula.tf,
            known.idf == formula.idf,
            known.base == formula.base,
            known.norm == formula.norm,
        ];
        same.into_iter().filter(|same| !same).count()
    };
    (
        Preset::all().map(changes).min().unwrap_or(0),
        formula.tf.position() + formula.idf.position(),
    )
}
