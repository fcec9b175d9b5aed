//! Ranked search results.

use super::Answer;
use crate::analysis::{Model, Scored};
use crate::base::DocId;

pub struct Row {
    rank: u64,
    pub hit: Scored<DocId>,
}

pub fn of(model: &Model, hits: Vec<Scored<DocId>>) -> Answer<Row> {
    let rows = (1..).zip(hits).map(|(rank, hit)| Row { rank, hit });
    Answer::new(model, rows.collect())
        .count("rank", "rank", |_, row| row.rank)
        .document(|row| row.hit.id)
        .number("score", "score", |_, row| row.hit.score)
}
