//! The weights in compressed sparse row (CSR) form, for another program's matrix.

use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;

use super::{FittedModel, Model};
use crate::base::{DocId, Id, Progress};
use crate::corpus::Corpus;
use crate::index::{Columns, Index};
use crate::weighting::{Norm, Weights};

/// A thread takes so many rows at once, which makes the cost of scheduling negligible.
const ROWS_PER_TASK: usize = 256;

/// A row for each document and a column for each term. A term whose IDF is 0 has a cell that holds 0.
pub struct SparseRows {
    /// Each cell's weight after the norm.
    pub weights: Vec<f64>,
    /// Each cell's column. They rise within a row.
    pub columns: Vec<u32>,
    /// Where each row starts among the cells, and where the last one ends.
    pub starts: Vec<usize>,
}

impl SparseRows {
    /// A model's own documents. It is taken apart, so that its texts are gone before the weights are made.
    pub fn of(model: Model) -> Self {
        let norm = model.norm();
        let index = model.index.clone();
        let weights = model.weights.clone();
        drop(model);
        Self::new(index, weights, norm)
    }

    /// New documents, in the columns of a fitted model.
    pub fn under(model: &FittedModel, new: Corpus, progress: &Progress) -> Result<Self> {
        let counted = model.count(&new, Columns::Used, progress)?;
        drop(new);
        let index = Arc::new(counted.index);
        let weights = Arc::new(model.weigh(index.clone(), progress)?);
        let mut rows = Self::new(index, weights, model.formula.norm);
        let columns = rows.columns.par_iter_mut().with_min_len(1 << 16);
        columns.for_each(|column| *column = counted.used_terms[*column as usize]);
        Ok(rows)
    }

    fn new(index: Arc<Index>, weights: Arc<Weights>, norm: Norm) -> Self {
        let mut cells = vec![0.0; index.cells()];
        let mut rest = cells.as_mut_slice();
        let mut tasks = Vec::new();
        for first in (0..index.docs().len()).step_by(ROWS_PER_TASK) {
            let docs = (first..index.docs().len().min(first + ROWS_PER_TASK)).map(DocId::new);
            let length: usize = docs.clone().map(|doc| index.row(doc).ids.len()).sum();
            tasks.push((docs, rest.split_off_mut(..length).unwrap_or_default()));
        }
        tasks.into_par_iter().for_each(|(docs, cells)| {
            let mut cells = cells.iter_mut();
            for doc in docs {
                let divisor = weights.lengths(doc).divisor(norm);
                for ((_, tfidf), cell) in weights.row(doc).zip(&mut cells) {
                    *cell = tfidf / divisor;
                }
            }
        });
        // The weights hold the index too. Without them, its arrays can be taken and need not be copied.
        drop(weights);
        let (starts, columns) = Index::into_structure(index);
        Self {
            weights: cells,
            columns,
            starts,
        }
    }
}
