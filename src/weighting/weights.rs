//! A formula applied to an index.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Formula, Lengths};
use crate::base::{Cancelled, DocId, Id, Progress, TermId};
use crate::index::{DocStats, Index};

/// Counts below this have their TF looked up, when it depends on nothing else.
const TABULATED: u32 = 256;

/// Each term's IDF and each document's lengths. Cells are worked out from the counts when they are needed.
///
/// The formula's norm plays no part, so one of these serves all three.
#[derive(Debug)]
pub struct Weights {
    index: Arc<Index>,
    formula: Formula,
    mean_length: f64,
    tf_by_count: Vec<f64>,
    idf: Vec<f64>,
    lengths: Vec<Lengths>,
}

impl Weights {
    /// Takes one pass over the counts.
    pub fn new(
        index: Arc<Index>,
        formula: Formula,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let mean_length = index.mean_length();
        let tabulated = if formula.tf.depends_on_document() {
            0
        } else {
            TABULATED
        };
        let tf_by_count = (0..tabulated)
            .map(|count| formula.tf(count, DocStats::default(), mean_length))
            .collect();
        let idf = index
            .terms()
            .into_par_iter()
            .map(|term| formula.idf(index.df(term), index.corpus_size()))
            .collect();
        let mut weights = Self {
            index,
            formula,
            mean_length,
            tf_by_count,
            idf,
            lengths: Vec::new(),
        };
        let measure = |doc| {
            if progress.check().is_ok() {
                Lengths::of(weights.row(doc).map(|(_, w)| w))
            } else {
                Lengths::default()
            }
        };
        weights.lengths = weights.index.docs().into_par_iter().map(measure).collect();
        progress.check()?;
        Ok(weights)
    }

    /// The TF of a count in a document.
    #[inline(always)]
    pub fn tf(&self, doc: DocId, count: u32) -> f64 {
        self.tf_by_count
            .get(count as usize)
            .copied()
            .unwrap_or_else(|| self.computed_tf(doc, count))
    }

    #[cold]
    #[inline(never)]
    fn computed_tf(&self, doc: DocId, count: u32) -> f64 {
        self.formula
            .tf(count, self.index.doc_stats(doc), self.mean_length)
    }

    /// A term's IDF.
    #[inline]
    pub fn idf(&self, term: TermId) -> f64 {
        self.idf[term.index()]
    }

    /// A document's raw vector: each of its terms with its TF-IDF.
    pub fn row(&self, doc: DocId) -> impl ExactSizeIterator<Item = (TermId, f64)> {
        self.index
            .row(doc)
            .iter()
            .map(move |(term, count)| (term, self.tf(doc, count) * self.idf(term)))
    }

    /// A term's posting list: each of its documents with its TF-IDF.
    pub fn column(&self, term: TermId) -> impl ExactSizeIterator<Item = (DocId, f64)> {
        let idf = self.idf(term);
        self.index
            .postings(term)
            .iter()
            .map(move |(doc, count)| (doc, self.tf(doc, count) * idf))
    }

    /// Adds `factor` times a term's TF-IDF to the sum of each document that holds it.
    pub fn add_column(&self, term: TermId, factor: f64, sums: &mut [f64]) {
        let (postings, idf) = (self.index.postings(term), self.idf(term));
        // This is `column` with the table held in a local, which is measurably faster on short documents.
        let table = self.tf_by_count.as_slice();
        for (&doc, &count) in postings.ids.iter().zip(postings.counts) {
            let tf = table
                .get(count as usize)
                .copied()
                .unwrap_or_else(|| self.computed_tf(doc, count));
            sums[doc.index()] += factor * (tf * idf);
        }
    }

    /// The lengths of a document's raw vector.
    #[inline]
    pub fn lengths(&self, doc: DocId) -> Lengths {
        self.lengths[doc.index()]
    }
}
