//! The tables that more than one screen shows.

use std::sync::Arc;

use crate::analysis::neighbours::{self, Neighbour};
use crate::analysis::search::WeightedQuery;
use crate::analysis::terms::{self, Cell};
use crate::analysis::{ALL, Model, Scored, pair};
use crate::base::number::percent;
use crate::base::{DocId, TermId};
pub use crate::chart::curves::idf_curve;
use crate::tui::panes::{Builder, Table};
use crate::weighting::Norm;

/// The neighbours and search results that a list holds, which is more than any screen shows at once.
pub const LISTED: usize = 100;

/// A document's terms, heaviest first, with only the column of terms so far.
pub fn terms(title: impl Into<String>, model: &Model, doc: DocId) -> Builder<Cell> {
    Table::of(title, model, terms::heaviest(model, doc, ALL))
        .term(|cell| cell.term)
        .remark(|model, cell| terms::why_weightless(model, cell.term))
        .empty_because(|| terms::why_none(model, doc))
}

/// Adds the start of each document's text, where its name says little.
pub fn with_text<R: Send + Sync + 'static>(
    table: Builder<R>,
    model: &Model,
    doc: fn(&R) -> DocId,
) -> Builder<R> {
    if model.corpus.has_excerpts() {
        table.document_text(doc)
    } else {
        table
    }
}

/// A list of neighbours, each of which opens as a pair, with the columns of names and scores so far.
pub fn neighbours<R: Send + Sync + 'static>(
    title: String,
    model: &Model,
    doc: DocId,
    rows: Vec<R>,
    other: fn(&R) -> &Neighbour,
) -> Builder<R> {
    Table::of(title, model, rows)
        .name("document", move |row| other(row).doc)
        .about(move |_| Some(doc))
        .paired(move |row| other(row).doc)
        .number("score", move |_, row| other(row).score)
        .empty_because(|| neighbours::why_alone(model, doc))
}

/// The few terms that add most to a pair's score.
pub fn reasons(model: &Model, doc: DocId, other: DocId) -> String {
    let shared = pair::shared(model, doc, other, 8)
        .into_iter()
        .filter(|shared| shared.product > 0.0);
    shared
        .map(|shared| model.term(shared.term))
        .collect::<Vec<&str>>()
        .join(", ")
}

/// What a score is under a norm.
pub fn score_name(norm: Norm) -> &'static str {
    match norm {
        Norm::Raw => "raw dot product",
        Norm::L1 => "dot product after L1",
        Norm::L2 => "cosine",
    }
}

/// A query's terms and its results.
pub struct Results {
    pub terms: Arc<Table>,
    pub hits: Arc<Table>,
    pub remarks: Vec<String>,
}

pub fn results(model: &Model, text: &str) -> Results {
    let query = WeightedQuery::while_typing(model, text);
    let hits = query.hits(model, LISTED);
    let remarks = if text.trim().is_empty() {
        Vec::new()
    } else {
        query.remarks(model, hits.is_empty())
    };
    let terms = Table::of(format!("Query: {text}"), model, query.terms.clone())
        .term(|row| row.term)
        .number("count", |_, row| row.count)
        .number("df", |model, row| model.index.df(row.term))
        .number("IDF", |_, row| row.idf)
        .number("weight", |_, row| row.weight)
        .bar(|row| row.weight)
        .empty(if text.trim().is_empty() {
            "Type a few words."
        } else {
            "There is no term to search for."
        });
    let shares = move |model: &Model, hit: &Scored<DocId>| {
        let share = |product: Scored<TermId>| {
            format!(
                "{} {}",
                model.term(product.id),
                percent(product.score / hit.score)
            )
        };
        query
            .shares(model, hit.id)
            .into_iter()
            .map(share)
            .collect::<Vec<String>>()
            .join(", ")
    };
    let hits = Table::of(
        format!("Best matches · {}", model.norm().label()),
        model,
        hits,
    )
    .name("document", |hit| hit.id)
    .number("score", |_, hit| hit.score)
    .number("tokens", |model, hit| model.tokens(hit.id))
    .prose("made up of", shares);
    Results {
        terms: terms.build(),
        hits: with_text(hits, model, |hit| hit.id)
            .bar(|hit| hit.score)
            .empty("No document matches.")
            .build(),
        remarks,
    }
}
