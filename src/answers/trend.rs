//! A trend: each query's hits in each group.

use std::sync::Arc;

use super::{Answer, Kind};
use crate::analysis::Model;
use crate::analysis::search::query::MatchedWord;
use crate::analysis::search::trend::{Trend, TrendRow};
use crate::base::DocId;

/// There may be a group for each of a million documents, so a row points into the trend and copies nothing.
pub struct Row {
    trend: Arc<Trend>,
    number: usize,
}

impl Row {
    /// The documents whose hits it counts.
    pub fn docs(&self, model: &Model) -> Vec<DocId> {
        self.trend.docs_of_row(model, self.number)
    }

    pub fn get(&self) -> TrendRow<'_> {
        self.trend.row(self.number)
    }
}

pub fn of(model: &Model, trend: &Arc<Trend>) -> Answer<Row> {
    let rows = (0..trend.row_count()).map(|number| Row {
        trend: trend.clone(),
        number,
    });
    let kind = if trend.is_by_document {
        Kind::Document
    } else {
        Kind::Group
    };
    Answer::new(model, rows.collect())
        .column("group", &trend.unit, kind, |_, row| row.get().group.into())
        .text("query", "query", |_, row| row.get().query.into())
        .count("count", "hits", |_, row| row.get().count)
        .count("words", "words", |_, row| row.get().words)
        .number("per_10000", "per 10,000", |_, row| row.get().rate)
        .with_remarks(trend.remarks())
}

/// The words that each entry of a dictionary matches.
pub fn matched_words(model: &Model, words: Vec<MatchedWord>) -> Answer<MatchedWord> {
    Answer::new(model, words)
        .text("query", "category", |_, row| (&row.category).into())
        .text("entry", "entry", |_, row| (&row.entry).into())
        .text("word", "word", |_, row| (&row.word).into())
        .count("count", "hits", |_, row| row.count)
        .if_empty(|| "No entry of the dictionary matches a word.".into())
}
