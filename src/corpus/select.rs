//! Keeps some of the documents, which are then a corpus of their own.

use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::columns::{Condition, Field, inherited};
use super::notes::Examples;
use super::{Corpus, NoteKind, Setting};
use crate::base::number::{counted, grouped};
use crate::base::{DocId, Id};

impl Corpus {
    /// The documents that meet every condition.
    pub(super) fn selected(mut self, conditions: &[Condition]) -> Result<Self> {
        let whole = self.len();
        for condition in conditions {
            let flag = format!("--where '{condition}'");
            let passes = condition.test(&self).context(flag.clone())?;
            let kept: Vec<DocId> = self.docs().filter(|doc| passes[doc.index()]).collect();
            let field = condition.field(&self)?;
            if kept.is_empty() {
                let documents = counted(self.len(), "document");
                let earlier = if self.len() < whole {
                    " that the earlier conditions kept"
                } else {
                    ""
                };
                bail!(
                    "{flag} leaves none of the {documents}{earlier}{}",
                    what_it_holds(&field)
                );
            }
            if let Some(doubt) = condition.doubt(&self) {
                self.load_notes.add(NoteKind::Warning, flag, doubt);
            }
            self = self.subset(&kept);
        }
        if !conditions.is_empty() {
            self.forget_whole_collection();
        }
        Ok(self)
    }

    /// What `--drop-duplicates` leaves: these documents, which are in order, and a note on how many went.
    pub fn deduplicated(&self, kept: &[DocId], least_cosine: f64) -> Self {
        let mut corpus = self.subset(kept);
        let dropped = self.len() - kept.len();
        let detail = format!(
            "{} of {}",
            grouped(dropped as u64),
            counted(self.len(), "document")
        );
        corpus
            .load_notes
            .add(NoteKind::Chosen, "duplicates dropped", detail);
        corpus.settings.push(Setting {
            name: "drop_duplicates",
            value: least_cosine.to_string(),
        });
        if dropped > 0 {
            corpus.forget_whole_collection();
        }
        corpus
    }

    /// A count table's df and N are those of its whole collection, and so do not hold for a part of it.
    fn forget_whole_collection(&mut self) {
        if let Some(table) = &mut self.counts {
            table.df = None;
            table.corpus_size = None;
        }
    }

    /// Only these documents, which are in order.
    pub(super) fn subset(&self, kept: &[DocId]) -> Self {
        let parents: Vec<u32> = kept.iter().map(|doc| doc.index() as u32).collect();
        let entry = |doc: &DocId| self.entries[doc.index()].clone();
        let mut subset = Self {
            names: Arc::new(kept.iter().map(|&doc| self.name(doc)).collect()),
            entries: Arc::new(kept.iter().map(entry).collect()),
            columns: inherited(&self.columns, &parents),
            grouping: Arc::new(self.grouping.among(kept)),
            ..self.clone()
        };
        if let Some(table) = &mut subset.counts {
            table.columns = kept
                .iter()
                .map(|doc| table.columns[doc.index()].clone())
                .collect();
        }
        subset
    }
}

/// The end of a message, which helps to choose a value that is there.
fn what_it_holds(field: &Field) -> String {
    let Field::Column(column) = field else {
        return String::new();
    };
    let name = column.name();
    if let Some([lowest, highest]) = column.values().range() {
        return format!("; {name} runs from {lowest} to {highest}");
    }
    let values = column.values().commonest(usize::MAX);
    match values.iter().map(|value| value.text).collect::<Examples>() {
        examples if examples.count() == 0 => format!("; {name} is blank"),
        examples => format!("; {name} holds {examples}"),
    }
}
