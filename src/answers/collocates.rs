//! Collocates: the terms near a query's hits.

use super::Answer;
use crate::analysis::Model;
use crate::analysis::search::collocates::{Collocate, NONE_NEAR};

pub fn of(model: &Model, collocates: Vec<Collocate>) -> Answer<Collocate> {
    Answer::new(model, collocates)
        .term(|collocate| collocate.term)
        .count("count", "count", |_, collocate| collocate.count)
        .number("log_dice", "logDice", |_, collocate| collocate.log_dice)
        .word()
        .if_empty(|| NONE_NEAR.into())
}
