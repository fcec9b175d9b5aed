//! Collects named texts into a [`Corpus`].

use std::sync::Arc;

use hashbrown::HashSet;
use rayon::prelude::*;

use super::notes::Examples;
use super::{Corpus, Entry, NoteKind};
use crate::base::Strings;

/// Fewer entries than this are written before another thread has woken.
const ENTRIES_PER_TASK: usize = 1 << 14;

#[derive(Default)]
pub struct Builder {
    names: Strings,
    entries: Vec<Entry>,
    buffers: Vec<Arc<String>>,
}

impl Builder {
    /// The number of documents so far.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Adds a document for each name and text. They stay in the allocation that they have.
    pub fn add_all(&mut self, names: Strings, texts: Strings) {
        let buffer = self.buffers.len() as u32;
        let first_record = self.entries.len();
        let entry = |position: usize| Entry {
            buffer,
            record: (first_record + position) as u32,
            span: texts.span(position),
        };
        let positions = (0..texts.len())
            .into_par_iter()
            .with_min_len(ENTRIES_PER_TASK);
        self.entries.par_extend(positions.map(entry));
        self.buffers.push(Arc::new(texts.into_text()));
        self.names.append(names);
    }

    /// Adds a document that is all of a text.
    pub fn add_whole(&mut self, name: &str, text: String) {
        self.names.push(name);
        self.entries.push(Entry {
            buffer: self.buffers.len() as u32,
            record: self.entries.len() as u32,
            span: 0..text.len(),
        });
        self.buffers.push(Arc::new(text));
    }

    /// The documents, without columns or groups.
    pub fn finish(self) -> Corpus {
        Corpus {
            names: Arc::new(self.names),
            entries: Arc::new(self.entries),
            buffers: Arc::new(self.buffers),
            ..Corpus::default()
        }
    }
}

impl Corpus {
    /// Texts that are already in memory, called `1`, `2` and so on.
    pub fn from_texts(texts: impl IntoIterator<Item = String>) -> Self {
        let mut builder = Builder::default();
        for (index, text) in texts.into_iter().enumerate() {
            builder.add_whole(&(index + 1).to_string(), text);
        }
        builder.finish()
    }

    /// Adds `#2`, `#3` and so on to a name that an earlier document has.
    ///
    /// A row's id, for one, can be the name of a file beside its table.
    pub fn make_names_distinct(&mut self) {
        let all: HashSet<&str> = self.names.iter().collect();
        if all.len() == self.len() {
            return;
        }
        // By name: the last number that it was given.
        let mut numbers = hashbrown::HashMap::new();
        let mut names = Strings::default();
        let mut renamed = Examples::default();
        for name in self.names.iter() {
            let number = numbers.entry(name).or_insert(0_usize);
            *number += 1;
            if *number == 1 {
                names.push(name);
                continue;
            }
            while all.contains(format!("{name}#{number}").as_str()) {
                *number += 1;
            }
            let numbered = format!("{name}#{number}");
            renamed.add(&numbered);
            names.push(&numbered);
        }
        drop((all, numbers));
        self.names = Arc::new(names);
        let detail = format!("some are shared, and so have a number added: {renamed}");
        self.load_notes.add(NoteKind::Warning, "names", detail);
    }
}

#[cfg(test)]
impl Corpus {
    /// These texts, called `1`, `2` and so on. One that starts with `name/` is in that group.
    pub fn of(texts: &[impl AsRef<str>]) -> Self {
        use super::columns::{Column, Conventions, Rows};
        use super::origin::Origin;

        let mut folders = crate::base::Cells::default();
        let mut bodies = Vec::new();
        for text in texts.iter().map(AsRef::as_ref) {
            let (folder, body) = text.split_once('/').unwrap_or(("", text));
            folders.push(folder);
            bodies.push(body.to_owned());
        }
        let rows = Rows::in_order(texts.len());
        let mut corpus = Self {
            title: "test".into(),
            columns: vec![Column::new("folder", folders, rows, Conventions::default())],
            ..Self::from_texts(bodies)
        };
        corpus.origin = Some(Arc::new(Origin {
            usual_group: Some("folder".into()),
            ..Origin::of(corpus.clone())
        }));
        corpus.regrouped(None).unwrap()
    }
}
