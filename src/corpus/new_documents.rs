//! `--new`: documents that are read beside the corpus, and are no part of it.
//!
//! They are read and cut under the corpus's options, but need not have its columns. The options that choose
//! documents (`--where`, `--include` and `--exclude`) choose the corpus alone, so no new document is lost to them.

use std::sync::Arc;

use anyhow::Result;
use hashbrown::HashSet;

use super::origin::Origin;
use super::{Corpus, CorpusOptions, Note, NoteKind, Split};
use crate::base::Progress;
use crate::base::number::counted;
use crate::corpus::Topic;
use crate::text::Analyzer;

/// What starts the subject of each note about the new documents.
pub const FLAG: &str = "--new";

impl CorpusOptions {
    /// The options under which the files of `--new` are read, if there are any.
    pub fn for_new_documents(&self) -> Option<Self> {
        if self.new.is_empty() {
            return None;
        }
        let mut options = self.clone();
        options.paths = std::mem::take(&mut options.new);
        options.include.clear();
        options.exclude.clear();
        options.table.may_lack_columns = true;
        Some(options)
    }
}

impl Corpus {
    /// The documents of `--new`, if it was given.
    pub fn new_documents(&self) -> Option<&Arc<Self>> {
        self.new_documents.as_ref()
    }

    /// Whether these are themselves the documents of `--new`.
    pub fn is_new(&self) -> bool {
        self.origin.as_ref().is_some_and(|origin| origin.is_new)
    }

    /// Arranges the new documents as these were arranged, and adds their notes to the load notes.
    pub fn add_new_documents(
        &mut self,
        origin: &Arc<Origin>,
        options: &CorpusOptions,
        analyzer: &Analyzer,
        progress: &Progress,
    ) -> Result<()> {
        let mut records = origin.records.clone();
        if let Some(pattern) = &options.columns.name_pattern {
            // This fails only if no name matches, and the new documents then go without those columns.
            let _ = pattern.add_columns(&mut records, options.columns.dates.as_ref());
        }
        let mut new = origin.cut(records, options, analyzer, progress)?;
        anyhow::ensure!(!new.is_empty(), "no documents: every text is blank");
        new.origin = Some(origin.clone());
        self.share_metadata(&mut new, origin, progress);
        progress.check()?;
        let mut new = new.grouped_if_possible(options.table.group_column.as_deref())?;

        let is_cut_unasked = origin
            .lone_text_split
            .is_some_and(|split| split != Split::File)
            && options.split.is_none()
            && !self.is_cut;
        if is_cut_unasked && new.len() > 1 && !self.excerpts {
            let detail = format!(
                "cut into {}; --split file keeps it whole",
                counted(new.len(), "document")
            );
            new.load_notes
                .add(NoteKind::Chosen, new.title.clone(), detail);
        }
        for note in &new.load_notes.notes {
            // Regrouping the corpus must leave the notes on the new documents' columns alone.
            let topic = match note.topic {
                Topic::GroupColumn | Topic::IdColumn => Topic::Other,
                topic => topic,
            };
            self.load_notes.notes.push(Note {
                topic,
                subject: format!("{FLAG} {}", note.subject),
                ..note.clone()
            });
        }
        self.new_documents = Some(Arc::new(new));
        Ok(())
    }

    /// Joins `--metadata` to the new documents too, unless a name could mean a document on either side.
    fn share_metadata(&self, new: &mut Self, new_origin: &Origin, progress: &Progress) {
        let Some(origin) = &self.origin else { return };
        let Some(metadata) = &origin.metadata else {
            return;
        };
        let records = &origin.records;
        let new_records = &new_origin.records;
        let names: HashSet<&str> = records.docs().map(|doc| records.name(doc)).collect();
        let has_namesake = new_records
            .docs()
            .any(|doc| names.contains(new_records.name(doc)));
        if !has_namesake {
            // A table that names none of them is about the corpus alone.
            let _ = metadata.add_columns(new, new_records, progress);
        }
    }

    /// Grouped as `--group-column` says, or not at all if there is no such column.
    fn grouped_if_possible(self, group_column: Option<&str>) -> Result<Self> {
        if let Some(description) = group_column {
            let (name, _step) = description.rsplit_once(':').unwrap_or((description, ""));
            let column = self.column(description).or_else(|| self.column(name));
            if column.is_none_or(|column| column.is_blank()) {
                return Ok(self);
            }
        }
        self.regrouped(group_column)
    }
}
