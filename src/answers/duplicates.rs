//! The members of sets of near-duplicates, each with its cosine with the first of its set.

use super::Answer;
use crate::analysis::similarity::duplicates::DuplicateSet;
use crate::analysis::{Model, Scored};
use crate::base::DocId;

pub struct Row {
    set: usize,
    pub member: Scored<DocId>,
}

/// The sets are numbered from `first_number` on.
pub fn of(model: &Model, sets: &[DuplicateSet], first_number: usize) -> Answer<Row> {
    let mut rows = Vec::new();
    for (set, found) in (first_number..).zip(sets) {
        rows.extend(found.members.iter().map(|&member| Row { set, member }));
    }
    Answer::new(model, rows)
        .count("set", "set", |_, row| row.set)
        .document(|row| row.member.id)
        .number("cosine", "cosine", |_, row| row.member.score)
}

pub fn why_none(least_cosine: f64) -> String {
    format!("No two documents have a cosine of {least_cosine} or more.")
}
