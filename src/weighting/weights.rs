//! A formula applied to an index.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::{Factors, Formula, Lengths, Norm, Pivot, Weigher};
use crate::base::{Cancelled, DocId, Id, Progress, TermId};
use crate::index::{DocStats, Index};

/// Counts below this have their TF looked up, when it depends on nothing else.
/// Nearly every count is, and the table's 2 KB stay in the processor's first cache.
const TABULATED: u32 = 256;

/// Each term's IDF and each document's lengths. Cells are worked out from the counts when they are needed.
///
/// The formula's norm plays no part, so one of these serves them all.
#[derive(Debug)]
pub struct Weights {
    index: Arc<Index>,
    formula: Formula,
    tf_by_count: Vec<f64>,
    idf: Vec<f64>,
    unseen_idf: f64,
    lengths: Vec<Lengths>,
    pivot: Pivot,
    /// Whether dot products have been asked for before.
    has_multiplied: AtomicBool,
}

/// A term of the vector in a dot product.
#[derive(Default)]
struct VectorEntry {
    factor: f64,
    idf: f64,
}

impl Weights {
    /// Takes one pass over the counts.
    pub fn new(
        index: Arc<Index>,
        formula: Formula,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let weigher = Weigher::new(&index, formula);
        let mut tf_by_count = Vec::new();
        if !formula.tf.depends_on_document() {
            tf_by_count.extend((0..TABULATED).map(|count| weigher.tf(count, DocStats::default())));
        }
        let terms = index.terms().into_par_iter();
        let idf = terms.map(|term| weigher.idf(term)).collect();
        let unseen_idf = formula.idf(index.unseen_df(), weigher.corpus_size());
        let mut weights = Self {
            index,
            formula,
            tf_by_count,
            idf,
            unseen_idf,
            lengths: Vec::new(),
            pivot: Pivot::NONE,
            has_multiplied: AtomicBool::new(false),
        };
        weights.lengths = weights.measure_documents(progress)?;
        let pivot = Pivot {
            length: mean_l2_length(&weights.lengths),
            slope: formula.slope,
        };
        Ok(weights.with_pivot(pivot))
    }

    /// The same with another pivot. New documents take the corpus's.
    pub fn with_pivot(mut self, pivot: Pivot) -> Self {
        for lengths in &mut self.lengths {
            lengths.pivoted = pivot.blend(lengths.l2);
        }
        Self { pivot, ..self }
    }

    /// What the pivoted norm blends each length with.
    pub fn pivot(&self) -> Pivot {
        self.pivot
    }

    fn measure_documents(&self, progress: &Progress) -> Result<Vec<Lengths>, Cancelled> {
        // Collecting results would cost a second copy, so a cancelled pass only skips the work.
        let measure = |doc| match progress.check() {
            Ok(()) => Lengths::of(self.all_tfidfs(doc), Pivot::NONE),
            Err(Cancelled) => Lengths::default(),
        };
        let lengths = self.index.docs().into_par_iter().map(measure).collect();
        progress.check()?;
        Ok(lengths)
    }

    fn weigher(&self) -> Weigher<'_> {
        Weigher::new(&self.index, self.formula)
    }

    /// N, as the formula counts documents.
    pub fn corpus_size(&self) -> u64 {
        self.weigher().corpus_size()
    }

    /// The mean of L, as the formula counts documents.
    pub fn mean_length(&self) -> f64 {
        self.weigher().mean_length()
    }

    /// The factors of the weight of a term that a document has `count` times.
    pub fn factors(&self, doc: DocId, term: TermId, count: u32, norm: Norm) -> Factors {
        Factors {
            tf: self.tf(doc, count),
            idf: self.idf(term),
            divisor: self.lengths(doc).divisor(norm),
        }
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
        self.weigher().tf(count, self.index.doc_stats(doc))
    }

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

    /// The TF-IDF of each term of a new document that the corpus never had, if those count towards its length.
    pub fn unseen_tfidfs(&self, doc: DocId) -> impl Iterator<Item = f64> {
        let counts = self.index.unseen_counts(doc).iter();
        counts.map(move |&count| self.tf(doc, count) * self.unseen_idf)
    }

    /// Every TF-IDF that counts towards a document's lengths.
    pub fn all_tfidfs(&self, doc: DocId) -> impl Iterator<Item = f64> {
        let known = self.row(doc).map(|(_, tfidf)| tfidf);
        known.chain(self.unseen_tfidfs(doc))
    }

    /// A term's posting list: each of its documents with its TF-IDF.
    pub fn column(&self, term: TermId) -> impl ExactSizeIterator<Item = (DocId, f64)> {
        let idf = self.idf(term);
        self.index
            .postings(term)
            .iter()
            .map(move |(doc, count)| (doc, self.tf(doc, count) * idf))
    }

    /// A vector's dot product with every document's raw vector. Its terms must come in rising order.
    ///
    /// Both routes add the products in the order of the terms, and so give the same bits.
    pub fn dot_products(&self, vector: impl Iterator<Item = (TermId, f64)>) -> Vec<f64> {
        // One pass over the rows is several times as quick as making the posting lists, which pay off only when
        // there are more vectors to come.
        let is_first = !self.has_multiplied.swap(true, Relaxed);
        if is_first && !self.index.has_postings() {
            return self.dot_products_by_row(vector);
        }
        let mut sums = vec![0.0; self.lengths.len()];
        for (term, factor) in vector.filter(|&(_, factor)| factor != 0.0) {
            self.add_column(term, factor, &mut sums);
        }
        sums
    }

    fn dot_products_by_row(&self, vector: impl Iterator<Item = (TermId, f64)>) -> Vec<f64> {
        // Only `places` is as long as the vocabulary, so a cell takes one lookup that can miss the cache.
        // Every term that the vector lacks has the first entry, whose product is 0.
        let mut places = vec![0_u32; self.idf.len()];
        let mut entries = vec![VectorEntry::default()];
        for (term, factor) in vector {
            places[term.index()] = entries.len() as u32;
            let idf = self.idf(term);
            entries.push(VectorEntry { factor, idf });
        }
        let dot_product = |doc| {
            let mut sum = 0.0;
            for (term, count) in self.index.row(doc).iter() {
                let entry = &entries[places[term.index()] as usize];
                sum += entry.factor * (self.tf(doc, count) * entry.idf);
            }
            sum
        };
        self.index.docs().into_par_iter().map(dot_product).collect()
    }

    /// Adds `factor` times a term's TF-IDF to the sum of each document that holds it.
    fn add_column(&self, term: TermId, factor: f64, sums: &mut [f64]) {
        let postings = self.index.postings(term);
        let idf = self.idf(term);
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

/// The mean over the documents that have weights, or 0 if none has.
fn mean_l2_length(lengths: &[Lengths]) -> f64 {
    let sum: f64 = lengths.iter().map(|lengths| lengths.l2).sum();
    let weighted = lengths.iter().filter(|lengths| lengths.l2 > 0.0);
    sum / weighted.count().max(1) as f64
}
