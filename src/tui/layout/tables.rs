//! The tables and curves that more than one screen shows.

use std::sync::Arc;

use crate::analysis::neighbours::{self, Neighbour};
use crate::analysis::search::Query;
use crate::analysis::terms::{self, Cell};
use crate::analysis::{ALL, Model, Scored, pair};
use crate::base::number::{percent, readable};
use crate::base::{DocId, TermId};
use crate::index::DocStats;
use crate::tui::panes::theme;
use crate::tui::panes::{Axis, Builder, Plot, Table, excerpt};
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
        table.prose("text", move |model, row| {
            excerpt(model.corpus.text(doc(row)))
        })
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
    let query = Query::new(model, text);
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
            "The corpus has none of these words."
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

/// IDF against df, with a term's place on it.
pub fn idf_curve(model: &Model, term: Option<TermId>) -> Plot {
    let (formula, size) = (model.formula(), model.index.corpus_size());
    // On a large corpus nearly every term would crowd against the left edge.
    let logarithmic = size > 60;
    let at = |step: u32| {
        if logarithmic {
            (size as f64).powf(f64::from(step) / 120.0).round() as u64
        } else {
            u64::from(step + 1).min(size)
        }
    };
    let points: Vec<(f64, f64)> = (0..=120)
        .map(at)
        .map(|df| (df as f64, formula.idf(df, size)))
        .collect();
    let x = Axis {
        label: if logarithmic { "df (log scale)" } else { "df" }.into(),
        low: 1.0,
        high: size as f64,
        logarithmic,
    };
    curve(
        model,
        points,
        x,
        term.map(|term| (term, model.index.df(term) as f64, model.weights.idf(term))),
    )
}

/// TF against count in one document, with a term's place on it.
pub fn tf_curve(model: &Model, cell: Cell) -> Plot {
    let shape = model.index.doc_stats(cell.doc);
    let most = shape
        .peak
        .max(u32::try_from(shape.tokens).unwrap_or(u32::MAX).min(8))
        .max(1);
    let tf = |count| {
        model.formula().tf(
            count,
            DocStats {
                peak: shape.peak.max(count),
                ..shape
            },
            model.index.mean_length(),
        )
    };
    let counts = (0..=120).map(|step| (u64::from(most) * step / 120) as u32);
    let x = Axis {
        label: "count".into(),
        low: 0.0,
        high: most.into(),
        logarithmic: false,
    };
    curve(
        model,
        counts.map(|count| (count.into(), tf(count))).collect(),
        x,
        Some((cell.term, cell.count.into(), cell.tf)),
    )
}

fn curve(
    model: &Model,
    points: Vec<(f64, f64)>,
    x: Axis,
    cursor: Option<(TermId, f64, f64)>,
) -> Plot {
    let pin = |(term, x, y): (TermId, f64, f64)| {
        (
            (x, y),
            '●',
            format!("{}: {x} → {}", model.term(term), readable(y)),
            theme::MARKED,
        )
    };
    let y = Axis::spanning("", points.iter().map(|point| point.1));
    Plot {
        x,
        y,
        paths: vec![(points, theme::SERIES[0])],
        pins: cursor.map(pin).into_iter().collect(),
        ..Plot::default()
    }
}
