//! Collects named texts into a [`Corpus`].

use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashSet;

use super::report::Examples;
use super::{Corpus, Entry, NoteKind};
use crate::base::Strings;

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

    /// Makes room for so many more documents.
    pub fn reserve(&mut self, documents: usize) {
        /// A row's number, or a short id.
        const BYTES_PER_NAME: usize = 8;
        self.entries.reserve(documents);
        self.names.reserve(documents, documents * BYTES_PER_NAME);
    }

    /// Takes the text that the next documents lie in.
    pub fn begin(&mut self, text: String) {
        self.buffers.push(Arc::new(text));
    }

    /// Adds a document, whose name is the given parts in a row.
    pub fn add(&mut self, name: &[&str], span: Range<usize>) {
        self.names.push_parts(name.iter().copied());
        self.entries.push(Entry {
            buffer: self.buffers.len() as u32 - 1,
            record: self.entries.len() as u32,
            span,
        });
    }

    /// Adds a document that is all of a text.
    pub fn add_whole(&mut self, name: &str, text: String) {
        let whole = 0..text.len();
        self.begin(text);
        self.add(&[name], whole);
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
    pub(super) fn make_names_distinct(&mut self) {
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
        self.report.add(NoteKind::Warning, "names", detail);
    }
}

#[cfg(test)]
impl Corpus {
    /// These texts, called `1`, `2` and so on. One that starts with `name/` is in that group.
    pub fn of(texts: &[impl AsRef<str>]) -> Self {
        use super::columns::{Column, Conventions};
        use super::origin::Origin;

        let mut folders = crate::base::Cells::default();
        let mut bodies = Vec::new();
        for text in texts.iter().map(AsRef::as_ref) {
            let (folder, body) = text.split_once('/').unwrap_or(("", text));
            folders.push(folder);
            bodies.push(body.to_owned());
        }
        let rows = (0..texts.len() as u32).collect();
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
