//! Counts more documents under an index's vocabulary.

use std::sync::OnceLock;

use anyhow::Result;

use super::build::doc_stats;
use super::counter::LocalCounts;
use super::matrix_builder::{TermTally, UNCOUNTED};
use super::merge::{Merged, merge};
use super::unseen::UnseenCounts;
use super::{Index, PruneOptions, UnseenTerms};
use crate::base::{Id, Progress};
use crate::corpus::Corpus;
use crate::text::Analyzer;

/// New documents under a corpus's vocabulary.
#[derive(Debug)]
pub struct Transformed {
    /// Its rows are the new documents. Its terms, their ids, df, N and mean length are the corpus's.
    pub index: Index,
    /// What was left out of the rows.
    pub unknown: UnknownTerms,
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

impl Index {
    /// Counts `new` with the `analyzer` and the `pruning` that this index was built with.
    pub fn transform(
        &self,
        new: &Corpus,
        analyzer: &Analyzer,
        pruning: &PruneOptions,
        unseen_terms: UnseenTerms,
        progress: &Progress,
    ) -> Result<Transformed> {
        let counted = LocalCounts::of(new, analyzer, progress)?;
        progress.begin("Indexing", 0);
        let Merged { terms, final_ids } = merge(&counted.lexicons);
        let lexicons = counted.lexicons.iter();
        let unstemmed = lexicons.flat_map(|lexicon| lexicon.unstemmed.iter());
        let filters = pruning.filters_by_name(&terms, analyzer, unstemmed);
        let mut rows = counted.into_rows(&final_ids);
        progress.check()?;

        let mut unknown = UnknownTerms::default();
        let mut tallies = vec![TermTally::default(); self.terms.len()];
        let mut known_ids = Vec::with_capacity(terms.len());
        let mut is_unseen = vec![false; terms.len()];
        for (id, tally) in rows.tally(terms.len()).into_iter().enumerate() {
            let text = &terms[id];
            if let Some(term) = self.find(text) {
                tallies[term.index()] = tally;
                known_ids.push(term.index() as u32);
            } else {
                unknown.distinct += 1;
                unknown.tokens += tally.total;
                known_ids.push(UNCOUNTED);
                // What a filter removes is no part of the corpus's lengths either, so a copy still has a cosine of 1.
                let is_filtered = filters[id].is_some() || self.removed_by(text).is_some();
                if unseen_terms == UnseenTerms::Counted && !is_filtered {
                    is_unseen[id] = true;
                    unknown.tokens_in_lengths += tally.total;
                }
            }
        }
        let df: Vec<u64> = self.terms().map(|term| self.df(term)).collect();
        // Only a count table can list a term that no document holds.
        let lowest_df = df.iter().copied().min().unwrap_or(0).max(1);
        let unseen = UnseenCounts::of(&rows, &is_unseen, lowest_df);
        rows.renumber_all(Some(&known_ids));

        let by_doc = rows.into_matrix(self.terms.len())?;
        let mut doc_stats = doc_stats(&by_doc);
        unseen.add_to(&mut doc_stats);
        let index = Self {
            terms: self.terms.clone(),
            words: self.words.clone(),
            doc_stats,
            by_doc,
            by_term: OnceLock::new(),
            tokens: tallies.iter().map(|tally| tally.total).sum(),
            tallies,
            given_df: Some(df),
            collection: self.collection,
            removed: self.removed.clone(),
            unseen,
        };
        Ok(Transformed { index, unknown })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::base::DocId;
    use crate::weighting::{Preset, Weights};

    #[test]
    fn new_documents_take_the_df_n_and_mean_length_of_the_corpus() {
        let progress = Progress::default();
        let mut analyzer = Analyzer::new(&Default::default()).unwrap();
        let corpus = Corpus::of(&["red fox", "red hen", "owl owl owl owl owl"]);
        let known = Index::build(&corpus, &mut analyzer, &Default::default(), &progress).unwrap();
        let new = Corpus::of(&["yak", "Red yak red ant fox"]);
        let Transformed { index, unknown } = known
            .transform(
                &new,
                &analyzer,
                &Default::default(),
                UnseenTerms::LeftOut,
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
