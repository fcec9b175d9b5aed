//! The words of the lesson. A sentence that could be false under some formula or corpus is built from the numbers.

mod arrows;
#[cfg(test)]
mod checks;
mod comparing;
mod counting;
#[cfg(test)]
mod reference;
#[cfg(test)]
mod tests;
mod weighting;

use super::example::Example;
use super::page::Page;
use super::step::Step;
use crate::analysis::Model;
use crate::base::DocId;

/// `selected` is the document under the cursor of the step's table, in the steps that list documents.
pub fn page(
    model: &Model,
    step: Step,
    second_view: bool,
    example: &Example,
    selected: Option<DocId>,
) -> Page {
    match step {
        Step::Text => counting::text(model, example),
        Step::Tokens => counting::tokens(model, example),
        Step::Counts => counting::counts(model, example),
        Step::Tf if second_view => weighting::every_tf(model, example),
        Step::Tf => weighting::tf(model, example),
        Step::Idf if second_view => weighting::every_idf(model, example),
        Step::Idf => weighting::idf(model, example),
        Step::Product => weighting::product(model, example),
        Step::Length => comparing::length(model, example, selected),
        Step::Norms => arrows::norms(model, example, selected.unwrap_or(example.doc)),
        Step::Cosine if second_view => arrows::distance(model, example, selected),
        Step::Cosine => arrows::cosine(model, example, selected),
        Step::Query => comparing::query(model, example, selected),
        Step::WhichNorm if second_view => comparing::pivoting(model, example, selected),
        Step::WhichNorm => comparing::which_norm(model, example),
        Step::End => weighting::summary(model, example),
    }
}
