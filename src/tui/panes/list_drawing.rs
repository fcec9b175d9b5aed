//! Draws the visible rows of a list.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::column::{Column, ColumnKind, SortOrder};
use super::column_layout::{self, ShownColumn};
use super::fit::put;
use super::list::List;
use super::note::Note;
use super::target::Follow;
use super::theme;
use super::view::View;

/// A narrower pane has no blank between the margin's sign and the first column.
const WIDTH_FOR_LEFT_PADDING: u16 = 30;
/// A narrower pane has no blank after the last column.
const WIDTH_FOR_RIGHT_PADDING: u16 = 51;

pub fn draw(list: &List, inner: Rect, focused: bool, buffer: &mut Buffer) {
    if let Some(footnote) = &list.long_footnote {
        let below = Rect {
            y: list.body.bottom(),
            height: footnote.height(),
            ..inner
        };
        footnote.draw(below, buffer);
    }
    let Some(view) = list.view.as_ref().filter(|view| view.len() > 0) else {
        return Note::message(&list.placeholder, inner).draw(inner, buffer);
    };
    let drawing = ListDrawing::new(list, view, inner, focused);
    if list.body.y > inner.y {
        drawing.draw_headings(inner, buffer);
    }
    for (y, place) in list.scroll.visible().enumerate() {
        drawing.draw_row(y, place, buffer);
    }
}

/// The index of the column whose heading is at this place, if the rows can be sorted by it.
pub fn heading_at(list: &List, inner: Rect, at: Position) -> Option<usize> {
    let has_headings = list.body.y > inner.y;
    let view = list
        .view
        .as_ref()
        .filter(|_| has_headings && at.y == inner.y)?;
    let drawing = ListDrawing::new(list, view, inner, false);
    let x = usize::from(at.x).checked_sub(usize::from(inner.x) + drawing.margin)?;
    let clicked = drawing.columns.iter().find(|shown| shown.covers(x))?.column;
    let mut columns = view.table.columns.iter();
    columns.position(|column| std::ptr::eq(column, clicked) && column.kind.is_sortable())
}

/// What all the rows of one frame have in common.
struct ListDrawing<'a> {
    list: &'a List,
    view: &'a View,
    focused: bool,
    columns: Vec<ShownColumn<'a>>,
    /// The cells left of the first column.
    margin: usize,
    /// A strip of one row has no headings, so its last number is followed by its own.
    unit: &'a str,
}

/// How a row stands out.
struct RowMarker {
    sign: char,
    style: Style,
}

impl<'a> ListDrawing<'a> {
    fn new(list: &'a List, view: &'a View, inner: Rect, focused: bool) -> Self {
        // The signs in the list of documents are digits, which must not run into a name.
        let is_padded =
            inner.width >= WIDTH_FOR_LEFT_PADDING || list.follow == Follow::DocumentList;
        let margin = if is_padded { 2 } else { 1 };
        let unit = match view.table.columns.last() {
            Some(last) if inner.height == 1 && last.kind == ColumnKind::Number => &last.title,
            _ => "",
        };
        let right_margin = match unit {
            "" => usize::from(inner.width >= WIDTH_FOR_RIGHT_PADDING),
            _ => unit.width() + 2,
        };
        let rows: Vec<usize> = list.scroll.visible().map(|place| view.row(place)).collect();
        let mut columns = Vec::new();
        for (index, column) in view.table.columns.iter().enumerate() {
            let heading = heading(list, index, column);
            columns.push(ShownColumn::new(column, heading, &rows));
        }
        let room = usize::from(inner.width).saturating_sub(margin + right_margin);
        column_layout::arrange(&mut columns, room);
        Self {
            list,
            view,
            focused,
            columns,
            margin,
            unit,
        }
    }

    fn draw_headings(&self, inner: Rect, buffer: &mut Buffer) {
        for shown in &self.columns {
            let heading = shown.heading();
            let x = self.margin + shown.x + heading.indent;
            put(buffer, inner, (x, 0), &heading.text, theme::QUIET);
        }
    }

    /// `place` counts the rows as they are filtered and sorted.
    fn draw_row(&self, y: usize, place: usize, buffer: &mut Buffer) {
        let body = self.list.body;
        let row = self.view.row(place);
        let RowMarker { sign, mut style } = self.marker(place, row);
        if self.list.stale {
            style = style.patch(theme::QUIET);
        }
        // A reversed bar would read as its own opposite, so the highlight stops short of one.
        let bar = self.columns.iter().find(|shown| shown.column.kind.is_bar());
        let highlighted = bar.map_or(body.width.into(), |bar| self.margin + bar.x - 1);
        put(buffer, body, (0, y), &format!("{sign:highlighted$}"), style);

        let mut end = 0;
        for shown in &self.columns {
            let value = (shown.column.shown)(row);
            let cell = shown.cell(&value);
            let start = match shown.column.kind {
                ColumnKind::After => end,
                _ => self.margin + shown.x,
            };
            let row_style = if start < highlighted {
                style
            } else {
                theme::PLAIN
            };
            let cell_style = self.cell_style(shown.column, row, row_style);
            let x = start + cell.indent;
            // In a narrow list, the first column's flag has only the cell of the row's own sign.
            let has_room_for_flag = x > 1 || sign == ' ';
            if shown.column.is_flagged(row) && has_room_for_flag {
                put(buffer, body, (x.saturating_sub(1), y), "»", cell_style);
            }
            put(buffer, body, (x, y), &cell.text, cell_style);
            end = x + cell.text.width();
        }
        if !self.unit.is_empty() {
            put(buffer, body, (end + 1, y), self.unit, style);
        }
    }

    fn marker(&self, place: usize, row: usize) -> RowMarker {
        let list = self.list;
        let marker = |sign, style| RowMarker { sign, style };
        if place == list.scroll.cursor && self.focused {
            return marker('▶', theme::SELECTED);
        }
        if place == list.scroll.cursor && list.is_on_selection() {
            return marker('▶', theme::STRONG);
        }
        let target = self.view.table.target(row);
        let doc = target.other.or(target.doc);
        if let Some(mark) = list.marks.iter().find(|mark| Some(mark.doc) == doc) {
            return marker(mark.sign, theme::MARKED);
        }
        match char::from_digit(row as u32 + 1, 10) {
            Some(rank) if list.ranked => marker(rank, theme::PLAIN),
            _ => marker(' ', theme::PLAIN),
        }
    }

    /// On the reversed row of the cursor, a colour would become the background, so cells keep the row's.
    fn cell_style(&self, column: &Column, row: usize, row_style: Style) -> Style {
        let is_selected = row_style == theme::SELECTED;
        row_style.patch(match column.kind {
            _ if column.is_flagged(row) && is_selected => theme::STRONG,
            _ if column.is_flagged(row) => theme::MARKED,
            ColumnKind::Keyword if !is_selected => theme::KEY,
            ColumnKind::Bar(_) if !self.list.stale => theme::ACCENT,
            ColumnKind::Bar(_) | ColumnKind::Prose if !is_selected => theme::QUIET,
            _ => theme::PLAIN,
        })
    }
}

/// A column's title, with an arrow if the rows are sorted by it.
fn heading(list: &List, index: usize, column: &Column) -> String {
    if list.headless || list.body.height == 0 || column.kind.is_bar() {
        return String::new();
    }
    let reversed = list.view_options.reversed;
    let order = match list.view_options.sort {
        Some(sort) => (sort == index).then_some(SortOrder { reversed }),
        None => column.sorted.map(|own| SortOrder {
            reversed: own.reversed != reversed,
        }),
    };
    let usually_falls = column.kind == ColumnKind::Number;
    // A hit may be too narrow for a word, and is plain to see without one.
    let title = if column.kind == ColumnKind::Keyword {
        ""
    } else {
        &column.title
    };
    match order {
        Some(order) if order.reversed == usually_falls => format!("{title}▲"),
        Some(_) => format!("{title}▼"),
        None => title.to_owned(),
    }
}
