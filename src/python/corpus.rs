//! The loaded model behind Python's `Corpus`, and the answers of its commands.

use std::path::PathBuf;

use anyhow::ensure;
use numpy::IntoPyArray;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use super::errors::with_keywords;
use super::texts::with_text;
use super::{keywords, threads};
use crate::analysis::Model;
use crate::answers::Kind;
use crate::args::Question;
use crate::base::{Cells, Value};
use crate::cli::{self, Output};
use crate::corpus::NoteKind;
use crate::input::{MemoryColumn, choose_text};
use crate::output::{Frame, FrameColumn, report, write_file};
use crate::settings::Settings;

/// A corpus that has been read, counted and weighted.
#[pyclass(frozen, module = "tfidf_explorer._native")]
pub struct Loaded {
    model: Model,
    settings: Settings,
}

/// All that a command would print.
#[pyclass(frozen, get_all, module = "tfidf_explorer._native")]
pub struct Answer {
    /// A list of values, or an array of numbers, under each column's name.
    columns: Py<PyDict>,
    /// The columns that hold the names of the documents that were asked about.
    document_columns: Vec<String>,
    /// The columns that hold the names of other documents of the corpus.
    neighbour_columns: Vec<String>,
    /// The SVG that `format="svg"` gives in place of rows.
    figure: Option<String>,
    remarks: Vec<String>,
    summary: Option<String>,
}

#[pymethods]
impl Loaded {
    /// Loads what the command would, from the paths or else from the columns of a table.
    #[new]
    fn new(
        command: &str,
        keywords: &Bound<'_, PyDict>,
        paths: Vec<PathBuf>,
        columns: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let settings = keywords::question(command, keywords, paths)?.settings;
        let table = columns.map(table_of).transpose()?;
        threads::run(keywords.py(), |progress| {
            let settings = settings.with_model_opened()?;
            let table = table.map(|columns| choose_text(columns, &settings.corpus.table));
            let model = settings.load_with(table.transpose()?, progress)?;
            Ok(Self { model, settings })
        })
    }

    /// The warnings and the skipped files. The guesses that the load made are in `info`.
    fn warnings(&self) -> Vec<String> {
        let notes = self.model.corpus.load_notes.notes.iter();
        let mut warnings: Vec<String> = notes
            .filter(|note| note.kind != NoteKind::Chosen)
            .map(|note| format!("{} {}", note.label(), note.message()))
            .collect();
        warnings.extend(self.model.corpus.load_notes.about_cache.clone());
        warnings.extend(self.model.analyzer.warning());
        warnings.iter().map(|text| with_keywords(text)).collect()
    }

    fn ask(&self, command: &str, keywords: &Bound<'_, PyDict>) -> PyResult<Answer> {
        let python = keywords.py();
        let Question {
            command, request, ..
        } = keywords::question(command, keywords, Vec::new())?;
        let frame = threads::run(python, |progress| {
            ensure!(
                matches!(request.format, None | Some(Output::Figure)),
                "--format can only be svg, since rows come as a data frame"
            );
            cli::collect(&command, &self.model, &self.settings, &request, progress)
        })?;
        Answer::of(python, frame)
    }

    /// The report's web page, which names `origin` as what made it. It is also written to any `output`.
    fn report(
        &self,
        python: Python<'_>,
        origin: &str,
        output: Option<PathBuf>,
        force: bool,
    ) -> PyResult<String> {
        threads::run(python, |progress| {
            self.model.ensure_vocabulary()?;
            let page = report::page(&self.model, origin, progress)?;
            if let Some(path) = &output {
                self.settings
                    .ensure_not_input(path, Some(&self.model.corpus))?;
                write_file(path, page.as_bytes(), force)?;
            }
            Ok(page)
        })
    }
}

/// Takes a list of values under each name. `None` is a blank, and any other value is written as Python prints it.
fn table_of(columns: &Bound<'_, PyDict>) -> PyResult<Vec<MemoryColumn>> {
    let mut table = Vec::new();
    for (name, values) in columns {
        let mut cells = Cells::default();
        let mut first_missing = None;
        for (position, value) in values.try_iter()?.enumerate() {
            let value = value?;
            if value.is_none() {
                first_missing.get_or_insert(position);
                cells.push("");
            } else {
                let text: Bound<'_, PyString> = value.str()?;
                with_text(&text, |text| cells.push(text));
            }
        }
        columns.py().check_signals()?;
        table.push(MemoryColumn {
            name: name.extract()?,
            cells,
            first_missing,
        });
    }
    Ok(table)
}

impl Answer {
    fn of(python: Python<'_>, frame: Frame) -> PyResult<Self> {
        let columns = PyDict::new(python);
        for (field, column) in frame.fields.iter().zip(frame.columns) {
            match column {
                FrameColumn::Counts(counts) => {
                    columns.set_item(&field.key, counts.into_pyarray(python))?;
                }
                FrameColumn::Numbers(numbers) => {
                    columns.set_item(&field.key, numbers.into_pyarray(python))?;
                }
                other => columns.set_item(&field.key, list_of(python, &other.into_values())?)?,
            }
            python.check_signals()?;
        }
        let keys_of = |kind: Kind| {
            let fields = frame.fields.iter().filter(|field| field.kind == kind);
            fields.map(|field| field.key.clone()).collect()
        };
        let remarks = frame.remarks.iter().map(|text| with_keywords(text));
        Ok(Self {
            columns: columns.unbind(),
            document_columns: keys_of(Kind::Document),
            neighbour_columns: keys_of(Kind::Neighbour),
            remarks: remarks.collect(),
            summary: frame.summary.as_deref().map(with_keywords),
            figure: frame.figure,
        })
    }
}

/// A run of equal texts, such as a document's name in all its rows, is one object.
fn list_of<'py>(python: Python<'py>, values: &[Value<'_>]) -> PyResult<Bound<'py, PyList>> {
    let list = PyList::empty(python);
    for run in values.chunk_by(|a, b| matches!(a, Value::Text(_)) && a == b) {
        let object = object_of(python, &run[0])?;
        for _ in run {
            list.append(&object)?;
        }
    }
    Ok(list)
}

fn object_of<'py>(python: Python<'py>, value: &Value<'_>) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Missing => Ok(python.None().into_bound(python)),
        Value::Text(text) => text.into_bound_py_any(python),
        Value::Count(count) => count.into_bound_py_any(python),
        Value::Number(number) => number.into_bound_py_any(python),
        Value::List(items) => items.into_bound_py_any(python),
    }
}
