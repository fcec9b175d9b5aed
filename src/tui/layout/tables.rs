//! The tables that more than one screen shows.

use std::sync::Arc;

use anyhow::Result;

use crate::analysis::search::ranked::WeightedQuery;
use crate::analysis::similarity::neighbours::{self, Neighbour};
use crate::analysis::similarity::pair;
use crate::analysis::weights::terms::{self, Cell};
use crate::analysis::{ALL, Model, Scored};
use crate::answers::{self, Answer, groups, search, similar};
use crate::base::number::percent;
use crate::base::{DocId, Progress};
use crate::tui::panes::{Builder, Table};
use crate::weighting::Norm;

/// The neighbours and search results that a list holds, which is more than any screen shows at once.
pub const LISTED: usize = 100;

/// The distinctive terms that are kept for a set, and those that its row names, which fill a wide terminal.
pub const DISTINCTIVE_TERMS: usize = 50;
const TERMS_IN_ROW: usize = 20;
/// An export names as many as the command does by default.
const EXPORTED_TERMS: usize = 10;

/// The shared terms beside a neighbour.
const LISTED_REASONS: usize = 8;

/// A document's terms, heaviest first, with only the column of terms so far.
pub fn terms(title: impl Into<String>, model: &Model, doc: DocId) -> Builder<Cell> {
    Table::of(title, answers::terms::of_document(model, doc, ALL))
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
    let table = Table::of(title, answer).show(&["other", "score"]);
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

/// Sets of documents, each with its size and the terms that set it apart.
pub fn groups(title: String, model: &Model, rows: Vec<groups::Row>) -> Builder<groups::Row> {
    Table::of(title, groups::of(model, rows, EXPORTED_TERMS))
        .show_all()
        .shown_as("terms", telling_words)
}

/// A set's distinctive terms for a reader: without those that most pairs of documents share, unless that leaves none.
fn telling_words(model: &Model, row: &groups::Row) -> String {
    let terms = row.profile.terms.iter().map(|distinctive| distinctive.term);
    let telling = terms.filter(|&term| !pair::is_shared_by_most_pairs(model, term));
    let mut words: Vec<&str> = telling
        .take(TERMS_IN_ROW)
        .map(|term| model.word(term))
        .collect();
    if words.is_empty() {
        words = row.profile.words(model, TERMS_IN_ROW);
    }
    words.join(", ")
}

/// The footnote of a list that may hold at most so many rows. It is empty unless the list is full.
pub fn cap_note(rows: usize, most: usize) -> String {
    match rows == most {
        true => format!("the top {most}"),
        false => String::new(),
    }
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
    let answer = Answer::new(model, terms)
        .term(|row| row.term)
        .count("count", "count", |_, row| row.count)
        .labelled(|_, row| match row.is_added() {
            true => "added".into(),
            false => row.count.into(),
        })
        .count("df", "df", |model, row| model.index.df(row.term))
        .number("idf", "IDF", |_, row| row.idf)
        .number("weight", "weight", |_, row| row.weight);
    Table::of(format!("Query: {text}"), answer)
        .show_all()
        .bar("weight")
        .empty(if text.trim().is_empty() {
            "Type a few words."
        } else {
            "There is no term to search for."
        })
        .build()
}

fn best_matches(model: &Model, query: Arc<WeightedQuery>, hits: Vec<Scored<DocId>>) -> Arc<Table> {
    let made_up_of = move |model: &Model, hit: Scored<DocId>| {
        let mut shares = Vec::new();
        for product in query.shares(model, hit.id) {
            let share = percent(product.score / hit.score);
            shares.push(format!("{} {share}", model.word(product.id)));
        }
        shares.join(", ")
    };
    let cap = cap_note(hits.len(), LISTED);
    let title = format!("Best matches · {}", model.norm().label());
    Table::of(title, search::of(model, hits))
        .show(&["doc", "score"])
        .extend(|answer| {
            answer
                .count("tokens", "tokens", |model, row| model.tokens(row.hit.id))
                .terms("made_up_of", "made up of", move |model, row| {
                    made_up_of(model, row.hit).into()
                })
        })
        .with_text(model, |row| row.hit.id)
        .bar("score")
        .footnote(cap)
        .empty("No document matches.")
        .build()
}
