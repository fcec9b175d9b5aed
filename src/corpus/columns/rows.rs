//! The mapping from documents to the rows of a table, which all its columns share.

use std::sync::{Arc, OnceLock};

use hashbrown::HashMap;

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

/// The columns of documents that were made from others, by cutting, selecting or editing.
///
/// `parents` has the index of the document that each new one came from, or [`NO_ROW`].
pub fn inherited<'a>(
    columns: impl IntoIterator<Item = &'a Column>,
    parents: &[u32],
) -> Vec<Column> {
    // The columns of one table share their rows, and so do the new ones.
    let mut by_table: HashMap<*const Rows, Arc<Rows>> = HashMap::new();
    let mut new_columns = Vec::new();
    for column in columns {
        let old_rows = &column.rows.by_document;
        let row = |&parent: &u32| old_rows.get(parent as usize).copied().unwrap_or(NO_ROW);
        let new_rows = || Rows::new(parents.iter().map(row).collect());
        let rows = by_table
            .entry(Arc::as_ptr(&column.rows))
            .or_insert_with(new_rows);
        new_columns.push(Column {
            rows: rows.clone(),
            values: Arc::default(),
            ..column.clone()
        });
    }
    new_columns
}
