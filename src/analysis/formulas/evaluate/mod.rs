//! Retrieval evaluation: MAP and other measures for each variant of the formula, on judged queries.

mod lengths;
mod measures;
mod ranker;
#[cfg(test)]
mod tests;
mod verdict;

use anyhow::Result;
pub use lengths::{Bands, SharesByLength};
pub use measures::{Measures, RECALL_STEPS};
use rayon::prelude::*;

use self::ranker::Ranker;
use super::grid::{Combination, Grid, Part};
use super::significance::Leaderboard;
use crate::analysis::search::feedback::NAMED_TERMS;
use crate::analysis::search::ranked::WeightedQuery;
use crate::analysis::{ALL, Model, Scored, top_k};
use crate::base::number::grouped;
use crate::base::{Cancelled, DocId, Progress};
use crate::corpus::JudgedQuery;

/// The queries that every variant answers, and the options of the search.
pub struct Trial {
    /// There is one at least, and each has a relevant document.
    pub queries: Vec<JudgedQuery>,
    /// How many documents each query is moved towards.
    pub feedback: usize,
    /// If there are any, the retrieved documents are noted too, which takes another pass over each query's scores.
    pub bands: Option<Bands>,
}

/// How each variant does on the same queries. A variant is known by its position in the grid.
pub struct Evaluation {
    pub trial: Trial,
    /// What varies.
    pub parts: Vec<Part>,
    pub variants: Vec<Combination>,
    /// One for each variant.
    pub results: Vec<VariantResult>,
    /// The variants' mean average precisions, with their intervals and tests.
    pub leaderboard: Leaderboard,
}

/// How one variant does.
#[derive(Clone)]
pub struct VariantResult {
    /// Over all queries.
    pub mean: Measures,
    /// In the order of the queries.
    pub by_query: Vec<QueryResult>,
}

/// How one variant does on one query.
#[derive(Clone)]
pub struct QueryResult {
    pub measures: Measures,
    /// The average precision of the first search, before any feedback.
    pub before_feedback: f64,
    /// The heaviest terms that feedback added.
    pub added: Vec<String>,
    /// The first documents, as many as the query has relevant ones in the corpus, if the trial has bands.
    retrieved: Vec<DocId>,
}

/// How far the variants' average precisions lie apart on one query.
#[derive(Clone, Copy, Debug)]
pub struct Disagreement {
    /// The query's position.
    pub query: usize,
    /// The variant that does best, or the first of several.
    pub best: Scored<usize>,
    /// The variant that does worst, or the last of several.
    pub worst: Scored<usize>,
}

impl Disagreement {
    /// The best average precision less the worst.
    pub fn gap(&self) -> f64 {
        self.best.score - self.worst.score
    }
}

impl Evaluation {
    /// Compares the results of a trial, which come in the order of the grid.
    pub fn new(trial: Trial, grid: &Grid, results: Vec<VariantResult>) -> Self {
        let precisions = |result: &VariantResult| {
            let by_query = result.by_query.iter();
            by_query
                .map(|query| query.measures.average_precision)
                .collect()
        };
        let samples: Vec<Vec<f64>> = results.iter().map(precisions).collect();
        Self {
            trial,
            parts: grid.parts(),
            variants: grid.combinations(),
            results,
            leaderboard: Leaderboard::of_means(&samples),
        }
    }

    /// One query's average precision under a variant.
    pub fn average_precision(&self, variant: usize, query: usize) -> f64 {
        let result = &self.results[variant].by_query[query];
        result.measures.average_precision
    }

    /// Every query, from the one on which the variants differ most.
    pub fn disagreements(&self) -> Vec<Disagreement> {
        let mut all = Vec::new();
        for query in 0..self.trial.queries.len() {
            let precision = |variant| (variant, self.average_precision(variant, query));
            let ranked = top_k::best((0..self.variants.len()).map(precision), ALL);
            if let Some((&best, &worst)) = ranked.first().zip(ranked.last()) {
                all.push(Disagreement { query, best, worst });
            }
        }
        all.sort_by(|a, b| b.gap().total_cmp(&a.gap()));
        all
    }

    /// The number of queries with its noun.
    pub fn counted_queries(&self) -> String {
        match self.trial.queries.len() {
            1 => "1 query".to_owned(),
            count => format!("{} queries", grouped(count as u64)),
        }
    }
}

impl Trial {
    /// Runs every query under one model, as plain words.
    pub fn run(&self, model: &Model, progress: &Progress) -> Result<VariantResult> {
        progress.begin("Searching", self.queries.len());
        let ranker = Ranker::new(model);
        // Each thread keeps one buffer of scores for all its queries.
        let run = |scores: &mut Vec<f64>, judged: &JudgedQuery| {
            progress.advance(1)?;
            Ok(self.run_query(model, &ranker, judged, scores))
        };
        let by_query = self.queries.par_iter().map_init(Vec::new, run);
        let by_query: Vec<QueryResult> = by_query.collect::<Result<_, Cancelled>>()?;
        let measures: Vec<Measures> = by_query.iter().map(|result| result.measures).collect();
        Ok(VariantResult {
            mean: Measures::mean(&measures),
            by_query,
        })
    }

    fn run_query(
        &self,
        model: &Model,
        ranker: &Ranker<'_>,
        judged: &JudgedQuery,
        scores: &mut Vec<f64>,
    ) -> QueryResult {
        let mut query = WeightedQuery::plain(model, &judged.text);
        ranker.score(&query, scores);
        let grades: Vec<u32> = judged.relevant.iter().map(|doc| doc.grade).collect();
        let measure = |scores: &[f64]| {
            Measures::of(&ranker::find_relevant(scores, &judged.relevant), &grades)
        };
        let mut measures = measure(scores);
        let before_feedback = measures.average_precision;
        if self.feedback > 0 {
            query.move_towards(model, &ranker::best(scores, self.feedback));
            ranker.score(&query, scores);
            measures = measure(scores);
        }
        let mut retrieved = Vec::new();
        if self.bands.is_some() {
            let hits = ranker::best(scores, relevant_docs(judged).count());
            retrieved.extend(hits.iter().map(|hit| hit.id));
        }
        let added = query.added_terms(NAMED_TERMS).into_iter();
        QueryResult {
            measures,
            before_feedback,
            added: added.map(|term| model.word(term.id).to_owned()).collect(),
            retrieved,
        }
    }
}

/// Those that are in the corpus.
fn relevant_docs(query: &JudgedQuery) -> impl Iterator<Item = DocId> {
    query.relevant.iter().filter_map(|judged| judged.doc)
}
