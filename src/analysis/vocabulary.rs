//! Which terms are there, and where is each one?

use super::terms::{self, Cell};
use super::{Model, ranking};
use crate::base::TermId;

/// The terms with the highest counts in the whole corpus.
pub fn commonest(model: &Model, top: usize) -> Vec<TermId> {
    ranked(model, top, |term| model.index.total(term) as f64)
}

/// Every term, led by those that are both frequent and selective. No formula changes the order.
pub fn most_telling(model: &Model) -> Vec<TermId> {
    let size = model.index.corpus_size() as f64;
    let rarity = |term| (size / model.index.df(term).max(1) as f64).ln();
    ranked(model, ranking::ALL, |term| model.index.total(term) as f64 * rarity(term))
}

fn ranked(model: &Model, top: usize, merit: impl Fn(TermId) -> f64) -> Vec<TermId> {
    ranking::best(model.index.terms().map(|term| (term, merit(term))), top).into_iter().map(|(term, _)| term).collect()
}

/// The documents in which a term weighs most.
pub fn holders(model: &Model, term: TermId, top: usize) -> Vec<Cell> {
    let postings = model.index.postings(term);
    let weights = model.weights.column(term).map(|(doc, tfidf)| tfidf / model.divisor(doc));
    let best = ranking::best((0..).zip(weights), top).into_iter().map(|(at, _)| at as usize);
    best.map(|at| terms::with_count(model, postings.ids[at], term, postings.counts[at])).collect()
}
