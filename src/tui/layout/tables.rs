//! The tables that more than one screen shows.

use std::sync::Arc;

use anyhow::Result;

use crate::analysis::search::ranked::WeightedQuery;
use crate::analysis::similarity::neighbours::{self, Neighbour};
use crate::analysis::similarity::pair;
use crate::analysis::weights::terms::{self, Cell};
use crate::analysis::{ALL, Model, Scored};
use crate::answers::{self, search, similar};
use crate::base::number::percent;
use crate::base::{DocId, Progress, TermId, Value};
use crate::tui::panes::{Builder, Table};
use crate::weighting::Norm;

/// The neighbours and search results that a list holds, which is more than any screen shows at once.
pub const LISTED: usize = 100;

/// The shared terms beside a neighbour.
const LISTED_REASONS: usize = 8;

/// A document's terms, heaviest first, with only the column of terms so far.
pub fn terms(title: impl Into<String>, model: &Model, doc: DocId) -> Builder<Cell> {
    Table::of_answer(title, answers::terms::of_document(model, doc, ALL))
        .show(&["term"])
        .remark(|model, cell| terms::why_weightless(model, cell.term))
}

/// A list of neighbours, each of which opens as a pair, with the columns of names and scores so far.
pub fn neighbours(
    title: String,
    model: &Model,
    doc: DocId,
    found: &[Neighbour],
) -> Builder<similar::Row> {
    let answer = similar::of(model, similar::rows(doc, found).collect())
        .if_empty(|| neighbours::why_alone(model, doc));
    let table = Table::of_answer(title, answer).show(&["other", "score"]);
    // A row cannot name a new document, so it is about the neighbour alone.
    if model.is_new() {
        table
    } else {
        table.about(move |_| Some(doc)).paired(|row| row.other.doc)
    }
}

/// The few terms that tell why a pair is close.
pub fn reasons(model: &Model, doc: DocId, other: DocId) -> String {
    let terms = pair::telling(model, doc, other, LISTED_REASONS);
    let words: Vec<&str> = terms.into_iter().map(|term| model.word(term)).collect();
    words.join(", ")
}

/// What a score is under a norm.
pub fn score_name(norm: Norm) -> &'static str {
    match norm {
        Norm::Raw => "raw dot product",
        Norm::L1 => "dot product after L1",
        Norm::L2 => "cosine",
        Norm::Pivoted => "pivoted dot product",
    }
}

/// A query's terms and its results.
pub struct Results {
    pub query: Arc<WeightedQuery>,
    pub terms: Arc<Table>,
    pub hits: Arc<Table>,
    pub remarks: Vec<String>,
}

/// Searches for a text that may still be being typed, with feedback from so many documents.
pub fn results(model: &Model, text: &str, feedback: usize, progress: &Progress) -> Result<Results> {
    let mut query = WeightedQuery::while_typing(model, text);
    query.apply_feedback(model, feedback, progress)?;
    let query = Arc::new(query);
    let hits = query.hits_with_progress(model, LISTED, progress)?;
    let mut remarks = Vec::new();
    if !text.trim().is_empty() {
        remarks = query.remarks(model, hits.is_empty());
    }
    Ok(Results {
        terms: query_terms(model, text, &query),
        hits: best_matches(model, query.clone(), hits),
        query,
        remarks,
    })
}

fn query_terms(model: &Model, text: &str, query: &WeightedQuery) -> Arc<Table> {
    let mut terms = query.terms.clone();
    if query.feedback_documents > 0 {
        // The typed terms would be lost among the added ones.
        terms.sort_by(|a, b| {
            a.is_added()
                .cmp(&b.is_added())
                .then(b.weight.total_cmp(&a.weight))
        });
    }
    Table::of(format!("Query: {text}"), model, terms)
        .term(|row| row.term)
        .number("count", |_, row| row.count)
        .shown_as(|_, row| {
            if row.is_added() {
                Value::from("added")
            } else {
                row.count.into()
            }
        })
        .number("df", |model, row| model.index.df(row.term))
        .number("IDF", |_, row| row.idf)
        .number("weight", |_, row| row.weight)
        .bar(|row| row.weight)
        .empty(if text.trim().is_empty() {
            "Type a few words."
        } else {
            "There is no term to search for."
        })
        .build()
}

fn best_matches(model: &Model, query: Arc<WeightedQuery>, hits: Vec<Scored<DocId>>) -> Arc<Table> {
    let shares = move |model: &Model, search::Row { hit, .. }: &search::Row| {
        let share = |product: &Scored<TermId>| {
            format!(
                "{} {}",
                model.word(product.id),
                percent(product.score / hit.score)
            )
        };
        let shares: Vec<String> = query.shares(model, hit.id).iter().map(share).collect();
        shares.join(", ")
    };
    let cap = if hits.len() == LISTED {
        format!("the best {LISTED}")
    } else {
        String::new()
    };
    let title = format!("Best matches · {}", model.norm().label());
    Table::of_answer(title, search::of(model, hits))
        .show(&["doc", "score"])
        .number("tokens", |model, row| model.tokens(row.hit.id))
        .prose("made up of", shares)
        .with_text(model, |row| row.hit.id)
        .bar(|row| row.hit.score)
        .footnote(cap)
        .empty("No document matches.")
        .build()
}
