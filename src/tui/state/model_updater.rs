//! Keeps the model in step with what the user has asked for, redoing no more than it must.

use std::sync::Arc;

use anyhow::{Result, bail};

use crate::analysis::Model;
use crate::base::{Choice, Progress};
use crate::corpus::{self, Corpus, Edit};
use crate::settings::Settings;
use crate::tui::state::jobs::{Jobs, State, fingerprint};
use crate::weighting::{Formula, Norm};

/// All that a model is made from.
#[derive(Clone)]
pub struct ModelSpec {
    pub settings: Settings,
    pub formula: Formula,
    pub edits: Vec<Edit>,
    /// Goes up to have the disk read again.
    pub loads: u32,
}

impl ModelSpec {
    fn counts_key(&self) -> u64 {
        fingerprint((
            self.loads,
            self.settings.token_options(),
            &self.settings.pruning,
            &self.edits,
        ))
    }

    fn weights_key(&self) -> u64 {
        fingerprint((self.counts_key(), self.formula.with_norm(Norm::Raw)))
    }

    /// Moves on from the preset that the formula is, or else from the one that it came from.
    pub fn cycle_preset(&mut self, steps: isize) {
        let preset = self
            .formula
            .preset()
            .or(self.settings.formula.preset)
            .unwrap_or_default()
            .cycled(steps);
        self.settings.formula.preset = Some(preset);
        self.formula = Formula {
            bm25: self.formula.bm25,
            ..preset.formula()
        };
    }

    /// Applies the edits to the corpus as it was read, and counts it.
    pub fn count(&self, read: &Arc<Corpus>, progress: &Progress) -> Result<Model> {
        let mut settings = self.settings.clone();
        let dropped = self.edits.iter().filter_map(|edit| {
            if let Edit::DropTerm(term) = edit {
                Some(term.clone())
            } else {
                None
            }
        });
        settings.pruning.dropped = dropped.collect();
        let corpus = if self.edits.is_empty() {
            read.clone()
        } else {
            Arc::new(read.edited(&self.edits))
        };
        settings.recount(corpus, self.formula, progress)
    }
}

/// A model with what it was made from.
#[derive(Clone)]
pub struct BuiltModel {
    pub spec: ModelSpec,
    /// The corpus without the edits.
    pub read: Arc<Corpus>,
    pub model: Model,
}

impl BuiltModel {
    fn redo(&self, spec: ModelSpec, progress: &Progress) -> Result<Self> {
        if spec.counts_key() == self.spec.counts_key() {
            progress.begin("Weighting", 0);
            return Ok(Self {
                model: self.model.with_formula(spec.formula, progress)?,
                read: self.read.clone(),
                spec,
            });
        }
        let reload = spec.loads != self.spec.loads;
        let read = if reload {
            Arc::new(corpus::load(&spec.settings.corpus, progress)?)
        } else {
            self.read.clone()
        };
        let model = spec.count(&read, progress)?;
        let shaping =
            |spec: &ModelSpec| fingerprint((&spec.settings.tokens, &spec.settings.pruning));
        if let Some(cause) = model
            .why_no_terms()
            .filter(|_| shaping(&spec) != shaping(&self.spec))
        {
            bail!(cause);
        }
        Ok(Self { spec, read, model })
    }
}

pub struct ModelUpdater {
    pub requested: ModelSpec,
    pub built: BuiltModel,
}

/// What an update of the updater came to.
pub enum Outcome {
    Unchanged,
    /// Documents and terms have new ids. Here is what was there before.
    Recounted(Box<BuiltModel>),
    Refused(String),
}

impl ModelUpdater {
    pub fn new(settings: Settings, model: Model) -> Self {
        let spec = ModelSpec {
            settings,
            formula: model.formula(),
            edits: Vec::new(),
            loads: 0,
        };
        Self {
            requested: spec.clone(),
            built: BuiltModel {
                spec,
                read: model.corpus.clone(),
                model,
            },
        }
    }

    pub fn model(&self) -> &Model {
        &self.built.model
    }

    /// Differs whenever the counts do.
    pub fn counts_key(&self) -> u64 {
        self.built.spec.counts_key()
    }

    /// Differs whenever the raw weights do.
    pub fn weights_key(&self) -> u64 {
        self.built.spec.weights_key()
    }

    pub fn update(&mut self, jobs: &mut Jobs) -> Outcome {
        let mut outcome = Outcome::Unchanged;
        if self.requested.weights_key() != self.weights_key() {
            let (built, requested) = (self.built.clone(), self.requested.clone());
            let answer = jobs.ask("model", self.requested.weights_key(), move |progress| {
                built.redo(requested, progress)
            });
            if let Some(new) = answer.fresh() {
                let old = std::mem::replace(&mut self.built, BuiltModel::clone(new));
                if old.spec.counts_key() != self.counts_key() {
                    outcome = Outcome::Recounted(Box::new(old));
                }
            } else if let State::Failed(cause) = answer.state {
                jobs.forget_failures();
                (self.requested, outcome) = (self.built.spec.clone(), Outcome::Refused(cause));
            }
        }
        let norm = self.requested.formula.norm;
        self.built.spec.formula.norm = norm;
        self.built.model = self.built.model.with_norm(norm);
        outcome
    }
}
