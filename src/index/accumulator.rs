//! Adds up df and counts over batches of documents, in memory that follows the vocabulary and not the corpus.

use std::cmp::Ordering;

use anyhow::Result;
use hashbrown::{HashMap, HashSet};

use super::counter::LocalCounts;
use super::matrix_builder::{MatrixBuilder, TermTally};
use super::merge::{Merged, merge};
use super::removed::Removed;
use super::spellings::{self, Use};
use super::statistics::hashes_of;
use super::vocabulary::Vocabulary;
use super::{Collection, PruneOptions, Statistics};
use crate::base::{Progress, Strings};
use crate::corpus::Corpus;
use crate::text::Analyzer;

/// The terms of the batches so far.
#[derive(Default)]
pub struct Accumulator {
    /// In code-point order.
    terms: Strings,
    df: Vec<u64>,
    totals: Vec<u64>,
    documents: u64,
    documents_with_terms: u64,
    /// The words before stemming, which the wildcards of `--vocabulary` match.
    unstemmed: HashSet<String>,
    /// If terms are stems, each of their spellings.
    spellings: HashMap<String, Spelling>,
}

struct Spelling {
    term: String,
    count: u64,
}

impl Accumulator {
    /// The number of distinct terms so far.
    pub fn terms(&self) -> usize {
        self.terms.len()
    }

    /// The number of documents so far.
    pub fn documents(&self) -> u64 {
        self.documents
    }

    /// Counts a batch, and keeps nothing of its documents.
    pub fn add(&mut self, batch: &Corpus, analyzer: &Analyzer, progress: &Progress) -> Result<()> {
        let counted = LocalCounts::of(batch, analyzer, progress)?;
        let Merged { terms, final_ids } = merge(&counted.lexicons);
        if analyzer.options().vocabulary.is_some() {
            let lexicons = counted.lexicons.iter();
            let words = lexicons.flat_map(|lexicon| lexicon.unstemmed.iter());
            self.unstemmed.extend(words.map(String::from));
        }
        if analyzer.options().counts_stems() {
            for found in spellings::uses(&counted, &final_ids) {
                let entry = self.spellings.entry_ref(found.spelling);
                let spelling = entry.or_insert_with(|| Spelling {
                    term: terms[found.term as usize].to_owned(),
                    count: 0,
                });
                spelling.count += found.count;
            }
        }
        let rows = counted.into_rows(&final_ids);
        self.documents += batch.len() as u64;
        self.documents_with_terms += rows.row_spans().filter(|row| !row.is_empty()).count() as u64;
        self.merge_in(&terms, &rows.tally(terms.len()));
        Ok(())
    }

    /// Merges two sorted lists of terms.
    fn merge_in(&mut self, new_terms: &Strings, new_tallies: &[TermTally]) {
        let old_terms = std::mem::take(&mut self.terms);
        let old_df = std::mem::take(&mut self.df);
        let old_totals = std::mem::take(&mut self.totals);
        let mut old = 0;
        let mut new = 0;
        loop {
            let order = match (old < old_terms.len(), new < new_terms.len()) {
                (true, true) => old_terms[old].cmp(&new_terms[new]),
                (true, false) => Ordering::Less,
                (false, true) => Ordering::Greater,
                (false, false) => return,
            };
            self.terms.push(match order {
                Ordering::Greater => &new_terms[new],
                _ => &old_terms[old],
            });
            let mut df = 0;
            let mut total = 0;
            if order.is_le() {
                df += old_df[old];
                total += old_totals[old];
                old += 1;
            }
            if order.is_ge() {
                df += u64::from(new_tallies[new].docs);
                total += new_tallies[new].total;
                new += 1;
            }
            self.df.push(df);
            self.totals.push(total);
        }
    }

    /// Prunes the vocabulary. A document that so loses all its terms is still counted among those that have some.
    pub fn finish(self, analyzer: &Analyzer, pruning: &PruneOptions) -> Statistics {
        let words = analyzer.options().counts_stems().then(|| self.words());
        let tallies = self
            .totals
            .iter()
            .map(|&total| TermTally { docs: 0, total });
        let whole = Vocabulary {
            tallies: tallies.collect(),
            given_df: Some(self.df),
            terms: self.terms,
            words,
        };
        let unstemmed = self.unstemmed.iter().map(String::as_str);
        let filters = pruning.filters(&whole, analyzer, unstemmed, self.documents);
        let mut removed = Removed::default();
        let kept = whole.without(&filters, &mut MatrixBuilder::default(), &mut removed);
        let tokens = kept.tallies.iter().map(|tally| tally.total).sum();
        Statistics::new(
            kept.terms,
            kept.words,
            kept.given_df.unwrap_or_default(),
            Collection::from_totals(self.documents, self.documents_with_terms, tokens),
            hashes_of(&removed),
        )
    }

    /// The commonest spelling of each term.
    fn words(&self) -> Strings {
        let uses = self.spellings.iter().filter_map(|(spelling, found)| {
            Some(Use {
                term: self.terms.search(&found.term)? as u32,
                spelling,
                count: found.count,
            })
        });
        spellings::commonest_of(uses.collect())
    }
}
