//! Keeps the model in step with what the user has asked for, redoing no more than it must.

use std::sync::Arc;

use anyhow::Result;

use super::{Jobs, State, fingerprint};
use crate::analysis::Model;
use crate::base::{Choice, Progress};
use crate::corpus::{Condition, Corpus, Edit, Grouping};
use crate::settings::Settings;
use crate::weighting::{Formula, Norm, Preset};

/// All that a model is made from.
#[derive(Clone)]
pub struct ModelSpec {
    pub settings: Settings,
    pub formula: Formula,
    pub edits: Vec<Edit>,
    /// Goes up to have the disk read again.
    pub loads: u32,
    /// Groups that come from no column, such as a region of the map. They stand in for the group column.
    chosen_groups: Option<ChosenGroups>,
    /// What the user has selected and grouped before, oldest first.
    earlier_arrangements: Vec<Arrangement>,
}

#[derive(Clone)]
struct ChosenGroups {
    grouping: Arc<Grouping>,
    /// They go by document id, so they hold only for the documents that they were chosen among.
    documents: u64,
}

/// A selection and a grouping that undo can go back to.
#[derive(Clone)]
struct Arrangement {
    selection: Vec<Condition>,
    group_column: Option<String>,
    chosen_groups: Option<ChosenGroups>,
    /// How many edits had been made, so that undo takes edits and arrangements in the order they came.
    edit_count: usize,
}

impl ModelSpec {
    fn documents_key(&self) -> u64 {
        let options = &self.settings.corpus;
        // Where a chunk ends depends on the token rule.
        let chunks = options
            .chunk
            .map(|length| (length, self.settings.token_options()));
        fingerprint((
            self.loads,
            &options.split_on,
            chunks,
            &options.columns.selection,
        ))
    }

    fn counts_key(&self) -> u64 {
        fingerprint((
            self.documents_key(),
            self.settings.token_options(),
            &self.settings.pruning,
            self.settings.unseen_terms_of_corpus(),
            &self.edits,
        ))
    }

    fn weights_key(&self) -> u64 {
        fingerprint((self.counts_key(), self.formula.with_norm(Norm::Raw)))
    }

    fn model_key(&self) -> u64 {
        fingerprint((self.weights_key(), self.grouping_key()))
    }

    /// Differs whenever a document id may stand for another document.
    fn edited_documents_key(&self) -> u64 {
        let changes_documents = |edit: &&Edit| !matches!(edit, Edit::DropTerm(_));
        let edits: Vec<&Edit> = self.edits.iter().filter(changes_documents).collect();
        fingerprint((self.documents_key(), edits))
    }

    fn grouping_key(&self) -> u64 {
        let chosen = self.chosen_grouping().map(|grouping| grouping.key());
        fingerprint((self.group_column(), chosen))
    }

    /// The groups that were chosen on screen, and come from no column.
    pub fn chosen_grouping(&self) -> Option<&Arc<Grouping>> {
        let chosen = self.chosen_groups.as_ref()?;
        (chosen.documents == self.edited_documents_key()).then_some(&chosen.grouping)
    }

    /// Groups the documents of this spec in any way, until they change.
    pub fn group_by(&mut self, grouping: Arc<Grouping>) {
        self.remember_arrangement();
        let documents = self.edited_documents_key();
        self.chosen_groups = Some(ChosenGroups {
            grouping,
            documents,
        });
    }

    /// The model with the chosen groups, if there are any.
    fn with_chosen_groups(&self, model: Model) -> Model {
        match self.chosen_grouping() {
            Some(grouping) => model.with_grouping(grouping.clone()),
            None => model,
        }
    }

    /// What `--group-column` would say.
    pub fn group_column(&self) -> Option<&str> {
        self.settings.corpus.table.group_column.as_deref()
    }

    /// What `--where` would say.
    pub fn selection(&self) -> &[Condition] {
        &self.settings.corpus.columns.selection
    }

    /// Groups as `--group-column` would, or as usual without one.
    pub fn regroup(&mut self, group_column: Option<String>) {
        self.remember_arrangement();
        self.settings.corpus.table.group_column = group_column;
        self.chosen_groups = None;
    }

    /// Keeps the documents that meet these conditions.
    pub fn select(&mut self, selection: Vec<Condition>) {
        self.remember_arrangement();
        self.settings.corpus.columns.selection = selection;
    }

    fn remember_arrangement(&mut self) {
        self.earlier_arrangements.push(Arrangement {
            selection: self.selection().to_vec(),
            group_column: self.group_column().map(String::from),
            chosen_groups: self.chosen_groups.clone(),
            edit_count: self.edits.len(),
        });
    }

    pub fn can_undo(&self) -> bool {
        !self.edits.is_empty() || !self.earlier_arrangements.is_empty()
    }

    /// Takes back the newest edit, selection or grouping, and says what that was.
    pub fn undo(&mut self) -> Option<String> {
        let edit_count = self.edits.len();
        let Some(earlier) = self
            .earlier_arrangements
            .pop_if(|last| last.edit_count >= edit_count)
        else {
            return self.edits.pop().map(|edit| edit.describe());
        };
        let change = if earlier.selection == self.selection() {
            "the last grouping"
        } else {
            "the last selection"
        };
        self.settings.corpus.columns.selection = earlier.selection;
        self.settings.corpus.table.group_column = earlier.group_column;
        self.chosen_groups = earlier.chosen_groups;
        Some(change.to_owned())
    }

    /// Makes the edits apply to the same documents in `new` as in `old`. Those that cannot are taken out and returned.
    fn carry_edits_over(&mut self, old: &Corpus, new: &Corpus) -> Vec<Edit> {
        let mut lost = Vec::new();
        for edit in std::mem::take(&mut self.edits) {
            match edit.carried_over(old, new) {
                Some(carried) => self.edits.push(carried),
                None => lost.push(edit),
            }
        }
        lost
    }

    /// Moves on from the preset that the formula is, or else from the one that it came from.
    pub fn cycle_preset(&mut self, steps: isize) {
        let preset = self
            .formula
            .preset()
            .or(self.settings.formula.preset)
            .unwrap_or_default()
            .cycled(steps);
        self.set_preset(preset);
    }

    pub fn set_preset(&mut self, preset: Preset) {
        self.settings.formula.preset = Some(preset);
        self.formula = Formula {
            slope: self.formula.slope,
            bm25: self.formula.bm25,
            ..preset.formula()
        };
    }

    /// The settings, with each term that the user has dropped as a `--drop-term`.
    pub fn settings_with_dropped_terms(&self) -> Settings {
        let mut settings = self.settings.clone();
        for edit in &self.edits {
            if let Edit::DropTerm(term) = edit {
                settings.pruning.drop_term.push(term.clone());
            }
        }
        settings
    }

    /// Applies the edits to the corpus as it was read, and counts it.
    pub fn count(&self, read: &Arc<Corpus>, progress: &Progress) -> Result<Model> {
        let settings = self.settings_with_dropped_terms();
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
    /// The edits that this model left behind, because their documents are gone.
    pub lost_edits: Vec<Edit>,
}

impl BuiltModel {
    /// The model for another spec. It reads and counts again only if the spec needs that.
    fn rebuild(&self, mut spec: ModelSpec, progress: &Progress) -> Result<Self> {
        let read = self.read_for(&spec, progress)?;
        let mut lost_edits = Vec::new();
        let mut model;
        if spec.counts_key() == self.spec.counts_key() {
            progress.begin("Weighting", 0);
            model = self.model.with_formula(spec.formula, progress)?;
            if spec.grouping_key() != self.spec.grouping_key() {
                model.corpus = Arc::new(read.edited(&spec.edits));
                model = spec.with_chosen_groups(model);
            }
        } else {
            if spec.documents_key() != self.spec.documents_key() {
                lost_edits = spec.carry_edits_over(&self.read, &read);
            }
            model = spec.with_chosen_groups(spec.count(&read, progress)?.with_postings());
            // Options that leave no term are refused. An edit or a reload may well leave none.
            let options_key =
                |spec: &ModelSpec| fingerprint((&spec.settings.tokens, &spec.settings.pruning));
            if options_key(&spec) != options_key(&self.spec) {
                model.ensure_vocabulary()?;
            }
        }
        Ok(Self {
            spec,
            read,
            model,
            lost_edits,
        })
    }

    /// The corpus that a spec describes, without its edits.
    fn read_for(&self, spec: &ModelSpec, progress: &Progress) -> Result<Arc<Corpus>> {
        let corpus = if spec.loads != self.spec.loads {
            spec.settings.read(progress)?
        } else if spec.documents_key() != self.spec.documents_key() {
            spec.settings.rearrange(&self.read, progress)?
        } else if spec.group_column() != self.spec.group_column() {
            progress.begin("Grouping", 0);
            self.read.regrouped(spec.group_column())?
        } else {
            return Ok(self.read.clone());
        };
        Ok(Arc::new(corpus))
    }
}

/// The model on show, and the one that is to replace it.
pub struct ModelUpdater {
    /// Keys change this, and the next update starts the work.
    pub requested: ModelSpec,
    pub built: BuiltModel,
    /// The [`Self::edits_key`] of the typed texts that were last saved.
    pub saved_edits: Option<u64>,
}

/// What became of the model in one update.
pub enum UpdateOutcome {
    Unchanged,
    /// Documents, terms or groups have new ids. Here is what was there before.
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
            chosen_groups: None,
            earlier_arrangements: Vec::new(),
        };
        Self {
            requested: spec.clone(),
            saved_edits: None,
            built: BuiltModel {
                spec,
                read: model.corpus.clone(),
                model,
                lost_edits: Vec::new(),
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

    /// Whether the model lags behind what the user has asked for.
    pub fn is_updating(&self) -> bool {
        self.requested.model_key() != self.built.spec.model_key()
    }

    /// Goes back to the model that there is. The job stops, because the next update does not ask for it.
    pub fn cancel(&mut self) {
        self.requested = self.built.spec.clone();
    }

    /// Whether the user has typed a text that is in no file.
    pub fn has_unsaved_text(&self) -> bool {
        let is_typed = |edit: &Edit| matches!(edit, Edit::Write { .. } | Edit::StartOver { .. });
        self.requested.edits.iter().any(is_typed) && self.saved_edits != Some(self.edits_key())
    }

    /// Whether the user has put typed texts in the place of the whole corpus.
    pub fn has_typed_corpus(&self) -> bool {
        let starts_over = |edit: &Edit| matches!(edit, Edit::StartOver { .. });
        self.requested.edits.iter().any(starts_over)
    }

    /// Differs whenever the what-ifs do.
    pub fn edits_key(&self) -> u64 {
        fingerprint(&self.requested.edits)
    }

    /// Asks for the requested model, and takes it in if it has come.
    pub fn update(&mut self, jobs: &mut Jobs) -> UpdateOutcome {
        let mut outcome = UpdateOutcome::Unchanged;
        if self.is_updating() {
            let built = self.built.clone();
            let requested = self.requested.clone();
            let answer = jobs.ask("model", self.requested.model_key(), move |progress| {
                built.rebuild(requested, progress)
            });
            if let Some(new) = answer.fresh() {
                let old = std::mem::replace(&mut self.built, BuiltModel::clone(new));
                self.requested.edits.clone_from(&new.spec.edits);
                let is_regrouped = old.spec.grouping_key() != new.spec.grouping_key();
                if is_regrouped || old.spec.counts_key() != self.counts_key() {
                    outcome = UpdateOutcome::Recounted(Box::new(old));
                }
            } else if let State::Failed(cause) = answer.state {
                jobs.forget_failures();
                self.cancel();
                outcome = UpdateOutcome::Refused(cause);
            }
        }
        // A norm is only a divisor for each document, so it needs no job.
        if !self.is_updating()
            && let Err(cause) = self.built.model.ensure_norm(self.requested.formula.norm)
        {
            self.cancel();
            outcome = UpdateOutcome::Refused(cause.to_string());
        }
        let norm = self.requested.formula.norm;
        if self.built.model.ensure_norm(norm).is_err() {
            // The model that is on its way may have a pivot.
            return outcome;
        }
        self.built.spec.formula.norm = norm;
        self.built.model = self.built.model.with_norm(norm);
        outcome
    }
}
