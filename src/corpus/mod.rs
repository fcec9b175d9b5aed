//! The documents in memory: their names, texts and columns, and the notes of their load.
//!
//! `input` reads the records, one for each file of text and each row of a table. `arrange` cuts them into documents,
//! adds columns to them, selects some and groups them.

mod arrange;
pub mod builder;
pub mod columns;
pub mod count_table;
pub mod cutting;
mod edit;
mod grouping;
pub mod judgements;
mod names;
pub mod new_documents;
pub mod notes;
pub mod options;
pub mod origin;
mod select;
pub mod size;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

pub use arrange::Setting;
pub use columns::{Column, ColumnType, Condition, Field, Operator};
pub use count_table::CountTable;
pub use edit::Edit;
pub use grouping::{GroupId, Grouping};
pub use judgements::{JudgedQuery, NO_JUDGED_QUERIES, Relevant};
pub use notes::{LoadNotes, Note, NoteKind, Topic, Warning};
pub use options::{
    ColumnOptions, CorpusOptions, Embedded, InputFormat, JudgedOptions, Quote, Size, Split,
    TableOptions,
};

use self::origin::Origin;
use crate::base::{DocId, Id, IdRange, Strings};

/// The documents, in order. Its bulk is shared, so it is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Corpus {
    /// What the user calls it, such as the folder's name.
    pub title: String,
    /// What the load chose, doubted and skipped.
    pub load_notes: LoadNotes,
    /// Counts that were given in place of texts.
    pub counts: Option<CountTable>,
    /// No two are the same.
    names: Arc<Strings>,
    entries: Arc<Vec<Entry>>,
    /// Lines and rows point into their file's text, so a million of them are one allocation.
    buffers: Arc<Vec<Arc<String>>>,
    /// What is known about each document besides its text.
    pub columns: Vec<Column>,
    /// What the tables call their text.
    pub text_headings: Vec<String>,
    grouping: Arc<Grouping>,
    /// The documents of `--new`, which are not among these.
    new_documents: Option<Arc<Self>>,
    /// What the documents were made from.
    origin: Option<Arc<Origin>>,
    settings: Vec<Setting>,
    /// `--group-column`, which regrouping replaces.
    group_setting: Option<Setting>,
    /// Every file that gave a document.
    pub sources: Arc<Vec<PathBuf>>,
    /// The folder that names are relative to.
    pub root: PathBuf,
    pub excerpts: bool,
    /// Whether the documents are pieces of files or of rows.
    is_cut: bool,
    /// Whether some documents are named by their position.
    pub is_numbered: bool,
}

/// Where a document's text is.
#[derive(Clone, Debug)]
struct Entry {
    buffer: u32,
    /// The index of the file or row that it is, or was cut from.
    record: u32,
    span: Range<usize>,
}

impl Corpus {
    /// The number of documents.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no documents.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Every document.
    pub fn docs(&self) -> IdRange<DocId> {
        IdRange::first(self.len())
    }

    /// A document's name.
    pub fn name(&self, doc: DocId) -> &str {
        &self.names[doc.index()]
    }

    /// A document's text, which is empty in a count table.
    pub fn text(&self, doc: DocId) -> &str {
        let entry = &self.entries[doc.index()];
        &self.buffers[entry.buffer as usize][entry.span.clone()]
    }

    /// Every document's text, for work on all cores.
    pub fn par_texts(&self) -> impl ParallelIterator<Item = &str> {
        self.docs().into_par_iter().map(|doc| self.text(doc))
    }

    /// The length of a document's text in bytes.
    pub fn size(&self, doc: DocId) -> usize {
        self.entries[doc.index()].span.len()
    }

    /// Whether any document has a byte of text.
    pub fn has_text(&self) -> bool {
        self.docs().any(|doc| self.size(doc) > 0)
    }

    /// A document's group, if it has one.
    pub fn group(&self, doc: DocId) -> Option<GroupId> {
        self.grouping.group(doc)
    }

    /// The name of a document's group, if it has one.
    pub fn group_name(&self, doc: DocId) -> Option<&str> {
        self.grouping.group_name(doc)
    }

    /// The names of all groups, in natural order.
    pub fn groups(&self) -> &[String] {
        self.grouping.names()
    }

    /// How the documents are grouped.
    pub fn grouping(&self) -> &Arc<Grouping> {
        &self.grouping
    }

    /// The files that were read. A document's name need not be a path, so only this says which they were.
    pub fn sources(&self) -> &[PathBuf] {
        &self.sources
    }

    /// Whether the documents are lines or rows, whose names say little about them.
    pub fn has_excerpts(&self) -> bool {
        self.excerpts
    }
}

/// Text without the differences that nobody means when typing a name: letter case and Unicode form.
pub fn folded(text: &str) -> String {
    icu_normalizer::ComposingNormalizerBorrowed::new_nfc()
        .normalize(text)
        .to_lowercase()
}
