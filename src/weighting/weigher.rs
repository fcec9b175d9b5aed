//! The arithmetic from a count to a weight, for any document, query or formula.

use super::{EmptyDocuments, Formula, Lengths, Norm, Pivot};
use crate::base::{DocId, TermId};
use crate::index::{DocStats, Entries, Index};

/// The three numbers that make a weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Factors {
    /// What the count is worth.
    pub tf: f64,
    /// What the term's rarity is worth.
    pub idf: f64,
    /// What the norm divides the whole vector by.
    pub divisor: f64,
}

impl Factors {
    /// TF × IDF
    #[inline]
    pub fn tfidf(self) -> f64 {
        self.tf * self.idf
    }

    /// TF × IDF ÷ norm
    #[inline]
    pub fn weight(self) -> f64 {
        self.tfidf() / self.divisor
    }
}

/// A formula with an index's df, N and mean length. It costs nothing to make, and weights one vector at a time.
#[derive(Clone, Copy, Debug)]
pub struct Weigher<'a> {
    index: &'a Index,
    formula: Formula,
}

impl<'a> Weigher<'a> {
    pub fn new(index: &'a Index, formula: Formula) -> Self {
        Self { index, formula }
    }

    /// N, as this formula counts documents.
    pub fn corpus_size(self) -> u64 {
        self.formula.corpus_size(self.index.collection())
    }

    /// The mean of L, as this formula counts documents.
    pub fn mean_length(self) -> f64 {
        let collection = self.index.collection();
        match self.formula.empty_documents {
            EmptyDocuments::Counted => collection.mean_length,
            EmptyDocuments::LeftOut => collection.mean_length_without_empty,
        }
    }

    /// The TF of a count in a document with these stats.
    pub fn tf(self, count: u32, stats: DocStats) -> f64 {
        self.formula.tf(count, stats, self.mean_length())
    }

    pub fn idf(self, term: TermId) -> f64 {
        self.formula.idf(self.index.df(term), self.corpus_size())
    }

    /// Weights the counts of a query.
    pub fn vector(self, counts: Entries<'a, TermId>) -> WeightedVector<'a> {
        self.measured(counts, DocStats::of(counts.counts), &[])
    }

    /// Weights a document, with any unseen terms in its lengths.
    pub fn document(self, doc: DocId) -> WeightedVector<'a> {
        let index = self.index;
        let unseen_counts = index.unseen_counts(doc);
        self.measured(index.row(doc), index.doc_stats(doc), unseen_counts)
    }

    fn measured(
        self,
        counts: Entries<'a, TermId>,
        stats: DocStats,
        unseen_counts: &[u32],
    ) -> WeightedVector<'a> {
        let mut vector = WeightedVector {
            weigher: self,
            counts,
            stats,
            lengths: Lengths::default(),
        };
        let raw_weights = counts
            .iter()
            .map(|(term, count)| vector.factors_of_count(term, count, Norm::Raw).tfidf());
        let unseen_idf = self.formula.idf(self.index.unseen_df(), self.corpus_size());
        let unseen = unseen_counts
            .iter()
            .map(|&count| self.tf(count, stats) * unseen_idf);
        vector.lengths = Lengths::of(raw_weights.chain(unseen), Pivot::NONE);
        vector
    }
}

/// The counts of one document or query under a formula, ready for any norm.
#[derive(Clone, Copy, Debug)]
pub struct WeightedVector<'a> {
    weigher: Weigher<'a>,
    counts: Entries<'a, TermId>,
    stats: DocStats,
    lengths: Lengths,
}

impl WeightedVector<'_> {
    /// The same with the corpus's pivot, without which the pivoted norm is L2.
    pub fn with_pivot(mut self, pivot: Pivot) -> Self {
        self.lengths.pivoted = pivot.blend(self.lengths.l2);
        self
    }

    /// The factors of a term's weight under a norm. The TF of an absent term is 0.
    pub fn factors(&self, term: TermId, norm: Norm) -> Factors {
        self.factors_of_count(term, self.counts.count(term), norm)
    }

    fn factors_of_count(&self, term: TermId, count: u32, norm: Norm) -> Factors {
        Factors {
            tf: self.weigher.tf(count, self.stats),
            idf: self.weigher.idf(term),
            divisor: self.lengths.divisor(norm),
        }
    }
}
