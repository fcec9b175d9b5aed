//! Which formula answers the judged queries best?

mod measures;
mod ranker;
#[cfg(test)]
mod tests;
mod verdict;

use anyhow::Result;
pub use measures::{Measures, RECALL_STEPS};
use rayon::prelude::*;

use self::ranker::Ranker;
use crate::analysis::search::feedback::NAMED_TERMS;
use crate::analysis::search::ranked::WeightedQuery;
use crate::analysis::{ALL, Model, Scored, top_k};
use crate::base::number::grouped;
use crate::base::{Cancelled, PerVariant, Progress};
use crate::corpus::JudgedQuery;
use crate::weighting::Variant;

/// How each variant does on the same queries.
pub struct Evaluation {
    /// There is one at least, and each has a relevant document.
    pub queries: Vec<JudgedQuery>,
    /// How many documents each query was moved towards.
    pub feedback: usize,
    /// What each variant achieves.
    pub results: PerVariant<Variant, VariantResult>,
}

/// How one variant does.
pub struct VariantResult {
    /// Over all queries.
    pub mean: Measures,
    /// In the order of the queries.
    pub by_query: Vec<QueryResult>,
}

/// How one variant does on one query.
pub struct QueryResult {
    /// The figures.
    pub measures: Measures,
    /// The average precision of the first search, before any feedback.
    pub before_feedback: f64,
    /// The heaviest terms that feedback added.
    pub added: Vec<String>,
}

/// How far the variants' average precisions lie apart on one query.
#[derive(Clone, Copy, Debug)]
pub struct Disagreement {
    /// The query's position.
    pub query: usize,
    /// The variant that does best, or the first of several.
    pub best: Scored<Variant>,
    /// The variant that does worst, or the last of several.
    pub worst: Scored<Variant>,
}

impl Disagreement {
    /// The best average precision less the worst.
    pub fn gap(&self) -> f64 {
        self.best.score - self.worst.score
    }
}

impl Evaluation {
    /// Runs every query under every model, as plain words.
    pub fn of(
        models: &PerVariant<Variant, Model>,
        queries: Vec<JudgedQuery>,
        feedback: usize,
        progress: &Progress,
    ) -> Result<Self> {
        progress.begin("Searching", queries.len() * models.values().len());
        let results = PerVariant::try_new(models.variants(), |variant| {
            run_queries(&models[variant], &queries, feedback, progress)
        })?;
        Ok(Self {
            queries,
            feedback,
            results,
        })
    }

    /// One query's average precision under a variant.
    pub fn average_precision(&self, variant: Variant, query: usize) -> f64 {
        let result = &self.results[variant].by_query[query];
        result.measures.average_precision
    }

    /// The variants by a figure of theirs, best first.
    fn ranked_by(&self, figure: impl Fn(Variant) -> f64) -> Vec<Scored<Variant>> {
        let variants: Vec<Variant> = self.results.variants().collect();
        let figures = variants.iter().map(|&variant| figure(variant));
        let with_variant = |ranked: Scored<usize>| Scored {
            id: variants[ranked.id],
            score: ranked.score,
        };
        let ranked = top_k::best(figures.enumerate(), ALL);
        ranked.into_iter().map(with_variant).collect()
    }

    /// Every query, from the one on which the variants differ most.
    pub fn disagreements(&self) -> Vec<Disagreement> {
        let mut all = Vec::new();
        for query in 0..self.queries.len() {
            let ranked = self.ranked_by(|variant| self.average_precision(variant, query));
            if let Some((&best, &worst)) = ranked.first().zip(ranked.last()) {
                all.push(Disagreement { query, best, worst });
            }
        }
        all.sort_by(|a, b| b.gap().total_cmp(&a.gap()));
        all
    }

    /// The number of queries with its noun.
    pub fn counted_queries(&self) -> String {
        match self.queries.len() {
            1 => "1 query".to_owned(),
            count => format!("{} queries", grouped(count as u64)),
        }
    }
}

fn run_queries(
    model: &Model,
    queries: &[JudgedQuery],
    feedback: usize,
    progress: &Progress,
) -> Result<VariantResult, Cancelled> {
    let ranker = Ranker::new(model);
    // Each thread keeps one buffer of scores for all its queries.
    let run = |scores: &mut Vec<f64>, judged: &JudgedQuery| {
        let mut query = WeightedQuery::plain(model, &judged.text);
        ranker.score(&query, scores);
        let grades: Vec<u32> = judged.relevant.iter().map(|doc| doc.grade).collect();
        let measure = |scores: &[f64]| {
            Measures::of(&ranker::find_relevant(scores, &judged.relevant), &grades)
        };
        let mut measures = measure(scores);
        let before_feedback = measures.average_precision;
        if feedback > 0 {
            query.move_towards(model, &ranker::best(scores, feedback));
            ranker.score(&query, scores);
            measures = measure(scores);
        }
        let added = query.added_terms(NAMED_TERMS).into_iter();
        progress.advance(1)?;
        Ok(QueryResult {
            measures,
            before_feedback,
            added: added.map(|term| model.term(term.id).to_owned()).collect(),
        })
    };
    let by_query: Vec<QueryResult> = queries
        .par_iter()
        .map_init(Vec::new, run)
        .collect::<Result<_, Cancelled>>()?;
    let measures: Vec<Measures> = by_query.iter().map(|result| result.measures).collect();
    Ok(VariantResult {
        mean: Measures::mean(&measures),
        by_query,
    })
}
