//! A term-by-document table of counts.

use crate::base::{DocId, Id, Strings};

/// Counts that stand in for texts.
#[derive(Clone, Debug, Default)]
pub struct CountTable {
    /// The terms, as they are written.
    pub terms: Strings,
    /// For each document, its counts above 0, in the order of the terms.
    pub columns: Vec<Vec<RowCount>>,
    /// Each term's df, if the table gives it.
    pub df: Option<Vec<u64>>,
    /// N, if the documents are only part of a collection.
    pub corpus_size: Option<u64>,
}

/// How often a document holds one of the terms of a [`CountTable`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowCount {
    /// The term's place among the terms.
    pub row: u32,
    /// At least 1.
    pub count: u32,
}

impl CountTable {
    /// The count of the term in a row, in one document.
    pub fn count(&self, doc: DocId, row: usize) -> u32 {
        let column = &self.columns[doc.index()];
        let found = column.binary_search_by_key(&row, |entry| entry.row as usize);
        found.map_or(0, |at| column[at].count)
    }

    /// The sum of a document's counts.
    pub fn total(&self, doc: DocId) -> u64 {
        let column = &self.columns[doc.index()];
        column.iter().map(|entry| u64::from(entry.count)).sum()
    }
}
