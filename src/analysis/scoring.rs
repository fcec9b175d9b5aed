//! The dot product, which every score is made of.
//!
//! Products are always added in the order of the terms, so a pair gets the same bits from either side and by
//! either route.

use super::Model;
use crate::base::{DocId, Id, TermId, prefetch};
use crate::index::Entries;
use crate::weighting::{Lengths, Norm, Weights};

/// A raw vector's dot product with every document, through the posting lists.
pub fn dots(model: &Model, vector: impl Iterator<Item = (TermId, f64)>) -> Vec<f64> {
    let mut dots = vec![0.0; model.corpus.len()];
    for (term, weight) in vector.filter(|&(_, weight)| weight != 0.0) {
        model.weights.add_column(term, weight, &mut dots);
    }
    dots
}

/// Gives each term that two documents share, with its TF-IDF in both.
#[inline]
pub fn shared(model: &Model, doc: DocId, other: DocId, mut each: impl FnMut(TermId, f64, f64)) {
    let (weights, ours, theirs) = (
        &*model.weights,
        model.index.row(doc),
        model.index.row(other),
    );
    let lopsided = ours.ids.len().max(theirs.ids.len()) / 32 > ours.ids.len().min(theirs.ids.len());
    let (mut i, mut j) = (0, 0);
    while let (Some(&a), Some(&b)) = (ours.ids.get(i), theirs.ids.get(j)) {
        if a == b {
            each(
                a,
                weights.tf(doc, ours.counts[i]) * weights.idf(a),
                weights.tf(other, theirs.counts[j]) * weights.idf(a),
            );
        }
        i += usize::from(a <= b);
        j += usize::from(b <= a);
        // A tweet against a novel should cost what the tweet does.
        if lopsided && ours.ids.len() > theirs.ids.len() {
            i += ours.ids[i..].partition_point(|&term| term < b);
        } else if lopsided {
            j += theirs.ids[j..].partition_point(|&term| term < a);
        }
    }
}

/// The dot product of two raw vectors.
pub fn dot(model: &Model, doc: DocId, other: DocId) -> f64 {
    let mut sum = 0.0;
    shared(model, doc, other, |_, ours, theirs| sum += ours * theirs);
    sum
}

/// Room to spread one raw vector over the whole vocabulary, which makes many dot products with it cheap.
pub struct Dense {
    tfidf: Vec<f64>,
    /// One bit for each term. These stay in the cache, where the numbers would not.
    held: Vec<u64>,
    /// Where the other document has the shared terms.
    shared: Vec<u32>,
}

impl Dense {
    pub fn new(model: &Model) -> Self {
        let terms = model.index.terms().len();
        Self {
            tfidf: vec![0.0; terms],
            held: vec![0; terms.div_ceil(64)],
            shared: Vec::new(),
        }
    }

    /// The dot product of `doc` with each of `others`.
    pub fn dots(&mut self, model: &Model, doc: DocId, others: &[DocId]) -> Vec<f64> {
        let terms = model.index.row(doc).ids;
        for (term, tfidf) in model.weights.row(doc) {
            self.tfidf[term.index()] = tfidf;
            self.held[term.index() / 64] |= 1 << (term.index() % 64);
        }
        let rows: Vec<Entries<'_, TermId>> =
            others.iter().map(|&other| model.index.row(other)).collect();
        prefetch(
            rows.iter()
                .filter_map(|row| Some(row.ids.first()?.index() as u32 | row.counts.first()?)),
        );
        let is_far_longer = |row: Entries<'_, TermId>| row.ids.len() / 32 > terms.len();
        let dot = |(&other, row): (&DocId, Entries<'_, TermId>)| {
            if is_far_longer(row) {
                dot(model, doc, other)
            } else {
                self.dot(&model.weights, other, row)
            }
        };
        let dots = others.iter().zip(rows).map(dot).collect();
        terms
            .iter()
            .for_each(|&term| self.held[term.index() / 64] = 0);
        dots
    }

    fn dot(&mut self, weights: &Weights, other: DocId, row: Entries<'_, TermId>) -> f64 {
        self.shared.resize(self.shared.len().max(row.ids.len()), 0);
        let mut found = 0;
        for (at, &term) in (0..).zip(row.ids) {
            self.shared[found] = at;
            found += (self.held[term.index() / 64] >> (term.index() % 64) & 1) as usize;
        }
        self.shared[..found].iter().fold(0.0, |sum, &at| {
            let (term, count) = (row.ids[at as usize], row.counts[at as usize]);
            sum + self.tfidf[term.index()] * (weights.tf(other, count) * weights.idf(term))
        })
    }
}

/// A raw dot product as a score under a norm.
#[inline]
pub fn score(dot: f64, ours: Lengths, theirs: Lengths, norm: Norm) -> f64 {
    round_score(dot / (ours.divisor(norm) * theirs.divisor(norm)))
}

/// The last bits of a score, which are only rounding.
const NOISE: u64 = (1 << 10) - 1;

/// Rounds to 13 digits, so that scores which are equal on paper tie, and a copy's cosine is exactly 1.
#[inline]
pub fn round_score(score: f64) -> f64 {
    f64::from_bits((score.to_bits() + NOISE.div_ceil(2)) & !NOISE)
}

/// Just under the least number that settles above this positive score.
pub fn past(score: f64) -> f64 {
    f64::from_bits(score.to_bits() + NOISE / 2 - 16)
}
