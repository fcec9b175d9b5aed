//! Ranked search results.

use std::sync::Arc;

use super::Answer;
use crate::analysis::search::batch::Rankings;
use crate::analysis::{Model, Scored};
use crate::base::DocId;
use crate::corpus::judgements::ListedQuery;

pub struct Row {
    /// The query's id, if there are several.
    query: Option<Arc<str>>,
    rank: u64,
    pub hit: Scored<DocId>,
}

pub fn of(model: &Model, hits: Vec<Scored<DocId>>) -> Answer<Row> {
    with_ranking(Answer::new(model, ranked(None, hits).collect()))
}

/// The results of a table of queries, one after the other.
pub fn of_queries(model: &Model, queries: &[ListedQuery], rankings: Rankings) -> Answer<Row> {
    let mut rows = Vec::new();
    for (query, hits) in queries.iter().zip(rankings.hits) {
        rows.extend(ranked(Some(query.id.as_str().into()), hits));
    }
    let answer =
        Answer::new(model, rows).text("query", "query", |_, row| row.query.as_deref().into());
    with_ranking(answer).with_remarks(rankings.remarks)
}

fn ranked(query: Option<Arc<str>>, hits: Vec<Scored<DocId>>) -> impl Iterator<Item = Row> {
    (1..).zip(hits).map(move |(rank, hit)| Row {
        query: query.clone(),
        rank,
        hit,
    })
}

fn with_ranking(answer: Answer<Row>) -> Answer<Row> {
    answer
        .count("rank", "rank", |_, row| row.rank)
        .document(|row| row.hit.id)
        .number("score", "score", |_, row| row.hit.score)
}
