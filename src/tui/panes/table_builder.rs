//! Builds a table: chooses among an answer's columns, and adds the screen's own.

use std::sync::Arc;

use super::column::{CellWidths, Column, ColumnKind, Getter, SortOrder};
use super::fit::excerpt;
use super::preview::Previews;
use super::table::{ExportedAnswer, Table};
use crate::analysis::Model;
use crate::answers::{Answer, Kind};
use crate::base::number::percent;
use crate::base::{DocId, TermId, Value};
use crate::output::for_reading;

/// Column widths rest on about this many rows, so that they hold still while the list scrolls.
const MEASURED: usize = 128;

/// Adds columns to a table whose rows are of type `R`. Each column is a function of the model and a row.
pub struct Builder<R> {
    table: Table,
    answer: Arc<Answer<R>>,
}

impl Table {
    /// A table of an answer's rows. It draws the columns that [`Builder::show`] names, and exports all.
    pub fn of_answer<R: Send + Sync + 'static>(
        title: impl Into<String>,
        answer: Answer<R>,
    ) -> Builder<R> {
        let answer = Arc::new(answer);
        let table = Self {
            title: title.into(),
            len: answer.rows.len(),
            empty: answer.why_empty.clone().unwrap_or_default(),
            export: Some(ExportedAnswer::of(answer.clone())),
            ..Self::default()
        };
        Builder { table, answer }
    }

    /// A table that no command prints.
    pub fn of<R: Send + Sync + 'static>(
        title: impl Into<String>,
        model: &Model,
        rows: Vec<R>,
    ) -> Builder<R> {
        Self::of_answer(title, Answer::new(model, rows))
    }
}

impl<R: Send + Sync + 'static> Builder<R> {
    fn getter<T>(&self, get: impl Fn(&Model, &R) -> T + Send + Sync + 'static) -> Getter<T> {
        let answer = self.answer.clone();
        Arc::new(move |row| get(&answer.model, &answer.rows[row]))
    }

    fn push(mut self, title: &str, kind: ColumnKind, value: Getter<Value<'static>>) -> Self {
        self.table.columns.push(Column {
            title: title.into(),
            kind,
            optional: kind == ColumnKind::Prose || kind.is_bar(),
            sorted: None,
            widths: CellWidths::default(),
            names: Vec::new(),
            shown: value.clone(),
            value,
            is_of_answer: false,
            is_document_text: false,
            is_preview: false,
            sort_key: None,
            flagged: None,
        });
        self
    }

    fn column(
        self,
        title: &str,
        kind: ColumnKind,
        value: impl Fn(&Model, &R) -> Value<'static> + Send + Sync + 'static,
    ) -> Self {
        let value = self.getter(value);
        self.push(title, kind, value)
    }

    fn change_last_column(mut self, change: impl FnOnce(&mut Column)) -> Self {
        if let Some(column) = self.table.columns.last_mut() {
            change(column);
        }
        self
    }

    /// Adds the answer's columns with these keys. Enter opens the document or the term in them.
    pub fn show(mut self, keys: &[&str]) -> Self {
        for key in keys {
            if let Some(index) = self.answer.position(key) {
                self = self.show_column(index);
            }
        }
        self
    }

    fn show_column(mut self, index: usize) -> Self {
        let answer = self.answer.clone();
        let column = &answer.columns[index];
        if let Some(term) = column.term {
            self.table.term = Some(self.getter(move |_, row| term(row)));
        }
        if let Some(doc) = column.doc.clone() {
            self = self.about(move |row| doc(row));
        }
        let kind = match column.field.kind {
            Kind::Document | Kind::Neighbour | Kind::Group => ColumnKind::Name,
            Kind::Term | Kind::Text => ColumnKind::Text,
            Kind::Terms | Kind::Excerpt => ColumnKind::Prose,
            Kind::Count | Kind::Number | Kind::Share | Kind::Mixed => ColumnKind::Number,
        };
        let (for_values, for_labels) = (answer.clone(), answer.clone());
        self.column(&column.heading, kind, move |model, row| {
            for_values.columns[index].value(model, row).into_owned()
        })
        .shown_as(move |model, row| for_labels.columns[index].shown(model, row).into_owned())
        .change_last_column(|column| column.is_of_answer = true)
    }

    /// Gives the last column a heading that suits this screen better.
    pub fn heading(self, heading: &str) -> Self {
        self.change_last_column(|column| column.title = heading.into())
    }

    /// Draws the last column's cells in another way. They are still sorted and exported by their values.
    pub fn shown_as<V: Into<Value<'static>>>(
        self,
        shown: impl Fn(&Model, &R) -> V + Send + Sync + 'static,
    ) -> Self {
        let shown = self.getter(move |model, row| shown(model, row).into());
        self.change_last_column(|column| column.shown = shown)
    }

    /// For rows whose ids are not those of the explorer's model, and so cannot be selected or opened.
    pub fn unlinked(mut self) -> Self {
        self.table.doc = None;
        self.table.term = None;
        self
    }

    /// For a table that stays when the formula changes. Its export then takes the newest weights.
    pub fn outliving_weights(mut self) -> Self {
        if let Some(export) = &mut self.table.export {
            export.model = None;
        }
        self
    }

    /// Exports an answer in place of the columns so far. It has equally many consecutive rows for each row here.
    pub fn exported_as<E: Send + Sync + 'static>(mut self, answer: Answer<E>) -> Self {
        let rows_each = answer.rows.len() / self.table.len.max(1);
        let mut export = ExportedAnswer::of(Arc::new(answer));
        export.rows_each = rows_each;
        self.table.export = Some(export);
        for column in &mut self.table.columns {
            column.is_of_answer = true;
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
        self.table.term = Some(self.getter(move |_, row| term(row)));
        self.text("term", move |model, row| model.term(term(row)).into())
            .shown_as(move |model, row| model.word(term(row)).to_owned())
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

    /// Shows what each document is: its title, or else the start of its text.
    pub fn with_text(self, model: &Model, doc: fn(&R) -> DocId) -> Self {
        let previews = Previews::of(&model.corpus);
        if model.corpus.has_excerpts() {
            // A row's name says little, so its title or its text takes most of the room.
            if previews.has_titles() {
                return self
                    .prose(previews.heading(), move |_, row| previews.get(doc(row)))
                    .change_last_column(|column| column.is_document_text = true);
            }
            return self.document_text(model, doc);
        }
        if model.corpus.counts.is_some() {
            return self;
        }
        self.prose(previews.heading(), move |_, row| previews.get(doc(row)))
            .change_last_column(|column| column.is_preview = true)
    }

    /// A column with the start of each document's text, which is exported whole.
    pub fn document_text(self, model: &Model, doc: fn(&R) -> DocId) -> Self {
        let (whole, start) = (model.corpus.clone(), model.corpus.clone());
        self.prose("text", move |_, row| whole.text(doc(row)).to_owned())
            .shown_as(move |_, row| excerpt(start.text(doc(row))))
            .change_last_column(|column| column.is_document_text = true)
    }

    /// Makes the last column one of the three that line up on a hit.
    pub fn in_context(self, kind: ColumnKind, sort_key: fn(&Model, &R) -> String) -> Self {
        let sort_key = self.getter(sort_key);
        self.change_last_column(|column| {
            column.kind = kind;
            column.optional = false;
            column.sort_key = Some(sort_key);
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

    /// A column of numbers from 0 to 1, which are drawn as percentages.
    pub fn share(self, title: &str, share: fn(&R) -> f64) -> Self {
        self.number(title, move |_, row| share(row))
            .shown_as(move |_, row| percent(share(row)))
    }

    /// A column with the sum of a number over the rows down to each.
    pub fn running_total(self, title: &str, number: fn(&R) -> f64) -> Self {
        let mut totals = Vec::new();
        for row in self.answer.rows.iter() {
            totals.push(totals.last().unwrap_or(&0.0) + number(row));
        }
        self.push(
            title,
            ColumnKind::Number,
            Arc::new(move |row| f64::into(totals[row])),
        )
    }

    /// A column of bars, of which the longest fills it.
    pub fn bar(self, size: impl Fn(&R) -> f64 + Send + Sync + 'static) -> Self {
        let sizes = self.answer.rows.iter().map(|row| size(row).abs());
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

    pub fn build(mut self) -> Arc<Table> {
        for column in self
            .table
            .columns
            .iter_mut()
            .filter(|column| !column.kind.is_bar())
        {
            measure(column, self.table.len);
        }
        Arc::new(self.table)
    }
}

/// Measures the first rows, which are the most seen, and some from all over the table.
fn measure(column: &mut Column, len: usize) {
    let first = 0..len.min(MEASURED);
    let spread = (first.end..len).rev().step_by(len / MEASURED + 1);
    for row in first.chain(spread) {
        let value = (column.shown)(row);
        column.widths.include(&value);
        if column.kind == ColumnKind::Name {
            column.names.push(for_reading(&value).into());
        }
    }
}
