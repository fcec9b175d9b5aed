//! Rows and columns, whose cells are worked out only when they are drawn, sorted or exported.

use std::any::Any;
use std::sync::Arc;

use super::column::{Column, Getter};
use super::target::Target;
use crate::analysis::Model;
use crate::answers::{Answer, Field};
use crate::base::{DocId, TermId, Value};

/// An answer as a list shows it. Start one with [`Table::of`].
#[derive(Default)]
pub struct Table {
    pub title: String,
    pub len: usize,
    pub columns: Vec<Column>,
    /// Says why there are no rows.
    pub empty: String,
    pub footnote: String,
    pub export: Option<ExportedAnswer>,
    pub(super) outlives_weights: bool,
    /// The answer's rows, as a `Vec` of their own type.
    pub(super) rows: Option<Arc<dyn Any + Send + Sync>>,
    pub(super) doc: Option<Getter<Option<DocId>>>,
    pub(super) other: Option<Getter<DocId>>,
    pub(super) term: Option<Getter<TermId>>,
    pub(super) remark: Option<Getter<Option<String>>>,
}

/// Every column of the answer behind a table, whichever of them are on show.
pub struct ExportedAnswer {
    pub fields: Vec<Field>,
    /// The answer's remarks, and then its summary.
    pub remarks: Vec<String>,
    /// How many of the answer's rows one row of the table stands for.
    rows_each: usize,
    /// The number of the answer's rows, which may end before the table's do.
    len: usize,
    model: Model,
    cells: CellsOfRow,
}

type Cells = Vec<Value<'static>>;
type CellsOfRow = Box<dyn Fn(&Model, usize) -> Cells + Send + Sync>;

impl ExportedAnswer {
    pub(super) fn of<R: Send + Sync + 'static>(answer: Answer<R>, table_len: usize) -> Self {
        let remarks = answer.remarks.iter().chain(&answer.summary);
        Self {
            fields: answer.fields(),
            remarks: remarks.cloned().collect(),
            rows_each: answer.rows.len().div_ceil(table_len.max(1)),
            len: answer.rows.len(),
            model: answer.model,
            cells: Box::new(move |model, row| {
                let cells = answer
                    .columns
                    .iter()
                    .map(|column| column.value(model, &answer.rows[row]));
                cells.map(Value::into_owned).collect()
            }),
        }
    }
}

impl Table {
    pub fn target(&self, row: usize) -> Target {
        Target {
            doc: self.doc.as_ref().and_then(|doc| doc(row)),
            other: self.other.as_ref().map(|other| other(row)),
            term: self.term.as_ref().map(|term| term(row)),
        }
    }

    /// What to say while the cursor is on a row.
    pub fn remark(&self, row: Option<usize>) -> String {
        self.remark
            .as_ref()
            .zip(row)
            .and_then(|(remark, row)| remark(row))
            .unwrap_or_else(|| self.footnote.clone())
    }

    /// The rows of the answer, or none if they are of another type.
    pub fn rows<R: 'static>(&self) -> &[R] {
        let rows = self
            .rows
            .as_ref()
            .and_then(|rows| rows.downcast_ref::<Vec<R>>());
        rows.map_or(&[], Vec::as_slice)
    }

    /// What an export has for one row. `current` is the explorer's model.
    pub fn exported_rows(&self, row: usize, current: &Model) -> Vec<Cells> {
        let Some(answer) = &self.export else {
            return Vec::new();
        };
        let model = if self.outlives_weights {
            current
        } else {
            &answer.model
        };
        let rows = row * answer.rows_each..answer.len.min((row + 1) * answer.rows_each);
        rows.map(|row| (answer.cells)(model, row)).collect()
    }
}
