//! The terms of an index that is being built, between merging and pruning.

use super::matrix_builder::{MatrixBuilder, TermTally, UNCOUNTED};
use super::removed::Removed;
use crate::base::Strings;
use crate::text::Filter;

/// The terms, with what is known about each. All lists are in the order of the terms.
pub(super) struct Vocabulary {
    pub terms: Strings,
    /// If the terms are stems, their commonest spellings.
    pub words: Option<Strings>,
    pub tallies: Vec<TermTally>,
    /// From a count table, in place of the number of rows that hold each term.
    pub given_df: Option<Vec<u64>>,
}

impl Vocabulary {
    pub fn df(&self, term: usize) -> u64 {
        match &self.given_df {
            Some(df) => df[term],
            None => self.tallies[term].docs.into(),
        }
    }

    /// Takes each term that has a filter against it out of the vocabulary and the rows.
    pub fn without(
        self,
        filters: &[Option<Filter>],
        rows: &mut MatrixBuilder,
        removed: &mut Removed,
    ) -> Self {
        let mut kept = Self {
            terms: Strings::default(),
            words: self.words.as_ref().map(|_| Strings::default()),
            tallies: Vec::new(),
            given_df: self.given_df.as_ref().map(|_| Vec::new()),
        };
        let mut new_ids = vec![UNCOUNTED; self.terms.len()];
        for (id, term) in self.terms.iter().enumerate() {
            if let Some(filter) = filters[id] {
                removed.push(term, filter);
                continue;
            }
            new_ids[id] = kept.terms.len() as u32;
            kept.terms.push(term);
            if let (Some(kept_words), Some(words)) = (&mut kept.words, &self.words) {
                kept_words.push(&words[id]);
            }
            kept.tallies.push(self.tallies[id]);
            if let Some(df) = &mut kept.given_df {
                df.push(self.df(id));
            }
        }
        rows.renumber_all(Some(&new_ids));
        kept
    }
}
