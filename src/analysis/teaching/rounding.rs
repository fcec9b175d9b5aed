//! Rounding errors: the weight that comes out when the steps of a hand calculation are rounded on the way.

use crate::analysis::Model;
use crate::base::{DocId, TermId};
use crate::weighting::{Factors, Formula, Lengths, Norm, Weigher};

/// How many digits a step keeps.
#[derive(Clone, Copy)]
enum Precision {
    Decimals(i32),
    Significant(i32),
    /// Three decimals, and more where that leaves fewer than three digits, as in our own working.
    AsPrinted,
}

/// The finest first, since it takes the least rounding to explain a number.
const PRECISIONS: [Precision; 7] = [
    Precision::Decimals(4),
    Precision::Significant(4),
    Precision::AsPrinted,
    Precision::Decimals(3),
    Precision::Significant(3),
    Precision::Decimals(2),
    Precision::Significant(2),
];

impl Precision {
    fn round(self, value: f64) -> f64 {
        if value == 0.0 {
            return 0.0;
        }
        let whole_digits = value.abs().log10().floor() as i32 + 1;
        let decimals = match self {
            Self::Decimals(decimals) => decimals,
            Self::Significant(digits) => digits - whole_digits,
            Self::AsPrinted => (3 - whole_digits).max(3),
        };
        let scale = 10_f64.powi(decimals.max(0));
        (value * scale).round() / scale
    }
}

/// What may be rounded.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Tf,
    Idf,
    /// Each TF-IDF and the divisor, if there is one.
    Later,
}

/// What people round. A TF is often kept as a fraction, and a calculator may carry the steps before or after the product.
const HABITS: [&[Stage]; 5] = [
    &[Stage::Tf, Stage::Idf, Stage::Later],
    &[Stage::Idf, Stage::Later],
    &[Stage::Tf, Stage::Idf],
    &[Stage::Idf],
    &[Stage::Later],
];

pub struct RoundedWeight {
    pub weight: f64,
    /// The last calculation, with the rounded numbers in it.
    pub working: String,
}

/// The first way of rounding that gives a wanted weight. The pivot is the model's.
pub fn find(
    model: &Model,
    formula: Formula,
    doc: DocId,
    term: TermId,
    is_wanted: impl Fn(f64) -> bool,
) -> Option<RoundedWeight> {
    let row = model.index.row(doc);
    let pivot = model.weights.pivot();
    let vector = Weigher::new(&model.index, formula).vector(row);
    let own = vector.factors(term, Norm::Raw);
    let factors_of = |&term: &TermId| vector.factors(term, Norm::Raw);
    let all: Vec<Factors> = row.ids.iter().map(factors_of).collect();
    for precision in PRECISIONS {
        for habit in HABITS {
            let round = |value, stage| {
                if habit.contains(&stage) {
                    precision.round(value)
                } else {
                    value
                }
            };
            let tfidf =
                |factors: &Factors| round(factors.tf, Stage::Tf) * round(factors.idf, Stage::Idf);
            let rounded = if formula.norm == Norm::Raw {
                let (tf, idf) = (round(own.tf, Stage::Tf), round(own.idf, Stage::Idf));
                RoundedWeight {
                    weight: tf * idf,
                    working: format!("{} × {}", short(tf), short(idf)),
                }
            } else {
                let entry = |factors: &Factors| round(tfidf(factors), Stage::Later);
                let divisor = Lengths::of(all.iter().map(entry), pivot).divisor(formula.norm);
                let divisor = round(divisor, Stage::Later);
                RoundedWeight {
                    weight: entry(&own) / divisor,
                    working: format!("{} ÷ {}", short(entry(&own)), short(divisor)),
                }
            };
            if is_wanted(rounded.weight) {
                return Some(rounded);
            }
        }
    }
    None
}

/// A rounded number as it is, and any other with enough digits to repeat the calculation.
fn short(value: f64) -> f64 {
    Precision::Significant(6).round(value)
}
