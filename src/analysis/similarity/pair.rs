//! Why are these two documents alike?

use super::scoring;
use crate::analysis::{Model, Scored, top_k};
use crate::base::{DocId, PerVariant, TermId};
use crate::weighting::Norm;

/// Why a pair has no rows.
pub const NOTHING_SHARED: &str = "They share no term, so their score is 0 under every norm.";

/// A term's part in a score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shared {
    /// The term.
    pub term: TermId,
    /// Its weight in the first document.
    pub weight: f64,
    /// Its weight in the second.
    pub other_weight: f64,
    /// What it adds to the score.
    pub product: f64,
}

/// The terms that both hold, by what they add. All of them together make the score.
pub fn shared(model: &Model, doc: DocId, other: DocId, top: usize) -> Vec<Shared> {
    let ours = model.divisor(doc);
    let theirs = model.reference().divisor(other);
    let mut all = Vec::new();
    scoring::shared(model, doc, other, |term, tfidf, other_tfidf| {
        let weight = tfidf / ours;
        let other_weight = other_tfidf / theirs;
        all.push(Shared {
            term,
            weight,
            other_weight,
            product: weight * other_weight,
        });
    });
    let best = top_k::best((0..).zip(all.iter().map(|shared| shared.product)), top);
    best.into_iter()
        .map(|product| all[product.id as usize])
        .collect()
}

/// The terms of `doc` that `other` lacks, heaviest first.
pub fn only_in(model: &Model, doc: DocId, other: DocId) -> Vec<Scored<TermId>> {
    let theirs = model.reference().index.row(other);
    top_k::best(
        model
            .vector(doc)
            .filter(|&(term, _)| theirs.count(term) == 0),
        top_k::ALL,
    )
}

/// The score under raw, L1 and L2, and under the model's own norm.
pub fn scores(model: &Model, doc: DocId, other: DocId) -> PerVariant<Norm, f64> {
    let dot = scoring::dot(model, doc, other);
    PerVariant::new(model.norm().with_usual().iter().copied(), |norm| {
        scoring::score(
            dot,
            model.weights.lengths(doc),
            model.reference().weights.lengths(other),
            norm,
        )
    })
}

/// The score under the model's norm.
pub fn score(model: &Model, doc: DocId, other: DocId) -> f64 {
    scores(model, doc, other)[model.norm()]
}
