//! The vocabulary with its counts, and each term's postings with their weights.

use super::terms::{self, Cell};
use crate::analysis::{Model, top_k};
use crate::base::{Id, TermId};

/// [`by_document`] takes so many terms from each of so many documents, which is more than anyone scrolls through.
const LEADING_TERMS: usize = 5;
const LEADING_DOCS: usize = 1000;

/// The terms with the highest counts in the whole corpus.
pub fn commonest(model: &Model, top: usize) -> Vec<TermId> {
    let totals = model
        .index
        .terms()
        .map(|term| (term, model.index.total(term) as f64));
    top_k::best(totals, top)
        .into_iter()
        .map(|term| term.id)
        .collect()
}

/// Every term, led by each document's heaviest, then each one's second heaviest, and so on.
pub fn by_document(model: &Model) -> Vec<TermId> {
    let docs = model.corpus.docs().take(LEADING_DOCS);
    let heaviest: Vec<Vec<Cell>> = docs
        .map(|doc| terms::heaviest(model, doc, LEADING_TERMS))
        .collect();
    let of_rank = |rank: usize| heaviest.iter().filter_map(move |cells| cells.get(rank));
    let leading = (0..LEADING_TERMS).flat_map(of_rank).map(|cell| cell.term);
    let mut is_listed = vec![false; model.index.terms().len()];
    let mut terms = Vec::with_capacity(is_listed.len());
    for term in leading.chain(commonest(model, top_k::ALL)) {
        if !is_listed[term.index()] {
            is_listed[term.index()] = true;
            terms.push(term);
        }
    }
    terms
}

/// The documents in which a term weighs most.
pub fn postings(model: &Model, term: TermId, top: usize) -> Vec<Cell> {
    let postings = model.index.postings(term);
    let weights = model
        .weights
        .column(term)
        .map(|(doc, tfidf)| tfidf / model.divisor(doc));
    let best = top_k::best((0..).zip(weights), top)
        .into_iter()
        .map(|posting| posting.id as usize);
    best.map(|at| terms::with_count(model, postings.ids[at], term, postings.counts[at]))
        .collect()
}
