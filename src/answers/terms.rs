//! Term weights, with every factor on the way to them.

use super::Answer;
use crate::analysis::Model;
use crate::analysis::weights::terms::{self, Cell};
use crate::base::DocId;

pub fn of(model: &Model, cells: Vec<Cell>) -> Answer<Cell> {
    Answer::new(model, cells)
        .document(|cell| cell.doc)
        .term(|cell| cell.term)
        .count("count", "count", |_, cell| cell.count)
        .number("tf", "TF", |_, cell| cell.tf)
        .count("df", "df", |_, cell| cell.df)
        .number("idf", "IDF", |_, cell| cell.idf)
        .number("tfidf", "TF-IDF", |_, cell| cell.tfidf)
        .number("weight", model.norm().label(), |_, cell| cell.weight)
        .word()
}

/// One document's heaviest terms.
pub fn of_document(model: &Model, doc: DocId, top: usize) -> Answer<Cell> {
    of(model, terms::heaviest(model, doc, top)).if_empty(|| terms::why_none(model, doc))
}
