//! Shares a pane's width among a table's columns.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use super::column::{CellWidths, Column, ColumnKind, number};
use super::fit::{bar, clipped, tail};
use super::names::NameShortener;
use super::preview::LEAST_PREVIEW_WIDTH;
use crate::base::Value;
use crate::output::for_reading;

/// What a text column keeps before an optional one may stay. Most English words fit.
const LEAST_TEXT: usize = 11;
/// What it keeps on a tiny pane: three letters and `…`.
const TINY_TEXT: usize = 4;
/// What a text column gets before bars and prose have any more. Most file names fit.
const AMPLE_TEXT: usize = 36;
/// At eight steps to a cell, these bars tell apart 3% and 1% of the longest.
const LEAST_BAR: usize = 4;
const AMPLE_BAR: usize = 14;
/// Gaps are widened only if each column of bars or prose still gets this much more.
const GROWTH_BEFORE_WIDE_GAPS: usize = 6;
/// The eye cannot follow a row across a wider gap between a name and its number.
const WIDEST_GAP: usize = 16;

/// A column with its place in a pane.
pub struct ShownColumn<'a> {
    pub column: &'a Column,
    pub x: usize,
    width: usize,
    heading: String,
    cell_widths: CellWidths,
    /// The names on show, which must stay distinct when they are cut.
    visible_names: Vec<String>,
    shortener: NameShortener,
}

/// A cell or a heading, cut to fit.
pub struct CellText<'a> {
    /// How far into the column it starts.
    pub indent: usize,
    pub text: Cow<'a, str>,
}

impl<'a> ShownColumn<'a> {
    /// `rows` are the table's rows that are on show.
    pub fn new(column: &'a Column, heading: String, rows: &[usize]) -> Self {
        let mut cell_widths = column.widths;
        let mut visible_names = Vec::new();
        for &row in rows {
            match column.kind {
                // The sample may have missed the longest number, and a number must never be cut.
                ColumnKind::Number => cell_widths.include(&(column.shown)(row)),
                ColumnKind::Name => visible_names.push(for_reading(&(column.shown)(row)).into()),
                _ => {}
            }
        }
        Self {
            column,
            x: 0,
            width: 0,
            heading,
            cell_widths,
            visible_names,
            shortener: NameShortener::default(),
        }
    }

    /// Whether it covers this cell, counted from the first column's start.
    pub fn covers(&self, x: usize) -> bool {
        (self.x..self.x + self.width).contains(&x)
    }

    fn kind(&self) -> ColumnKind {
        self.column.kind
    }

    /// The width at which nothing is cut.
    fn full_width(&self) -> usize {
        let flag = usize::from(self.column.flagged.is_some());
        (self.cell_widths.widest() + flag).max(self.heading.width())
    }

    /// The width below which optional columns are dropped.
    fn least_width(&self) -> usize {
        match self.kind() {
            ColumnKind::Number => self.full_width(),
            ColumnKind::Bar(_) => LEAST_BAR,
            _ => self.full_width().min(LEAST_TEXT),
        }
    }

    /// The width that it gets before a preview of the documents may stay.
    fn ample_width(&self) -> usize {
        match self.kind() {
            _ if self.column.is_preview => self.full_width().min(LEAST_PREVIEW_WIDTH),
            ColumnKind::Number | ColumnKind::Bar(_) => self.least_width(),
            _ => self.full_width().min(AMPLE_TEXT),
        }
    }

    /// The width on a pane that is too narrow even then.
    fn tiny_width(&self) -> usize {
        match self.kind() {
            ColumnKind::Number => self.least_width(),
            _ => self.least_width().min(TINY_TEXT),
        }
    }

    pub fn heading(&self) -> CellText<'_> {
        let text = clipped(&self.heading, self.width);
        match self.kind() {
            ColumnKind::Number => {
                self.right_aligned(text, self.cell_widths.padding_after_heading())
            }
            ColumnKind::Before => self.right_aligned(text, 1),
            ColumnKind::After => CellText { indent: 1, text },
            _ => CellText { indent: 0, text },
        }
    }

    pub fn cell<'v>(&self, value: &'v Value<'_>) -> CellText<'v> {
        let left_aligned = |text| CellText { indent: 0, text };
        match (self.kind(), value) {
            (ColumnKind::Bar(full), _) => {
                let size = number(value).unwrap_or(0.0);
                left_aligned(bar(size / full, self.width).into())
            }
            (ColumnKind::Name, Value::Text(name)) => {
                left_aligned(self.shortener.apply(name, self.width))
            }
            (ColumnKind::Before, Value::Text(text)) => {
                self.right_aligned(tail(text, self.width), 0)
            }
            (ColumnKind::Number, Value::Text(_)) => self.right_aligned(for_reading(value), 0),
            (_, Value::Text(text)) => left_aligned(clipped(text, self.width)),
            _ => {
                let number = for_reading(value);
                let padding = self.cell_widths.padding_after(&number);
                self.right_aligned(number, padding)
            }
        }
    }

    fn right_aligned<'v>(&self, text: Cow<'v, str>, padding: usize) -> CellText<'v> {
        let indent = self.width.saturating_sub(text.width() + padding);
        CellText { indent, text }
    }
}

/// Drops the columns that do not fit in `room`, and gives each of the others its place and its width.
pub fn arrange(columns: &mut Vec<ShownColumn<'_>>, room: usize) {
    drop_what_does_not_fit(columns, room);
    let spare = give_least_widths(columns, room);
    if let [name, before, word, after] = columns.as_mut_slice()
        && word.kind() == ColumnKind::Keyword
    {
        // The word stands in the middle of what the name leaves, and the text on each side touches it.
        name.width = name.full_width().min(room / 4);
        word.width = word.full_width().min(room / 3).max(word.width);
        before.x = name.width + 2;
        before.width = room.saturating_sub(before.x + word.width) / 2;
        word.x = before.x + before.width;
        after.x = word.x + word.width;
        after.width = before.width;
    } else {
        let gap = share_spare_room(columns, room, spare);
        let mut x = 0;
        for shown in columns.iter_mut() {
            shown.x = x;
            x += shown.width + gap;
        }
    }
    for shown in columns {
        shown.shortener =
            NameShortener::of(&shown.column.names, shown.width).beside(&shown.visible_names);
    }
}

/// The room that the columns take at these widths, with a blank between each two.
fn total<'a>(columns: &[ShownColumn<'a>], width: fn(&ShownColumn<'a>) -> usize) -> usize {
    columns.iter().map(width).sum::<usize>() + columns.len().saturating_sub(1)
}

fn drop_what_does_not_fit(columns: &mut Vec<ShownColumn<'_>>, room: usize) {
    if total(columns, ShownColumn::ample_width) > room {
        columns.retain(|shown| !shown.column.is_preview);
    }
    while total(columns, ShownColumn::least_width) > room
        && let Some(last_optional) = columns.iter().rposition(|shown| shown.column.optional)
    {
        columns.remove(last_optional);
    }
    // A number that is cut short would mislead, so on a tiny pane the columns before the last one go.
    while columns.len() > 2 && total(columns, ShownColumn::tiny_width) > room {
        columns.remove(columns.len() - 2);
    }
}

/// Returns the room that is left. If there is too little, texts shrink from the left.
fn give_least_widths(columns: &mut [ShownColumn<'_>], room: usize) -> usize {
    let needed = total(columns, ShownColumn::least_width);
    let mut excess = needed.saturating_sub(room);
    for shown in columns {
        let given_up = excess.min(shown.least_width() - shown.tiny_width());
        shown.width = shown.least_width() - given_up;
        excess -= given_up;
    }
    room.saturating_sub(needed)
}

/// Widens the columns in rounds, the most useful first. Returns the gap between two columns.
fn share_spare_room(columns: &mut [ShownColumn<'_>], room: usize, spare: usize) -> usize {
    let is_prose = |kind| kind == ColumnKind::Prose;
    let has_prose = columns
        .iter()
        .any(|shown| is_prose(shown.kind()) && !shown.column.is_preview);
    let has_document_text = columns.iter().any(|shown| shown.column.is_document_text);
    let ends_in_number = columns
        .last()
        .is_some_and(|last| last.kind() == ColumnKind::Number);
    let is_stretchy =
        |shown: &&ShownColumn<'_>| !shown.kind().is_label() && shown.kind() != ColumnKind::Number;
    let stretchy_columns = columns.iter().filter(is_stretchy).count();
    let gaps = columns.len().saturating_sub(1);
    let mut spare = SpareRoom {
        columns,
        cells: spare,
    };

    // Beside its text, a document's name is only a row's number or id.
    let ample = |kind| match kind {
        ColumnKind::Name if has_document_text => room / 5,
        ColumnKind::Name if has_prose => room * 3 / 8,
        _ => AMPLE_TEXT,
    };
    spare.widen(ColumnKind::is_label, |shown| {
        shown.full_width().min(ample(shown.kind()))
    });
    let has_wide_gaps = spare.cells >= gaps + GROWTH_BEFORE_WIDE_GAPS * stretchy_columns;
    if has_wide_gaps {
        spare.cells -= gaps;
    }
    // A document's own text says more than any other prose or a bar, so it takes most of what there is.
    spare.widen_document_text(spare.cells * 3 / 4);
    spare.widen(is_prose, |shown| shown.full_width().min(AMPLE_TEXT));
    spare.widen(ColumnKind::is_bar, |_| AMPLE_BAR);
    // A preview and the prose beside it share what is left.
    let half = spare.cells / 2;
    spare.widen(is_prose, |shown| {
        let more = if shown.column.is_preview { half } else { 0 };
        shown.full_width().min(shown.width + more)
    });
    spare.widen_document_text(spare.cells);
    spare.widen(|kind| !kind.is_bar(), ShownColumn::full_width);
    spare.widen(ColumnKind::is_bar, |_| usize::MAX);
    // Numbers go to the right edge, unless that would take them far from their names.
    if ends_in_number && spare.cells <= WIDEST_GAP {
        spare.widen(ColumnKind::is_label, |_| usize::MAX);
    }
    if has_wide_gaps { 2 } else { 1 }
}

/// Cells that no column has yet.
struct SpareRoom<'c, 'a> {
    columns: &'c mut [ShownColumn<'a>],
    cells: usize,
}

impl<'a> SpareRoom<'_, 'a> {
    /// Brings the columns of some kinds up to a width, from the left, as far as the cells go.
    fn widen(
        &mut self,
        chosen: impl Fn(ColumnKind) -> bool,
        width: impl Fn(&ShownColumn<'a>) -> usize,
    ) {
        for shown in self.columns.iter_mut().filter(|shown| chosen(shown.kind())) {
            let more = width(shown).saturating_sub(shown.width).min(self.cells);
            shown.width += more;
            self.cells -= more;
        }
    }

    fn widen_document_text(&mut self, most: usize) {
        for shown in self
            .columns
            .iter_mut()
            .filter(|shown| shown.column.is_document_text)
        {
            let more = shown
                .full_width()
                .saturating_sub(shown.width)
                .min(most)
                .min(self.cells);
            shown.width += more;
            self.cells -= more;
        }
    }
}
