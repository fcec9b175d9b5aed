//! The mapping from documents to the rows of a table, which all its columns share.

use std::sync::{Arc, OnceLock};

use super::Column;

/// The row of a document that has no cell in a column.
pub const NO_ROW: u32 = u32::MAX;

/// Which row of a table holds each document's cells. The pieces of a file share one row.
#[derive(Debug)]
pub struct Rows {
    pub(super) by_document: Vec<u32>,
    /// By row. With it, counting a column's values takes a pass over its filled cells, and none over the documents.
    document_counts: OnceLock<Vec<u32>>,
}

impl Rows {
    /// Each of so many documents has the row of its own index.
    pub fn in_order(documents: usize) -> Arc<Self> {
        Self::new((0..documents as u32).collect())
    }

    /// `by_document` holds the row of each document.
    pub fn new(by_document: Vec<u32>) -> Arc<Self> {
        Arc::new(Self {
            by_document,
            document_counts: OnceLock::new(),
        })
    }

    /// How many documents have this row.
    pub(super) fn document_count(&self, row: usize) -> u32 {
        let counts = self.document_counts.get_or_init(|| {
            let rows = || self.by_document.iter().filter(|&&row| row != NO_ROW);
            let mut counts = vec![0; rows().max().map_or(0, |&last| last as usize + 1)];
            for &row in rows() {
                counts[row as usize] += 1;
            }
            counts
        });
        counts.get(row).copied().unwrap_or(0)
    }
}

/// Carries columns over to documents that were made from others, by cutting, selecting or editing.
pub struct Inheritance<'a> {
    /// By new document: the index of the one that it came from, or [`NO_ROW`].
    parents: &'a [u32],
    /// One for each table.
    done: Vec<InheritedRows>,
}

struct InheritedRows {
    old: Arc<Rows>,
    new: Arc<Rows>,
}

impl<'a> Inheritance<'a> {
    pub fn new(parents: &'a [u32]) -> Self {
        Self {
            parents,
            done: Vec::new(),
        }
    }

    /// The column in which each new document has its parent's cell.
    pub fn column(&mut self, column: &Column) -> Column {
        Column {
            rows: self.rows(&column.rows),
            values: Arc::default(),
            ..column.clone()
        }
    }

    fn rows(&mut self, old: &Arc<Rows>) -> Arc<Rows> {
        if let Some(done) = self.done.iter().find(|done| Arc::ptr_eq(&done.old, old)) {
            return done.new.clone();
        }
        let old_rows = &old.by_document;
        let row = |&parent: &u32| old_rows.get(parent as usize).copied().unwrap_or(NO_ROW);
        let new = Rows::new(self.parents.iter().map(row).collect());
        self.done.push(InheritedRows {
            old: old.clone(),
            new: new.clone(),
        });
        new
    }
}
