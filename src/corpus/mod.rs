//! Disk → named texts and a load report.

mod builder;
mod contents;
mod counts;
mod documents;
mod edit;
mod embedded;
mod file_kind;
mod find;
mod grouping;
mod load;
mod options;
mod read;
mod split;
mod tables;
mod walk;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

pub use counts::CountTable;
pub use edit::Edit;
pub use grouping::{GroupId, Grouping};
pub use load::load;
pub use options::{CorpusOptions, Embedded, InputFormat, Size, Split};

use crate::base::{DocId, Id, IdRange, Strings};

/// The documents, in order, as they were when loaded.
#[derive(Clone, Debug, Default)]
pub struct Corpus {
    /// What the user calls it, such as the folder's name.
    pub title: String,
    /// What the load chose, doubted and skipped.
    pub report: Report,
    /// Counts that were given in place of texts.
    pub counts: Option<CountTable>,
    names: Strings,
    entries: Vec<Entry>,
    /// Lines and rows point into their file's text, so a million of them are one allocation.
    buffers: Vec<Arc<String>>,
    groups: Vec<String>,
    grouping: Arc<Grouping>,
    /// Every file that gave a document or a column.
    sources: Vec<PathBuf>,
    /// The folder that names are relative to.
    root: PathBuf,
    excerpts: bool,
}

#[derive(Clone, Debug)]
struct Entry {
    buffer: u32,
    span: Range<usize>,
    group: Option<GroupId>,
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

    /// The same documents, grouped in another way.
    pub fn with_grouping(&self, grouping: Arc<Grouping>) -> Self {
        Self {
            grouping,
            ..self.clone()
        }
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
fn folded(text: &str) -> String {
    icu_normalizer::ComposingNormalizerBorrowed::new_nfc()
        .normalize(text)
        .to_lowercase()
}

/// What a user should know about a load.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// In the order of the files.
    pub notes: Vec<Note>,
}

/// One line of a [`Report`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// How much it matters.
    pub kind: NoteKind,
    /// A file, or the thing chosen.
    pub subject: String,
    /// The cause and the next step, or the choice.
    pub detail: String,
}

/// The kinds of [`Note`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoteKind {
    /// A choice made for the user, such as a column.
    Chosen,
    /// Loaded, but worth a look.
    Warning,
    /// Not loaded.
    Skipped,
}

impl Report {
    fn add(&mut self, kind: NoteKind, subject: impl Into<String>, detail: impl Into<String>) {
        self.notes.push(Note {
            kind,
            subject: subject.into(),
            detail: detail.into(),
        });
    }

    /// The notes of one kind.
    pub fn of_kind(&self, kind: NoteKind) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(move |note| note.kind == kind)
    }
}

impl Note {
    /// The note as an item and a value.
    pub fn row(&self) -> (String, String) {
        match self.kind {
            NoteKind::Chosen => (self.subject.clone(), self.detail.clone()),
            NoteKind::Warning => (
                "warning".into(),
                format!("{}: {}", self.subject, self.detail),
            ),
            NoteKind::Skipped => (
                "skipped".into(),
                format!("{}: {}", self.subject, self.detail),
            ),
        }
    }
}
