//! What-if changes, made to a copy in memory.

use crate::base::Id;
use std::sync::Arc;

use super::builder::Builder;
use super::{Corpus, Entry};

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
            Self::Drop(name) => format!("{name} dropped"),
            Self::DropTerm(term) => format!("the term {term} dropped"),
        }
    }
}

impl Corpus {
    /// A copy with these changes. It shares the texts that they leave alone.
    pub fn edited(&self, edits: &[Edit]) -> Self {
        let mut builder = Builder::default();
        builder.corpus = self.clone();
        edits.iter().for_each(|edit| builder.corpus.apply(edit));
        builder.finish()
    }

    fn apply(&mut self, edit: &Edit) {
        match edit {
            Edit::Repeat(name) => {
                let Some(doc) = self.named(name) else { return };
                match &mut self.counts {
                    Some(table) => table.columns[doc.index()]
                        .iter_mut()
                        .for_each(|count| *count = count.saturating_mul(2)),
                    None => self.write(name, [self.text(doc); 2].join("\n\n")),
                }
            }
            Edit::Write { name, text } if self.counts.is_none() => self.write(name, text.clone()),
            Edit::Drop(name) => {
                let Some(doc) = self.named(name).filter(|_| self.len() > 1) else {
                    return;
                };
                self.names = self
                    .docs()
                    .filter(|&other| other != doc)
                    .map(|other| self.name(other))
                    .collect();
                self.entries.remove(doc.index());
                if let Some(table) = &mut self.counts {
                    table.columns.remove(doc.index());
                }
            }
            Edit::Write { .. } | Edit::DropTerm(_) => {}
        }
    }

    fn write(&mut self, name: &str, text: String) {
        let entry = Entry {
            buffer: self.buffers.len() as u32,
            span: 0..text.len(),
            group: None,
        };
        self.buffers.push(Arc::new(text));
        match self.named(name) {
            Some(doc) => {
                self.entries[doc.index()] = Entry {
                    group: self.entries[doc.index()].group,
                    ..entry
                }
            }
            None => {
                self.names.push(name);
                self.entries.push(entry);
            }
        }
    }
}
