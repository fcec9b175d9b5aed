//! Documents, with their lengths and norms.

use super::Answer;
use crate::analysis::Model;
use crate::base::DocId;

pub fn of(model: &Model, docs: Vec<DocId>) -> Answer<DocId> {
    Answer::new(model, docs)
        .document(|&doc| doc)
        .group("group", "group", |model, &doc| {
            model.corpus.group_name(doc).into()
        })
        .count("tokens", "tokens", |model, &doc| model.tokens(doc))
        .count("terms", "terms", |model, &doc| {
            model.index.doc_stats(doc).terms
        })
        .number("l1", "L1", |model, &doc| model.weights.lengths(doc).l1)
        .number("l2", "L2", |model, &doc| model.weights.lengths(doc).l2)
}
