//! Collection statistics: all that new documents need of a corpus, without its counts.

use std::sync::Arc;

use rayon::prelude::*;

use super::removed::Removed;
use super::{Collection, Filter, Index};
use crate::base::Strings;

/// A vocabulary with its df, N and the mean lengths.
#[derive(Clone, Debug)]
pub struct Statistics {
    /// In code-point order.
    pub terms: Arc<Strings>,
    /// If the terms are stems, their commonest spellings.
    pub words: Option<Arc<Strings>>,
    /// One for each term.
    pub df: Arc<Vec<u64>>,
    pub collection: Collection,
    /// The df of the rarest term, with which unseen terms are weighted.
    pub(super) lowest_df: u64,
    pub(super) removed: RemovedTerms,
}

/// The terms that the corpus had and a filter took out. Unlike unseen terms, they count towards no length.
#[derive(Clone, Debug)]
pub(super) enum RemovedTerms {
    /// As the corpus's index has them.
    Spelled(Arc<Removed>),
    /// Their sorted hashes. The terms themselves would give away rare words, and as n-grams whole sentences.
    Hashed(Arc<Vec<u64>>),
}

impl Statistics {
    /// Statistics without an index behind them. The terms and the hashes must be sorted.
    pub fn new(
        terms: Strings,
        words: Option<Strings>,
        df: Vec<u64>,
        collection: Collection,
        removed_hashes: Vec<u64>,
    ) -> Self {
        Self {
            terms: Arc::new(terms),
            words: words.map(Arc::new),
            lowest_df: lowest(&df),
            df: Arc::new(df),
            collection,
            removed: RemovedTerms::Hashed(Arc::new(removed_hashes)),
        }
    }

    /// The hashes of the terms that a filter took out of the corpus, sorted.
    pub fn removed_hashes(&self) -> Vec<u64> {
        match &self.removed {
            RemovedTerms::Spelled(removed) => hashes_of(removed),
            RemovedTerms::Hashed(hashes) => hashes.to_vec(),
        }
    }

    pub(super) fn was_removed(&self, term: &str) -> bool {
        match &self.removed {
            RemovedTerms::Spelled(removed) => removed.filter_of(term).is_some(),
            RemovedTerms::Hashed(hashes) => hashes.binary_search(&fnv1a(term)).is_ok(),
        }
    }
}

impl Index {
    /// What new documents are weighted by.
    pub fn statistics(&self) -> Statistics {
        let df: Vec<u64> = self.terms().map(|term| self.df(term)).collect();
        Statistics {
            terms: self.terms.clone(),
            words: self.words.clone(),
            lowest_df: lowest(&df),
            df: Arc::new(df),
            collection: self.collection,
            removed: RemovedTerms::Spelled(self.removed.clone()),
        }
    }
}

/// Only a count table can list a term that no document holds.
fn lowest(df: &[u64]) -> u64 {
    df.iter().copied().min().unwrap_or(0).max(1)
}

pub(super) fn hashes_of(removed: &Removed) -> Vec<u64> {
    let terms = Filter::ALL
        .into_iter()
        .flat_map(|filter| removed.terms(filter));
    let mut hashes: Vec<u64> = terms.map(fnv1a).collect();
    hashes.par_sort_unstable();
    hashes.dedup();
    hashes
}

/// The 64-bit FNV-1a hash. Model files hold its values, so it must never change.
fn fnv1a(term: &str) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01b3;
    term.bytes().fold(OFFSET_BASIS, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(PRIME)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_hash_has_its_published_values() {
        assert_eq!(super::fnv1a("a"), 0xaf63_dc4c_8601_ec8c);
        assert_eq!(super::fnv1a("foobar"), 0x8594_4171_f739_67e8);
    }
}
