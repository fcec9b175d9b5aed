//! The dot product, which every score is made of.
//!
//! Products are always added in the order of the terms, so a pair gets the same bits from either side and by
//! either route.

use crate::analysis::Model;
use crate::base::{DocId, Id, TermId};

use crate::weighting::{Lengths, Norm};

/// When one row is this many times as long as the other, searching it beats stepping through it: a binary search
/// takes some ten steps, each about three times as slow.
const LOPSIDED: usize = 32;

/// The last ten of a score's 53 bits, which hold only the rounding errors of its sum. The rest are 13 digits.
const ROUNDING_BITS: u64 = (1 << 10) - 1;

/// One term of a raw vector.
#[derive(Clone, Copy, Debug)]
pub struct WeightedTerm {
    /// The term.
    pub term: TermId,
    /// TF × IDF, before the norm.
    pub tfidf: f64,
}

/// A raw vector over the corpus's vocabulary, which need not belong to one of its documents.
#[derive(Clone, Debug)]
pub struct WeightedRow {
    pub(super) terms: Vec<WeightedTerm>,
    pub(super) lengths: Lengths,
    /// The document whose row this is, which is not its own neighbour.
    pub(super) doc: Option<DocId>,
}

impl WeightedRow {
    /// The row of one of the model's documents.
    pub fn of(model: &Model, doc: DocId) -> Self {
        let entry = |(term, tfidf)| WeightedTerm { term, tfidf };
        Self {
            terms: model.weights.row(doc).map(entry).collect(),
            // A new document may be longer than its known terms make it.
            lengths: model.weights.lengths(doc),
            doc: (!model.is_new()).then_some(doc),
        }
    }
}

/// A raw vector's dot product with every document. Its terms must come in rising order.
pub fn dots(model: &Model, vector: impl Iterator<Item = (TermId, f64)>) -> Vec<f64> {
    model.weights.dot_products(vector)
}

/// Gives each term that two documents share, with its TF-IDF in both.
#[inline]
pub fn shared(model: &Model, doc: DocId, other: DocId, mut each: impl FnMut(TermId, f64, f64)) {
    let weights = &*model.weights;
    let reference = model.reference();
    let ours = model.index.row(doc);
    let theirs = reference.index.row(other);
    let ours_is_far_longer = ours.ids.len() / LOPSIDED > theirs.ids.len();
    let theirs_is_far_longer = theirs.ids.len() / LOPSIDED > ours.ids.len();
    let mut i = 0;
    let mut j = 0;
    while i < ours.ids.len() && j < theirs.ids.len() {
        let our_term = ours.ids[i];
        let their_term = theirs.ids[j];
        if our_term == their_term {
            let idf = weights.idf(our_term);
            let our_tfidf = weights.tf(doc, ours.counts[i]) * idf;
            let their_tfidf = reference.weights.tf(other, theirs.counts[j]) * idf;
            each(our_term, our_tfidf, their_tfidf);
        }
        // Adding the comparisons spares a branch that no processor could predict.
        i += usize::from(our_term <= their_term);
        j += usize::from(their_term <= our_term);
        // A tweet against a novel should cost what the tweet does.
        if ours_is_far_longer {
            i += ours.ids[i..].partition_point(|&term| term < their_term);
        } else if theirs_is_far_longer {
            j += theirs.ids[j..].partition_point(|&term| term < our_term);
        }
    }
}

/// The dot product of two raw vectors.
pub fn dot(model: &Model, doc: DocId, other: DocId) -> f64 {
    let mut sum = 0.0;
    shared(model, doc, other, |_, ours, theirs| sum += ours * theirs);
    sum
}

/// The cosine of two documents.
pub fn cosine(model: &Model, doc: DocId, other: DocId) -> f64 {
    let ours = model.weights.lengths(doc);
    let theirs = model.reference().weights.lengths(other);
    score(dot(model, doc, other), ours, theirs, Norm::L2).min(1.0)
}

/// Room to spread one raw vector over the whole vocabulary, which makes many dot products with it cheap.
pub struct DenseScorer {
    /// By term: its position in the query. Only those of the terms in `present` mean anything.
    positions: Vec<u32>,
    /// One bit for each term. These stay in the cache, where the positions would not.
    present: Vec<u64>,
    /// That of each term of the query.
    idfs: Vec<f64>,
    /// Where the other document has the shared terms, followed by spare room.
    shared_positions: Vec<u32>,
}

impl DenseScorer {
    pub fn new(model: &Model) -> Self {
        let terms = model.index.terms().len();
        Self {
            positions: vec![0; terms],
            present: vec![0; terms.div_ceil(64)],
            idfs: Vec::new(),
            shared_positions: Vec::new(),
        }
    }

    /// The dot product of `query` with each of `others`.
    pub fn dots(&mut self, model: &Model, query: &WeightedRow, others: &[DocId]) -> Vec<f64> {
        for &other in others {
            model.index.row(other).prefetch();
        }
        self.idfs.clear();
        for (entry, position) in query.terms.iter().zip(0..) {
            let term = entry.term.index();
            self.positions[term] = position;
            self.present[term / 64] |= 1 << (term % 64);
            self.idfs.push(model.weights.idf(entry.term));
        }
        let mut dots = Vec::with_capacity(others.len());
        for &other in others {
            let row = model.index.row(other);
            let shared = self.find_shared(query, row.ids);
            let mut sum = 0.0;
            for &theirs in &self.shared_positions[..shared] {
                let ours = self.positions[row.ids[theirs as usize].index()] as usize;
                let tf = model.weights.tf(other, row.counts[theirs as usize]);
                sum += query.terms[ours].tfidf * (tf * self.idfs[ours]);
            }
            dots.push(sum);
        }
        for entry in &query.terms {
            self.present[entry.term.index() / 64] = 0;
        }
        dots
    }

    /// Notes which of another document's terms the query has too, and gives their number.
    #[inline]
    fn find_shared(&mut self, query: &WeightedRow, terms: &[TermId]) -> usize {
        if self.shared_positions.len() < terms.len() {
            self.shared_positions.resize(terms.len(), 0);
        }
        let shared = self.shared_positions.as_mut_slice();
        let present = self.present.as_slice();
        let mut found = 0;
        if terms.len() / LOPSIDED > query.terms.len() {
            for entry in &query.terms {
                if let Ok(position) = terms.binary_search(&entry.term) {
                    shared[found] = position as u32;
                    found += 1;
                }
            }
            return found;
        }
        // Every position is written, and only a shared one is kept, so that the loop has no branch.
        for (position, term) in terms.iter().enumerate() {
            shared[found] = position as u32;
            let bit = (present[term.index() / 64] >> (term.index() % 64)) & 1;
            found += bit as usize;
        }
        found
    }
}

/// A raw dot product as a score under a norm.
#[inline]
pub fn score(dot: f64, ours: Lengths, theirs: Lengths, norm: Norm) -> f64 {
    round_score(dot / (ours.divisor(norm) * theirs.divisor(norm)))
}

/// Rounds to 13 digits, so that scores which are equal on paper tie, and a copy's cosine is exactly 1.
#[inline]
pub fn round_score(score: f64) -> f64 {
    f64::from_bits((score.to_bits() + ROUNDING_BITS.div_ceil(2)) & !ROUNDING_BITS)
}

/// A number that every unrounded score must reach to be rounded to more than this positive, rounded one.
pub fn least_to_beat(score: f64) -> f64 {
    /// In units of the last bit. The caller compares products where `score` divides, and its four operations can
    /// each be off by one such unit; this is four times that.
    const MARGIN: u64 = 16;
    // Rounding goes up from halfway through the bits that it drops.
    f64::from_bits(score.to_bits() + ROUNDING_BITS / 2 - MARGIN)
}
