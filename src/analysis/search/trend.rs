//! Trends: the relative frequency of a query in each group.

use std::sync::Arc;

use rayon::prelude::*;

use super::query::{DocCount, Matcher};
use crate::analysis::Model;
use crate::base::number::counted;
use crate::base::{Cancelled, DocId, Id, Progress};
use crate::corpus::Grouping;
use crate::index::Filter;

/// A rate is given for this many words, as is usual in corpus linguistics.
pub const RATE_WORDS: f64 = 10_000.0;

/// How often some queries occur in each group, or in each document if there are no groups.
#[derive(Clone, Debug)]
pub struct Trend {
    /// What one group is, such as `decade`, or else `document`.
    pub unit: String,
    /// Whether each document stands for itself.
    pub is_by_document: bool,
    /// The groups' names, in their natural order. There may be a million, so clones share them.
    pub names: Arc<[String]>,
    /// Where each group lies on an axis, if the groups are numbers or dates.
    pub positions: Option<Vec<f64>>,
    /// Each group's running words, before any filter.
    pub words: Vec<u64>,
    /// One for each query.
    pub series: Vec<TrendSeries>,
}

/// One query's part of a [`Trend`].
#[derive(Clone, Debug)]
pub struct TrendSeries {
    /// The query as it was typed.
    pub query: String,
    /// What was looked for, if that is not what was typed.
    pub remark: Option<String>,
    /// Its hits in each group.
    pub counts: Vec<u64>,
    /// Its hits in documents that have no group.
    pub ungrouped: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrendRow<'a> {
    pub group: &'a str,
    /// The document that stands for itself, if there are no groups.
    pub doc: Option<DocId>,
    /// The query as it was typed.
    pub query: &'a str,
    /// Its hits in the group.
    pub count: u64,
    /// The group's running words.
    pub words: u64,
    /// Hits in 10,000 words.
    pub rate: f64,
}

impl Trend {
    /// The groups with their sizes, and no query so far.
    pub fn new(model: &Model, grouping: &Grouping, progress: &Progress) -> Result<Self, Cancelled> {
        let mut trend = Self {
            unit: grouping.unit().to_owned(),
            is_by_document: grouping.is_empty(),
            names: grouping.names().into(),
            positions: grouping.positions().map(<[f64]>::to_vec),
            words: Vec::new(),
            series: Vec::new(),
        };
        if grouping.is_empty() {
            trend.unit = "document".into();
            let docs = model.corpus.docs();
            trend.names = docs.map(|doc| model.name(doc).to_owned()).collect();
        }
        trend.words = vec![0; trend.names.len()];
        for (doc, words) in model.corpus.docs().zip(running_words(model, progress)?) {
            if let Some(group) = group_of(grouping, doc) {
                trend.words[group] += words;
            }
        }
        Ok(trend)
    }

    /// Adds a query's hits, under the grouping that the trend was made with.
    pub fn add(&mut self, grouping: &Grouping, matcher: &Matcher, found: &[DocCount]) {
        self.add_series(grouping, matcher.label(), matcher.remark(), found);
    }

    /// The same for hits under any name, such as that of a dictionary's category.
    pub fn add_series(
        &mut self,
        grouping: &Grouping,
        name: &str,
        remark: Option<&str>,
        found: &[DocCount],
    ) {
        let mut series = TrendSeries {
            query: name.to_owned(),
            remark: remark.map(str::to_owned),
            counts: vec![0; self.names.len()],
            ungrouped: 0,
        };
        for &DocCount { doc, count } in found {
            match group_of(grouping, doc) {
                Some(group) => series.counts[group] += count,
                None => series.ungrouped += count,
            }
        }
        self.series.push(series);
    }

    /// The number of rows: one for each group and query.
    pub fn row_count(&self) -> usize {
        self.names.len() * self.series.len()
    }

    /// A row by its number. The queries of one group stand together.
    pub fn row(&self, number: usize) -> TrendRow<'_> {
        let group = number / self.series.len();
        let series = &self.series[number % self.series.len()];
        TrendRow {
            group: &self.names[group],
            doc: self.is_by_document.then(|| DocId::new(group)),
            query: &series.query,
            count: series.counts[group],
            words: self.words[group],
            rate: rate(series.counts[group], self.words[group]),
        }
    }

    /// The documents that a row counts, if the trend was made with this model's grouping.
    pub fn docs_of_row(&self, model: &Model, number: usize) -> Vec<DocId> {
        let group = number / self.series.len();
        let is_member = |doc: &DocId| group_of(model.grouping(), *doc) == Some(group);
        model.corpus.docs().filter(is_member).collect()
    }

    /// Says how the queries were read, and names the hits that no row counts.
    pub fn remarks(&self) -> Vec<String> {
        let all = self.series.iter();
        let mut remarks: Vec<String> = all.clone().filter_map(|one| one.remark.clone()).collect();
        for series in all.filter(|series| series.ungrouped > 0) {
            remarks.push(format!(
                "Not counted: {} of {} in documents without a group.",
                counted(series.ungrouped, "hit"),
                series.query
            ));
        }
        remarks
    }

    /// The group in which a query's rate is highest, if it occurs at all. The first wins a tie.
    pub fn peak(&self, series: &TrendSeries) -> Option<usize> {
        let rate_in = |group: &usize| rate(series.counts[*group], self.words[*group]);
        let groups = (0..self.names.len())
            .rev()
            .filter(|&group| series.counts[group] > 0);
        groups.max_by(|a, b| rate_in(a).total_cmp(&rate_in(b)))
    }
}

/// Hits in 10,000 words. It is 0 where there are no words.
pub fn rate(count: u64, words: u64) -> f64 {
    RATE_WORDS * count as f64 / words.max(1) as f64
}

/// Without groups, each document stands for itself.
fn group_of(grouping: &Grouping, doc: DocId) -> Option<usize> {
    if grouping.is_empty() {
        Some(doc.index())
    } else {
        grouping.group(doc).map(|group| group as usize)
    }
}

/// Each document's number of words before any filter.
fn running_words(model: &Model, progress: &Progress) -> Result<Vec<u64>, Cancelled> {
    if let Some(table) = &model.corpus.counts {
        return Ok(model.corpus.docs().map(|doc| table.total(doc)).collect());
    }
    let removes_words = |filter: Filter| !filter.merges() && model.index.removed_count(filter) > 0;
    let has_one_term_a_word =
        model.analyzer.words_are_terms() && model.analyzer.options().ngram_lengths().longest == 1;
    if has_one_term_a_word && !Filter::ALL.into_iter().any(removes_words) {
        return Ok(model.corpus.docs().map(|doc| model.tokens(doc)).collect());
    }
    progress.begin("Counting words", 0);
    let count_words = |doc| {
        progress.check()?;
        let mut words = 0;
        model
            .analyzer
            .words(model.corpus.text(doc), |_, _| words += 1);
        Ok(words)
    };
    let docs = model.corpus.docs().into_par_iter();
    docs.map(count_words).collect()
}
