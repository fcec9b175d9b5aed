//! The report's comparison of raw, L1 and L2.

use anyhow::Result;
use maud::{Markup, html};

use super::doc_name;
use crate::analysis::formulas::comparison::Comparison;
use crate::analysis::formulas::norms::{self, Bias};
use crate::analysis::{Model, sample};
use crate::base::number::{grouped, percent, readable};
use crate::base::{DocId, Progress};
use crate::weighting::{Norm, Variant};

/// As on the Norms screen.
const SAMPLE: usize = 1000;
const NEIGHBOURS: usize = 10;
const EXAMPLE_NEIGHBOURS: usize = 5;

pub fn section(model: &Model, progress: &Progress) -> Result<Markup> {
    let docs = sample(model.corpus.docs().collect(), SAMPLE);
    let figures = norms::bias(&model.under_each_norm(), &docs, NEIGHBOURS, progress)?;
    Ok(html! {
        p {
            "The norm decides what a document's length counts for. These figures are from the "
            (NEIGHBOURS) " nearest neighbours of "
            @if docs.len() < model.corpus.len() {
                "a seeded sample of " (grouped(docs.len() as u64)) " documents. "
            } @else {
                "every document. "
            }
            strong { (norms::sentence(&figures)) }
        }
        (bias_table(model, &figures))
        @if let Some(doc) = of_median_length(model, docs) { (example(model, doc)) }
    })
}

fn bias_table(model: &Model, figures: &[Bias]) -> Markup {
    let has_groups = figures.iter().any(|bias| bias.same_group.is_some());
    html! {
        div.scrolls { table {
            tr {
                th { "Norm" }
                th.number { "Neighbours' length ÷ typical" }
                @if has_groups { th.number { "In the same group" } }
                th { "Most often the nearest" }
                th.number { "For" }
            }
            @for bias in figures {
                tr {
                    th { (bias.variant.label()) }
                    td.number { (bias.length_ratio.map(readable).unwrap_or_default()) }
                    @if has_groups { td.number { (bias.same_group.map(percent).unwrap_or_default()) } }
                    td { @if let Some(hub) = bias.hub { (doc_name(model, hub.id)) } }
                    td.number { (bias.hub.map(|hub| percent(hub.score)).unwrap_or_default()) }
                }
            }
        } }
    }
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
                @for (norm, neighbours) in lists.iter() {
                    table {
                        tr { th { "Under " (norm.label()) } th.number { "Tokens" } th.number { "Score" } }
                        @for other in neighbours {
                            tr {
                                td { (doc_name(model, other.doc)) }
                                td.number { (grouped(model.tokens(other.doc))) }
                                td.number { (readable(other.score)) }
                            }
                        }
                    }
                }
            }
        }
    }
}
