//! The model of each variant in a grid, equal to the one that the variant's own flags give.

use anyhow::{Result, ensure};

use super::Settings;
use crate::analysis::Model;
use crate::analysis::formulas::grid::{Combination, Grid, Part, Setting};
use crate::analysis::new_documents::NewDocuments;
use crate::base::number::grouped;
use crate::base::{PerVariant, Progress};
use crate::index::UnseenTerms;
use crate::weighting::{Formula, Norm, Variant};

/// A larger grid is a slip of the hand, and no test could tell its variants apart.
const MOST_VARIANTS: usize = 1000;

/// The settings and the formula of one variant of a grid.
struct Recipe {
    /// In the grid.
    position: usize,
    /// With the variant's preset and token options.
    settings: Settings,
    formula: Formula,
}

impl Settings {
    /// Fails if a grid cannot apply under these settings. It reads no corpus.
    pub fn check_grid(&self, grid: &Grid) -> Result<()> {
        ensure!(
            grid.size() <= MOST_VARIANTS,
            "--vary makes {} variants, and the limit is {}; list fewer values",
            grouped(grid.size() as u64),
            grouped(MOST_VARIANTS as u64)
        );
        let recipes = self.recipes(grid, self.formula.resolve());
        let formulas: Vec<Formula> = recipes.iter().map(|recipe| recipe.formula).collect();
        self.formula.check_constants(&formulas)?;
        let parts = grid.parts();
        for (position, &part) in parts.iter().enumerate() {
            let flag = part.flag();
            ensure!(
                !parts[..position].contains(&part),
                "--vary {flag} is there twice; list the values as --vary {flag}=A,B"
            );
            ensure!(
                !self.sets(part),
                "--{flag} cannot apply, because --vary {flag} sets it; list the values as --vary {flag}=A,B"
            );
            if let Part::Formula(part) = part {
                part.ensure_used(&format!("--vary {flag}"), &formulas)?;
            }
        }
        for same_counts in partition(recipes, |recipe| recipe.settings.token_options()) {
            let settings = &same_counts[0].settings;
            if settings.token_options() != self.token_options() {
                settings.analyzer()?;
            }
        }
        Ok(())
    }

    /// Whether a part has been set by its own flag.
    fn sets(&self, part: Part) -> bool {
        match part {
            Part::Formula(part) => self.formula.sets(part),
            Part::Stem => self.tokens.stem.is_some(),
            Part::StopWords => !self.tokens.stop_words.is_empty(),
            Part::Ngrams => self.tokens.ngrams.is_some(),
        }
    }

    /// Measures every variant of `model`, which these settings gave, and returns the results in the grid's order.
    ///
    /// The corpus is counted once for each set of token options, and weighted once for all the norms of a formula.
    /// `measure` gets those weights with their distinct norms, and returns a result for each. A model is dropped once
    /// it is measured, so memory does not grow with the grid.
    pub fn measure_grid<T: Clone>(
        &self,
        model: &Model,
        grid: &Grid,
        progress: &Progress,
        mut measure: impl FnMut(&Model, &[Norm]) -> Result<PerVariant<Norm, T>>,
    ) -> Result<Vec<T>> {
        let recipes = self.recipes(grid, model.formula());
        let mut results = vec![None; recipes.len()];
        let counting = |Recipe { settings, .. }: &Recipe| {
            (settings.token_options(), settings.unseen_terms_of_corpus())
        };
        for same_counts in partition(recipes, counting) {
            let counted = self.counted_for(&same_counts[0], model, progress)?;
            for same_weights in partition(same_counts, |recipe| recipe.formula.with_norm(Norm::Raw))
            {
                progress.begin("Weighting", 0);
                let weighted = counted.with_formula(same_weights[0].formula, progress)?;
                let mut norms = Norm::ALL.to_vec();
                norms.retain(|&norm| same_weights.iter().any(|one| one.formula.norm == norm));
                for &norm in &norms {
                    weighted.ensure_norm(norm)?;
                }
                let by_norm = measure(&weighted, &norms)?;
                for recipe in same_weights {
                    results[recipe.position] = Some(by_norm[recipe.formula.norm].clone());
                }
            }
        }
        Ok(results.into_iter().flatten().collect())
    }

    /// Weights `model` under some values of one part of the formula. All the models have the same documents.
    pub fn variant_models(
        &self,
        model: &Model,
        variants: &[Variant],
        progress: &Progress,
    ) -> Result<PerVariant<Variant, Model>> {
        let part = variants.first().map(|first| first.part());
        let grid = Grid::of(part.unwrap_or_default(), variants.iter().copied());
        let models = self.measure_grid(model, &grid, progress, |model, norms| {
            Ok(PerVariant::new(norms.iter().copied(), |norm| {
                model.with_norm(norm)
            }))
        })?;
        Ok(variants.iter().copied().zip(models).collect())
    }

    fn recipes(&self, grid: &Grid, base: Formula) -> Vec<Recipe> {
        let combinations = grid.combinations().into_iter().enumerate();
        combinations
            .map(|(position, combination)| self.recipe(position, combination, base))
            .collect()
    }

    fn recipe(&self, position: usize, combination: Combination, base: Formula) -> Recipe {
        let mut settings = self.clone();
        let mut start = base;
        let mut changes = Vec::new();
        for setting in combination.settings {
            match setting {
                Setting::Formula(Variant::Preset(preset)) => {
                    settings.formula.preset = Some(preset);
                    start = settings.formula.resolve();
                }
                // These override a preset, whichever `--vary` came first.
                Setting::Formula(variant) => changes.push(variant),
                Setting::Stem(language) => settings.tokens.stem = language,
                Setting::StopWords(list) => settings.tokens.stop_words = Vec::from_iter(list),
                Setting::Ngrams(lengths) => settings.tokens.ngrams = lengths,
            }
        }
        Recipe {
            position,
            settings,
            formula: changes
                .into_iter()
                .fold(start, |formula, change| change.applied_to(formula)),
        }
    }

    /// The model's documents, new ones too, under a recipe's token options.
    fn counted_for(&self, recipe: &Recipe, model: &Model, progress: &Progress) -> Result<Model> {
        let own_tokens = self.token_options();
        let tokens = recipe.settings.token_options();
        if tokens == own_tokens {
            // Under `--model`, a preset also decides what becomes of the terms that the model never had.
            return match recipe.settings.unseen_terms_of_corpus() {
                Some(theirs) if Some(theirs) != self.unseen_terms_of_corpus() => {
                    model.with_unseen_terms(theirs, progress)
                }
                _ => Ok(model.clone()),
            };
        }
        ensure!(
            self.corpus.chunk.is_none() || tokens.tokens == own_tokens.tokens,
            "the preset sklearn has another token rule than the rest, under which --chunk would cut other documents; \
             give all presets one rule with --tokens"
        );
        let corpus = model.reference().corpus.clone();
        let recounted = recipe.settings.recount(corpus, recipe.formula, progress)?;
        if !model.is_new() {
            return Ok(recounted);
        }
        // Only a classifier varies with new documents, and its features are the corpus's terms alone.
        let new = NewDocuments::of(&recounted, UnseenTerms::LeftOut, progress)?;
        Ok(new.map_or(recounted, |new| new.model))
    }
}

/// The sets of recipes with equal keys. No set is empty.
fn partition<K: PartialEq>(recipes: Vec<Recipe>, key: impl Fn(&Recipe) -> K) -> Vec<Vec<Recipe>> {
    let mut sets: Vec<Vec<Recipe>> = Vec::new();
    for recipe in recipes {
        let own_key = key(&recipe);
        match sets.iter_mut().find(|set| key(&set[0]) == own_key) {
            Some(set) => set.push(recipe),
            None => sets.push(vec![recipe]),
        }
    }
    sets
}
