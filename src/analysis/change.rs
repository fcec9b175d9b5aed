//! What did this edit move?

use std::collections::BTreeMap;

use super::neighbours::{self, NeighbourFilter};
use super::{Model, pair};
use crate::base::DocId;
use crate::weighting::Norm;

/// One quantity before and after. A side is missing where the thing does not exist.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    /// A term, a document or the name of a size.
    pub name: String,
    /// Its value before the edit.
    pub before: Option<f64>,
    /// Its value after it.
    pub after: Option<f64>,
}

impl Move {
    /// After minus before, where rounding noise counts as 0.
    pub fn difference(&self) -> f64 {
        let (before, after) = (self.before.unwrap_or(0.0), self.after.unwrap_or(0.0));
        if (after - before).abs() <= 1e-12 * before.abs() {
            0.0
        } else {
            after - before
        }
    }
}

/// How one document fared.
#[derive(Clone, Debug, Default)]
pub struct Change {
    /// N, its length and its divisors.
    pub sizes: Vec<Move>,
    /// Its weights, with those that moved most first.
    pub weights: Vec<Move>,
    /// Its neighbours' scores, in their new order.
    pub neighbours: Vec<Move>,
}

/// Compares the document of this name in two models.
pub fn of(before: &Model, after: &Model, name: &str, top: usize) -> Change {
    let sides = [before, after].map(|model| model.corpus.named(name).map(|doc| (model, doc)));
    let size = |name: &str, measure: fn(&Model, DocId) -> f64| {
        let [before, after] = sides.map(|side| side.map(|(model, doc)| measure(model, doc)));
        Move {
            name: name.into(),
            before,
            after,
        }
    };
    let corpus_size = |model: &Model| Some(model.index.corpus_size() as f64);
    let sizes = vec![
        Move {
            name: "documents (N)".into(),
            before: corpus_size(before),
            after: corpus_size(after),
        },
        size("tokens (L)", |model, doc| model.tokens(doc) as f64),
        size("L1 length", |model, doc| {
            model.weights.lengths(doc).divisor(Norm::L1)
        }),
        size("L2 length", |model, doc| {
            model.weights.lengths(doc).divisor(Norm::L2)
        }),
    ];
    let mut weights = joined(sides, |model, doc| {
        model
            .vector(doc)
            .map(|(term, weight)| (model.term(term), weight))
            .collect()
    });
    let stir = |moved: &Move| (moved.difference().abs(), moved.after.unwrap_or(0.0));
    weights.sort_by(|a, b| {
        stir(b)
            .partial_cmp(&stir(a))
            .unwrap_or(std::cmp::Ordering::Equal)
    });

    let mut neighbours = joined(sides, |model, doc| {
        neighbours::nearest(model, doc, NeighbourFilter::top(top))
            .iter()
            .map(|other| (model.name(other.doc), other.score))
            .collect()
    });
    // A document that left the list, or is new to it, still has a score on the other side.
    for moved in &mut neighbours {
        for (value, side) in [&mut moved.before, &mut moved.after].into_iter().zip(sides) {
            let score = |(model, doc): (&Model, DocId)| {
                Some(pair::score(model, doc, model.corpus.named(&moved.name)?))
            };
            *value = value.or_else(|| side.and_then(score));
        }
    }
    let standing = |moved: &Move| moved.after.or(moved.before).unwrap_or(0.0);
    neighbours.sort_by(|a, b| standing(b).total_cmp(&standing(a)));
    Change {
        sizes,
        weights,
        neighbours,
    }
}

fn joined<'a>(
    sides: [Option<(&'a Model, DocId)>; 2],
    list: impl Fn(&'a Model, DocId) -> Vec<(&'a str, f64)>,
) -> Vec<Move> {
    let mut moves: BTreeMap<&str, [Option<f64>; 2]> = BTreeMap::new();
    for (at, side) in sides.into_iter().enumerate() {
        for (name, value) in side
            .map(|(model, doc)| list(model, doc))
            .unwrap_or_default()
        {
            moves.entry(name).or_default()[at] = Some(value);
        }
    }
    moves
        .into_iter()
        .map(|(name, [before, after])| Move {
            name: name.into(),
            before,
            after,
        })
        .collect()
}
