//! Out-of-vocabulary terms: those of new documents that the corpus never had. They have counts, but no ids.

use super::DocStats;
use super::matrix_builder::MatrixBuilder;
use crate::base::{DocId, Id};

/// What new documents make of the terms that the corpus never had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnseenTerms {
    /// They count towards a document's length, as the corpus's rarest terms would.
    Counted,
    /// They count nowhere, as in scikit-learn's `transform`.
    LeftOut,
}

/// The counts of each document's unseen terms. A corpus's own documents have none.
#[derive(Debug, Default)]
pub(super) struct UnseenCounts {
    counts: Vec<u32>,
    /// Where each document starts in `counts`, and where the last one ends.
    bounds: Vec<usize>,
    /// The df that they are weighted with.
    pub df: u64,
}

impl UnseenCounts {
    /// For documents that have none.
    pub fn none(df: u64) -> Self {
        Self {
            df,
            ..Self::default()
        }
    }

    /// Takes the counts of the terms for which `is_unseen` is true.
    pub fn of(rows: &MatrixBuilder, is_unseen: &[bool], df: u64) -> Self {
        let mut counts = Vec::new();
        let mut bounds = vec![0];
        for row in rows.row_spans() {
            let unseen = row.filter(|&cell| is_unseen[rows.ids[cell] as usize]);
            counts.extend(unseen.map(|cell| rows.counts[cell]));
            bounds.push(counts.len());
        }
        Self { counts, bounds, df }
    }

    pub fn row(&self, doc: DocId) -> &[u32] {
        match self.bounds.get(doc.index()..doc.index() + 2) {
            Some(&[start, end]) => &self.counts[start..end],
            _ => &[],
        }
    }

    /// Makes each document's L, number of terms and largest count include its unseen terms.
    pub fn add_to(&self, all_stats: &mut [DocStats]) {
        for (position, stats) in all_stats.iter_mut().enumerate() {
            let unseen = DocStats::of(self.row(DocId::new(position)));
            stats.tokens += unseen.tokens;
            stats.terms += unseen.terms;
            stats.peak = stats.peak.max(unseen.peak);
        }
    }
}
