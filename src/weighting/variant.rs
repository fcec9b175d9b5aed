//! Formulas that differ in one part, and so can stand side by side.

use std::str::FromStr;

use clap::ValueEnum;

use super::{Idf, Norm, Preset, Tf};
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
}

impl FormulaPart {
    /// The name in prose.
    pub fn label(self) -> &'static str {
        match self {
            Self::Norm => "norm",
            Self::Tf => "TF",
            Self::Idf => "IDF",
            Self::Preset => "preset",
        }
    }

    /// Every value that this part can take.
    pub fn variants(self) -> Vec<Variant> {
        match self {
            Self::Norm => Norm::all().map(Variant::Norm).collect(),
            Self::Tf => Tf::all().map(Variant::Tf).collect(),
            Self::Idf => Idf::all().map(Variant::Idf).collect(),
            Self::Preset => Preset::all().map(Variant::Preset).collect(),
        }
    }

    /// Reads a value as this part's own flag would.
    fn variant_called(self, name: &str) -> Result<Variant, String> {
        let ignore_case = true;
        let variant = match self {
            Self::Norm => Norm::from_str(name, ignore_case).map(Variant::Norm),
            Self::Tf => Tf::from_str(name, ignore_case).map(Variant::Tf),
            Self::Idf => Idf::from_str(name, ignore_case).map(Variant::Idf),
            Self::Preset => Preset::from_str(name, ignore_case).map(Variant::Preset),
        };
        variant.map_err(|_| {
            let known: Vec<String> = self.variants().into_iter().map(Variant::name).collect();
            let part = self.label();
            format!("\"{name}\" is no {part}; choose from {}", known.join(", "))
        })
    }
}

/// One value of one part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variant {
    /// What `--norm` gives.
    Norm(Norm),
    /// What `--tf` gives.
    Tf(Tf),
    /// What `--idf` gives.
    Idf(Idf),
    /// What `--preset` gives.
    Preset(Preset),
}

impl Variant {
    /// The part that this is a value of.
    pub fn part(self) -> FormulaPart {
        match self {
            Self::Norm(_) => FormulaPart::Norm,
            Self::Tf(_) => FormulaPart::Tf,
            Self::Idf(_) => FormulaPart::Idf,
            Self::Preset(_) => FormulaPart::Preset,
        }
    }

    /// The name that its flag takes, which also names its rows and columns.
    pub fn name(self) -> String {
        match self {
            Self::Norm(norm) => norm.name(),
            Self::Tf(tf) => tf.name(),
            Self::Idf(idf) => idf.name(),
            Self::Preset(preset) => preset.name(),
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

/// The value of `--vary`: a part, and one or more of its values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    /// What varies.
    pub part: FormulaPart,
    /// In the order in which they are shown.
    pub variants: Vec<Variant>,
}

impl Variation {
    /// Every value of a part.
    pub fn of(part: FormulaPart) -> Self {
        Self {
            part,
            variants: part.variants(),
        }
    }
}

impl Default for Variation {
    fn default() -> Self {
        Self::of(FormulaPart::default())
    }
}

impl FromStr for Variation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (part_name, values) = match text.split_once('=') {
            Some((part_name, values)) => (part_name, Some(values)),
            None => (text, None),
        };
        let part = FormulaPart::from_str(part_name.trim(), true).map_err(
            |_| "give norm, tf, idf or preset, with or without values as in tf=count,log",
        )?;
        let Some(values) = values else {
            return Ok(Self::of(part));
        };
        let mut variants = Vec::new();
        for name in values.split(',') {
            let variant = part.variant_called(name.trim())?;
            if variants.contains(&variant) {
                return Err(format!("{} is there twice; name it once", variant.name()));
            }
            variants.push(variant);
        }
        Ok(Self { part, variants })
    }
}
