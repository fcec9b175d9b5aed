//! Nearest neighbours: the documents with the highest dot product with one document.

use super::scoring;
pub use super::scoring::WeightedRow;
use crate::analysis::{Model, Scored, top_k};
use crate::base::{DocId, Id};
use crate::weighting::Norm;

/// Below any real score, and far enough from the subnormal numbers, which are slow.
const LEAST_SCORE: f64 = 1e-200;

/// Lowers a threshold by far more than rounding to 13 digits can raise a score.
const JUST_UNDER_ONE: f64 = 1.0 - 1e-9;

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

    /// The documents that may be neighbours.
    pub(super) fn admitted(&self, model: &Model) -> Vec<DocId> {
        model
            .corpus
            .docs()
            .filter(|&doc| self.admits(doc))
            .collect()
    }

    /// The lowest rounded score that counts. It is above 0, because a neighbour must share some weight.
    pub(super) fn lowest_score(&self) -> f64 {
        scoring::round_score(self.min_score).max(LEAST_SCORE)
    }

    /// Ranks some documents. `doc_at` gives them in rising order, one for each raw dot product with the query.
    #[inline]
    pub(super) fn rank(
        &self,
        model: &Model,
        query: &WeightedRow,
        dots: &[f64],
        doc_at: impl Fn(usize) -> DocId,
    ) -> Vec<Neighbour> {
        let weights = &*model.weights;
        let norm = model.norm();
        let lowest_score = self.lowest_score();
        let our_divisor = query.lengths.divisor(norm);
        let mut best = top_k::TopCollector::new(self.top);
        // Nearly every document is far below the threshold, which a multiplication shows without dividing.
        let mut threshold = lowest_score * our_divisor * JUST_UNDER_ONE;
        for (position, &dot) in dots.iter().enumerate() {
            let other = doc_at(position);
            let theirs = weights.lengths(other);
            let reaches = dot >= threshold * theirs.divisor(norm);
            if !reaches || Some(other) == query.doc || !self.admits(other) {
                continue;
            }
            let score = scoring::score(dot, query.lengths, theirs, norm);
            if score >= lowest_score {
                best.offer(position, score);
                let to_beat = scoring::least_to_beat(best.threshold().max(LEAST_SCORE));
                threshold = threshold.max(to_beat * our_divisor);
            }
        }
        let neighbour = |ranked: Scored<usize>| {
            let doc = doc_at(ranked.id);
            let cosine = scoring::score(
                dots[ranked.id],
                query.lengths,
                weights.lengths(doc),
                Norm::L2,
            );
            Neighbour {
                doc,
                score: ranked.score,
                cosine: cosine.min(1.0),
            }
        };
        best.finish().into_iter().map(neighbour).collect()
    }
}

/// One vector's raw dot products with all documents, from which its scores under any norm follow.
pub struct DotProducts {
    query: WeightedRow,
    dots: Vec<f64>,
}

impl DotProducts {
    /// Walks the posting lists of the document's terms.
    pub fn of(model: &Model, doc: DocId) -> Self {
        Self::of_row(model, WeightedRow::of(model, doc))
    }

    /// The same for any row, such as that of a document from outside the corpus.
    pub fn of_row(model: &Model, query: WeightedRow) -> Self {
        let vector = query.terms.iter().map(|entry| (entry.term, entry.tfidf));
        let dots = scoring::dots(model, vector);
        Self { query, dots }
    }

    /// The score of another document under the model's norm.
    #[inline]
    pub fn score(&self, model: &Model, other: DocId) -> f64 {
        let theirs = model.weights.lengths(other);
        scoring::score(
            self.dots[other.index()],
            self.query.lengths,
            theirs,
            model.norm(),
        )
    }

    /// All neighbours, in document order. They are the same under every norm.
    pub fn unranked(&self) -> impl Iterator<Item = DocId> {
        let docs = (0..self.dots.len()).map(DocId::new);
        docs.filter(|&doc| self.dots[doc.index()] > 0.0 && Some(doc) != self.query.doc)
    }

    /// The best neighbours under the model's norm.
    pub fn nearest(&self, model: &Model, filter: NeighbourFilter<'_>) -> Vec<Neighbour> {
        filter.rank(model, &self.query, &self.dots, DocId::new)
    }
}

/// For each document of the corpus, whether it is one of these, as [`NeighbourFilter::among`] takes it.
pub fn mask(model: &Model, docs: &[DocId]) -> Vec<bool> {
    let mut mask = vec![false; model.corpus.len()];
    for doc in docs {
        mask[doc.index()] = true;
    }
    mask
}

/// The documents whose vectors are not zero, which are those that can have a neighbour.
pub fn docs_with_weights(model: &Model) -> Vec<DocId> {
    model
        .corpus
        .docs()
        .filter(|&doc| has_weights(model, doc))
        .collect()
}

/// Whether a document's vector is not zero.
pub fn has_weights(model: &Model, doc: DocId) -> bool {
    model.weights.lengths(doc).l2 > 0.0
}

/// A document's neighbours, best first.
pub fn nearest(model: &Model, doc: DocId, filter: NeighbourFilter<'_>) -> Vec<Neighbour> {
    let reference = model.reference();
    DotProducts::of_row(reference, WeightedRow::of(model, doc)).nearest(reference, filter)
}

/// Why a document has no neighbour.
pub fn why_alone(model: &Model, doc: DocId) -> String {
    let row = model.index.row(doc);
    if model.corpus.len() == 1 && !model.is_new() {
        "There is no other document.".into()
    } else if row.ids.is_empty() && model.is_new() {
        "It has no term of the corpus, so nothing is like it.".into()
    } else if row.ids.is_empty() {
        "It has no terms, so nothing is like it.".into()
    } else if !model.is_new() && row.ids.iter().all(|&term| model.index.docs_with(term) == 1) {
        "No other document has any of its terms.".into()
    } else {
        format!(
            "Every term that it shares has an IDF of 0 under {}. Try another IDF.",
            model.formula().printed_idf()
        )
    }
}
