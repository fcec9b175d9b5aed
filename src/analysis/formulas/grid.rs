//! A parameter grid: what `--vary` sets side by side.

use std::str::FromStr;

use clap::ValueEnum;

use crate::base::{Choice, Value};
use crate::text::Ngrams;
use crate::weighting::{FormulaPart, Variant};

/// The value that leaves a token option off.
const NONE: &str = "none";

/// What can vary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Formula(FormulaPart),
    Stem,
    StopWords,
    Ngrams,
}

impl Part {
    fn all() -> impl Iterator<Item = Self> {
        let of_formula = FormulaPart::value_variants().iter().copied();
        of_formula
            .map(Self::Formula)
            .chain([Self::Stem, Self::StopWords, Self::Ngrams])
    }

    /// The name of the flag that sets it.
    pub fn flag(self) -> String {
        match self {
            Self::Formula(part) => part.name(),
            Self::Stem => "stem".into(),
            Self::StopWords => "stop-words".into(),
            Self::Ngrams => "ngrams".into(),
        }
    }

    /// The name of its column.
    pub fn key(self) -> String {
        self.flag().replace('-', "_")
    }

    /// The name in prose.
    pub fn label(self) -> &'static str {
        match self {
            Self::Formula(part) => part.label(),
            Self::Stem => "stem",
            Self::StopWords => "stop words",
            Self::Ngrams => "n-grams",
        }
    }

    /// Whether its values are numbers.
    pub fn is_number(self) -> bool {
        matches!(
            self,
            Self::Formula(FormulaPart::Slope | FormulaPart::K1 | FormulaPart::B)
        )
    }

    /// What varies if no values are listed.
    fn usual_settings(self) -> Vec<Setting> {
        let english = [None, Some("english".to_owned())];
        let words_and_pairs = Ngrams {
            shortest: 1,
            longest: 2,
        };
        match self {
            Self::Formula(part) => part.variants().into_iter().map(Setting::Formula).collect(),
            Self::Stem => english.map(Setting::Stem).into(),
            Self::StopWords => english.map(Setting::StopWords).into(),
            Self::Ngrams => [None, Some(words_and_pairs)].map(Setting::Ngrams).into(),
        }
    }

    fn setting_called(self, name: &str) -> Result<Setting, String> {
        if name.is_empty() {
            return Err("a value is empty; list them as in tf=count,log".into());
        }
        let given = (!name.eq_ignore_ascii_case(NONE)).then_some(name);
        Ok(match self {
            Self::Formula(part) => Setting::Formula(part.variant_called(name)?),
            Self::Stem => Setting::Stem(given.map(String::from)),
            Self::StopWords => Setting::StopWords(given.map(String::from)),
            Self::Ngrams => Setting::Ngrams(given.map(str::parse).transpose()?),
        })
    }
}

/// One value of one part. A token option without a value is left off.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Formula(Variant),
    Stem(Option<String>),
    StopWords(Option<String>),
    Ngrams(Option<Ngrams>),
}

impl Setting {
    fn part(&self) -> Part {
        match self {
            Self::Formula(variant) => Part::Formula(variant.part()),
            Self::Stem(_) => Part::Stem,
            Self::StopWords(_) => Part::StopWords,
            Self::Ngrams(_) => Part::Ngrams,
        }
    }

    /// The value as `--vary` takes it.
    fn name(&self) -> String {
        match self {
            Self::Formula(variant) => variant.name(),
            Self::Stem(name) | Self::StopWords(name) => name.as_deref().unwrap_or(NONE).into(),
            Self::Ngrams(lengths) => lengths.map_or(NONE.into(), |lengths| lengths.to_string()),
        }
    }

    /// Its cell in the part's column.
    pub fn cell(&self) -> Value<'static> {
        match self {
            Self::Formula(Variant::Slope(number) | Variant::K1(number) | Variant::B(number)) => {
                (*number).into()
            }
            _ => self.name().into(),
        }
    }

    /// The name under the part's heading.
    pub fn label(&self) -> String {
        match self {
            Self::Formula(variant) => variant.label(),
            _ => self.name(),
        }
    }

    fn in_prose(&self) -> String {
        match self {
            Self::Formula(variant) => variant.in_prose(),
            _ => format!("{} {}", self.part().label(), self.name()),
        }
    }
}

/// The value of one `--vary`: a part, and one or more of its values.
#[derive(Clone, Debug, PartialEq)]
pub struct Variation {
    pub part: Part,
    /// In the order in which they are shown.
    pub settings: Vec<Setting>,
}

impl FromStr for Variation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (part_name, values) = match text.split_once('=') {
            Some((part_name, values)) => (part_name, Some(values)),
            None => (text, None),
        };
        let part_name = part_name.trim().to_lowercase();
        let Some(part) = Part::all().find(|part| [part.flag(), part.key()].contains(&part_name))
        else {
            let flags: Vec<String> = Part::all().map(Part::flag).collect();
            return Err(format!(
                "give one of {}, with or without values as in tf=count,log",
                flags.join(", ")
            ));
        };
        let Some(values) = values else {
            let settings = part.usual_settings();
            return Ok(Self { part, settings });
        };
        let mut settings = Vec::new();
        for name in values.split(',') {
            let setting = part.setting_called(name.trim())?;
            if settings.contains(&setting) {
                return Err(format!("{} is there twice; name it once", setting.name()));
            }
            settings.push(setting);
        }
        Ok(Self { part, settings })
    }
}

/// One variant of a grid: a value for each of its parts.
#[derive(Clone, Debug, PartialEq)]
pub struct Combination {
    pub settings: Vec<Setting>,
}

impl Combination {
    /// The value of the formula's part, if nothing else varies.
    pub fn only_variant(&self) -> Option<Variant> {
        match self.settings[..] {
            [Setting::Formula(variant)] => Some(variant),
            _ => None,
        }
    }

    /// The name in a heading or a legend.
    pub fn label(&self) -> String {
        match &self.settings[..] {
            [setting] => setting.label(),
            _ => self.in_prose(),
        }
    }

    /// The name in a sentence, such as `stem english + L2`.
    pub fn in_prose(&self) -> String {
        let names: Vec<String> = self.settings.iter().map(Setting::in_prose).collect();
        names.join(" + ")
    }
}

/// The parts that vary together.
#[derive(Clone, Debug)]
pub struct Grid {
    pub variations: Vec<Variation>,
}

impl Grid {
    /// Some values of one part of the formula.
    pub fn of(part: FormulaPart, variants: impl IntoIterator<Item = Variant>) -> Self {
        let variation = Variation {
            part: Part::Formula(part),
            settings: variants.into_iter().map(Setting::Formula).collect(),
        };
        Self {
            variations: vec![variation],
        }
    }

    pub fn parts(&self) -> Vec<Part> {
        self.variations
            .iter()
            .map(|variation| variation.part)
            .collect()
    }

    pub fn size(&self) -> usize {
        let sizes = self
            .variations
            .iter()
            .map(|variation| variation.settings.len());
        sizes.fold(1, usize::saturating_mul)
    }

    /// Every combination, with the last part changing fastest.
    pub fn combinations(&self) -> Vec<Combination> {
        let mut combinations = vec![Combination {
            settings: Vec::new(),
        }];
        for variation in &self.variations {
            for start in std::mem::take(&mut combinations) {
                for setting in &variation.settings {
                    let mut combination = start.clone();
                    combination.settings.push(setting.clone());
                    combinations.push(combination);
                }
            }
        }
        combinations
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_part_changes_fastest() {
        let variations = ["stop-words", "b=0,0.5"]
            .map(|text| text.parse().unwrap())
            .into();
        let combinations = Grid { variations }.combinations();
        let names: Vec<String> = combinations.iter().map(Combination::in_prose).collect();
        assert_eq!(
            names,
            [
                "stop words none + b 0",
                "stop words none + b 0.5",
                "stop words english + b 0",
                "stop words english + b 0.5"
            ]
        );
    }

    #[test]
    fn a_value_is_read_as_its_flag_would_read_it() {
        for text in [
            "slope=1.5",
            "k1=-1",
            "b=nan",
            "b=0.5,0.50",
            "ngrams=9",
            "stem=",
            "colour",
        ] {
            assert!(text.parse::<Variation>().is_err(), "{text}");
        }
    }
}
