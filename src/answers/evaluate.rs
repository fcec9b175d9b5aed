//! Retrieval measures under each variant of the formula: their means, or each query's own.

use super::{Answer, Kind};
use crate::analysis::Model;
use crate::analysis::formulas::evaluate::{Evaluation, Measures};
use crate::base::number::counted;
use crate::base::{Choice, Value};
use crate::weighting::{FormulaPart, Variant};

/// A variant's measures.
#[derive(Clone, Copy)]
pub struct Scores {
    variant: Variant,
    pub measures: Measures,
}

pub struct QueryRow {
    id: String,
    text: String,
    scores: Scores,
    added: Vec<String>,
}

pub fn means(model: &Model, evaluation: &Evaluation, part: FormulaPart) -> Answer<Scores> {
    let rows = evaluation.results.iter().map(|(variant, result)| Scores {
        variant,
        measures: result.mean,
    });
    with_scores(Answer::new(model, rows.collect()), part, |&scores| scores)
        .with_remarks(feedback_example(evaluation))
        .with_summary(evaluation.sentence())
}

/// A row for each query and variant, from the query on which the variants differ most.
pub fn per_query(model: &Model, evaluation: &Evaluation, part: FormulaPart) -> Answer<QueryRow> {
    let mut rows = Vec::new();
    for disagreement in evaluation.disagreements() {
        let query = &evaluation.queries[disagreement.query];
        for (variant, results) in evaluation.results.iter() {
            let result = &results.by_query[disagreement.query];
            let measures = result.measures;
            rows.push(QueryRow {
                id: query.id.clone(),
                text: query.text.clone(),
                scores: Scores { variant, measures },
                added: result.added.clone(),
            });
        }
    }
    let mut answer = Answer::new(model, rows).text("query", "id", |_, row| (&row.id).into());
    answer = with_scores(answer, part, |row| row.scores)
        .text("text", "query", |_, row| (&row.text).into());
    if evaluation.feedback > 0 {
        answer = answer.column("added", "added", Kind::Terms, |_, row| {
            Value::list(&row.added)
        });
    }
    answer.with_summary(evaluation.sentence())
}

/// Adds the columns of the variant and of its measures.
fn with_scores<R: 'static>(
    answer: Answer<R>,
    part: FormulaPart,
    scores: fn(&R) -> Scores,
) -> Answer<R> {
    let of = move |row: &R| scores(row).measures;
    answer
        .text(&part.name(), part.label(), move |_, row| {
            scores(row).variant.name().into()
        })
        .labelled(move |_, row| scores(row).variant.label().into())
        .number("map", "MAP", move |_, row| of(row).average_precision)
        .number("p_10", "P@10", move |_, row| of(row).precision_10)
        .number("ndcg_10", "nDCG", move |_, row| of(row).ndcg_10)
        .number("recall_100", "R@100", move |_, row| of(row).recall_100)
}

/// The terms that feedback added to the first query that gained any.
fn feedback_example(evaluation: &Evaluation) -> Option<String> {
    let (variant, results) = evaluation.results.iter().last()?;
    let mut by_query = evaluation.queries.iter().zip(&results.by_query);
    let (query, result) = by_query.find(|(_, result)| !result.added.is_empty())?;
    Some(format!(
        "Under {}, feedback from {} gave query {} terms such as {}; --per-query shows the other queries.",
        variant.in_prose(),
        counted(evaluation.feedback, "document"),
        query.id,
        result.added.join(", ")
    ))
}
