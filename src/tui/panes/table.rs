//! Rows and columns, whose cells are worked out only when they are drawn, sorted or exported.

use std::sync::Arc;

use super::columns::Extent;
use super::{Target, excerpt};
use crate::analysis::Model;
use crate::base::{DocId, TermId, Value};
use crate::report::for_reading;

/// Column widths rest on about this many rows, so that they hold still while the list scrolls.
const MEASURED: usize = 128;

type Getter<T> = Box<dyn Fn(usize) -> T + Send + Sync>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ColumnKind {
    /// A document's name, which is shortened with care.
    Name,
    Text,
    /// Takes whatever room is left.
    Prose,
    /// The text before a word, the word, and the text after it, which touch.
    Before,
    Keyword,
    After,
    Number,
    /// A bar, which is full at this value.
    Bar(f64),
}

pub struct Column {
    pub title: String,
    pub kind: ColumnKind,
    /// Gives way when the pane is narrow.
    pub optional: bool,
    /// Whether the rows come sorted by this column, and if so, whether in reverse.
    pub sorted: Option<bool>,
    pub extent: Extent,
    /// Some of its names, if it has any.
    pub names: Vec<String>,
    pub value: Getter<Value<'static>>,
    pub flagged: Option<Getter<bool>>,
    /// The whole text, where `value` gives only its start.
    whole: Option<Getter<String>>,
}

impl Column {
    /// A cell as it is exported.
    pub fn whole_value(&self, row: usize) -> Value<'static> {
        match &self.whole {
            Some(whole) => whole(row).into(),
            None => (self.value)(row),
        }
    }
}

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
            source: Arc::new((model.clone(), rows)),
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
        self.columns
            .iter()
            .filter(|column| !matches!(column.kind, ColumnKind::Bar(_)))
    }
}

pub struct Builder<R> {
    table: Table,
    source: Arc<(Model, Vec<R>)>,
}

impl<R: Send + Sync + 'static> Builder<R> {
    fn getter<T>(&self, get: impl Fn(&Model, &R) -> T + Send + Sync + 'static) -> Getter<T> {
        let source = self.source.clone();
        Box::new(move |row| get(&source.0, &source.1[row]))
    }

    fn column(
        mut self,
        title: &str,
        kind: ColumnKind,
        value: impl Fn(&Model, &R) -> Value<'static> + Send + Sync + 'static,
    ) -> Self {
        let (value, len) = (self.getter(value), self.table.len);
        let spread = (0..len).rev().step_by(len / MEASURED + 1);
        let sample: Vec<Value<'_>> = (0..len.min(MEASURED)).chain(spread).map(&value).collect();
        let names = sample
            .iter()
            .filter(|_| kind == ColumnKind::Name)
            .map(|name| for_reading(name).into())
            .collect();
        let extent = Extent::of(kind, sample.into_iter());
        let optional = matches!(kind, ColumnKind::Prose | ColumnKind::Bar(_));
        self.table.columns.push(Column {
            title: title.into(),
            kind,
            optional,
            sorted: None,
            extent,
            names,
            value,
            flagged: None,
            whole: None,
        });
        self
    }

    fn last(mut self, change: impl FnOnce(&mut Column)) -> Self {
        self.table.columns.last_mut().map(change);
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
        self.column(title, ColumnKind::Name, move |_, row| {
            label(row).to_owned().into()
        })
    }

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
        .last(|column| column.whole = Some(whole))
    }

    /// Three columns that line up on a word.
    pub fn in_context<F: Fn(&Model, &R) -> String + Send + Sync + 'static>(
        self,
        before: F,
        word: F,
        after: F,
    ) -> Self {
        let parts = [
            ("before", ColumnKind::Before, before),
            ("word", ColumnKind::Keyword, word),
            ("after", ColumnKind::After, after),
        ];
        parts.into_iter().fold(self, |table, (title, kind, text)| {
            table.column(title, kind, move |model, row| text(model, row).into())
        })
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

    pub fn bar(self, size: impl Fn(&R) -> f64 + Send + Sync + 'static) -> Self {
        let full = self
            .source
            .1
            .iter()
            .map(|row| size(row).abs())
            .fold(f64::MIN_POSITIVE, f64::max);
        self.column("", ColumnKind::Bar(full), move |_, row| size(row).into())
    }

    pub fn optional(self) -> Self {
        self.last(|column| column.optional = true)
    }

    pub fn sorted(self, by_this_column: bool, reversed: bool) -> Self {
        self.last(|column| column.sorted = by_this_column.then_some(reversed))
    }

    /// Marks some cells of the last column.
    pub fn flag(self, flagged: impl Fn(&R) -> bool + Send + Sync + 'static) -> Self {
        let flagged = self.getter(move |_, row| flagged(row));
        self.last(|column| column.flagged = Some(flagged))
    }

    pub fn remark(
        mut self,
        remark: impl Fn(&Model, &R) -> Option<String> + Send + Sync + 'static,
    ) -> Self {
        self.table.remark = Some(self.getter(remark));
        self
    }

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

    pub fn footnote(mut self, footnote: impl Into<String>) -> Self {
        self.table.footnote = footnote.into();
        self
    }

    pub fn build(self) -> Arc<Table> {
        Arc::new(self.table)
    }
}
