//! Counts new documents under a corpus's vocabulary.

use std::sync::{Arc, OnceLock};

use anyhow::Result;

use super::build::doc_stats;
use super::counter::LocalCounts;
use super::matrix_builder::{TermTally, UNCOUNTED};
use super::merge::{Merged, merge};
use super::removed::Removed;
use super::statistics::RemovedTerms;
use super::unseen::UnseenCounts;
use super::{Filter, Index, PruneOptions, Statistics, UnseenTerms};
use crate::base::{Progress, Strings};
use crate::corpus::Corpus;
use crate::text::Analyzer;

/// New documents under a corpus's vocabulary.
#[derive(Debug)]
pub struct Transformed {
    /// Its rows are the new documents. Its df, N and mean length are the corpus's.
    pub index: Index,
    /// What was left out of the rows.
    pub unknown: UnknownTerms,
    /// The places in the corpus's vocabulary of the terms that the new documents have, in rising order.
    pub used_terms: Vec<u32>,
}

/// Which of the corpus's terms an index of new documents has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Columns {
    /// All of them, under the corpus's ids.
    All,
    /// Only those that the documents have, so that a short text takes no time under a large vocabulary.
    Used,
}

/// The terms of new documents that the vocabulary lacks. Words that the analyzer filters out are not among them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UnknownTerms {
    /// How many different ones there are.
    pub distinct: usize,
    /// How often they occur in all.
    pub tokens: u64,
    /// How many of those tokens count towards the lengths of their documents.
    pub tokens_in_lengths: u64,
}

impl Statistics {
    /// Counts `new` with the `analyzer` and the `pruning` that the corpus was counted with.
    pub fn transform(
        &self,
        new: &Corpus,
        analyzer: &Analyzer,
        pruning: &PruneOptions,
        unseen_terms: UnseenTerms,
        columns: Columns,
        progress: &Progress,
    ) -> Result<Transformed> {
        let counted = LocalCounts::of(new, analyzer, progress)?;
        progress.begin("Indexing", 0);
        let Merged { terms, final_ids } = merge(&counted.lexicons);
        let mut removed = Removed::of_words(&counted.lexicons, analyzer);
        let filters = pruning.filters_by_name(&terms, analyzer, removed.unstemmed());
        let mut rows = counted.into_rows(&final_ids);
        progress.check()?;

        let mut unknown = UnknownTerms::default();
        let mut used_terms = Vec::new();
        let mut used_tallies = Vec::new();
        let mut new_ids = vec![UNCOUNTED; terms.len()];
        let mut is_unseen = vec![false; terms.len()];
        let mut place = 0;
        for (id, tally) in rows.tally(terms.len()).into_iter().enumerate() {
            let text = &terms[id];
            place = gallop(&self.terms, place, text);
            if place < self.terms.len() && &self.terms[place] == text {
                new_ids[id] = match columns {
                    Columns::All => place as u32,
                    Columns::Used => used_terms.len() as u32,
                };
                used_terms.push(place as u32);
                used_tallies.push(tally);
                continue;
            }
            unknown.distinct += 1;
            unknown.tokens += tally.total;
            removed.push(text, filters[id].unwrap_or(Filter::Model));
            // What a filter removes is no part of the corpus's lengths either, so a copy still has a cosine of 1.
            if unseen_terms == UnseenTerms::Counted
                && filters[id].is_none()
                && !self.was_removed(text)
            {
                is_unseen[id] = true;
                unknown.tokens_in_lengths += tally.total;
            }
        }
        let unseen = match unknown.tokens_in_lengths {
            0 => UnseenCounts::none(self.lowest_df),
            _ => UnseenCounts::of(&rows, &is_unseen, self.lowest_df),
        };
        rows.renumber_all(Some(&new_ids));

        let (terms, words, df, tallies) = match columns {
            Columns::All => {
                let mut tallies = vec![TermTally::default(); self.terms.len()];
                for (&place, tally) in used_terms.iter().zip(used_tallies) {
                    tallies[place as usize] = tally;
                }
                (
                    self.terms.clone(),
                    self.words.clone(),
                    self.df.to_vec(),
                    tallies,
                )
            }
            Columns::Used => {
                let places = || used_terms.iter().map(|&place| place as usize);
                let terms = places().map(|place| &self.terms[place]).collect();
                let df = places().map(|place| self.df[place]).collect();
                (Arc::new(terms), None, df, used_tallies)
            }
        };
        let by_doc = rows.into_matrix(terms.len())?;
        let mut doc_stats = doc_stats(&by_doc);
        unseen.add_to(&mut doc_stats);
        let index = Index {
            terms,
            words,
            doc_stats,
            by_doc,
            by_term: OnceLock::new(),
            tokens: tallies.iter().map(|tally| tally.total).sum(),
            tallies,
            given_df: Some(df),
            collection: self.collection,
            removed: match &self.removed {
                RemovedTerms::Spelled(from_corpus) => from_corpus.clone(),
                // With no corpus at hand, queries are about these documents, and must know what their counts lack.
                RemovedTerms::Hashed(_) => Arc::new(removed),
            },
            unseen,
        };
        Ok(Transformed {
            index,
            unknown,
            used_terms,
        })
    }
}

impl Index {
    /// Where each row starts, and each cell's term. They are copied only if the index is still shared.
    pub fn into_structure(index: Arc<Self>) -> (Vec<usize>, Vec<u32>) {
        let by_doc =
            Arc::try_unwrap(index).map_or_else(|shared| shared.by_doc.clone(), |own| own.by_doc);
        let (starts, terms, _counts) = by_doc.into_raw_storage();
        (starts, terms)
    }

    /// The same counts, with the unseen terms left out of the lengths.
    pub fn without_unseen_terms(&self) -> Self {
        Self {
            terms: self.terms.clone(),
            words: self.words.clone(),
            by_doc: self.by_doc.clone(),
            by_term: OnceLock::new(),
            doc_stats: doc_stats(&self.by_doc),
            tallies: self.tallies.clone(),
            given_df: self.given_df.clone(),
            collection: self.collection,
            tokens: self.tokens,
            removed: self.removed.clone(),
            unseen: UnseenCounts::none(self.unseen.df),
        }
    }
}

/// Galloping search: the first place from `start` on whose term is not below `wanted`. It is quickest when that is near.
fn gallop(terms: &Strings, start: usize, wanted: &str) -> usize {
    let is_below = |place: usize| place < terms.len() && &terms[place] < wanted;
    let mut place = start;
    let mut step = 1;
    while is_below(place + step - 1) {
        place += step;
        step *= 2;
    }
    while step > 1 {
        step /= 2;
        if is_below(place + step - 1) {
            place += step;
        }
    }
    place
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{DocId, Id};
    use crate::weighting::{Preset, Weights};

    #[test]
    fn galloping_finds_what_a_scan_finds() {
        let terms: Strings = ["b", "d", "f", "h", "j", "l", "n"].into_iter().collect();
        for wanted in ('a'..='o').map(String::from) {
            let expected = terms.iter().filter(|&term| term < wanted.as_str()).count();
            for start in 0..=expected {
                assert_eq!(gallop(&terms, start, &wanted), expected);
            }
        }
    }

    #[test]
    fn new_documents_take_the_df_n_and_mean_length_of_the_corpus() {
        let progress = Progress::default();
        let mut analyzer = Analyzer::new(&Default::default()).unwrap();
        let corpus = Corpus::of(&["red fox", "red hen", "owl owl owl owl owl"]);
        let known = Index::build(&corpus, &mut analyzer, &Default::default(), &progress).unwrap();
        let new = Corpus::of(&["yak", "Red yak red ant fox"]);
        let Transformed { index, unknown, .. } = known
            .statistics()
            .transform(
                &new,
                &analyzer,
                &Default::default(),
                UnseenTerms::LeftOut,
                Columns::All,
                &progress,
            )
            .unwrap();

        assert_eq!((unknown.distinct, unknown.tokens), (2, 3));
        assert!(index.row(DocId::new(0)).ids.is_empty());
        let [fox, red] = ["fox", "red"].map(|term| known.find(term).unwrap());
        assert_eq!(index.postings(red).ids, [DocId::new(1)]);

        // N = 3, and L = mean L = 3, so the TF is c/(c + 1.2).
        let weights = Weights::new(Arc::new(index), Preset::Bm25.formula(), &progress).unwrap();
        let expected = [
            (fox, 1.0 / 2.2 * (1.0_f64 + 2.5 / 1.5).ln()),
            (red, 2.0 / 3.2 * (1.0_f64 + 1.5 / 2.5).ln()),
        ];
        let row: Vec<_> = weights.row(DocId::new(1)).collect();
        assert_eq!(row.len(), expected.len());
        for ((term, weight), (expected_term, expected_weight)) in row.into_iter().zip(expected) {
            assert_eq!(term, expected_term);
            assert!((weight - expected_weight).abs() < 1e-12);
        }
    }
}
