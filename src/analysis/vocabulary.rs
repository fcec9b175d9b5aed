//! Which terms are there, and where is each one?

use super::terms::{self, Cell};
use super::{Model, ranking};
use crate::base::{DocId, Id, TermId};

/// The terms with the highest counts in the whole corpus.
pub fn commonest(model: &Model, top: usize) -> Vec<TermId> {
    let totals = model
        .index
        .terms()
        .map(|term| (term, model.index.total(term) as f64));
    ranking::best(totals, top)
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
        (
            term,
            f64::from(count).sqrt() * (size / df).ln() * (df - 1.0).min(3.0),
        )
    };
    ranking::best(model.index.row(doc).iter().map(merit), top)
        .into_iter()
        .map(|term| term.id)
        .collect()
}

/// Every term, led by a few for each document in turn, so that a table of them is full along its diagonal.
pub fn by_document(model: &Model) -> Vec<TermId> {
    let leading = model
        .corpus
        .docs()
        .take(1000)
        .flat_map(|doc| connecting(model, doc, 5));
    let mut listed = vec![false; model.index.terms().len()];
    leading
        .chain(commonest(model, ranking::ALL))
        .filter(|&term| !std::mem::replace(&mut listed[term.index()], true))
        .collect()
}

/// The documents in which a term weighs most.
pub fn holders(model: &Model, term: TermId, top: usize) -> Vec<Cell> {
    let postings = model.index.postings(term);
    let weights = model
        .weights
        .column(term)
        .map(|(doc, tfidf)| tfidf / model.divisor(doc));
    let best = ranking::best((0..).zip(weights), top)
        .into_iter()
        .map(|posting| posting.id as usize);
    best.map(|at| terms::with_count(model, postings.ids[at], term, postings.counts[at]))
        .collect()
}
