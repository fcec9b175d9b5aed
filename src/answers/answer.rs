//! An answer, and the methods that define its columns.

use std::sync::Arc;

use super::column::CellFn;
use super::{Column, Field, Kind};
use crate::analysis::Model;
use crate::base::number::counted;
use crate::base::{DocId, TermId, Value};

/// A remark names at most so many documents, to stay within a line or two.
const DOCUMENTS_NAMED: usize = 8;

/// Rows of type `R`, the columns that make cells of them, and what is said beside them.
///
/// A cell is worked out only when it is asked for, so a list pays only for what is visible.
pub struct Answer<R> {
    pub model: Model,
    pub rows: Arc<Vec<R>>,
    pub columns: Vec<Column<R>>,
    /// Why there are no rows, if there are none.
    pub why_empty: Option<String>,
    /// Warnings and caveats, in a sentence each.
    pub remarks: Vec<String>,
    /// What the rows come to.
    pub summary: Option<String>,
}

impl<R: 'static> Answer<R> {
    /// An answer without any column so far.
    pub fn new(model: &Model, rows: Vec<R>) -> Self {
        Self {
            model: model.clone(),
            rows: Arc::new(rows),
            columns: Vec::new(),
            why_empty: None,
            remarks: Vec::new(),
            summary: None,
        }
    }

    pub fn fields(&self) -> Vec<Field> {
        let columns = self.columns.iter();
        columns.map(|column| column.field.clone()).collect()
    }

    /// The index of the column with this key.
    pub fn position(&self, key: &str) -> Option<usize> {
        let mut columns = self.columns.iter();
        let position = columns.position(|column| column.field.key == key);
        debug_assert!(position.is_some(), "the answer has no column {key}");
        position
    }

    /// Adds a column of any kind.
    pub fn column(mut self, key: &str, heading: &str, kind: Kind, value: impl CellFn<R>) -> Self {
        let key = key.to_owned();
        self.columns.push(Column {
            field: Field { key, kind },
            heading: heading.to_owned(),
            doc: None,
            term: None,
            value: Arc::new(value),
            label: None,
        });
        self
    }

    /// Adds the column `doc`.
    pub fn document(self, doc: fn(&R) -> DocId) -> Self {
        self.column("doc", "document", Kind::Document, move |model, row| {
            model.name(doc(row)).into()
        })
        .change_last(|column| column.doc = Some(Arc::new(move |row| Some(doc(row)))))
    }

    /// Adds a column of documents that were found in the corpus.
    pub fn neighbour(
        self,
        key: &str,
        heading: &str,
        doc: impl Fn(&R) -> Option<DocId> + Copy + Send + Sync + 'static,
    ) -> Self {
        self.column(key, heading, Kind::Neighbour, move |model, row| {
            doc(row).map(|doc| model.reference().name(doc)).into()
        })
        .change_last(|column| column.doc = Some(Arc::new(doc)))
    }

    /// Adds the column `term`, in which readers see a stem as its commonest spelling.
    pub fn term(self, term: fn(&R) -> TermId) -> Self {
        self.column("term", "term", Kind::Term, move |model, row| {
            model.term(term(row)).into()
        })
        .labelled(move |model, row| model.word(term(row)).into())
        .change_last(|column| column.term = Some(term))
    }

    /// Under `--stem`, adds the column `word`, which gives programs the spelling of the column `term`.
    pub fn word(self) -> Self {
        let has_stems = self.model.analyzer.options().stem.is_some();
        match self.columns.iter().find_map(|column| column.term) {
            Some(term) if has_stems => self.text("word", "word", move |model, row| {
                model.word(term(row)).into()
            }),
            _ => self,
        }
    }

    pub fn text(self, key: &str, heading: &str, text: impl CellFn<R>) -> Self {
        self.column(key, heading, Kind::Text, text)
    }

    /// Adds a column with the names of groups.
    pub fn group(self, key: &str, heading: &str, name: impl CellFn<R>) -> Self {
        self.column(key, heading, Kind::Group, name)
    }

    /// Adds a column with a list of terms in each cell.
    pub fn terms(self, key: &str, heading: &str, terms: impl CellFn<R>) -> Self {
        self.column(key, heading, Kind::Terms, terms)
    }

    /// Adds a column of numbers from 0 to 1.
    pub fn share<V: for<'a> Into<Value<'a>>>(
        self,
        key: &str,
        heading: &str,
        share: impl Fn(&Model, &R) -> V + Send + Sync + 'static,
    ) -> Self {
        self.number(key, heading, share).of_kind(Kind::Share)
    }

    pub fn count<V: for<'a> Into<Value<'a>>>(
        self,
        key: &str,
        heading: &str,
        count: impl Fn(&Model, &R) -> V + Send + Sync + 'static,
    ) -> Self {
        self.number(key, heading, count).of_kind(Kind::Count)
    }

    pub fn number<V: for<'a> Into<Value<'a>>>(
        self,
        key: &str,
        heading: &str,
        number: impl Fn(&Model, &R) -> V + Send + Sync + 'static,
    ) -> Self {
        self.column(key, heading, Kind::Number, move |model, row| {
            number(model, row).into()
        })
    }

    /// Gives the last column a narrower kind than text or number.
    pub fn of_kind(self, kind: Kind) -> Self {
        self.change_last(|column| column.field.kind = kind)
    }

    /// Gives the last column's cells another spelling for readers, such as `L2` where programs get `l2`.
    pub fn labelled(self, label: impl CellFn<R>) -> Self {
        self.change_last(|column| column.label = Some(Arc::new(label)))
    }

    fn change_last(mut self, change: impl FnOnce(&mut Column<R>)) -> Self {
        if let Some(column) = self.columns.last_mut() {
            change(column);
        }
        self
    }

    /// `why` is called only if there are no rows, since a reason may take work to find.
    pub fn if_empty(mut self, why: impl FnOnce() -> String) -> Self {
        self.why_empty = self.rows.is_empty().then(why);
        self
    }

    pub fn with_remarks(mut self, remarks: impl IntoIterator<Item = String>) -> Self {
        self.remarks.extend(remarks);
        self
    }

    pub fn with_summary(mut self, summary: impl Into<Option<String>>) -> Self {
        self.summary = summary.into();
        self
    }
}

/// Ends a remark with how many documents it is about, and the first names. Without any, there is nothing to say.
pub fn remark_on_documents(model: &Model, opening: &str, docs: &[DocId]) -> Option<String> {
    let named = docs.iter().take(DOCUMENTS_NAMED);
    let mut names: Vec<&str> = named.map(|&doc| model.name(doc)).collect();
    if docs.len() > DOCUMENTS_NAMED {
        names.push("…");
    }
    let count = counted(docs.len(), "document");
    (!docs.is_empty()).then(|| format!("{opening} {count}: {}", names.join(", ")))
}
