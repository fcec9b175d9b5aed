//! The vocabulary and the counts, by document and by term. An index never changes, and knows no formula.

mod build;
mod collection;
mod counter;
mod id_table;
mod merge;
mod prune;
mod rows;
#[cfg(test)]
mod tests;

pub use collection::Collection;
pub use prune::{Filter, PruneOptions, Threshold};
use sprs::CsMatI;

use crate::base::{DocId, Id, IdRange, Strings, TermId};

/// A sparse matrix of counts with a row for each document and a column for each term.
type Counts = CsMatI<u32, u32, usize>;

/// How often each term occurs in each document.
#[derive(Debug)]
pub struct Index {
    /// In code-point order, so that a tie by id is a tie by term.
    terms: Strings,
    by_doc: Counts,
    by_term: Counts,
    doc_stats: Vec<DocStats>,
    totals: Vec<u64>,
    /// From a count table, in place of the lengths of the posting lists.
    given_df: Option<Vec<u64>>,
    collection: Collection,
    tokens: u64,
    removed: prune::Removed,
}

/// What TF formulas need to know about a document besides one count.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DocStats {
    /// L: the sum of its counts.
    pub tokens: u64,
    /// The number of its distinct terms.
    pub terms: u32,
    /// Its largest count.
    pub peak: u32,
}

impl DocStats {
    /// The stats of a document or query with these counts.
    pub fn of(counts: &[u32]) -> Self {
        Self {
            tokens: counts.iter().map(|&count| u64::from(count)).sum(),
            terms: counts.len() as u32,
            peak: counts.iter().copied().max().unwrap_or(0),
        }
    }
}

/// The terms of one document, or the documents of one term, in rising order with their counts.
#[derive(Clone, Copy, Debug)]
pub struct Entries<'a, I> {
    /// Terms or documents.
    pub ids: &'a [I],
    /// One for each id, and never 0.
    pub counts: &'a [u32],
}

impl<'a, I: Id> Entries<'a, I> {
    #[inline]
    fn of(matrix: &'a Counts, outer: impl Id) -> Self {
        let starts = matrix.indptr().into_raw_storage();
        let span = starts[outer.index()]..starts[outer.index() + 1];
        Self {
            ids: bytemuck::cast_slice(&matrix.indices()[span.clone()]),
            counts: &matrix.data()[span],
        }
    }

    /// Each id with its count.
    pub fn iter(self) -> impl ExactSizeIterator<Item = (I, u32)> + 'a {
        self.ids.iter().copied().zip(self.counts.iter().copied())
    }

    /// The count for an id, which is 0 if it is absent.
    pub fn count(self, id: I) -> u32 {
        self.ids.binary_search(&id).map_or(0, |at| self.counts[at])
    }
}

impl Index {
    /// Every document.
    pub fn docs(&self) -> IdRange<DocId> {
        IdRange::first(self.doc_stats.len())
    }

    /// Every term.
    pub fn terms(&self) -> IdRange<TermId> {
        IdRange::first(self.terms.len())
    }

    /// A term's text.
    pub fn term(&self, term: TermId) -> &str {
        &self.terms[term.index()]
    }

    /// The term with exactly this text.
    pub fn find(&self, term: &str) -> Option<TermId> {
        self.terms.search(term).map(TermId::new)
    }

    /// A document's terms.
    pub fn row(&self, doc: DocId) -> Entries<'_, TermId> {
        Entries::of(&self.by_doc, doc)
    }

    /// A term's documents.
    pub fn postings(&self, term: TermId) -> Entries<'_, DocId> {
        Entries::of(&self.by_term, term)
    }

    /// A document's length and the like.
    pub fn doc_stats(&self, doc: DocId) -> DocStats {
        self.doc_stats[doc.index()]
    }

    /// The number of documents that hold a term.
    pub fn df(&self, term: TermId) -> u64 {
        self.given_df.as_ref().map_or_else(
            || self.postings(term).ids.len() as u64,
            |df| df[term.index()],
        )
    }

    /// A term's count in the whole corpus.
    pub fn total(&self, term: TermId) -> u64 {
        self.totals[term.index()]
    }

    /// N: the number of documents, unless `--corpus-size` gave another.
    pub fn corpus_size(&self) -> u64 {
        self.collection.size
    }

    /// N and the mean length. A formula's own are those of its `Weigher`.
    pub fn collection(&self) -> Collection {
        self.collection
    }

    /// The sum of all counts.
    pub fn tokens(&self) -> u64 {
        self.tokens
    }

    /// The number of cells that are not 0.
    pub fn cells(&self) -> usize {
        self.by_doc.nnz()
    }

    /// The mean of L.
    pub fn mean_length(&self) -> f64 {
        self.collection.mean_length
    }

    /// How many distinct terms a filter took out of the vocabulary.
    pub fn removed_count(&self, filter: Filter) -> usize {
        self.removed.counts[filter as usize]
    }

    /// The filter that took a counted term out again, if one did.
    pub fn removed_by(&self, term: &str) -> Option<Filter> {
        self.removed
            .terms
            .search(term)
            .map(|at| self.removed.filters[at])
    }
}
