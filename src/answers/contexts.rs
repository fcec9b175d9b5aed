//! A concordance: each hit with the words around it.

use super::{Answer, Kind};
use crate::analysis::Model;
use crate::analysis::search::concordance::{left, matched, right};
use crate::analysis::search::query::Hit;

/// `words` is the number of words on each side.
pub fn of(model: &Model, hits: Vec<Hit>, words: usize) -> Answer<Hit> {
    Answer::new(model, hits)
        .document(|hit| hit.doc)
        .column("left", "left", Kind::Excerpt, move |model, hit| {
            left(model, hit, words).into()
        })
        .column("match", "match", Kind::Excerpt, |model, hit| {
            matched(model, hit).into()
        })
        .column("right", "right", Kind::Excerpt, move |model, hit| {
            right(model, hit, words).into()
        })
}
