//! Finds the documents that are sure to tie, so that only the first few of them need be searched.
//!
//! Ties go by document order, and a list holds `top` neighbours besides the query itself. So of many exact copies,
//! only the first `top + 1` can ever be listed.
//!
//! Lines from one template are not copies, but they differ only in infrequent terms, such as ids. Those with the same
//! weights on all frequent terms and the same divisor tie for every query that has none of their infrequent terms.
//! The first `top + 1` of them are searched. The rest are *deferred*: they are candidates only for the queries with
//! which they share an infrequent term.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::FixedState;
use hashbrown::HashMap;
use rayon::prelude::*;

use super::shortlist::{LONGEST_LIST, Shortlist};
use crate::analysis::Model;
use crate::analysis::similarity::neighbours;
use crate::analysis::similarity::scoring::WeightedRow;
use crate::base::{DocId, Id, TermId};
use crate::weighting::Norm;

/// The most documents that hold an infrequent term, which is the most candidates that one term can bring.
const INFREQUENT: usize = LONGEST_LIST;
/// A smaller tie than this costs less to score than to defer.
const SMALLEST_DEFERRED_TIE: usize = 32;

/// For each infrequent term, the deferred documents that hold it.
#[derive(Default)]
pub struct Deferred {
    by_term: HashMap<TermId, Vec<DocId>>,
}

impl Deferred {
    /// Takes out of `docs` those that cannot be among the `top`, and those that can be deferred under all `norms`.
    pub fn take_from(
        model: &Model,
        norms: &[Norm],
        docs: &mut Vec<DocId>,
        top: usize,
        is_useful: &[bool],
    ) -> Self {
        let listed = top.saturating_add(1);
        let mut is_searched = neighbours::mask(model, docs);
        for copies in copies(model, docs, listed) {
            for doc in &copies[listed..] {
                is_searched[doc.index()] = false;
            }
        }
        docs.retain(|doc| is_searched[doc.index()]);

        let df = |term: TermId| model.index.docs_with(term);
        let mut deferred = Self::default();
        let smallest = listed.saturating_add(SMALLEST_DEFERRED_TIE);
        for lines in templates(model, norms, docs, smallest) {
            for &doc in &lines[listed..] {
                is_searched[doc.index()] = false;
                for &term in model.index.row(doc).ids {
                    if is_useful[term.index()] && df(term) <= INFREQUENT {
                        deferred.by_term.entry(term).or_default().push(doc);
                    }
                }
            }
        }
        docs.retain(|doc| is_searched[doc.index()]);
        deferred
    }

    /// A shortlist's candidates, with the deferred documents that share an infrequent term with its query.
    ///
    /// They are in rising order, and missing if the shortlist has overflowed.
    pub fn complete(&self, shortlist: Shortlist, query: &WeightedRow) -> Option<Vec<DocId>> {
        let mut candidates = shortlist.finish()?;
        if !self.by_term.is_empty() {
            for entry in &query.terms {
                candidates.extend(self.by_term.get(&entry.term).into_iter().flatten());
            }
        }
        candidates.sort_unstable();
        candidates.dedup();
        Some(candidates)
    }
}

/// The sets of more than `more_than` documents with the same counts, and therefore the same vector.
pub fn copies(model: &Model, docs: &[DocId], more_than: usize) -> Vec<Vec<DocId>> {
    let counts = |doc| {
        let row = model.index.row(doc);
        let terms: &[u32] = bytemuck::cast_slice(row.ids);
        [terms, row.counts].into_iter()
    };
    let lengths = |doc| divisors(model, &Norm::ALL, doc);
    equal_sets(docs, more_than, lengths, counts)
}

/// The sets of more than `more_than` documents with the same divisors and the same weights on some frequent terms.
fn templates(model: &Model, norms: &[Norm], docs: &[DocId], more_than: usize) -> Vec<Vec<DocId>> {
    let is_frequent: Vec<bool> = model
        .index
        .terms()
        .map(|term| model.index.docs_with(term) > INFREQUENT)
        .collect();
    let is_frequent = |term: TermId| is_frequent[term.index()];
    let frequent_part = |doc| {
        let row = model.index.row(doc).iter();
        let frequent = row.filter(|&(term, _)| is_frequent(term));
        frequent.map(move |(term, count)| (term, model.weights.tf(doc, count).to_bits()))
    };
    let divisors = |doc| divisors(model, norms, doc);
    let mut sets = equal_sets(docs, more_than, divisors, frequent_part);
    // Documents without frequent terms tie only at 0, which is never listed.
    sets.retain(|set| model.index.row(set[0]).ids.iter().copied().any(is_frequent));
    sets
}

/// The bits of what these norms divide a document by.
type Divisors = [u64; Norm::ALL.len()];

fn divisors(model: &Model, norms: &[Norm], doc: DocId) -> Divisors {
    let lengths = model.weights.lengths(doc);
    let mut divisors = Divisors::default();
    for (bits, &norm) in divisors.iter_mut().zip(norms) {
        *bits = lengths.divisor(norm).to_bits();
    }
    divisors
}

/// The documents whose divisors more than `more_than` of them may share. Finding those reads no row, and leaves few.
fn with_frequent_divisors(
    docs: &[DocId],
    more_than: usize,
    divisors: impl Fn(DocId) -> Divisors,
) -> Vec<DocId> {
    let mut counts = vec![0_u32; docs.len().next_power_of_two()];
    let mask = counts.len() - 1;
    let bucket = |doc| FixedState::default().hash_one(divisors(doc)) as usize & mask;
    for &doc in docs {
        counts[bucket(doc)] += 1;
    }
    let is_frequent = |&doc: &DocId| counts[bucket(doc)] as usize > more_than;
    docs.iter().copied().filter(is_frequent).collect()
}

/// The sets of more than `more_than` documents with equal divisors and equal keys, each set in document order.
fn equal_sets<K>(
    docs: &[DocId],
    more_than: usize,
    divisors: impl Fn(DocId) -> Divisors + Sync,
    key: impl Fn(DocId) -> K + Sync,
) -> Vec<Vec<DocId>>
where
    K: Iterator<Item: Hash + Eq>,
{
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    struct Hashed {
        hash: u32,
        doc: DocId,
    }

    let docs = with_frequent_divisors(docs, more_than, &divisors);
    let hashed = |&doc: &DocId| {
        let mut hasher = FixedState::default().build_hasher();
        divisors(doc).hash(&mut hasher);
        for item in key(doc) {
            item.hash(&mut hasher);
        }
        let hash = hasher.finish() as u32;
        Hashed { hash, doc }
    };
    let mut all: Vec<Hashed> = docs.par_iter().map(hashed).collect();
    all.par_sort_unstable();
    let are_equal =
        |a: &Hashed, b: &Hashed| divisors(a.doc) == divisors(b.doc) && key(a.doc).eq(key(b.doc));
    let mut sets = Vec::new();
    for same_hash in all.chunk_by(|a, b| a.hash == b.hash) {
        if same_hash.len() <= more_than {
            continue;
        }
        // A collision can cut a set in two, which costs a little time and changes no result.
        for equal in same_hash.chunk_by(are_equal) {
            if equal.len() > more_than {
                sets.push(equal.iter().map(|hashed| hashed.doc).collect());
            }
        }
    }
    sets
}
