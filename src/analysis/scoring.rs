//! The dot product, which every score is made of.
//!
//! Products are always added in the order of the terms, so a pair gets the same bits from either side and by
//! either route.

use super::Model;
use crate::base::{DocId, TermId};
use crate::weighting::{Lengths, Norm};

/// A raw vector's dot product with every document, through the posting lists.
pub fn dots(model: &Model, vector: impl Iterator<Item = (TermId, f64)>) -> Vec<f64> {
    let mut dots = vec![0.0; model.corpus.len()];
    for (term, weight) in vector.filter(|&(_, weight)| weight != 0.0) {
        model.weights.column(term).for_each(|(doc, other)| dots[doc as usize] += weight * other);
    }
    dots
}

/// Gives each term that two documents share, with its TF-IDF in both.
#[inline]
pub fn shared(model: &Model, doc: DocId, other: DocId, mut each: impl FnMut(TermId, f64, f64)) {
    let (weights, ours, theirs) = (&*model.weights, model.index.row(doc), model.index.row(other));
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

/// A raw dot product as a score under a norm.
#[inline]
pub fn score(dot: f64, ours: Lengths, theirs: Lengths, norm: Norm) -> f64 {
    settled(dot / (ours.divisor(norm) * theirs.divisor(norm)))
}

/// Rounds to 13 digits, so that scores which are equal on paper tie, and a copy's cosine is exactly 1.
#[inline]
pub fn settled(score: f64) -> f64 {
    const NOISE: u64 = (1 << 10) - 1;
    f64::from_bits((score.to_bits() + NOISE.div_ceil(2)) & !NOISE)
}
