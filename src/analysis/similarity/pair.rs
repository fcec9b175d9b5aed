//! Pairwise similarity: two documents' scores, and the shared terms that add up to them.

use super::scoring;
use crate::analysis::{Model, Scored, top_k};
use crate::base::{DocId, PerVariant, TermId};
use crate::index::Entries;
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

fn share_of_documents(model: &Model, term: TermId) -> f64 {
    model.index.df(term) as f64 / model.index.corpus_size() as f64
}

/// Whether a typical pair of documents shares a term, which any pair does with a chance of (df/N)².
pub fn is_shared_by_most_pairs(model: &Model, term: TermId) -> bool {
    share_of_documents(model, term).powi(2) > 0.5
}

/// The shared terms that make a pair closer than a typical pair, for a reader.
///
/// Terms that most pairs share are left out, unless there are no others. The rest are ranked by what they add, times
/// ln(N/df), which is how surprising it is that they are shared.
pub fn telling(model: &Model, doc: DocId, other: DocId, top: usize) -> Vec<TermId> {
    let mut telling = Vec::new();
    let mut common = Vec::new();
    scoring::shared(model, doc, other, |term, tfidf, other_tfidf| {
        let product = tfidf * other_tfidf;
        if product > 0.0 && !is_shared_by_most_pairs(model, term) {
            telling.push((term, product * -share_of_documents(model, term).ln()));
        } else if product > 0.0 {
            common.push((term, product));
        }
    });
    let candidates = if telling.is_empty() { common } else { telling };
    let best = top_k::best(candidates.into_iter(), top);
    best.into_iter().map(|term| term.id).collect()
}

/// The terms of `doc` that another document's row lacks, heaviest first.
pub fn only_in(model: &Model, doc: DocId, theirs: Entries<'_, TermId>) -> Vec<Scored<TermId>> {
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
