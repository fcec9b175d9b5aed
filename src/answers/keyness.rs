//! Keyness: the terms that one set of documents over-uses.

use super::Answer;
use crate::analysis::Model;
use crate::analysis::groups::keyness::{KeyTerm, Keyness};

pub fn of(model: &Model, keyness: &Keyness, top: usize) -> Answer<KeyTerm> {
    Answer::new(model, keyness.key_terms(top))
        .term(|key| key.term)
        .count("count", "count", |_, key| key.count)
        .count("other_count", "other", |_, key| key.other_count)
        .number("g2", "G²", |_, key| key.g2)
        .number("log_ratio", "log ratio", |_, key| key.log_ratio)
        .count("documents", "docs", |_, key| key.documents)
        .count("other_documents", "other docs", |_, key| {
            key.other_documents
        })
        .word()
        .if_empty(|| keyness.why_none())
}
