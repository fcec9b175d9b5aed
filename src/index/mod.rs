//! The vocabulary and the counts, by document and by term. An index never changes, and knows no formula.

mod accumulator;
mod batches;
mod build;
mod collection;
mod counter;
mod matrix_builder;
mod merge;
mod postings;
mod prune;
mod removed;
mod row_order;
mod spellings;
mod statistics;
#[cfg(test)]
mod tests;
mod transform;
mod unseen;
mod vocabulary;

use std::sync::{Arc, OnceLock};

pub use accumulator::Accumulator;
pub use build::ensure_ngrams_fit;
pub use collection::Collection;
pub use prune::PruneOptions;
#[cfg(feature = "python")]
pub use prune::Threshold;
use sprs::CsMatI;
pub use statistics::Statistics;
pub use transform::{Columns, Transformed, UnknownTerms};
pub use unseen::UnseenTerms;

use self::matrix_builder::TermTally;
use self::postings::Postings;
use self::removed::Removed;
use self::unseen::UnseenCounts;
use crate::base::{DocId, Id, IdRange, Strings, TermId, prefetch_start};
pub use crate::text::Filter;

/// A sparse matrix of counts with a row for each document and a column for each term.
type Counts = CsMatI<u32, u32, usize>;

/// How often each term occurs in each document.
#[derive(Debug)]
pub struct Index {
    /// In code-point order, so that a tie by id is a tie by term.
    terms: Arc<Strings>,
    /// If the terms are stems, their commonest spellings.
    words: Option<Arc<Strings>>,
    by_doc: Counts,
    /// As large again as `by_doc`, and not needed by most commands, so it is made when it is first asked for.
    by_term: OnceLock<Postings>,
    doc_stats: Vec<DocStats>,
    tallies: Vec<TermTally>,
    /// From a count table, in place of the lengths of the posting lists.
    given_df: Option<Vec<u64>>,
    collection: Collection,
    tokens: u64,
    removed: Arc<Removed>,
    unseen: UnseenCounts,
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

impl<'a> Entries<'a, TermId> {
    #[inline]
    fn row(by_doc: &'a Counts, doc: DocId) -> Self {
        let starts = by_doc.indptr().into_raw_storage();
        let span = starts[doc.index()]..starts[doc.index() + 1];
        Self {
            ids: bytemuck::cast_slice(&by_doc.indices()[span.clone()]),
            counts: &by_doc.data()[span],
        }
    }
}

impl<'a, I: Id> Entries<'a, I> {
    /// Each id with its count.
    pub fn iter(self) -> impl ExactSizeIterator<Item = (I, u32)> + 'a {
        self.ids.iter().copied().zip(self.counts.iter().copied())
    }

    /// Asks for the entries to be brought into the cache, ahead of a loop over them.
    #[inline]
    pub fn prefetch(self) {
        prefetch_start(self.ids);
        prefetch_start(self.counts);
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

    /// A stem's commonest spelling, or any other term's text.
    pub fn word(&self, term: TermId) -> &str {
        &self.words.as_ref().unwrap_or(&self.terms)[term.index()]
    }

    /// The term with exactly this text.
    pub fn find(&self, term: &str) -> Option<TermId> {
        self.terms.search(term).map(TermId::new)
    }

    /// A document's terms.
    pub fn row(&self, doc: DocId) -> Entries<'_, TermId> {
        Entries::row(&self.by_doc, doc)
    }

    /// The counts of a new document's terms that the corpus never had, if those count towards its length.
    pub fn unseen_counts(&self, doc: DocId) -> &[u32] {
        self.unseen.row(doc)
    }

    /// The df with which those terms are weighted: that of the vocabulary's rarest term.
    pub fn unseen_df(&self) -> u64 {
        self.unseen.df
    }

    /// Under `--stem` or `--replace`, the distinct words before both, in no fixed order.
    pub fn unstemmed_words(&self) -> impl Iterator<Item = &str> {
        self.removed.unstemmed()
    }

    /// A term's documents. The first call makes the lists of all terms, which takes a pass over the counts.
    #[inline]
    pub fn postings(&self, term: TermId) -> Entries<'_, DocId> {
        self.by_term().list(term)
    }

    /// Makes the posting lists now, for a caller that must not be kept waiting later.
    pub fn prepare_postings(&self) {
        self.by_term();
    }

    /// Whether [`Index::postings`] is ready to answer at once.
    pub fn has_postings(&self) -> bool {
        self.by_term.get().is_some()
    }

    #[inline]
    fn by_term(&self) -> &Postings {
        self.by_term
            .get_or_init(|| Postings::of(&self.by_doc, &self.tallies))
    }

    /// The length of a term's posting list. It is the df, unless a count table gave another.
    #[inline]
    pub fn docs_with(&self, term: TermId) -> usize {
        self.tallies[term.index()].docs as usize
    }

    /// A document's length and the like.
    pub fn doc_stats(&self, doc: DocId) -> DocStats {
        self.doc_stats[doc.index()]
    }

    /// The number of documents that hold a term.
    pub fn df(&self, term: TermId) -> u64 {
        match &self.given_df {
            Some(df) => df[term.index()],
            None => self.docs_with(term) as u64,
        }
    }

    /// A term's count in the whole corpus.
    pub fn total(&self, term: TermId) -> u64 {
        self.tallies[term.index()].total
    }

    /// N: the number of documents, unless `--corpus-size` gave another. Some formulas use less: see `Weights`.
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

    /// How many distinct terms a filter took out of the vocabulary.
    pub fn removed_count(&self, filter: Filter) -> usize {
        self.removed.count(filter)
    }

    /// The filter that took a counted term out again, if one did.
    pub fn removed_by(&self, term: &str) -> Option<Filter> {
        self.removed.filter_of(term)
    }

    /// The counted terms that a filter took out again, sorted.
    pub fn removed_terms(&self, filter: Filter) -> impl Iterator<Item = &str> {
        self.removed.terms(filter)
    }
}
