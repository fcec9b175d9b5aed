//! Rows and columns, whose cells are worked out only when they are drawn, sorted or exported.

use std::sync::Arc;

use super::column::{Column, ColumnKind, Getter};
use super::target::Target;
use crate::analysis::Model;
use crate::answers::{Answer, Field, Kind};
use crate::base::{DocId, TermId, Value};

/// Start one with [`Table::of_answer`] if a command prints the same rows, and otherwise with [`Table::of`].
#[derive(Default)]
pub struct Table {
    pub title: String,
    pub len: usize,
    pub columns: Vec<Column>,
    /// Says why there are no rows.
    pub empty: String,
    pub footnote: String,
    pub export: Option<ExportedAnswer>,
    pub(super) doc: Option<Getter<Option<DocId>>>,
    pub(super) other: Option<Getter<DocId>>,
    pub(super) term: Option<Getter<TermId>>,
    pub(super) remark: Option<Getter<Option<String>>>,
}

/// Every column of the answer behind a table, whichever of them are on show.
pub struct ExportedAnswer {
    fields: Vec<Field>,
    /// The answer's remarks, and then its summary.
    pub remarks: Vec<String>,
    /// How many of the answer's rows one row of the table stands for.
    pub(super) rows_each: usize,
    /// None for the model that is current at the time of the export.
    pub(super) model: Option<Model>,
    cells: CellsOfRow,
}

type Cells = Vec<Value<'static>>;
type CellsOfRow = Box<dyn Fn(&Model, usize) -> Cells + Send + Sync>;

impl ExportedAnswer {
    pub(super) fn of<R: Send + Sync + 'static>(answer: Arc<Answer<R>>) -> Self {
        Self {
            fields: answer.fields(),
            remarks: answer
                .remarks
                .iter()
                .chain(&answer.summary)
                .cloned()
                .collect(),
            rows_each: 1,
            model: Some(answer.model.clone()),
            cells: Box::new(move |model, row| {
                let columns = answer.columns.iter();
                columns
                    .map(|column| column.value(model, &answer.rows[row]).into_owned())
                    .collect()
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

    /// The columns of an export: the answer's under their keys, and then the screen's own under their headings.
    pub fn exported_fields(&self) -> Vec<Field> {
        let mut fields = self
            .export
            .as_ref()
            .map_or(Vec::new(), |answer| answer.fields.clone());
        fields.extend(self.own_columns().map(|column| Field {
            key: column.title.clone(),
            kind: if column.kind == ColumnKind::Number {
                Kind::Number
            } else {
                Kind::Text
            },
        }));
        fields
    }

    /// What an export has for one row. `current` is the explorer's model.
    pub fn exported_rows(&self, row: usize, current: &Model) -> Vec<Cells> {
        let own_cells = || self.own_columns().map(|column| (column.value)(row));
        let Some(answer) = &self.export else {
            return vec![own_cells().collect()];
        };
        let model = answer.model.as_ref().unwrap_or(current);
        let rows = row * answer.rows_each..(row + 1) * answer.rows_each;
        rows.map(|row| {
            (answer.cells)(model, row)
                .into_iter()
                .chain(own_cells())
                .collect()
        })
        .collect()
    }

    fn own_columns(&self) -> impl Iterator<Item = &Column> {
        let columns = self.columns.iter();
        columns.filter(|column| !column.is_of_answer && !column.kind.is_bar() && !column.is_preview)
    }
}
