//! Which documents are most like this one?

use super::{Model, ranking, scoring};
use crate::base::{DocId, Id};
use crate::weighting::Norm;

/// Below any real score, and far enough from the subnormal numbers, which are slow.
const LEAST_SCORE: f64 = 1e-200;

/// A document that shares weight with another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbour {
    /// The other document.
    pub doc: DocId,
    /// The dot product of the two vectors after the norm.
    pub score: f64,
    /// The cosine, which no norm changes.
    pub cosine: f64,
}

/// Which neighbours count.
#[derive(Clone, Copy, Debug)]
pub struct NeighbourFilter<'a> {
    /// At most this many.
    pub top: usize,
    /// None with a lower score.
    pub min_score: f64,
    /// For each document, whether it may be one.
    pub among: Option<&'a [bool]>,
}

impl NeighbourFilter<'_> {
    /// The best so many, whatever they are.
    pub fn top(top: usize) -> Self {
        Self {
            top,
            min_score: 0.0,
            among: None,
        }
    }

    pub(super) fn admits(&self, doc: DocId) -> bool {
        self.among.is_none_or(|among| among[doc.index()])
    }

    /// Ranks `others`, which come in rising order with their raw dot products with `doc`.
    #[inline]
    pub(super) fn rank(
        &self,
        model: &Model,
        doc: DocId,
        others: impl Iterator<Item = (DocId, f64)>,
        dot: impl Fn(DocId) -> f64,
    ) -> Vec<Neighbour> {
        let (weights, floor) = (
            &*model.weights,
            scoring::round_score(self.min_score).max(LEAST_SCORE),
        );
        let ours = weights.lengths(doc);
        let mut best = ranking::TopCollector::new(self.top);
        // Nearly every document is far below the bar, which one multiplication shows.
        let (norm, scale) = (model.norm(), ours.divisor(model.norm()));
        let mut least = floor * scale * (1.0 - 1e-9);
        for (other, dot) in others {
            let theirs = weights.lengths(other);
            if dot >= least * theirs.divisor(norm) && other != doc && self.admits(other) {
                let score = scoring::score(dot, ours, theirs, norm);
                if score >= floor {
                    best.offer(other, score);
                    least = least.max(scoring::past(best.threshold().max(LEAST_SCORE)) * scale);
                }
            }
        }
        let cosine =
            |other| scoring::score(dot(other), ours, weights.lengths(other), Norm::L2).min(1.0);
        best.finish()
            .into_iter()
            .map(|other| Neighbour {
                doc: other.id,
                score: other.score,
                cosine: cosine(other.id),
            })
            .collect()
    }
}

/// One document's raw dot products with all, from which its scores under any norm follow.
pub struct DotProducts {
    doc: DocId,
    dots: Vec<f64>,
}

impl DotProducts {
    /// Walks the posting lists of the document's terms.
    pub fn of(model: &Model, doc: DocId) -> Self {
        Self {
            doc,
            dots: scoring::dots(model, model.weights.row(doc)),
        }
    }

    /// The score of another document under the model's norm.
    #[inline]
    pub fn score(&self, model: &Model, other: DocId) -> f64 {
        let weights = &model.weights;
        scoring::score(
            self.dots[other.index()],
            weights.lengths(self.doc),
            weights.lengths(other),
            model.norm(),
        )
    }

    /// The best neighbours under the model's norm.
    pub fn nearest(&self, model: &Model, wanted: NeighbourFilter<'_>) -> Vec<Neighbour> {
        wanted.rank(
            model,
            self.doc,
            model.corpus.docs().zip(self.dots.iter().copied()),
            |other| self.dots[other.index()],
        )
    }
}

/// A document's neighbours, best first.
pub fn nearest(model: &Model, doc: DocId, wanted: NeighbourFilter<'_>) -> Vec<Neighbour> {
    DotProducts::of(model, doc).nearest(model, wanted)
}

/// Why a document has no neighbour.
pub fn why_alone(model: &Model, doc: DocId) -> String {
    let row = model.index.row(doc);
    if model.corpus.len() == 1 {
        "There is no other document.".into()
    } else if row.ids.is_empty() {
        "It has no terms, so nothing is like it.".into()
    } else if row
        .ids
        .iter()
        .all(|&term| model.index.postings(term).ids.len() == 1)
    {
        "No other document has any of its terms.".into()
    } else {
        format!(
            "Every term that it shares has an IDF of 0 under {}. Try another IDF.",
            model.formula().printed_idf()
        )
    }
}
