//! From the records that were read to the documents of a corpus: cut, give columns, select and group.
//!
//! The records stay in memory, so the explorer can arrange them in another way without reading a file again.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use regex::RegexBuilder;

use super::columns::{Column, Condition, NamePattern};
use super::cutting::cut::{Cut, Naming};
use super::origin::Origin;
use super::{
    Corpus, CorpusOptions, Grouping, Note, NoteKind, Split, Topic, Warning, new_documents,
};
use crate::base::{Choice, Progress};
use crate::text::Analyzer;

/// The subject of the load notes on the grouping.
const GROUP_COLUMN: &str = "group column";

/// An option that shaped a corpus.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    /// The flag's name, with underscores and without its dashes.
    pub name: &'static str,
    /// Its value.
    pub value: String,
}

impl Origin {
    /// The corpus that the options make of the records. `analyzer` finds the words that `--chunk` counts.
    pub fn arrange(
        self: &Arc<Self>,
        options: &CorpusOptions,
        analyzer: &Analyzer,
        progress: &Progress,
    ) -> Result<Corpus> {
        let mut records = self.records.clone();
        if let Some(pattern) = &options.columns.name_pattern {
            pattern.add_columns(&mut records, options.columns.dates.as_ref())?;
        }
        let mut corpus = self.cut(records, options, analyzer, progress)?;
        corpus.origin = Some(self.clone());
        if corpus.is_empty() {
            return Ok(corpus);
        }
        if let Some(metadata) = &self.metadata {
            metadata.add_columns(&mut corpus, &self.records, progress)?;
        }
        ensure!(
            options.columns.dates.is_none() || corpus.columns.iter().any(Column::has_a_date),
            "--dates cannot apply, because no column holds a date that is written so"
        );
        corpus.settings = settings(options);
        let selected = corpus.selected(&options.columns.selection)?;
        let mut corpus = selected.regrouped(options.table.group_column.as_deref())?;
        if let Some(new) = &self.new {
            corpus
                .add_new_documents(new, options, analyzer, progress)
                .context(new_documents::FLAG)?;
        }
        Ok(corpus)
    }

    /// Applies `--split`, then `--split-on`, then `--chunk`.
    pub(super) fn cut(
        &self,
        mut corpus: Corpus,
        options: &CorpusOptions,
        analyzer: &Analyzer,
        progress: &Progress,
    ) -> Result<Corpus> {
        let pattern = options.split_on.as_deref().map(|pattern| {
            RegexBuilder::new(pattern)
                .multi_line(true)
                .crlf(true)
                .build()
        });
        let pattern = pattern
            .transpose()
            .context("--split-on is not a regular expression")?;
        let has_own_cut = pattern.is_some() || options.chunk.is_some();
        // `--split file` cuts nothing, and is the way to keep a new document whole.
        let is_for_new = self.new.is_some() && options.split == Some(Split::File);
        ensure!(
            corpus.counts.is_none() || !has_own_cut && (options.split.is_none() || is_for_new),
            "a count table has no text to cut; leave out --split, --split-on and --chunk"
        );
        let usual_split = self.lone_text_split.filter(|_| !has_own_cut);
        let split = match options.split.or(usual_split) {
            Some(Split::Line) => Some(Cut::Lines),
            Some(Split::Paragraph) => Some(Cut::Paragraphs),
            Some(Split::File) | None => None,
        };
        let cuts = [
            split,
            pattern.as_ref().map(Cut::AtMatches),
            options.chunk.map(|length| Cut::Chunks(length, analyzer)),
        ];
        for cut in cuts.into_iter().flatten() {
            // A new document may well be a single piece.
            if let Cut::AtMatches(pattern) = cut
                && !self.is_new
            {
                ensure!(
                    corpus.docs().any(|doc| pattern.is_match(corpus.text(doc))),
                    "--split-on {pattern} matches nowhere; letter case counts unless it starts with (?i)"
                );
            }
            let naming = if self.lone_text_split.is_some() && !corpus.is_cut {
                Naming::Number
            } else {
                Naming::ParentAndNumber
            };
            let mut pieces = corpus.cut(cut, naming, options.max_size, progress)?;
            if let Cut::AtMatches(pattern) = cut {
                pieces.add_split_columns(&corpus, pattern, options.columns.dates.as_ref());
            }
            corpus = pieces;
        }
        Ok(corpus)
    }
}

impl Corpus {
    /// What other options make of the same records: other units, another selection or another grouping.
    pub fn rearranged(
        &self,
        options: &CorpusOptions,
        analyzer: &Analyzer,
        progress: &Progress,
    ) -> Result<Self> {
        let origin = self
            .origin
            .clone()
            .unwrap_or_else(|| Arc::new(Origin::of(self.clone())));
        let corpus = origin.arrange(options, analyzer, progress)?;
        if corpus.is_empty() {
            bail!("no document is left, because every text is blank");
        }
        Ok(corpus)
    }

    /// The same documents, grouped as `--group-column` says, or without it as usual.
    pub fn regrouped(&self, group_column: Option<&str>) -> Result<Self> {
        let grouped = match group_column {
            Some(description) => {
                let grouped = self.group_by(description);
                Some(grouped.with_context(|| format!("--group-column {description}"))?)
            }
            None => self.usual_group_column().map(Column::grouped),
        };
        let mut corpus = self.with_grouping(Arc::default());
        let notes = &mut corpus.load_notes;
        notes.notes.retain(|note| note.topic != Topic::GroupColumn);
        if let Some(grouped) = grouped {
            corpus.grouping = Arc::new(grouped.grouping);
            if let Some(doubt) = grouped.doubt {
                notes.warn(GROUP_COLUMN, Warning::new(Topic::GroupColumn, doubt));
            }
        }
        corpus.group_setting = group_column.map(|_| Setting {
            name: "group_column",
            value: corpus.grouping.title().to_owned(),
        });
        corpus.note_group_column();
        Ok(corpus)
    }

    /// The same documents under any grouping.
    pub fn with_grouping(&self, grouping: Arc<Grouping>) -> Self {
        Self {
            grouping,
            ..self.clone()
        }
    }

    /// The options that cut, selected and grouped the documents.
    pub fn settings(&self) -> impl Iterator<Item = &Setting> {
        self.settings.iter().chain(&self.group_setting)
    }

    /// The labels or the folders, or else the file if several files are cut into documents.
    fn usual_group_column(&self) -> Option<&Column> {
        let origin = self.origin.as_ref()?;
        let file_column = origin.file_column.as_ref().filter(|_| self.excerpts);
        self.column(origin.usual_group.as_ref().or(file_column)?)
    }

    /// Where a table's text and id columns are shown, its group column is shown after them.
    fn note_group_column(&mut self) {
        let notes = &mut self.load_notes.notes;
        let Some(id_note) = notes.iter().position(|note| note.topic == Topic::IdColumn) else {
            return;
        };
        let title = Some(self.grouping.title()).filter(|title| !title.is_empty());
        let note = Note {
            kind: NoteKind::Chosen,
            topic: Topic::GroupColumn,
            subject: GROUP_COLUMN.to_owned(),
            detail: title.unwrap_or("none").to_owned(),
        };
        notes.insert(id_note + 1, note);
    }
}

fn settings(options: &CorpusOptions) -> Vec<Setting> {
    let columns = &options.columns;
    let conditions = Condition::all(&columns.selection);
    let name_pattern = columns.name_pattern.as_ref().map(NamePattern::as_str);
    let metadata = columns.metadata.as_ref().map(|path| path.display());
    let mut settings = Vec::new();
    let mut add = |name, value: Option<String>| {
        settings.extend(value.map(|value| Setting { name, value }));
    };
    add("split", options.split.map(Choice::name));
    add("split_on", options.split_on.clone());
    add("chunk", options.chunk.map(|length| length.to_string()));
    add("name_pattern", name_pattern.map(str::to_owned));
    add("metadata", metadata.map(|path| path.to_string()));
    add("metadata_key", columns.metadata_key.clone());
    add("dates", columns.dates.as_ref().map(ToString::to_string));
    add("where", (!conditions.is_empty()).then_some(conditions));
    settings
}
