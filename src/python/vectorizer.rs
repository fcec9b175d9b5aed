//! The fitted model behind Python's `Vectorizer`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList};

use super::errors::with_keywords;
use super::texts::{Batches, Texts, corpus_of};
use super::{keywords, threads};
use crate::analysis::{FittedModel, Fitter, Model, SparseRows};
use crate::index::UnseenTerms;
use crate::output::save_model;
use crate::settings::Settings;

/// The three arrays of a SciPy CSR matrix: the weights, their columns, and where each row starts.
type Csr<'py> = (
    Bound<'py, PyArray1<f64>>,
    Bound<'py, PyArray1<u32>>,
    Bound<'py, PyArray1<usize>>,
);

fn into_arrays(python: Python<'_>, rows: SparseRows) -> Csr<'_> {
    (
        rows.weights.into_pyarray(python),
        rows.columns.into_pyarray(python),
        rows.starts.into_pyarray(python),
    )
}

/// A fitted model.
#[pyclass(frozen, module = "tfidf_explorer._native")]
pub struct Fitted {
    model: FittedModel,
}

#[pymethods]
impl Fitted {
    /// Reads the bytes of a model file, which is how one is pickled.
    #[new]
    fn new(python: Python<'_>, bytes: &[u8]) -> PyResult<Self> {
        let model = threads::run(python, |_| FittedModel::read(bytes))?;
        Ok(Self { model })
    }

    fn __getnewargs__<'py>(&self, python: Python<'py>) -> PyResult<(Bound<'py, PyBytes>,)> {
        let bytes = threads::run(python, |_| self.model.to_bytes())?;
        Ok((PyBytes::new(python, &bytes),))
    }

    /// Opens the file that the keyword `model` names, under the formula of the other keywords.
    #[staticmethod]
    fn open(keywords: &Bound<'_, PyDict>) -> PyResult<Self> {
        let settings = keywords::settings(keywords)?;
        let settings = threads::run(keywords.py(), |_| settings.with_model_opened())?;
        let Some(saved) = &settings.opened_model else {
            return Err(PyValueError::new_err("model names no file"));
        };
        let model = FittedModel {
            unseen_terms: settings.formula.unseen_terms(),
            ..saved.with_formula(settings.formula.resolve())
        };
        Ok(Self { model })
    }

    /// Learns from the texts a batch at a time.
    #[staticmethod]
    fn fit(texts: &Bound<'_, PyAny>, keywords: &Bound<'_, PyDict>) -> PyResult<Self> {
        let python = texts.py();
        let settings = keywords::settings(keywords)?;
        let mut fitter = threads::run(python, |_| fitter_for(&settings))?;
        let mut batches = Batches::of(texts, fitter.may_need_several_passes())?;
        loop {
            while let Some(batch) = batches.next(fitter.batch_bytes())? {
                threads::run(python, |progress| fitter.add(&corpus_of([batch]), progress))?;
            }
            if let Some(model) = threads::run(python, |_| fitter.end_pass())? {
                return Ok(Self { model });
            }
            batches = batches.rewound()?;
        }
    }

    /// Learns from the texts and weights them, with one count for both.
    #[staticmethod]
    fn fit_transform<'py>(
        texts: &Bound<'py, PyAny>,
        keywords: &Bound<'py, PyDict>,
    ) -> PyResult<(Self, Csr<'py>)> {
        let python = texts.py();
        let settings = keywords::settings(keywords)?;
        let analyzer = threads::run(python, |_| settings.analyzer())?;
        let texts = Texts::of(texts)?.all()?;
        let (model, rows) = threads::run(python, |progress| {
            ensure!(!texts.is_empty(), Fitter::NO_TEXTS);
            let corpus = Arc::new(corpus_of(texts));
            let pruning = settings.pruning.clone();
            let formula = settings.formula.resolve();
            let model = Model::build(corpus, analyzer, pruning, formula, progress)?;
            model.ensure_vocabulary()?;
            let fitted = model.fitted(settings.formula.unseen_terms());
            Ok((fitted, SparseRows::of(model)))
        })?;
        Ok((Self { model }, into_arrays(python, rows)))
    }

    fn transform<'py>(&self, texts: &Bound<'py, PyAny>) -> PyResult<Csr<'py>> {
        let python = texts.py();
        let texts = Texts::of(texts)?.all()?;
        let rows = threads::run(python, |progress| {
            // As in scikit-learn's `transform`, and in `export`.
            let model = FittedModel {
                unseen_terms: UnseenTerms::LeftOut,
                ..self.model.clone()
            };
            SparseRows::under(&model, corpus_of(texts), progress)
        })?;
        Ok(into_arrays(python, rows))
    }

    fn save(&self, python: Python<'_>, path: PathBuf, force: bool) -> PyResult<()> {
        threads::run(python, |_| save_model(&self.model, &path, force))
    }

    fn __len__(&self) -> usize {
        self.model.statistics.terms.len()
    }

    fn terms<'py>(&self, python: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(python, self.model.statistics.terms.iter())
    }

    fn idf<'py>(&self, python: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        self.model.idf().into_pyarray(python)
    }

    fn warning(&self) -> Option<String> {
        self.model.analyzer.warning().as_deref().map(with_keywords)
    }
}

fn fitter_for(settings: &Settings) -> Result<Fitter> {
    Ok(Fitter::new(
        settings.analyzer()?,
        settings.pruning.clone(),
        settings.formula.resolve(),
        settings.formula.unseen_terms(),
    ))
}
