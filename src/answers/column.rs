//! One typed column of an answer.

use std::sync::Arc;

use crate::analysis::Model;
use crate::base::number::percent;
use crate::base::{DocId, TermId, Value};

/// What a column holds. A cell of any kind may be missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The name of one of the model's own documents.
    Document,
    /// The name of a document of the corpus. With `--new`, that is not where the model's own documents are.
    Neighbour,
    /// A term.
    Term,
    /// A list of terms.
    Terms,
    /// The name of a group, a cluster or a region.
    Group,
    /// A stretch of a document's text, with its line breaks.
    Excerpt,
    /// Any other text.
    Text,
    /// A whole number.
    Count,
    /// A weight, a score or any other real number.
    Number,
    /// A number from 0 to 1, which screens and the report show as a percentage.
    Share,
    /// Text in some rows and numbers in others.
    Mixed,
}

/// A column as a program knows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// Its name in a command's output and in an export. Scripts rely on it.
    pub key: String,
    /// What it holds.
    pub kind: Kind,
}

/// A function that gives a row's cell, which may borrow from the model or from the row.
pub trait CellFn<R>: for<'a> Fn(&'a Model, &'a R) -> Value<'a> + Send + Sync + 'static {}
impl<R, F> CellFn<R> for F where F: for<'a> Fn(&'a Model, &'a R) -> Value<'a> + Send + Sync + 'static
{}

type CellOf<R> = Arc<dyn CellFn<R>>;
type DocOf<R> = Arc<dyn Fn(&R) -> Option<DocId> + Send + Sync>;

/// A column of an answer whose rows are of type `R`.
pub struct Column<R> {
    pub field: Field,
    /// Its name on a screen and in the report.
    pub heading: String,
    /// Finds the document or the term that a cell names, so that a screen can open it.
    pub doc: Option<DocOf<R>>,
    pub term: Option<fn(&R) -> TermId>,
    pub(super) value: CellOf<R>,
    pub(super) label: Option<CellOf<R>>,
}

// A derived `Clone` would ask the same of the rows.
impl<R> Clone for Column<R> {
    fn clone(&self) -> Self {
        Self {
            field: self.field.clone(),
            heading: self.heading.clone(),
            doc: self.doc.clone(),
            term: self.term,
            value: self.value.clone(),
            label: self.label.clone(),
        }
    }
}

impl<R> Column<R> {
    /// The exact cell, which is what is printed, exported and sorted.
    pub fn value<'a>(&self, model: &'a Model, row: &'a R) -> Value<'a> {
        (self.value)(model, row)
    }

    /// The cell as a screen or the report shows it.
    pub fn shown<'a>(&self, model: &'a Model, row: &'a R) -> Value<'a> {
        match self.label.as_ref().unwrap_or(&self.value)(model, row) {
            Value::Number(share) if self.field.kind == Kind::Share => percent(share).into(),
            Value::List(items) => items.join(", ").into(),
            value => value,
        }
    }
}
