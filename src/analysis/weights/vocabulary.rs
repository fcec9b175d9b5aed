//! The vocabulary with its counts, and each term's postings with their weights.

use super::terms::{self, Cell};
use crate::analysis::{Model, top_k};
use crate::base::{DocId, Id, TermId};

/// A term gains nothing from tying a document to more than this many others, as a class can follow no more.
const MOST_TIES: f64 = 3.0;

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

/// A document's terms, led by those that tie it to others: repeated, and in some documents but not all.
/// No formula changes the order.
pub fn connecting(model: &Model, doc: DocId, top: usize) -> Vec<TermId> {
    let size = model.index.corpus_size() as f64;
    let merit = |(term, count): (TermId, u32)| {
        let df = model.index.df(term) as f64;
        let repetition = f64::from(count).sqrt();
        let rarity = (size / df).ln();
        let ties = (df - 1.0).min(MOST_TIES);
        (term, repetition * rarity * ties)
    };
    top_k::best(model.index.row(doc).iter().map(merit), top)
        .into_iter()
        .map(|term| term.id)
        .collect()
}

/// Every term, led by a few for each document in turn, so that a table of them is full along its diagonal.
pub fn by_document(model: &Model) -> Vec<TermId> {
    let leading = model
        .corpus
        .docs()
        .take(LEADING_DOCS)
        .flat_map(|doc| connecting(model, doc, LEADING_TERMS));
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
