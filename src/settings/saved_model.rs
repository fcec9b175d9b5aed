//! `--model`: how a saved model and the other settings go together.
//!
//! The model decides the terms. Its formula is where the formula's flags start from, unless they name a preset.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::Settings;
use super::command_line::flags_for_terms;
use crate::analysis::{FittedModel, Model};
use crate::base::number::counted;
use crate::base::{Choice, Progress};
use crate::corpus::{Corpus, NoteKind, Topic};
use crate::index::{PruneOptions, UnseenTerms};
use crate::text::{Analyzer, Tokens, WordLists};
use crate::weighting::{Formula, Preset, Start};

pub(super) const TERMS_ARE_SETTLED: &str = "that would change the terms, which --model has settled";

impl Settings {
    /// Reads the file of `--model`, if there is one, and takes its token options. Fails if a flag differs from them.
    pub fn with_model_opened(mut self) -> Result<Self> {
        let Some(path) = &self.model else {
            return Ok(self);
        };
        let saved = FittedModel::open(path)?;
        if let Some(flag) = self.flag_against(&saved)? {
            bail!(
                "{flag} would change the terms, which --model has settled; leave it out, or make another model"
            );
        }
        let rule = saved.analyzer.options().tokens.unwrap_or_default();
        if let (Some(preset), None) = (self.preset_against(rule), self.tokens.tokens) {
            bail!(
                "--preset {} has a token rule of its own, which would change the terms of --model; \
                 for its formula alone, add --tokens {}",
                preset.name(),
                rule.name()
            );
        }
        self.formula.start = Some(Start {
            formula: saved.formula,
            unseen_terms: saved.unseen_terms,
        });
        saved.with_formula(self.formula.resolve()).ensure_usable()?;
        self.tokens = saved.analyzer.options().clone();
        self.pruning = PruneOptions::clone(&saved.pruning);
        self.opened_model = Some(Arc::new(saved));
        Ok(self)
    }

    /// The first flag that was given, and that the model was not made with.
    fn flag_against(&self, saved: &FittedModel) -> Result<Option<&'static str>> {
        let stored_flags = flags_for_terms(saved.analyzer.options(), &saved.pruning);
        let given_lists = WordLists::read(&self.tokens)?;
        let lists = saved.analyzer.lists();
        for flag in flags_for_terms(&self.tokens, &self.pruning) {
            // Files are compared by what they hold.
            let is_stored = match flag.name {
                "--stop-words" => {
                    let mut given = given_lists.stop_words.iter();
                    given.all(|list| lists.stop_words.contains(list))
                }
                "--vocabulary" => given_lists.vocabulary == lists.vocabulary,
                "--replace" => {
                    let given = self.analyzer()?.replacement_table();
                    let stored = saved.analyzer.replacement_table();
                    given.words.iter().eq(stored.words.iter())
                        && given.labels.iter().eq(stored.labels.iter())
                }
                _ => stored_flags.contains(&flag),
            };
            if !is_stored {
                return Ok(Some(flag.name));
            }
        }
        Ok(None)
    }

    /// The preset, if it brings a token rule of its own and that is not `rule`.
    fn preset_against(&self, rule: Tokens) -> Option<Preset> {
        let preset = self.formula.preset?;
        (![Tokens::default(), rule].contains(&preset.tokens())).then_some(preset)
    }

    /// `--tokens`, if it takes that flag to keep the preset from changing the terms of `--model`.
    pub(super) fn rule_beside_preset(&self) -> Option<Tokens> {
        let rule = self.tokens.tokens?;
        self.preset_against(rule).map(|_| rule)
    }

    /// Under `--model`, what the corpus itself makes of terms that the model never had.
    pub fn unseen_terms_of_corpus(&self) -> Option<UnseenTerms> {
        self.opened_model
            .as_ref()
            .map(|_| self.formula.unseen_terms())
    }

    /// Weights a corpus by the model that these settings have opened.
    pub(super) fn apply(
        &self,
        saved: &FittedModel,
        corpus: Arc<Corpus>,
        analyzer: &Analyzer,
        formula: Formula,
        progress: &Progress,
    ) -> Result<Model> {
        // The explorer and `--vary` can change these after the start.
        ensure!(
            analyzer.options() == saved.analyzer.options() && self.pruning == *saved.pruning,
            TERMS_ARE_SETTLED
        );
        let table = corpus.counts.as_ref();
        ensure!(
            table.is_none_or(|table| table.df.is_none() && table.corpus_size.is_none()),
            "--model gives df and N, and so does the count table; leave out one of them"
        );
        let saved = FittedModel {
            unseen_terms: self.formula.unseen_terms(),
            ..saved.clone()
        };
        let mut model = Model::under(saved, corpus, formula, progress)?;
        let name = self.model.as_deref().and_then(|path| path.file_name());
        let effect = match self.formula.unseen_terms() {
            UnseenTerms::Counted => "; outside export and classify, those count towards length",
            UnseenTerms::LeftOut => "",
        };
        let detail = format!(
            "{}, made of {}; the given ones have {}{effect}",
            name.unwrap_or_default().display(),
            counted(model.index.corpus_size(), "document"),
            model.unknown_terms_in_words()
        );
        let notes = &mut Arc::make_mut(&mut model.corpus).load_notes;
        notes.notes.retain(|note| note.topic != Topic::Model);
        notes.add_about(Topic::Model, NoteKind::Chosen, "model", detail);
        Ok(model)
    }
}
