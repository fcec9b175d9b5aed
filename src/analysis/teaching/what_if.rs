//! What-if analysis: the weights and neighbours that an edit of the corpus changed.

use std::collections::{BTreeMap, BTreeSet};

use crate::analysis::Model;
use crate::analysis::similarity::neighbours::{self, NeighbourFilter};
use crate::analysis::similarity::pair;
use crate::base::DocId;
use crate::weighting::Norm;

/// A sum of thousands of terms may be off by this share of itself, merely from the order of adding.
const ROUNDING: f64 = 1e-12;

/// One quantity before and after. A side is missing where the thing does not exist.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    /// A term, a document or the name of a size.
    pub name: String,
    pub before: Option<f64>,
    pub after: Option<f64>,
}

impl Move {
    /// After minus before, where rounding noise counts as 0.
    pub fn difference(&self) -> f64 {
        let before = self.before.unwrap_or(0.0);
        let after = self.after.unwrap_or(0.0);
        if (after - before).abs() <= ROUNDING * before.abs() {
            0.0
        } else {
            after - before
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Change {
    /// N, its length and its divisors.
    pub sizes: Vec<Move>,
    /// Its weights, with those that moved most first.
    pub weights: Vec<Move>,
    /// Its neighbours' scores, in their new order.
    pub neighbours: Vec<Move>,
}

/// The document on one side of the edit.
#[derive(Clone, Copy)]
struct Version<'a> {
    model: &'a Model,
    doc: DocId,
}

/// The document on both sides. It is missing before it was added, and after it was dropped.
struct Versions<'a> {
    before: Option<Version<'a>>,
    after: Option<Version<'a>>,
}

/// Compares the document of this name in two models.
pub fn of(before: &Model, after: &Model, name: &str, top: usize) -> Change {
    let versions = Versions {
        before: Version::named(before, name),
        after: Version::named(after, name),
    };
    let corpus_size = Move {
        name: "documents (N)".into(),
        before: Some(before.weights.corpus_size() as f64),
        after: Some(after.weights.corpus_size() as f64),
    };
    let divisor =
        |version: Version<'_>, norm| Some(version.model.weights.lengths(version.doc).divisor(norm));
    Change {
        sizes: vec![
            corpus_size,
            versions.measure("tokens (L)", |version| {
                Some(version.model.tokens(version.doc) as f64)
            }),
            versions.measure("L1 length", |version| divisor(version, Norm::L1)),
            versions.measure("L2 length", |version| divisor(version, Norm::L2)),
        ],
        weights: versions.weights(),
        neighbours: versions.neighbours(top),
    }
}

impl<'a> Version<'a> {
    fn named(model: &'a Model, name: &str) -> Option<Self> {
        Some(Self {
            model,
            doc: model.corpus.named(name)?,
        })
    }

    /// The weight of each term, by the term's text, since ids differ between models.
    fn weights(self) -> BTreeMap<&'a str, f64> {
        let vector = self.model.vector(self.doc);
        vector
            .map(|(term, weight)| (self.model.term(term), weight))
            .collect()
    }

    /// The score of each neighbour, by its name.
    fn neighbours(self, top: usize) -> BTreeMap<&'a str, f64> {
        let nearest = neighbours::nearest(self.model, self.doc, NeighbourFilter::top(top));
        nearest
            .iter()
            .map(|other| (self.model.name(other.doc), other.score))
            .collect()
    }

    fn score_with(self, name: &str) -> Option<f64> {
        Some(pair::score(
            self.model,
            self.doc,
            self.model.corpus.named(name)?,
        ))
    }
}

impl<'a> Versions<'a> {
    fn measure(&self, name: &str, measure: impl Fn(Version<'a>) -> Option<f64>) -> Move {
        Move {
            name: name.into(),
            before: self.before.and_then(&measure),
            after: self.after.and_then(&measure),
        }
    }

    /// A move for each name that either side lists, in the order of the names.
    fn join(&self, list: impl Fn(Version<'a>) -> BTreeMap<&'a str, f64>) -> Vec<Move> {
        let before = self.before.map(&list).unwrap_or_default();
        let after = self.after.map(&list).unwrap_or_default();
        let names: BTreeSet<&str> = before.keys().chain(after.keys()).copied().collect();
        let moved = |name: &str| Move {
            name: name.into(),
            before: before.get(name).copied(),
            after: after.get(name).copied(),
        };
        names.into_iter().map(moved).collect()
    }

    fn weights(&self) -> Vec<Move> {
        let mut moves = self.join(Version::weights);
        moves.sort_by(|a, b| {
            let by_distance = b.difference().abs().total_cmp(&a.difference().abs());
            by_distance.then(b.after.unwrap_or(0.0).total_cmp(&a.after.unwrap_or(0.0)))
        });
        moves
    }

    fn neighbours(&self, top: usize) -> Vec<Move> {
        let mut moves = self.join(|version| version.neighbours(top));
        // A document that left the list, or is new to it, still has a score on the other side.
        for moved in &mut moves {
            moved.before = moved
                .before
                .or_else(|| self.before?.score_with(&moved.name));
            moved.after = moved.after.or_else(|| self.after?.score_with(&moved.name));
        }
        let latest = |moved: &Move| moved.after.or(moved.before).unwrap_or(0.0);
        moves.sort_by(|a, b| latest(b).total_cmp(&latest(a)));
        moves
    }
}
