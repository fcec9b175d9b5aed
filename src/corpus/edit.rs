//! What-if changes, made to a copy in memory.

use std::sync::Arc;

use super::columns::{NO_ROW, inherited};
use super::{Corpus, CountTable, Entry};
use crate::base::{DocId, Id};

/// One change. Documents go by name, so that a list of changes outlives the numbering.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Edit {
    /// Says the document twice over.
    Repeat(String),
    /// Gives the document this text, and adds it at the end if it is new.
    Write {
        /// The document.
        name: String,
        /// Its whole text.
        text: String,
    },
    /// Puts this one document in the place of the whole corpus.
    StartOver {
        /// The document.
        name: String,
        /// Its whole text.
        text: String,
    },
    /// Takes the document out.
    Drop(String),
    /// Takes a term out of the vocabulary. The index does that, and the texts stay.
    DropTerm(String),
}

impl Edit {
    /// The change in a few words.
    pub fn describe(&self) -> String {
        match self {
            Self::Repeat(name) => format!("{name} said twice"),
            Self::Write { name, .. } => format!("new text for {name}"),
            Self::StartOver { .. } => "a corpus of your own".into(),
            Self::Drop(name) => format!("{name} dropped"),
            Self::DropTerm(term) => format!("the term {term} dropped"),
        }
    }

    /// The change to `new` that this is to `old`, or none if its document is not there.
    pub fn carried_over(&self, old: &Corpus, new: &Corpus) -> Option<Self> {
        let mut carried = self.clone();
        let (Self::Repeat(name) | Self::Write { name, .. } | Self::Drop(name)) = &mut carried
        else {
            return Some(carried);
        };
        match old.named(name) {
            Some(doc) => new.name(new.counterpart(old, doc)?).clone_into(name),
            // An earlier change added this document, and it must not take the place of one that was read.
            None if new.named(name).is_some() => return None,
            None => {}
        }
        Some(carried)
    }
}

impl Corpus {
    /// A copy with these changes. It shares the texts that they leave alone.
    pub fn edited(&self, edits: &[Edit]) -> Self {
        let mut corpus = self.clone();
        for edit in edits {
            corpus.apply(edit);
        }
        corpus
    }

    fn apply(&mut self, edit: &Edit) {
        match edit {
            Edit::Repeat(name) => self.repeat(name),
            Edit::Write { name, text } if self.counts.is_none() => self.write(name, text.clone()),
            Edit::StartOver { name, text } => self.start_over(name, text),
            Edit::Drop(name) => self.remove(name),
            Edit::Write { .. } | Edit::DropTerm(_) => {}
        }
    }

    fn start_over(&mut self, name: &str, text: &str) {
        *self = Self {
            title: "your texts".into(),
            // The files are still the user's, so no export may replace them.
            sources: self.sources.clone(),
            excerpts: true,
            ..Self::default()
        };
        self.write(name, text.into());
    }

    fn repeat(&mut self, name: &str) {
        let Some(doc) = self.named(name) else { return };
        match &mut self.counts {
            Some(table) => {
                for entry in &mut table.columns[doc.index()] {
                    entry.count = entry.count.saturating_mul(2);
                }
            }
            None => self.write(name, [self.text(doc); 2].join("\n\n")),
        }
    }

    /// The last document stays, since a corpus is never empty.
    fn remove(&mut self, name: &str) {
        let Some(doc) = self.named(name).filter(|_| self.len() > 1) else {
            return;
        };
        if let Some(table) = &mut self.counts {
            table.leave_collection(doc);
        }
        let others: Vec<DocId> = self.docs().filter(|&other| other != doc).collect();
        *self = self.subset(&others);
    }

    fn write(&mut self, name: &str, text: String) {
        let doc = self.named(name).unwrap_or_else(|| self.add_empty(name));
        let entry = &mut Arc::make_mut(&mut self.entries)[doc.index()];
        entry.buffer = self.buffers.len() as u32;
        entry.span = 0..text.len();
        Arc::make_mut(&mut self.buffers).push(Arc::new(text));
    }

    /// Adds a document without text, group or values.
    fn add_empty(&mut self, name: &str) -> DocId {
        let parents: Vec<u32> = (0..self.len() as u32).chain([NO_ROW]).collect();
        self.columns = inherited(&self.columns, &parents);
        Arc::make_mut(&mut self.names).push(name);
        Arc::make_mut(&mut self.entries).push(Entry {
            buffer: 0,
            record: NO_ROW,
            span: 0..0,
        });
        DocId::new(self.len() - 1)
    }
}

impl CountTable {
    /// Takes a document out of the N and the df that were given, which count it.
    fn leave_collection(&mut self, doc: DocId) {
        self.corpus_size = self.corpus_size.map(|size| size - 1);
        let size = self.corpus_size.unwrap_or(self.columns.len() as u64 - 1);
        let Some(dfs) = &mut self.df else { return };
        for entry in &self.columns[doc.index()] {
            let df = &mut dfs[entry.row as usize];
            *df = df.saturating_sub(1);
        }
        // A table may give a df of N for a term that this document lacks, and df is never above N.
        for df in dfs {
            *df = size.min(*df);
        }
    }
}
