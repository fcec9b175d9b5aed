//! The documents that may still be among a query's best, given scores that are slightly off.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::analysis::similarity::neighbours::NeighbourFilter;
use crate::analysis::similarity::scoring::WeightedRow;
use crate::base::DocId;

/// For longer lists of neighbours than this, the sieve rules out too little to beat scoring the whole corpus.
pub const LONGEST_LIST: usize = 256;

/// Scoring one candidate by itself costs about as much as this many documents do when all are scored together.
const CANDIDATE_COST: usize = 32;

/// The roundings in an f32 score besides one for each term: of the two weights, the lengths and the partial sums.
const OTHER_ROUNDINGS: usize = 8;

#[derive(Clone, Copy)]
struct Candidate {
    doc: DocId,
    score: f32,
}

pub struct Shortlist {
    /// No document that scores below this can matter. It only rises.
    pub threshold: f32,
    pub top: usize,
    /// The query's own document.
    excluded: Option<DocId>,
    /// A factor just under 1 that covers the rounding of two scores.
    margin: f32,
    /// The bits of the `top` best scores, with the worst on top. Positive floats sort as their bits do.
    best: BinaryHeap<Reverse<u32>>,
    candidates: Vec<Candidate>,
    /// The most candidates that are worth scoring one by one.
    capacity: usize,
    /// Candidates up to this score were thrown away, because there were too many.
    discarded_up_to: Option<f32>,
}

impl Shortlist {
    /// For a query against a corpus of so many documents.
    pub fn new(query: &WeightedRow, filter: NeighbourFilter<'_>, corpus_size: usize) -> Self {
        // No product is negative, so each rounding moves a score by at most half an epsilon of itself. Two scores are
        // compared, which makes one epsilon a rounding, and the margin is four times that.
        let roundings = query.terms.len() + OTHER_ROUNDINGS;
        let margin = (1.0 - 4.0 * roundings as f32 * f32::EPSILON).max(0.0);
        Self {
            threshold: (filter.min_score as f32 * margin).max(f32::MIN_POSITIVE),
            top: filter.top,
            excluded: query.doc,
            margin,
            best: BinaryHeap::with_capacity(filter.top.min(LONGEST_LIST)),
            candidates: Vec::with_capacity(LONGEST_LIST / 2),
            capacity: (corpus_size / CANDIDATE_COST).max(2 * LONGEST_LIST),
            discarded_up_to: None,
        }
    }

    /// Raises the threshold by scores that distinct documents are sure to reach. One may be the query's own.
    pub fn raise_threshold(&mut self, scores: &mut [f32]) {
        if self.top < scores.len() {
            scores.select_nth_unstable_by_key(self.top, |score| Reverse(score.to_bits()));
            // These scores were added up in another order than those to come, so the margin applies twice.
            let reached = scores[self.top] * self.margin * self.margin;
            self.threshold = self.threshold.max(reached);
        }
    }

    pub fn offer(&mut self, doc: DocId, score: f32) {
        if score < self.threshold || Some(doc) == self.excluded {
            return;
        }
        self.candidates.push(Candidate { doc, score });
        let key = Reverse(score.to_bits());
        if self.best.len() < self.top {
            self.best.push(key);
        } else if let Some(mut worst) = self.best.peek_mut()
            && key < *worst
        {
            *worst = key;
        }
        self.threshold = self.threshold.max(self.last_score() * self.margin);
        if self.candidates.len() >= 2 * self.capacity {
            self.prune();
        }
    }

    /// The score of the last of the best, or 0 while there are too few of them.
    fn last_score(&self) -> f32 {
        match self.best.peek() {
            Some(&Reverse(bits)) if self.best.len() == self.top => f32::from_bits(bits),
            _ => 0.0,
        }
    }

    /// Drops the candidates that the threshold has passed, and the worst of the rest if they are too many.
    fn prune(&mut self) {
        self.drop_below_threshold();
        if self.candidates.len() > self.capacity {
            // In a short list the excess is a tie for the last place, which better documents may yet make irrelevant.
            self.threshold = if self.top <= LONGEST_LIST {
                self.last_score() / self.margin
            } else {
                f32::INFINITY
            };
            self.discarded_up_to = Some(self.threshold);
            self.drop_below_threshold();
        }
    }

    fn drop_below_threshold(&mut self) {
        self.candidates
            .retain(|candidate| candidate.score >= self.threshold);
    }

    /// The candidates, unless one that was thrown away might have belonged.
    pub fn finish(mut self) -> Option<Vec<DocId>> {
        self.prune();
        let is_complete = self
            .discarded_up_to
            .is_none_or(|discarded| self.last_score() * self.margin > discarded);
        is_complete.then(|| {
            self.candidates
                .iter()
                .map(|candidate| candidate.doc)
                .collect()
        })
    }
}
