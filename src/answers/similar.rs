//! Nearest neighbours.

use super::Answer;
use crate::analysis::Model;
use crate::analysis::similarity::neighbours::Neighbour;
use crate::base::DocId;

pub struct Row {
    doc: DocId,
    pub rank: usize,
    pub other: Neighbour,
}

/// The rows of one document, whose neighbours come nearest first.
pub fn rows(doc: DocId, neighbours: &[Neighbour]) -> impl Iterator<Item = Row> {
    let ranked = (1..).zip(neighbours);
    ranked.map(move |(rank, &other)| Row { doc, rank, other })
}

pub fn of(model: &Model, rows: Vec<Row>) -> Answer<Row> {
    Answer::new(model, rows)
        .document(|row| row.doc)
        .count("rank", "rank", |_, row| row.rank)
        .neighbour("other", "document", |row| Some(row.other.doc))
        .number("score", "score", |_, row| row.other.score)
        .number("cosine", "cosine", |_, row| row.other.cosine)
}
