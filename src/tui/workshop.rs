//! Keeps the model in step with what the user has asked for, redoing no more than it must.

use std::sync::Arc;

use anyhow::{Result, bail};

use super::jobs::{Jobs, State, fingerprint};
use crate::analysis::Model;
use crate::base::{Choice, Progress};
use crate::corpus::{self, Corpus, Edit};
use crate::settings::Settings;
use crate::weighting::{Formula, Norm};

/// All that a model is made from.
#[derive(Clone)]
pub struct Recipe {
    pub settings: Settings,
    pub formula: Formula,
    pub edits: Vec<Edit>,
    /// Goes up to have the disk read again.
    pub loads: u32,
}

impl Recipe {
    fn counts_key(&self) -> u64 {
        fingerprint((self.loads, self.settings.token_options(), &self.settings.pruning, &self.edits))
    }

    fn weights_key(&self) -> u64 {
        fingerprint((self.counts_key(), self.formula.with_norm(Norm::Raw)))
    }

    /// Moves on from the preset that the formula is, or else from the one that it came from.
    pub fn cycle_preset(&mut self, steps: isize) {
        let preset = self.formula.preset().or(self.settings.formula.preset).unwrap_or_default().cycled(steps);
        self.settings.formula.preset = Some(preset);
        self.formula = Formula { bm25: self.formula.bm25, ..preset.formula() };
    }

    /// Applies the edits to the corpus as it was read, and counts it.
    pub fn count(&self, read: &Arc<Corpus>, progress: &Progress) -> Result<Model> {
        let mut settings = self.settings.clone();
        let dropped = self
            .edits
            .iter()
            .filter_map(|edit| if let Edit::DropTerm(term) = edit { Some(term.clone()) } else { None });
        settings.pruning.dropped = dropped.collect();
        let corpus = if self.edits.is_empty() { read.clone() } else { Arc::new(read.edited(&self.edits)) };
        settings.recount(corpus, self.formula, progress)
    }
}

/// A model with what it was made from.
#[derive(Clone)]
pub struct Built {
    pub recipe: Recipe,
    /// The corpus without the edits.
    pub read: Arc<Corpus>,
    pub model: Model,
}

impl Built {
    fn redo(&self, recipe: Recipe, progress: &Progress) -> Result<Self> {
        if recipe.counts_key() == self.recipe.counts_key() {
            progress.begin("Weighting", 0);
            return Ok(Self {
                model: self.model.with_formula(recipe.formula, progress)?,
                read: self.read.clone(),
                recipe,
            });
        }
        let reload = recipe.loads != self.recipe.loads;
        let read = if reload { Arc::new(corpus::load(&recipe.settings.corpus, progress)?) } else { self.read.clone() };
        let model = recipe.count(&read, progress)?;
        let shaping = |recipe: &Recipe| fingerprint((&recipe.settings.tokens, &recipe.settings.pruning));
        if let Some(cause) = model.why_no_terms().filter(|_| shaping(&recipe) != shaping(&self.recipe)) {
            bail!(cause);
        }
        Ok(Self { recipe, read, model })
    }
}

pub struct Workshop {
    pub wanted: Recipe,
    pub built: Built,
}

/// What an update of the workshop came to.
pub enum Outcome {
    Unchanged,
    /// Documents and terms have new ids. Here is what was there before.
    Recounted(Box<Built>),
    Refused(String),
}

impl Workshop {
    pub fn new(settings: Settings, model: Model) -> Self {
        let recipe = Recipe { settings, formula: model.formula(), edits: Vec::new(), loads: 0 };
        Self { wanted: recipe.clone(), built: Built { recipe, read: model.corpus.clone(), model } }
    }

    pub fn model(&self) -> &Model {
        &self.built.model
    }

    /// Differs whenever the counts do.
    pub fn counts_key(&self) -> u64 {
        self.built.recipe.counts_key()
    }

    /// Differs whenever the raw weights do.
    pub fn weights_key(&self) -> u64 {
        self.built.recipe.weights_key()
    }

    pub fn update(&mut self, jobs: &mut Jobs) -> Outcome {
        let mut outcome = Outcome::Unchanged;
        if self.wanted.weights_key() != self.weights_key() {
            let (built, wanted) = (self.built.clone(), self.wanted.clone());
            let answer = jobs.ask("model", self.wanted.weights_key(), move |progress| built.redo(wanted, progress));
            if let Some(new) = answer.fresh() {
                let old = std::mem::replace(&mut self.built, Built::clone(new));
                if old.recipe.counts_key() != self.counts_key() {
                    outcome = Outcome::Recounted(Box::new(old));
                }
            } else if let State::Failed(cause) = answer.state {
                jobs.retry("model");
                (self.wanted, outcome) = (self.built.recipe.clone(), Outcome::Refused(cause));
            }
        }
        let norm = self.wanted.formula.norm;
        self.built.recipe.formula.norm = norm;
        self.built.model = self.built.model.with_norm(norm);
        outcome
    }
}
