//! `--vary`, which several commands take.

use anyhow::{Result, ensure};
use clap::Args;

use super::context::Context;
use crate::analysis::Model;
use crate::analysis::formulas::grid::{Grid, Part, Setting, Variation};
use crate::base::PerVariant;
use crate::settings::Settings;
use crate::weighting::{FormulaPart, Norm, Variant};

#[derive(Args, Clone, Debug)]
pub struct VaryFlag {
    /// What stands side by side: norm, tf, idf, preset, slope, k1 or b, or some values as in tf=count,log. In evaluate
    /// and classify also stem, stop-words or ngrams, and repeated for a grid
    #[arg(long, value_name = "PART[=VALUES]")]
    vary: Vec<Variation>,
}

impl VaryFlag {
    pub fn is_given(&self) -> bool {
        !self.vary.is_empty()
    }

    /// Whether the pivoted norm is among the listed values.
    pub fn lists_pivoted(&self) -> bool {
        let pivoted = Setting::Formula(Variant::Norm(Norm::Pivoted));
        self.vary
            .iter()
            .any(|variation| variation.settings.contains(&pivoted))
    }

    /// Without the flag, the norms vary.
    pub fn grid(&self, settings: &Settings) -> Grid {
        if self.is_given() {
            return Grid {
                variations: self.vary.clone(),
            };
        }
        let norms = settings.formula.resolve().norm.with_usual();
        Grid::of(FormulaPart::Norm, norms.iter().copied().map(Variant::Norm))
    }

    pub fn check(&self, settings: &Settings) -> Result<()> {
        if self.is_given() {
            settings.check_grid(&self.grid(settings))
        } else {
            settings
                .formula
                .check_constants(&[settings.formula.resolve()])
        }
    }

    /// For the commands that set one part of the formula side by side.
    pub fn check_one_part(&self, settings: &Settings) -> Result<()> {
        ensure!(
            matches!(self.grid(settings).parts()[..], [Part::Formula(_)]),
            "--vary takes one part of the formula here; grids and token options are for evaluate and classify"
        );
        self.check(settings)
    }

    /// The part of the formula that varies, where only one does.
    pub fn part(&self) -> FormulaPart {
        match self.vary.first().map(|variation| variation.part) {
            Some(Part::Formula(part)) => part,
            _ => FormulaPart::Norm,
        }
    }

    /// The model under each value of [`Self::part`].
    pub fn models(&self, context: &Context<'_>) -> Result<PerVariant<Variant, Model>> {
        let combinations = self.grid(context.settings).combinations();
        let variants: Vec<Variant> = combinations
            .iter()
            .filter_map(|one| one.only_variant())
            .collect();
        context
            .settings
            .variant_models(context.model, &variants, context.progress)
    }
}
