//! The report's comparison of raw, L1 and L2.

use anyhow::Result;
use maud::{Markup, html};

use super::{doc_name, table};
use crate::analysis::formulas::comparison::Comparison;
use crate::analysis::formulas::norms;
use crate::analysis::similarity::neighbours::Neighbour;
use crate::analysis::{Model, sample};
use crate::answers::{self, similar};
use crate::base::number::grouped;
use crate::base::{DocId, Progress};
use crate::weighting::{FormulaPart, Norm, Variant};

/// As on the Norms screen.
const SAMPLE: usize = 1000;
const NEIGHBOURS: usize = 10;
const EXAMPLE_NEIGHBOURS: usize = 5;

pub fn section(model: &Model, progress: &Progress) -> Result<Markup> {
    let docs = sample(model.corpus.docs().collect(), SAMPLE);
    let figures = norms::bias(&model.under_each_norm(), &docs, NEIGHBOURS, progress)?;
    let mut keys = vec!["norm", "length_ratio", "same_group", "hub", "hub_share"];
    if figures.iter().all(|bias| bias.same_group.is_none()) {
        keys.retain(|&key| key != "same_group");
    }
    let answer = answers::norms::of(model, FormulaPart::Norm, figures);
    Ok(html! {
        details {
            summary { "For those who tune the formula: what a document's length counts for" }
            p {
                "The norm decides what a document's length counts for. These figures are from the "
                (NEIGHBOURS) " nearest neighbours of "
                @if docs.len() < model.corpus.len() {
                    "a seeded sample of " (grouped(docs.len() as u64)) " documents. "
                } @else {
                    "every document. "
                }
                @if let Some(summary) = &answer.summary { strong { (summary) } }
            }
            div.scrolls { (table::with_headings(&answer, &keys)) }
            @if let Some(doc) = of_median_length(model, docs) { (example(model, doc)) }
        }
    })
}

fn of_median_length(model: &Model, mut docs: Vec<DocId>) -> Option<DocId> {
    docs.retain(|&doc| model.tokens(doc) > 0);
    docs.sort_by_key(|&doc| model.tokens(doc));
    docs.get(docs.len() / 2).copied()
}

/// One document's neighbours under each norm.
fn example(model: &Model, doc: DocId) -> Markup {
    let lists = Comparison::of(&model.under_each_norm(), doc, EXAMPLE_NEIGHBOURS).lists;
    html! {
        @if !lists[Variant::Norm(Norm::L2)].is_empty() {
            p {
                "For example, these are the neighbours of " (doc_name(model, doc))
                ", which at " (grouped(model.tokens(doc))) " tokens is of typical length."
            }
            div.cards.thirds {
                @for (norm, neighbours) in lists.iter() { (under_norm(model, doc, norm, neighbours)) }
            }
        }
    }
}

fn under_norm(model: &Model, doc: DocId, norm: Variant, neighbours: &[Neighbour]) -> Markup {
    let heading = format!("under {}", norm.label());
    let answer = similar::of(model, similar::rows(doc, neighbours).collect())
        .neighbour("name", &heading, |row| Some(row.other.doc))
        .count("tokens", "tokens", |model, row| model.tokens(row.other.doc));
    table::with_headings(&answer, &["name", "tokens", "score"])
}
