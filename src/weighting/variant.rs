//! Formulas that differ in one part, and so can stand side by side.

use anyhow::ensure;
use clap::ValueEnum;

use super::options::{HIGHEST_K1, up_to};
use super::{Formula, Idf, Norm, Preset, Tf};
use crate::base::Choice;

/// What can vary. Each is named after the flag that sets it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, ValueEnum)]
pub enum FormulaPart {
    /// The normalisation
    #[default]
    Norm,
    /// The TF formula
    Tf,
    /// The IDF formula
    Idf,
    /// The whole formula, with its token rule
    Preset,
    /// The slope of the pivoted norm
    Slope,
    /// BM25's saturation
    K1,
    /// BM25's length penalty
    B,
}

impl FormulaPart {
    /// The name in prose.
    pub fn label(self) -> &'static str {
        match self {
            Self::Norm => "norm",
            Self::Tf => "TF",
            Self::Idf => "IDF",
            Self::Preset => "preset",
            Self::Slope => "slope",
            Self::K1 => "k1",
            Self::B => "b",
        }
    }

    /// The values that stand side by side unless the user lists some.
    pub fn variants(self) -> Vec<Variant> {
        match self {
            Self::Norm => Norm::USUAL.map(Variant::Norm).into(),
            Self::Tf => Tf::all().map(Variant::Tf).collect(),
            Self::Idf => Idf::all().map(Variant::Idf).collect(),
            Self::Preset => Preset::all().map(Variant::Preset).collect(),
            Self::Slope => [0.0, 0.25, 0.5, 0.75, 1.0].map(Variant::Slope).into(),
            Self::K1 => [0.5, 0.9, 1.2, 1.6, 2.0].map(Variant::K1).into(),
            Self::B => [0.0, 0.25, 0.5, 0.75, 1.0].map(Variant::B).into(),
        }
    }

    /// Fails if the part is a constant that none of these formulas has. `flag` is what gave it a value.
    pub fn ensure_used(self, flag: &str, formulas: &[Formula]) -> anyhow::Result<()> {
        match self {
            Self::Slope => ensure!(
                formulas.iter().any(|formula| formula.norm == Norm::Pivoted),
                "{flag} cannot apply, because only the pivoted norm has a slope; add --norm pivoted"
            ),
            Self::K1 | Self::B => ensure!(
                formulas.iter().any(|formula| formula.tf == Tf::Bm25),
                "{flag} cannot apply, because only the bm25 TF has a {}; add --preset bm25",
                self.label()
            ),
            _ => {}
        }
        Ok(())
    }

    /// Reads a value as this part's own flag would.
    pub fn variant_called(self, name: &str) -> Result<Variant, String> {
        let variant = match self {
            Self::Norm => choice_called(name).map(Variant::Norm),
            Self::Tf => choice_called(name).map(Variant::Tf),
            Self::Idf => choice_called(name).map(Variant::Idf),
            Self::Preset => choice_called(name).map(Variant::Preset),
            Self::Slope => up_to(1.0, name).map(Variant::Slope),
            Self::K1 => up_to(HIGHEST_K1, name).map(Variant::K1),
            Self::B => up_to(1.0, name).map(Variant::B),
        };
        variant.map_err(|advice| format!("\"{name}\" is no {}; {advice}", self.label()))
    }
}

fn choice_called<C: Choice>(name: &str) -> Result<C, String> {
    let ignore_case = true;
    C::from_str(name, ignore_case).map_err(|_| {
        let known: Vec<String> = C::all().map(Choice::name).collect();
        format!("choose from {}", known.join(", "))
    })
}

/// One value of one part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variant {
    Norm(Norm),
    Tf(Tf),
    Idf(Idf),
    Preset(Preset),
    Slope(f64),
    K1(f64),
    B(f64),
}

impl Variant {
    /// The part that this is a value of.
    pub fn part(self) -> FormulaPart {
        match self {
            Self::Norm(_) => FormulaPart::Norm,
            Self::Tf(_) => FormulaPart::Tf,
            Self::Idf(_) => FormulaPart::Idf,
            Self::Preset(_) => FormulaPart::Preset,
            Self::Slope(_) => FormulaPart::Slope,
            Self::K1(_) => FormulaPart::K1,
            Self::B(_) => FormulaPart::B,
        }
    }

    /// The formula with this value in place of its own. A preset is no part of a formula, but where the flags start
    /// from, so it changes nothing here.
    pub fn applied_to(self, mut formula: Formula) -> Formula {
        match self {
            Self::Norm(norm) => formula.norm = norm,
            Self::Tf(tf) => formula.tf = tf,
            Self::Idf(idf) => formula.idf = idf,
            Self::Preset(_) => {}
            Self::Slope(slope) => formula.slope = slope,
            Self::K1(k1) => formula.bm25.k1 = k1,
            Self::B(b) => formula.bm25.b = b,
        }
        formula
    }

    /// The name that its flag takes, which also names its rows and columns.
    pub fn name(self) -> String {
        match self {
            Self::Norm(norm) => norm.name(),
            Self::Tf(tf) => tf.name(),
            Self::Idf(idf) => idf.name(),
            Self::Preset(preset) => preset.name(),
            Self::Slope(number) | Self::K1(number) | Self::B(number) => number.to_string(),
        }
    }

    /// The name in a heading.
    pub fn label(self) -> String {
        match self {
            Self::Norm(norm) => norm.label().to_owned(),
            _ => self.name(),
        }
    }

    /// The name in a sentence, where `none` or `count` alone would be misread.
    pub fn in_prose(self) -> String {
        match self {
            Self::Norm(_) => self.label(),
            _ => format!("{} {}", self.part().label(), self.name()),
        }
    }
}
