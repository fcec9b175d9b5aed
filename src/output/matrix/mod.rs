//! The weight matrix in other tools' formats.

mod labels;
mod npz;
mod text;

use std::io::{Seek, Write};
use std::path::Path;

use anyhow::Result;
pub use labels::labels;
use rayon::prelude::*;

use super::GuardedCells;
use crate::analysis::Model;
use crate::base::{DocId, TermId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatrixFormat {
    /// SciPy's CSR archive.
    Npz,
    /// Matrix Market coordinates.
    Mtx,
    /// LIBSVM lines, labelled with the groups.
    Svm,
    /// One column for each term.
    Csv,
}

impl MatrixFormat {
    /// The kind that a file's name asks for.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "npz" => Some(Self::Npz),
            "mtx" => Some(Self::Mtx),
            "svm" | "libsvm" => Some(Self::Svm),
            "csv" => Some(Self::Csv),
            _ => None,
        }
    }

    /// Writes every document's weights after the norm.
    pub fn write(self, model: &Model, out: &mut (impl Write + Seek)) -> Result<GuardedCells> {
        match self {
            Self::Npz => npz::write(model, out)?,
            Self::Mtx => text::matrix_market(model, out)?,
            Self::Svm => text::libsvm(model, out)?,
            Self::Csv => return text::dense_csv(model, out),
        }
        Ok(GuardedCells::default())
    }
}

/// The weights that a sparse format stores for a document. A term whose IDF is 0 has a count, but no weight.
fn stored(model: &Model, doc: DocId) -> impl Iterator<Item = (TermId, f64)> {
    model.vector(doc).filter(|&(_, weight)| weight != 0.0)
}

/// How many weights are stored for each document.
fn stored_counts(model: &Model) -> Vec<usize> {
    let docs = model.corpus.docs().into_par_iter();
    docs.map(|doc| stored(model, doc).count()).collect()
}
