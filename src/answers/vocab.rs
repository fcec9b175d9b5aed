//! The vocabulary, commonest term first.

use super::Answer;
use crate::analysis::Model;
use crate::analysis::weights::vocabulary;
use crate::base::TermId;

pub fn of(model: &Model, top: usize) -> Answer<TermId> {
    Answer::new(model, vocabulary::commonest(model, top))
        .term(|&term| term)
        .count("count", "count", |model, &term| model.index.total(term))
        .count("df", "df", |model, &term| model.index.df(term))
        .number("idf", "IDF", |model, &term| model.weights.idf(term))
        .word()
}
