//! The shared terms whose products add up to a pair's score.

use super::Answer;
use crate::analysis::Model;
use crate::analysis::similarity::pair::{self, Shared};
use crate::base::DocId;

pub fn of(model: &Model, doc: DocId, other: DocId, top: usize) -> Answer<Shared> {
    Answer::new(model, pair::shared(model, doc, other, top))
        .term(|shared| shared.term)
        .number("weight", "in A", |_, shared| shared.weight)
        .number("other_weight", "in B", |_, shared| shared.other_weight)
        .number("product", "A × B", |_, shared| shared.product)
        .word()
        .if_empty(|| pair::NOTHING_SHARED.into())
}
