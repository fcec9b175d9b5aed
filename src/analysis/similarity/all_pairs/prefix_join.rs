//! Similarity join by prefix filtering: links the documents whose cosine reaches a high threshold.
//!
//! Put every unit vector's terms in one order, rarest first. If the first term that two documents share is `w`, all
//! that comes before `w` adds nothing, so their cosine is at most the product of their *remaining lengths*, from `w`
//! on. Both must therefore be at least the threshold. The terms at which that is still so are a document's *prefix*:
//! at 0.9, only the rarest 19% of its squared length (Bayardo, Ma and Srikant 2007; Anastasiu and Karypis 2014).
//!
//! ```text
//! terms, rarest first   quokka  marsupial  island  small  is    the
//! remaining length      1.00    0.93       0.71    0.42   0.20  0.10
//!                       └─ prefix at 0.9 ─┘
//! ```
//!
//! Each document goes into a *bucket* for each term of its prefix, and only documents in one bucket are compared. The
//! terms are rare, so most buckets are small. A large one, as lines from a template give, is split in the same way
//! by the next term that its documents could share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::disjoint_sets::DisjointSets;
use super::sketch::Sketch;
use super::ties;
use crate::analysis::Model;
use crate::analysis::similarity::neighbours::{self, NeighbourFilter};
use crate::analysis::similarity::scoring;
use crate::base::{Cancelled, DocId, Id, Progress, TermId};

/// The filters work in f32, and aim this much below the threshold. That is a thousand times their rounding errors.
const MARGIN: f32 = 1e-4;
/// Splitting costs about 100 comparisons for each document, so it cannot pay for a bucket much smaller than this.
const SMALLEST_SPLIT: usize = 256;
/// What splitting costs for each cell of a row, in comparisons of sketches. Each document is otherwise compared with
/// half of its bucket, so this is twice the true figure.
const SPLIT_STEPS_PER_CELL: usize = 8;
/// The most times that a bucket is split in turn, which bounds the work on documents that agree on term after term.
const DEEPEST_SPLIT: usize = 8;
/// Documents whose prefixes a thread finds at a time.
const CHUNK: usize = 4096;

/// The rank of a term that can add to no cosine, because one document holds it or its IDF is 0.
const UNSHARED: u32 = 0;
/// Stands for the next term in the bucket of those documents that need share no further term.
const NO_FURTHER_TERM: u32 = u32::MAX;

/// Work is counted in steps along a row, of about 3 ns; a comparison of sketches is one step too. The sieve takes
/// about one such step for every so many products of a document and a cell.
const SIEVE_SPEEDUP: u64 = 128;
/// The work that is always allowed, because it takes only a few milliseconds.
const LEAST_BUDGET: u64 = 1 << 20;

/// Links all documents whose cosine is at least `min_cosine`.
///
/// Where long documents are alike mainly in their common words, prefixes are long and rule out little. The join then
/// gives up, with `None`, once it has wasted as much time as the sieve would need.
pub fn link(
    model: &Model,
    min_cosine: f64,
    progress: &Progress,
) -> Result<Option<DisjointSets>, Cancelled> {
    progress.begin("Comparing", 0);
    let sets = DisjointSets::new(model.corpus.len());
    let originals = link_copies(model, min_cosine, &sets);
    let sieve_work = (model.index.cells() as u64).saturating_mul(originals.len() as u64);
    let mut join = Join {
        model,
        progress,
        sets,
        min_cosine: lowest_cosine(min_cosine),
        filter_cosine: (min_cosine as f32 - MARGIN).max(0.0),
        ranks: rank_terms(model),
        sketches: Vec::new(),
        budget: (sieve_work / SIEVE_SPEEDUP).max(LEAST_BUDGET),
        wasted: AtomicU64::new(0),
    };
    let mut entries = join.sketch_and_find_prefixes(&originals)?;
    entries.par_sort_unstable_by_key(Entry::order);
    progress.begin("Comparing", entries.len());
    let outcome = entries
        .par_chunk_by(Entry::is_in_same_bucket)
        .try_for_each(|bucket| join.link_bucket(bucket, 0));
    match outcome {
        Ok(()) => Ok(Some(join.sets)),
        Err(Stop::OverBudget) => Ok(None),
        Err(Stop::Cancelled) => Err(Cancelled),
    }
}

/// Links exact copies, and returns the documents that are left to compare: one of each, and none without weights.
pub fn link_copies(model: &Model, min_cosine: f64, sets: &DisjointSets) -> Vec<DocId> {
    let mut docs = neighbours::docs_with_weights(model);
    let mut is_copy = vec![false; model.corpus.len()];
    for copies in ties::copies(model, &docs, 1) {
        if scoring::cosine(model, copies[0], copies[1]) >= lowest_cosine(min_cosine) {
            for &copy in &copies[1..] {
                sets.link(copies[0], copy);
                is_copy[copy.index()] = true;
            }
        }
    }
    docs.retain(|doc| !is_copy[doc.index()]);
    docs
}

/// The threshold as a list of neighbours applies it.
fn lowest_cosine(min_score: f64) -> f64 {
    let filter = NeighbourFilter {
        min_score,
        ..NeighbourFilter::top(1)
    };
    filter.lowest_score()
}

/// For each term, its place from the rarest, counted from 1, or [`UNSHARED`].
fn rank_terms(model: &Model) -> Vec<u32> {
    let df = |term: TermId| model.index.docs_with(term);
    let is_shared = |&term: &TermId| df(term) > 1 && model.weights.idf(term) != 0.0;
    let mut shared: Vec<TermId> = model.index.terms().filter(is_shared).collect();
    shared.par_sort_by_cached_key(|&term| df(term));
    let mut ranks = vec![UNSHARED; model.index.terms().len()];
    for (rank, term) in (1..).zip(shared) {
        ranks[term.index()] = rank;
    }
    ranks
}

/// A document in a bucket.
#[derive(Clone, Copy)]
struct Entry {
    /// The rank of the bucket's term.
    rank: u32,
    doc: DocId,
    /// The document's length without the terms that were passed over on the way to this bucket.
    remaining: f32,
}

impl Entry {
    /// Bucket by bucket, and in each by falling remaining length.
    fn order(&self) -> u64 {
        (u64::from(self.rank) << 32) | u64::from(!self.remaining.to_bits())
    }

    fn is_in_same_bucket(&self, other: &Self) -> bool {
        self.rank == other.rank
    }
}

/// A term of a unit vector.
#[derive(Clone, Copy)]
struct RankedTerm {
    rank: u32,
    squared_weight: f32,
}

/// Why the join ended early.
enum Stop {
    Cancelled,
    OverBudget,
}

impl From<Cancelled> for Stop {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

struct Join<'a> {
    model: &'a Model,
    progress: &'a Progress,
    sets: DisjointSets,
    min_cosine: f64,
    /// The threshold for the filters, with its margin.
    filter_cosine: f32,
    /// By term.
    ranks: Vec<u32>,
    /// By document.
    sketches: Vec<Sketch>,
    /// The most steps that may be spent on pairs that turn out not to be linked.
    budget: u64,
    wasted: AtomicU64,
}

impl Join<'_> {
    /// Reads each of `docs` once, for its sketch and its entries.
    fn sketch_and_find_prefixes(&mut self, docs: &[DocId]) -> Result<Vec<Entry>, Cancelled> {
        let is_compared = neighbours::mask(self.model, docs);
        let mut sketches = vec![Sketch::default(); is_compared.len()];
        let read_chunk = |(chunk, sketches): (usize, &mut [Sketch])| {
            self.progress.check()?;
            let mut entries = Vec::new();
            let mut terms = Vec::new();
            for (offset, sketch) in sketches.iter_mut().enumerate() {
                let doc = DocId::new(chunk * CHUNK + offset);
                if !is_compared[doc.index()] {
                    continue;
                }
                let unshared = self.read_terms(doc, UNSHARED, &mut terms);
                *sketch = Sketch::new(terms.iter().map(|term| (term.rank, term.squared_weight)));
                self.push_prefix(doc, 1.0 - unshared, &mut terms, &mut entries);
            }
            Ok(entries)
        };
        let chunks = sketches.par_chunks_mut(CHUNK).enumerate();
        let entries: Vec<Vec<Entry>> = chunks.map(read_chunk).collect::<Result<_, Cancelled>>()?;
        self.sketches = sketches;
        Ok(entries.concat())
    }

    /// Fills `terms` with a document's terms that rank after `after`, and returns the squared length of the others.
    fn read_terms(&self, doc: DocId, after: u32, terms: &mut Vec<RankedTerm>) -> f64 {
        let scale = self.model.weights.lengths(doc).l2.powi(-2);
        let mut others = 0.0;
        terms.clear();
        for (term, tfidf) in self.model.weights.row(doc) {
            let rank = self.ranks[term.index()];
            let squared_weight = tfidf * tfidf * scale;
            if rank > after {
                let squared_weight = squared_weight as f32;
                terms.push(RankedTerm {
                    rank,
                    squared_weight,
                });
            } else {
                others += squared_weight;
            }
        }
        others
    }

    /// Adds an entry for each of `terms` that could be the next one shared, given the squared length that remains.
    fn push_prefix(
        &self,
        doc: DocId,
        mut squared_length: f64,
        terms: &mut [RankedTerm],
        entries: &mut Vec<Entry>,
    ) {
        let needed = f64::from(self.filter_cosine).powi(2);
        if squared_length < needed {
            return;
        }
        terms.sort_unstable_by_key(|term| term.rank);
        let end = RankedTerm {
            rank: NO_FURTHER_TERM,
            squared_weight: 0.0,
        };
        for term in terms.iter().chain([&end]) {
            entries.push(Entry {
                rank: term.rank,
                doc,
                remaining: squared_length.sqrt() as f32,
            });
            squared_length -= f64::from(term.squared_weight);
            if squared_length < needed {
                return;
            }
        }
    }

    /// Links every pair in a bucket that reaches the threshold.
    fn link_bucket(&self, bucket: &[Entry], depth: usize) -> Result<(), Stop> {
        let may_split = bucket.len() >= SMALLEST_SPLIT
            && depth < DEEPEST_SPLIT
            && bucket[0].rank != NO_FURTHER_TERM;
        if may_split && let Some(entries) = self.split(bucket) {
            entries
                .par_chunk_by(Entry::is_in_same_bucket)
                .try_for_each(|part| self.link_bucket(part, depth + 1))?;
        } else if bucket.len() > 1 {
            self.compare_pairs(bucket)?;
        }
        if depth == 0 {
            self.progress.advance(bucket.len())?;
        }
        Ok(())
    }

    /// The buckets for the next shared term, unless they would be more work than this one.
    fn split(&self, bucket: &[Entry]) -> Option<Vec<Entry>> {
        let row_length = |entry: &Entry| self.model.index.row(entry.doc).ids.len();
        let cells: usize = bucket.iter().map(row_length).sum();
        let is_one_set = bucket
            .iter()
            .all(|entry| self.sets.are_linked(entry.doc, bucket[0].doc));
        // Splitting reads whole rows, which long documents do not repay.
        let is_too_costly = cells / bucket.len() > bucket.len() / SPLIT_STEPS_PER_CELL;
        if is_one_set || is_too_costly {
            return None;
        }
        let mut entries = Vec::new();
        let mut terms = Vec::new();
        for entry in bucket {
            self.read_terms(entry.doc, entry.rank, &mut terms);
            let squared_length = f64::from(entry.remaining).powi(2);
            self.push_prefix(entry.doc, squared_length, &mut terms, &mut entries);
        }
        entries.sort_unstable_by_key(Entry::order);
        let pairs = |bucket: &[Entry]| (bucket.len() as u64).pow(2);
        let pairs_after: u64 = entries.chunk_by(Entry::is_in_same_bucket).map(pairs).sum();
        // A split that adds no entry gains nothing by itself, but the next one may.
        let is_worthwhile = pairs_after <= pairs(bucket) / 2 || entries.len() <= bucket.len();
        is_worthwhile.then_some(entries)
    }

    /// Compares each document of a bucket with those before it.
    fn compare_pairs(&self, bucket: &[Entry]) -> Result<(), Stop> {
        let sketches: Vec<Sketch> = bucket
            .iter()
            .map(|entry| self.sketches[entry.doc.index()])
            .collect();
        // The entries from each position up to its run's end are in one set. Skipping such runs keeps the work linear
        // where thousands of documents are all alike.
        let mut run_ends: Vec<usize> = (1..=bucket.len()).collect();
        let mut wasted = 0;
        for (position, ours) in bucket.iter().enumerate() {
            let is_linked = |other: usize| self.sets.are_linked(ours.doc, bucket[other].doc);
            let mut other = 0;
            // Remaining lengths fall, so after the first product that is too small, all are.
            while other < position && ours.remaining * bucket[other].remaining >= self.filter_cosine
            {
                let starts_run = run_ends[other] > other + 1;
                let may_be_alike =
                    sketches[position].cosine_bound(&sketches[other]) >= self.filter_cosine;
                let mut linked = (starts_run || may_be_alike) && is_linked(other);
                if may_be_alike && !linked {
                    linked = self.link_if_alike(ours.doc, bucket[other].doc, &mut wasted);
                }
                if !linked {
                    wasted += 1;
                    other += 1;
                    continue;
                }
                let mut end = run_ends[other];
                while end < position && is_linked(end) {
                    end = run_ends[end];
                }
                run_ends[other] = end;
                other = end;
            }
            if wasted > LEAST_BUDGET {
                self.spend(std::mem::take(&mut wasted))?;
            }
        }
        self.spend(wasted)
    }

    /// Works out a pair's exact cosine. If it falls short, the steps that this took are added to `wasted`.
    fn link_if_alike(&self, doc: DocId, other: DocId, wasted: &mut u64) -> bool {
        let is_alike = scoring::cosine(self.model, doc, other) >= self.min_cosine;
        if is_alike {
            self.sets.link(doc, other);
        } else {
            let index = &self.model.index;
            *wasted += (index.row(doc).ids.len() + index.row(other).ids.len()) as u64;
        }
        is_alike
    }

    fn spend(&self, steps: u64) -> Result<(), Stop> {
        self.progress.check()?;
        if self.wasted.fetch_add(steps, Relaxed) + steps > self.budget {
            return Err(Stop::OverBudget);
        }
        Ok(())
    }
}
