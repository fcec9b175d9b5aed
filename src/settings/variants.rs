//! One model for each variant of the formula, equal to the one that the variant's own flag gives.

use anyhow::{Result, ensure};

use super::Settings;
use crate::analysis::Model;
use crate::base::{Choice, PerVariant, Progress};
use crate::weighting::{Formula, Preset, Variant, Variation};

impl Settings {
    /// Weights `model`, which these settings gave, in each way. All the models have the same documents.
    pub fn variant_models(
        &self,
        model: &Model,
        variation: &Variation,
        progress: &Progress,
    ) -> Result<PerVariant<Variant, Model>> {
        let base = model.formula();
        // The presets have two token rules between them, so one more count serves them all.
        let mut recounted = None;
        PerVariant::try_new(variation.variants.iter().copied(), |variant| {
            progress.begin("Weighting", 0);
            let formula = match variant {
                Variant::Norm(norm) => base.with_norm(norm),
                Variant::Tf(tf) => Formula { tf, ..base },
                Variant::Idf(idf) => Formula { idf, ..base },
                Variant::Preset(preset) => {
                    return self.preset_model(model, preset, &mut recounted, progress);
                }
            };
            Ok(model.with_formula(formula, progress)?)
        })
    }

    fn preset_model(
        &self,
        model: &Model,
        preset: Preset,
        recounted: &mut Option<Model>,
        progress: &Progress,
    ) -> Result<Model> {
        let mut settings = self.clone();
        settings.formula.preset = Some(preset);
        let formula = settings.formula.resolve();
        if settings.token_options() == self.token_options() {
            return Ok(model.with_formula(formula, progress)?);
        }
        if let Some(recounted) = recounted {
            return Ok(recounted.with_formula(formula, progress)?);
        }
        ensure!(
            self.corpus.chunk.is_none(),
            "the preset {} has another token rule, under which --chunk would cut other documents; \
             give all presets one rule with --tokens",
            preset.name()
        );
        let preset_model = settings.recount(model.corpus.clone(), formula, progress)?;
        *recounted = Some(preset_model.clone());
        Ok(preset_model)
    }
}
