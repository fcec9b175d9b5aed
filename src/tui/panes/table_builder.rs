//! Builds a table: chooses among an answer's columns, and says how each is drawn.

use std::sync::Arc;

use super::column::{Column, ColumnKind, Getter, SortOrder, number};
use super::fit::excerpt;
use super::preview::Previews;
use super::table::{ExportedAnswer, Table};
use crate::analysis::Model;
use crate::answers::{Answer, Kind};
use crate::base::{DocId, Value};

/// A table in the making, whose rows are of type `R`. A method that takes a key changes that column of those shown.
pub struct Builder<R> {
    table: Table,
    answer: Answer<R>,
}

impl Table {
    /// A table of an answer's rows. It draws the columns that [`Builder::show`] names, and exports all.
    pub fn of<R: Send + Sync + 'static>(title: impl Into<String>, answer: Answer<R>) -> Builder<R> {
        let table = Self {
            title: title.into(),
            len: answer.rows.len(),
            empty: answer.why_empty.clone().unwrap_or_default(),
            rows: Some(answer.rows.clone()),
            ..Self::default()
        };
        Builder { table, answer }
    }
}

impl<R: Send + Sync + 'static> Builder<R> {
    fn getter<T>(&self, get: impl Fn(&Model, &R) -> T + Send + Sync + 'static) -> Getter<T> {
        let (model, rows) = (self.answer.model.clone(), self.answer.rows.clone());
        Arc::new(move |row| get(&model, &rows[row]))
    }

    /// The answer's column at this index, as a list draws it.
    fn column(&self, index: usize) -> Column {
        let column = &self.answer.columns[index];
        let (exact, shown) = (column.clone(), column.clone());
        let kind = match column.field.kind {
            Kind::Document | Kind::Neighbour | Kind::Group => ColumnKind::Name,
            Kind::Term | Kind::Text => ColumnKind::Text,
            Kind::Terms | Kind::Excerpt => ColumnKind::Prose,
            Kind::Count | Kind::Number | Kind::Share | Kind::Mixed => ColumnKind::Number,
        };
        let value = self.getter(move |model, row| exact.value(model, row).into_owned());
        Column {
            key: column.field.key.clone(),
            shown: self.getter(move |model, row| shown.shown(model, row).into_owned()),
            ..Column::new(&column.heading, kind, value)
        }
    }

    fn show_at(mut self, indices: impl IntoIterator<Item = usize>) -> Self {
        for index in indices {
            self.table.columns.push(self.column(index));
            if let Some(term) = self.answer.columns[index].term {
                self.table.term = Some(self.getter(move |_, row| term(row)));
            }
            if let Some(doc) = self.answer.columns[index].doc.clone() {
                self = self.about(move |row| doc(row));
            }
        }
        self
    }

    /// Shows the columns with these keys, after those so far. Enter opens the document or the term in them.
    pub fn show(self, keys: &[&str]) -> Self {
        let indices = keys.iter().filter_map(|key| self.answer.position(key));
        let indices: Vec<usize> = indices.collect();
        self.show_at(indices)
    }

    pub fn show_all(self) -> Self {
        let count = self.answer.columns.len();
        self.show_at(0..count)
    }

    /// Adds columns that only this screen has to the answer, and shows them.
    pub fn extend(mut self, add: impl FnOnce(Answer<R>) -> Answer<R>) -> Self {
        let first = self.answer.columns.len();
        self.answer = add(self.answer);
        let end = self.answer.columns.len();
        self.show_at(first..end)
    }

    fn change(mut self, key: &str, change: impl FnOnce(&mut Column)) -> Self {
        let column = self
            .table
            .columns
            .iter_mut()
            .rfind(|column| column.key == key);
        debug_assert!(column.is_some(), "the column {key} is not shown");
        if let Some(column) = column {
            change(column);
        }
        self
    }

    /// Gives a column a heading that suits this screen better.
    pub fn heading(self, key: &str, heading: &str) -> Self {
        self.change(key, |column| column.title = heading.into())
    }

    /// Draws a column's cells in another way. They are still sorted and exported by their values.
    pub fn shown_as<V: Into<Value<'static>>>(
        self,
        key: &str,
        shown: impl Fn(&Model, &R) -> V + Send + Sync + 'static,
    ) -> Self {
        let shown = self.getter(move |model, row| shown(model, row).into());
        self.change(key, |column| column.shown = shown)
    }

    /// Lets a column go when the pane is narrow.
    pub fn optional(self, key: &str) -> Self {
        self.change(key, |column| column.optional = true)
    }

    /// Makes a column of long text take the room that is left, and be the first to go.
    pub fn prose(self, key: &str) -> Self {
        self.change(key, |column| column.kind = ColumnKind::Prose)
            .optional(key)
    }

    /// Makes a column one of the three that line up on a hit.
    pub fn in_context(
        self,
        key: &str,
        kind: ColumnKind,
        sort_key: fn(&Model, &R) -> String,
    ) -> Self {
        let sort_key = self.getter(sort_key);
        self.change(key, |column| {
            column.kind = kind;
            column.optional = false;
            column.sort_key = Some(sort_key);
        })
    }

    /// Says which column the rows come sorted by, for the arrow in its heading.
    pub fn sorted(self, key: &str, reversed: bool) -> Self {
        self.change(key, |column| column.sorted = Some(SortOrder { reversed }))
    }

    /// Marks some cells of a column.
    pub fn flag(self, key: &str, flagged: impl Fn(&R) -> bool + Send + Sync + 'static) -> Self {
        let flagged = self.getter(move |_, row| flagged(row));
        self.change(key, |column| column.flagged = Some(flagged))
    }

    /// Draws one of the answer's columns as bars, of which the longest fills the room.
    pub fn bar(mut self, key: &str) -> Self {
        if let Some(index) = self.answer.position(key) {
            let numbers = self.column(index);
            let sizes = (0..self.table.len).filter_map(|row| number(&(numbers.value)(row)));
            // Never 0, since each size is divided by it.
            let full = sizes.map(f64::abs).fold(f64::MIN_POSITIVE, f64::max);
            let bars = Column::new(&numbers.title, ColumnKind::Bar(full), numbers.value);
            self.table.columns.push(bars);
        }
        self
    }

    /// Shows what each document of `model` is: its title, or else the start of its text.
    pub fn with_text(mut self, model: &Model, doc: fn(&R) -> DocId) -> Self {
        let previews = Previews::of(&model.corpus);
        let heading = previews.heading();
        if !model.corpus.has_excerpts() {
            if model.corpus.counts.is_none() {
                let preview = self.getter(move |_, row| previews.get(doc(row)).into());
                let mut column = Column::new(heading, ColumnKind::Prose, preview);
                column.is_preview = true;
                self.table.columns.push(column);
            }
            return self;
        }
        // A row's name says little, so its title or its text takes most of the room.
        if !previews.has_titles() {
            return self.document_text(model, doc);
        }
        self.extend(|answer| {
            answer.text(heading, heading, move |_, row| {
                previews.get(doc(row)).into()
            })
        })
        .prose(heading)
        .change(heading, |column| column.is_document_text = true)
    }

    /// Shows the start of each document's text, which is exported whole.
    pub fn document_text(self, model: &Model, doc: fn(&R) -> DocId) -> Self {
        let (for_export, for_screen) = (model.corpus.clone(), model.corpus.clone());
        let whole = move |row: &R| for_export.text(doc(row)).to_owned();
        self.extend(|answer| answer.text("text", "text", move |_, row| whole(row).into()))
            .shown_as("text", move |_, row| excerpt(for_screen.text(doc(row))))
            .prose("text")
            .change("text", |column| column.is_document_text = true)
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

    /// For rows whose terms are not those of the explorer's model, and so cannot be selected or opened.
    pub fn unlinked(mut self) -> Self {
        self.table.term = None;
        self
    }

    /// For a table that stays when the formula changes. Its export then takes the newest weights.
    pub fn outliving_weights(mut self) -> Self {
        self.table.outlives_weights = true;
        self
    }

    /// Exports another answer, which has equally many consecutive rows for each row here, until they run out.
    pub fn exported_as<E: Send + Sync + 'static>(mut self, answer: Answer<E>) -> Self {
        self.table.export = Some(ExportedAnswer::of(answer, self.table.len));
        self
    }

    /// What the border says while the cursor is on a row.
    pub fn remark(
        mut self,
        remark: impl Fn(&Model, &R) -> Option<String> + Send + Sync + 'static,
    ) -> Self {
        self.table.remark = Some(self.getter(remark));
        self
    }

    /// What the border says when a row has no remark.
    pub fn footnote(mut self, footnote: impl Into<String>) -> Self {
        self.table.footnote = footnote.into();
        self
    }

    /// Why there are no rows, if there are none, in words that suit this screen.
    pub fn empty(mut self, why: impl Into<String>) -> Self {
        self.table.empty = why.into();
        self
    }

    pub fn build(self) -> Arc<Table> {
        let Self { mut table, answer } = self;
        for column in &mut table.columns {
            column.measure(table.len);
        }
        table
            .export
            .get_or_insert_with(|| ExportedAnswer::of(answer, table.len));
        Arc::new(table)
    }
}
