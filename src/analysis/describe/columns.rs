//! Column summaries: each column's type, and its numbers of distinct and missing values.

use rayon::prelude::*;

use crate::base::{Cancelled, Progress};
use crate::corpus::{Column, ColumnType, Corpus};

/// One column in figures.
#[derive(Clone, Debug)]
pub struct ColumnSummary {
    pub column: Column,
    /// What all its values are.
    pub column_type: ColumnType,
    /// How many different values it has.
    pub distinct: usize,
    /// How many documents have no value.
    pub missing: usize,
}

pub fn summaries(corpus: &Corpus, progress: &Progress) -> Result<Vec<ColumnSummary>, Cancelled> {
    progress.begin("Reading columns", corpus.columns().len());
    let summary = |column: &Column| {
        let values = column.values();
        progress.advance(1)?;
        Ok(ColumnSummary {
            column: column.clone(),
            column_type: values.column_type(),
            distinct: values.distinct(),
            missing: values.missing(),
        })
    };
    corpus.columns().par_iter().map(summary).collect()
}
