//! Rows and columns, whose cells are worked out only when they are drawn, sorted or exported.

use std::sync::Arc;

use super::column::{CellWidths, Column, ColumnKind, Getter, SortOrder};
use super::fit::excerpt;
use super::target::Target;
use crate::analysis::Model;
use crate::base::{DocId, TermId, Value};
use crate::output::for_reading;

/// Column widths rest on about this many rows, so that they hold still while the list scrolls.
const MEASURED: usize = 128;

/// Start one with [`Table::of`].
#[derive(Default)]
pub struct Table {
    pub title: String,
    pub len: usize,
    pub columns: Vec<Column>,
    /// Says why there are no rows.
    pub empty: String,
    pub footnote: String,
    doc: Option<Getter<Option<DocId>>>,
    other: Option<Getter<DocId>>,
    term: Option<Getter<Option<TermId>>>,
    remark: Option<Getter<Option<String>>>,
}

impl Table {
    pub fn of<R>(title: impl Into<String>, model: &Model, rows: Vec<R>) -> Builder<R> {
        Builder {
            table: Self {
                title: title.into(),
                len: rows.len(),
                ..Self::default()
            },
            source: Arc::new(TableData {
                model: model.clone(),
                rows,
            }),
        }
    }

    pub fn target(&self, row: usize) -> Target {
        Target {
            doc: self.doc.as_ref().and_then(|doc| doc(row)),
            other: self.other.as_ref().map(|other| other(row)),
            term: self.term.as_ref().and_then(|term| term(row)),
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

    /// The columns that hold data, as opposed to bars.
    pub fn data(&self) -> impl Iterator<Item = &Column> + Clone {
        self.columns.iter().filter(|column| !column.kind.is_bar())
    }
}

/// Adds columns to a table whose rows are of type `R`. Each column is a function of the model and a row.
pub struct Builder<R> {
    table: Table,
    source: Arc<TableData<R>>,
}

/// One of the three columns of a hit in its context.
pub struct ContextColumn<F> {
    pub text: F,
    pub sort_key: F,
}

/// What all the columns read.
struct TableData<R> {
    model: Model,
    rows: Vec<R>,
}

impl<R: Send + Sync + 'static> Builder<R> {
    fn getter<T>(&self, get: impl Fn(&Model, &R) -> T + Send + Sync + 'static) -> Getter<T> {
        let source = self.source.clone();
        Box::new(move |row| get(&source.model, &source.rows[row]))
    }

    fn column(
        mut self,
        title: &str,
        kind: ColumnKind,
        value: impl Fn(&Model, &R) -> Value<'static> + Send + Sync + 'static,
    ) -> Self {
        let mut column = Column {
            title: title.into(),
            kind,
            optional: kind == ColumnKind::Prose || kind.is_bar(),
            sorted: None,
            widths: CellWidths::default(),
            names: Vec::new(),
            value: self.getter(value),
            whole: None,
            sort_key: None,
            flagged: None,
        };
        if !kind.is_bar() {
            measure(&mut column, self.table.len);
        }
        self.table.columns.push(column);
        self
    }

    fn change_last_column(mut self, change: impl FnOnce(&mut Column)) -> Self {
        if let Some(column) = self.table.columns.last_mut() {
            change(column);
        }
        self
    }

    /// A column of documents, which Enter opens.
    pub fn name(
        self,
        title: &str,
        doc: impl Fn(&R) -> DocId + Copy + Send + Sync + 'static,
    ) -> Self {
        self.about(move |row| Some(doc(row)))
            .column(title, ColumnKind::Name, move |model, row| {
                model.name(doc(row)).to_owned().into()
            })
    }

    /// A column of terms, which Enter opens.
    pub fn term(mut self, term: impl Fn(&R) -> TermId + Copy + Send + Sync + 'static) -> Self {
        self.table.term = Some(self.getter(move |_, row| Some(term(row))));
        self.text("term", move |model, row| model.term(term(row)).into())
    }

    /// The document that a row is about, whether or not a column shows it.
    pub fn about(mut self, doc: impl Fn(&R) -> Option<DocId> + Send + Sync + 'static) -> Self {
        self.table.doc = Some(self.getter(move |_, row| doc(row)));
        self
    }

    /// Makes each row a pair of documents, which Enter opens.
    pub fn paired(mut self, other: impl Fn(&R) -> DocId + Send + Sync + 'static) -> Self {
        self.table.other = Some(self.getter(move |_, row| other(row)));
        self
    }

    pub fn text(
        self,
        title: &str,
        text: impl Fn(&Model, &R) -> String + Send + Sync + 'static,
    ) -> Self {
        self.column(title, ColumnKind::Text, move |model, row| {
            text(model, row).into()
        })
    }

    /// Text that is shortened as a document's name is.
    pub fn label(self, title: &str, label: fn(&R) -> &str) -> Self {
        self.computed_label(title, move |row| label(row).to_owned())
    }

    /// Like [`Self::label`], for text that the row does not hold.
    pub fn computed_label(
        self,
        title: &str,
        label: impl Fn(&R) -> String + Send + Sync + 'static,
    ) -> Self {
        self.column(title, ColumnKind::Name, move |_, row| label(row).into())
    }

    /// Long text, which takes the room that is left and is the first to go.
    pub fn prose(
        self,
        title: &str,
        text: impl Fn(&Model, &R) -> String + Send + Sync + 'static,
    ) -> Self {
        self.column(title, ColumnKind::Prose, move |model, row| {
            text(model, row).into()
        })
    }

    /// A column with the start of each document's text, which is exported whole.
    pub fn document_text(self, doc: impl Fn(&R) -> DocId + Copy + Send + Sync + 'static) -> Self {
        let whole = self.getter(move |model, row| model.corpus.text(doc(row)).to_owned());
        self.prose("text", move |model, row| {
            excerpt(model.corpus.text(doc(row)))
        })
        .change_last_column(|column| column.whole = Some(whole))
    }

    /// Three columns that line up on a hit.
    pub fn in_context<F: Fn(&Model, &R) -> String + Send + Sync + 'static>(
        self,
        left: ContextColumn<F>,
        hit: ContextColumn<F>,
        right: ContextColumn<F>,
    ) -> Self {
        self.context_column("left", ColumnKind::Before, left)
            .context_column("match", ColumnKind::Keyword, hit)
            .context_column("right", ColumnKind::After, right)
    }

    fn context_column<F: Fn(&Model, &R) -> String + Send + Sync + 'static>(
        self,
        title: &str,
        kind: ColumnKind,
        column: ContextColumn<F>,
    ) -> Self {
        let ContextColumn { text, sort_key } = column;
        let sort_key = self.getter(sort_key);
        self.column(title, kind, move |model, row| text(model, row).into())
            .change_last_column(|column| column.sort_key = Some(sort_key))
    }

    pub fn number<V: Into<Value<'static>>>(
        self,
        title: &str,
        number: impl Fn(&Model, &R) -> V + Send + Sync + 'static,
    ) -> Self {
        self.column(title, ColumnKind::Number, move |model, row| {
            number(model, row).into()
        })
    }

    /// A column of bars, of which the longest fills it.
    pub fn bar(self, size: impl Fn(&R) -> f64 + Send + Sync + 'static) -> Self {
        let sizes = self.source.rows.iter().map(|row| size(row).abs());
        // Never 0, since each size is divided by it.
        let full = sizes.fold(f64::MIN_POSITIVE, f64::max);
        self.column("", ColumnKind::Bar(full), move |_, row| size(row).into())
    }

    /// Lets the last column go when the pane is narrow.
    pub fn optional(self) -> Self {
        self.change_last_column(|column| column.optional = true)
    }

    /// Says whether the rows come sorted by the last column, for the arrow in its heading.
    pub fn sorted(self, by_this_column: bool, reversed: bool) -> Self {
        self.change_last_column(|column| {
            column.sorted = by_this_column.then_some(SortOrder { reversed })
        })
    }

    /// Marks some cells of the last column.
    pub fn flag(self, flagged: impl Fn(&R) -> bool + Send + Sync + 'static) -> Self {
        let flagged = self.getter(move |_, row| flagged(row));
        self.change_last_column(|column| column.flagged = Some(flagged))
    }

    /// What the border says while the cursor is on a row.
    pub fn remark(
        mut self,
        remark: impl Fn(&Model, &R) -> Option<String> + Send + Sync + 'static,
    ) -> Self {
        self.table.remark = Some(self.getter(remark));
        self
    }

    /// Why there are no rows, if there are none.
    pub fn empty(mut self, why: impl Into<String>) -> Self {
        self.table.empty = why.into();
        self
    }

    /// For a reason that takes work to find.
    pub fn empty_because(self, why: impl FnOnce() -> String) -> Self {
        if self.table.len == 0 {
            self.empty(why())
        } else {
            self
        }
    }

    /// What the border says when a row has no remark.
    pub fn footnote(mut self, footnote: impl Into<String>) -> Self {
        self.table.footnote = footnote.into();
        self
    }

    pub fn build(self) -> Arc<Table> {
        Arc::new(self.table)
    }
}

/// Measures the first rows, which are the most seen, and some from all over the table.
fn measure(column: &mut Column, len: usize) {
    let first = 0..len.min(MEASURED);
    let spread = (first.end..len).rev().step_by(len / MEASURED + 1);
    for row in first.chain(spread) {
        let value = (column.value)(row);
        column.widths.include(&value);
        if column.kind == ColumnKind::Name {
            column.names.push(for_reading(&value).into());
        }
    }
}
