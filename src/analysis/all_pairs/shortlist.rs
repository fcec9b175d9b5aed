//! The documents that may still be among the best, given scores that are slightly off.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::analysis::neighbours::NeighbourFilter;
use crate::base::DocId;

/// Beyond this many candidates, scoring each by itself is slower than scoring the whole corpus.
pub const LONGEST: usize = 256;

pub struct Shortlist {
    /// No document that scores below this can matter.
    pub bar: f32,
    pub top: usize,
    doc: DocId,
    /// A factor just under 1 that covers the rounding of two scores.
    slack: f32,
    /// The `top` best scores. Positive floats sort as their bits do.
    best: BinaryHeap<Reverse<u32>>,
    candidates: Vec<(f32, DocId)>,
    /// Candidates up to this score were thrown away, because too many of them tied.
    discarded: f32,
}

impl Shortlist {
    /// For a document with this many terms. Each can add one rounding error, as no product is negative.
    pub fn new(
        doc: DocId,
        NeighbourFilter { top, min_score, .. }: NeighbourFilter<'_>,
        terms: usize,
    ) -> Self {
        let slack = (1.0 - 4.0 * (terms + 8) as f32 * f32::EPSILON).max(0.0);
        let bar = (min_score as f32 * slack).max(f32::MIN_POSITIVE);
        Self {
            bar,
            doc,
            top,
            slack,
            best: BinaryHeap::with_capacity(16),
            candidates: Vec::with_capacity(128),
            discarded: 0.0,
        }
    }

    /// Raises the bar by the scores of some distinct documents, one of which may be the query itself.
    pub fn expect(&mut self, mut scores: Vec<f32>) {
        if self.top < scores.len() {
            let (_, last, _) =
                scores.select_nth_unstable_by_key(self.top, |score| Reverse(score.to_bits()));
            self.bar = self.bar.max(*last * self.slack * self.slack);
        }
    }

    pub fn offer(&mut self, doc: DocId, score: f32) {
        if score < self.bar || doc == self.doc {
            return;
        }
        self.candidates.push((score, doc));
        if self.best.len() < self.top {
            self.best.push(Reverse(score.to_bits()));
        } else if let Some(mut worst) = self
            .best
            .peek_mut()
            .filter(|worst| worst.0 < score.to_bits())
        {
            worst.0 = score.to_bits();
        }
        self.bar = self.bar.max(self.last_score() * self.slack);
        if self.candidates.len() >= 4 * LONGEST {
            self.sweep();
        }
    }

    /// The score of the last of the best, once there are enough of them.
    fn last_score(&self) -> f32 {
        self.best
            .peek()
            .filter(|_| self.best.len() == self.top)
            .map_or(0.0, |worst| f32::from_bits(worst.0))
    }

    fn sweep(&mut self) {
        self.candidates.retain(|&(score, _)| score >= self.bar);
        if self.candidates.len() > 2 * LONGEST {
            // Better documents may yet come, and make the tie irrelevant.
            self.discarded = if self.top <= LONGEST {
                self.last_score() / self.slack
            } else {
                f32::INFINITY
            };
            self.bar = self.discarded;
            self.candidates.retain(|&(score, _)| score >= self.bar);
        }
    }

    /// The candidates, unless one that was thrown away might have belonged.
    pub fn finish(mut self) -> Option<Vec<DocId>> {
        self.sweep();
        let is_whole = self.discarded == 0.0 || self.last_score() * self.slack > self.discarded;
        is_whole.then(|| self.candidates.into_iter().map(|(_, doc)| doc).collect())
    }
}
