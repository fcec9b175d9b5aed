//! Collection statistics, such as N and the mean length, to which formulas refer.

use super::DocStats;

/// N and the mean length, with and without the documents that have no terms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collection {
    /// The number of documents, unless `--corpus-size` gave another.
    pub size: u64,
    /// The number of documents that have terms.
    pub size_without_empty: u64,
    /// The mean of L over all documents.
    pub mean_length: f64,
    /// The mean of L over the documents that have terms.
    pub mean_length_without_empty: f64,
}

impl Collection {
    /// Measures these documents. A `given_size` is the N of a count table that states N or df, and always holds.
    pub(super) fn of(docs: &[DocStats], given_size: Option<u64>) -> Self {
        let tokens: u64 = docs.iter().map(|doc| doc.tokens).sum();
        let with_terms = docs.iter().filter(|doc| doc.tokens > 0).count();
        let measured = Self::from_totals(docs.len() as u64, with_terms as u64, tokens);
        Self {
            size: given_size.unwrap_or(measured.size),
            size_without_empty: given_size.unwrap_or(measured.size_without_empty),
            ..measured
        }
    }

    /// For so many documents, of which so many have terms, with so many tokens in all.
    pub fn from_totals(documents: u64, with_terms: u64, tokens: u64) -> Self {
        Self {
            size: documents,
            size_without_empty: with_terms,
            mean_length: tokens as f64 / documents.max(1) as f64,
            mean_length_without_empty: tokens as f64 / with_terms.max(1) as f64,
        }
    }
}
