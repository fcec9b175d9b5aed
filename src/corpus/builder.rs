//! Collects documents into a [`Corpus`].

use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;
use icu_normalizer::ComposingNormalizerBorrowed;

use super::{Corpus, Entry, GroupId, Grouping};

#[derive(Default)]
pub struct Builder {
    pub corpus: Corpus,
    /// Each spelling of a group that has been met.
    groups: HashMap<String, GroupId>,
}

impl Builder {
    /// Takes the text that the next documents lie in.
    pub fn begin(&mut self, text: impl Into<Arc<String>>) {
        self.corpus.buffers.push(text.into());
    }

    /// Adds a document, whose name is the given parts in a row.
    pub fn add(&mut self, name: &[&str], span: Range<usize>, group: Option<GroupId>) {
        self.corpus.names.push_parts(name.iter().copied());
        self.corpus.entries.push(Entry {
            buffer: self.corpus.buffers.len() as u32 - 1,
            span,
            group,
        });
    }

    /// The group of this name. Surrounding space and Unicode form make no difference, and a blank is none.
    pub fn group(&mut self, name: &str) -> Option<GroupId> {
        let name = Some(name.trim()).filter(|name| !name.is_empty())?;
        if let Some(&group) = self.groups.get(name) {
            return Some(group);
        }
        let composed = ComposingNormalizerBorrowed::new_nfc().normalize(name);
        let group = *self.groups.entry_ref(&*composed).or_insert_with(|| {
            self.corpus.groups.push(composed.to_string());
            self.corpus.groups.len() as GroupId - 1
        });
        self.groups.insert(name.to_owned(), group);
        Some(group)
    }

    /// Numbers the groups in natural order, leaving out any that no document is in.
    pub fn finish(self) -> Corpus {
        let mut corpus = self.corpus;
        let mut used = vec![false; corpus.groups.len()];
        corpus
            .entries
            .iter()
            .filter_map(|entry| entry.group)
            .for_each(|group| used[group as usize] = true);
        let mut order: Vec<usize> = (0..used.len()).filter(|&group| used[group]).collect();
        order
            .sort_by(|&a, &b| alphanumeric_sort::compare_str(&corpus.groups[a], &corpus.groups[b]));
        let mut renumbered = vec![0; used.len()];
        order
            .iter()
            .zip(0..)
            .for_each(|(&old, new)| renumbered[old] = new);
        for group in corpus
            .entries
            .iter_mut()
            .filter_map(|entry| entry.group.as_mut())
        {
            *group = renumbered[*group as usize];
        }
        corpus.groups = order
            .iter()
            .map(|&old| std::mem::take(&mut corpus.groups[old]))
            .collect();
        let groups = corpus.entries.iter().map(|entry| entry.group).collect();
        corpus.grouping = Arc::new(Grouping::new("group", corpus.groups.clone(), groups));
        corpus
    }
}

impl Corpus {
    /// Texts that are already in memory, called `1`, `2` and so on.
    pub fn from_texts(texts: impl IntoIterator<Item = String>) -> Self {
        let mut builder = Builder::default();
        for (index, text) in texts.into_iter().enumerate() {
            let whole = 0..text.len();
            builder.begin(text);
            builder.add(&[&(index + 1).to_string()], whole, None);
        }
        builder.finish()
    }
}

#[cfg(test)]
impl Corpus {
    /// These texts, called `1`, `2` and so on. One that starts with `name/` is in that group.
    pub fn of(texts: &[impl AsRef<str>]) -> Self {
        let mut builder = Builder::default();
        builder.corpus.title = "test".into();
        for (number, text) in (1..).zip(texts) {
            let (group, text) = text.as_ref().split_once('/').unwrap_or(("", text.as_ref()));
            let group = builder.group(group);
            builder.begin(text.to_owned());
            builder.add(&[&u32::to_string(&number)], 0..text.len(), group);
        }
        builder.finish()
    }
}
