//! Retrieval measures under each variant of the formula: their means, each query's own, or the shares by length.

use super::{Answer, Kind};
use crate::analysis::Model;
use crate::analysis::formulas::evaluate::{Evaluation, Measures, SharesByLength};
use crate::analysis::formulas::grid::Combination;
use crate::analysis::formulas::significance::Standing;
use crate::base::Value;
use crate::base::number::counted;

pub struct MeanRow {
    variant: Combination,
    pub measures: Measures,
    standing: Standing,
}

pub struct QueryRow {
    id: String,
    text: String,
    variant: Combination,
    measures: Measures,
    added: Vec<String>,
}

#[derive(Clone)]
pub struct BandRow {
    pub band: usize,
    variant: Combination,
    tokens: f64,
    relevant: f64,
    retrieved: f64,
}

pub fn means(model: &Model, evaluation: &Evaluation) -> Answer<MeanRow> {
    let row = |(position, variant): (usize, &Combination)| MeanRow {
        variant: variant.clone(),
        measures: evaluation.results[position].mean,
        standing: evaluation.leaderboard.standings[position],
    };
    let rows = evaluation.variants.iter().enumerate().map(row).collect();
    let answer = Answer::new(model, rows).variant(&evaluation.parts, |row: &MeanRow| &row.variant);
    with_measures(answer, |row| row.measures)
        .standing(Kind::Number, |row| row.standing)
        .with_remarks(feedback_example(evaluation))
        .with_summary(evaluation.sentence())
}

/// A row for each query and variant, from the query on which the variants differ most.
pub fn per_query(model: &Model, evaluation: &Evaluation) -> Answer<QueryRow> {
    let mut rows = Vec::new();
    for disagreement in evaluation.disagreements() {
        let query = &evaluation.trial.queries[disagreement.query];
        for (variant, results) in evaluation.variants.iter().zip(&evaluation.results) {
            let result = &results.by_query[disagreement.query];
            rows.push(QueryRow {
                id: query.id.clone(),
                text: query.text.clone(),
                variant: variant.clone(),
                measures: result.measures,
                added: result.added.clone(),
            });
        }
    }
    let mut answer = Answer::new(model, rows)
        .text("query", "id", |_, row| (&row.id).into())
        .variant(&evaluation.parts, |row| &row.variant);
    answer = with_measures(answer, |row| row.measures)
        .text("text", "query", |_, row| (&row.text).into());
    if evaluation.trial.feedback > 0 {
        answer = answer.terms("added", "added", |_, row| Value::list(&row.added));
    }
    answer.with_summary(evaluation.sentence())
}

/// A row for each variant and band.
pub fn by_length(
    model: &Model,
    evaluation: &Evaluation,
    shares: &SharesByLength,
) -> Answer<BandRow> {
    let mut rows = Vec::new();
    for (variant, retrieved) in evaluation.variants.iter().zip(&shares.retrieved) {
        for (band, &retrieved) in retrieved.iter().enumerate() {
            rows.push(BandRow {
                band,
                variant: variant.clone(),
                tokens: shares.tokens[band],
                relevant: shares.relevant[band],
                retrieved,
            });
        }
    }
    Answer::new(model, rows)
        .variant(&evaluation.parts, |row| &row.variant)
        .column("tokens", "tokens", Kind::Number, |_, row| {
            Value::plainest(row.tokens)
        })
        .share("relevant", "relevant", |_, row| row.relevant)
        .share("retrieved", "retrieved", |_, row| row.retrieved)
        .with_summary(shares.sentence.clone())
}

fn with_measures<R: 'static>(answer: Answer<R>, of: fn(&R) -> Measures) -> Answer<R> {
    answer
        .number("map", "MAP", move |_, row| of(row).average_precision)
        .number("p_10", "P@10", move |_, row| of(row).precision_10)
        .number("ndcg_10", "nDCG", move |_, row| of(row).ndcg_10)
        .number("recall_100", "R@100", move |_, row| of(row).recall_100)
}

/// The terms that feedback added to the first query that gained any.
fn feedback_example(evaluation: &Evaluation) -> Option<String> {
    let (variant, results) = evaluation.variants.last().zip(evaluation.results.last())?;
    let mut by_query = evaluation.trial.queries.iter().zip(&results.by_query);
    let (query, result) = by_query.find(|(_, result)| !result.added.is_empty())?;
    Some(format!(
        "Under {}, feedback from {} gave query {} terms such as {}; --per-query shows the other queries.",
        variant.in_prose(),
        counted(evaluation.trial.feedback, "document"),
        query.id,
        result.added.join(", ")
    ))
}
