//! The steps of the arithmetic behind a weight or a cosine.

use super::{Answer, Kind};
use crate::analysis::Model;
use crate::analysis::search::ranked::WeightedQuery;
use crate::analysis::teaching::cosine::{LabelledStep, WorkedCosine};
use crate::analysis::teaching::explain::{self, Quantity};
use crate::analysis::teaching::query_score;
use crate::analysis::teaching::working::Step;
use crate::base::{Choice, DocId, TermId, Value};
use crate::weighting::Norm;

pub struct Row {
    label: &'static str,
    step: Step,
    value: Value<'static>,
}

pub fn weight(model: &Model, doc: DocId, term: TermId) -> Answer<Row> {
    let mut rows = Vec::new();
    for quantity in Quantity::all() {
        if quantity == Quantity::Norm && model.norm() == Norm::Pivoted {
            for step in explain::pivoting_steps(model, doc) {
                let (label, value) = (step.name, step.value.into());
                rows.push(Row { label, step, value });
            }
        }
        let step = explain::step(model, doc, term, quantity);
        let (label, value) = (quantity.label(), quantity.cell(step.value));
        rows.push(Row { label, step, value });
    }
    of(model, rows)
}

pub fn cosine(model: &Model, worked: &WorkedCosine) -> Answer<Row> {
    let row = |LabelledStep { label, step }| {
        let value = step.value.into();
        Row { label, step, value }
    };
    of(model, worked.steps().into_iter().map(row).collect())
}

/// A document's score for a query.
pub fn score(model: &Model, query: &WeightedQuery, doc: DocId) -> Answer<Row> {
    let row = |step: Step| Row {
        label: step.name,
        value: step.value.into(),
        step,
    };
    let steps = query_score::steps(model, query, doc);
    of(model, steps.into_iter().map(row).collect())
}

fn of(model: &Model, rows: Vec<Row>) -> Answer<Row> {
    Answer::new(model, rows)
        .text("step", "step", |_, row| row.step.name.into())
        .labelled(|_, row| row.label.into())
        .text("formula", "formula", |_, row| (&row.step.formula).into())
        .text("working", "working", |_, row| (&row.step.working).into())
        .column("value", "value", Kind::Number, |_, row| row.value.clone())
}
