//! A document's terms, with the TF, the IDF and the weight of each.

use crate::analysis::{Model, top_k};
use crate::base::{DocId, TermId};

/// One term in one document, with every number on the way to its weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub doc: DocId,
    pub term: TermId,
    /// c
    pub count: u32,
    /// What the count is worth.
    pub tf: f64,
    /// The number of documents that hold the term.
    pub df: u64,
    /// What its rarity is worth.
    pub idf: f64,
    /// TF × IDF
    pub tfidf: f64,
    /// TF-IDF after the norm.
    pub weight: f64,
}

/// The cell for any document and term.
pub fn cell(model: &Model, doc: DocId, term: TermId) -> Cell {
    with_count(model, doc, term, model.index.row(doc).count(term))
}

pub(super) fn with_count(model: &Model, doc: DocId, term: TermId, count: u32) -> Cell {
    let factors = model.weights.factors(doc, term, count, model.norm());
    Cell {
        doc,
        term,
        count,
        tf: factors.tf,
        df: model.index.df(term),
        idf: factors.idf,
        tfidf: factors.tfidf(),
        weight: factors.weight(),
    }
}

pub fn heaviest(model: &Model, doc: DocId, top: usize) -> Vec<Cell> {
    let row = model.index.row(doc);
    let best = top_k::best((0..).zip(model.vector(doc).map(|(_, weight)| weight)), top);
    best.into_iter()
        .map(|weight| weight.id as usize)
        .map(|at| with_count(model, doc, row.ids[at], row.counts[at]))
        .collect()
}

/// All of a document's terms, with the highest count first.
pub fn commonest(model: &Model, doc: DocId) -> Vec<Cell> {
    let row = model.index.row(doc).iter();
    let mut cells: Vec<Cell> = row
        .map(|(term, count)| with_count(model, doc, term, count))
        .collect();
    cells.sort_by_key(|cell| std::cmp::Reverse(cell.count));
    cells
}

/// A document's greatest weight, against which its text is shaded. It is 1 if there are no terms.
pub fn greatest_weight(model: &Model, doc: DocId) -> f64 {
    heaviest(model, doc, 1)
        .first()
        .map_or(1.0, |cell| cell.weight)
}

/// Why a document has no terms.
pub fn why_none(model: &Model, doc: DocId) -> String {
    if model.is_new() {
        return "This document has no term that is in the corpus's vocabulary.".into();
    }
    let text = model.corpus.text(doc);
    let mut first = None;
    model
        .analyzer
        .words(&text[..text.floor_char_boundary(1 << 16)], |_, word| {
            first.get_or_insert_with(|| word.to_owned());
        });
    let in_size = if model.weights.corpus_size() == model.index.corpus_size() {
        "It still counts in N."
    } else {
        "This formula leaves it out of N."
    };
    match first.map(|word| model.find_term(&word)) {
        Some(Err(cause)) => format!("The filters left none of its words. For one, {cause}."),
        _ if text.trim().is_empty() => format!("This document is empty. {in_size}"),
        _ => format!("This document has no words under the token rule. {in_size}"),
    }
}

/// Why a term's IDF is 0 or less, if it is.
pub fn why_weightless(model: &Model, term: TermId) -> Option<String> {
    let idf = model.weights.idf(term);
    let df = model.index.df(term);
    let size = model.weights.corpus_size();
    let outcome = if idf < 0.0 { "is negative" } else { "is 0" };
    (idf <= 0.0).then(|| {
        format!(
            "in {df} of {size} documents, so {} {outcome}",
            model.formula().printed_idf()
        )
    })
}
