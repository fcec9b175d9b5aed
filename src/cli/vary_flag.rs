//! `--vary`, which several commands take.

use anyhow::{Result, ensure};
use clap::Args;

use super::context::Context;
use crate::analysis::Model;
use crate::base::{Choice, PerVariant};
use crate::settings::Settings;
use crate::weighting::{FormulaPart, Variant, Variation};

#[derive(Args, Clone, Debug)]
pub struct VaryFlag {
    /// What stands side by side: norm, tf, idf or preset, or some values as in tf=count,log (default: norm)
    #[arg(long, value_name = "PART[=VALUES]")]
    vary: Option<Variation>,
}

impl VaryFlag {
    pub fn part(&self) -> FormulaPart {
        self.variation().part
    }

    fn variation(&self) -> Variation {
        self.vary.clone().unwrap_or_default()
    }

    /// Fails if the part that is to vary has also been set by its own flag.
    pub fn check(&self, settings: &Settings) -> Result<()> {
        let Some(variation) = &self.vary else {
            return Ok(());
        };
        let options = &settings.formula;
        let is_set = match variation.part {
            FormulaPart::Norm => options.norm.is_some(),
            FormulaPart::Tf => options.tf.is_some(),
            FormulaPart::Idf => options.idf.is_some(),
            FormulaPart::Preset => options.preset.is_some(),
        };
        let flag = variation.part.name();
        ensure!(
            !is_set,
            "--{flag} cannot apply, because --vary {flag} sets it; list the values as --vary {flag}=A,B"
        );
        Ok(())
    }

    /// The corpus under each variant.
    pub fn models(&self, context: &Context<'_>) -> Result<PerVariant<Variant, Model>> {
        let settings = context.settings;
        settings.variant_models(context.model, &self.variation(), context.progress)
    }
}
