//! One column of a table, and the room that its cells take.

use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::fit::clipped;
use crate::base::Value;
use crate::base::number::fraction_width;
use crate::output::for_reading;

/// No pane is wider, so a longer text need not be measured.
const WIDEST_TEXT: usize = 400;

/// Column widths rest on about this many rows, so that they hold still while the list scrolls.
const MEASURED: usize = 128;

/// Gives something of the row with this index.
pub type Getter<T> = Arc<dyn Fn(usize) -> T + Send + Sync>;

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

impl ColumnKind {
    /// Whether the cells are short texts, which a filter searches.
    pub fn is_label(self) -> bool {
        matches!(self, Self::Name | Self::Text)
    }

    /// Whether this is one of the three columns of a hit in its context.
    pub fn is_context(self) -> bool {
        matches!(self, Self::Before | Self::Keyword | Self::After)
    }

    pub fn is_sortable(self) -> bool {
        self.is_label() || self.is_context() || self == Self::Number
    }

    pub fn is_bar(self) -> bool {
        matches!(self, Self::Bar(_))
    }
}

/// The usual direction is rising for text and falling for numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SortOrder {
    pub reversed: bool,
}

pub struct Column {
    /// That of the answer's column which it shows. A bar and a preview have none.
    pub(super) key: String,
    pub title: String,
    pub kind: ColumnKind,
    /// Gives way when the pane is narrow.
    pub optional: bool,
    /// Set if the rows come sorted by this column.
    pub sorted: Option<SortOrder>,
    /// Measured on a sample of the rows.
    pub widths: CellWidths,
    /// That sample's names, if this is a column of names.
    pub names: Vec<String>,
    /// The exact cell, which is sorted and exported.
    pub value: Getter<Value<'static>>,
    /// The cell as it is drawn and filtered.
    pub shown: Getter<Value<'static>>,
    pub is_document_text: bool,
    /// A document's title or first words, which show only in room that nothing else needs, and are not exported.
    pub is_preview: bool,
    /// What the rows are sorted by, where that is not `value`.
    pub sort_key: Option<Getter<String>>,
    /// Which cells stand out.
    pub flagged: Option<Getter<bool>>,
}

/// The number in a cell, if there is one.
pub fn number(value: &Value<'_>) -> Option<f64> {
    match *value {
        Value::Count(count) => Some(count as f64),
        Value::Number(number) => Some(number),
        _ => None,
    }
}

impl Column {
    pub(super) fn new(title: &str, kind: ColumnKind, value: Getter<Value<'static>>) -> Self {
        Self {
            key: String::new(),
            title: title.into(),
            kind,
            optional: kind == ColumnKind::Prose || kind.is_bar(),
            sorted: None,
            widths: CellWidths::default(),
            names: Vec::new(),
            shown: value.clone(),
            value,
            is_document_text: false,
            is_preview: false,
            sort_key: None,
            flagged: None,
        }
    }

    /// Measures the first rows, which are the most seen, and some from all over a table of this length.
    pub(super) fn measure(&mut self, len: usize) {
        if self.kind.is_bar() {
            return;
        }
        let first = 0..len.min(MEASURED);
        let spread = (first.end..len).rev().step_by(len / MEASURED + 1);
        for row in first.chain(spread) {
            let value = (self.shown)(row);
            self.widths.include(&value);
            if self.kind == ColumnKind::Name {
                self.names.push(for_reading(&value).into());
            }
        }
    }

    /// The cells as a filter searches them, if it does.
    pub fn searched(&self) -> Option<&Getter<Value<'static>>> {
        if self.is_document_text || self.is_preview {
            return Some(&self.value);
        }
        self.kind.is_label().then_some(&self.shown)
    }

    /// A cell as it is sorted.
    pub fn sort_value(&self, row: usize) -> Value<'static> {
        match &self.sort_key {
            Some(key) => key(row).into(),
            None => (self.value)(row),
        }
    }

    pub fn is_flagged(&self, row: usize) -> bool {
        self.flagged.as_ref().is_some_and(|flagged| flagged(row))
    }
}

/// The widest cells of a column. Numbers line up on their points, so their two sides are measured apart.
#[derive(Clone, Copy, Debug, Default)]
pub struct CellWidths {
    /// Before the point.
    integer: usize,
    /// From the point on.
    fraction: usize,
    /// Of the first number, which the heading stands over.
    first_fraction: Option<usize>,
    /// Of cells that are no numbers.
    text: usize,
}

impl CellWidths {
    /// Makes room for one more cell.
    pub fn include(&mut self, value: &Value<'_>) {
        if let Value::Text(text) = value {
            self.text = self.text.max(clipped(text, WIDEST_TEXT).width());
            return;
        }
        let text = for_reading(value);
        let fraction = fraction_width(&text);
        let integer = text.len() - fraction;
        self.integer = self.integer.max(integer);
        self.fraction = self.fraction.max(fraction);
        if self.first_fraction.is_none() && integer > 0 {
            self.first_fraction = Some(fraction);
        }
    }

    pub fn widest(self) -> usize {
        self.text.max(self.integer + self.fraction)
    }

    /// The blanks after a number that put its point in line.
    pub fn padding_after(self, number: &str) -> usize {
        self.fraction.saturating_sub(fraction_width(number))
    }

    /// The blanks after the heading that make it end where the first number does.
    pub fn padding_after_heading(self) -> usize {
        self.first_fraction.map_or(0, |first| self.fraction - first)
    }
}
