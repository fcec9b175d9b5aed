//! The one windowed table. A frame costs only its visible rows.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::columns::{self, Placed};
use super::scroll::Scroll;
use super::table::{Column, ColumnKind};
use super::view::ViewOptions;
use super::{Border, Follow, Motion, Note, Target, View, put};
use crate::base::number::grouped;
use crate::base::{DocId, Id, Value};
use crate::tui::panes::theme;

/// A sign in the margin, beside a document.
pub struct Mark {
    pub doc: DocId,
    pub sign: char,
}

#[derive(Default)]
pub struct List {
    pub view: Option<Arc<View>>,
    pub view_options: ViewOptions,
    pub follow: Follow,
    /// Documents that stand out, each with a sign for the margin.
    pub marks: Vec<Mark>,
    /// Stands in for the rows while there are none.
    pub placeholder: String,
    pub stale: bool,
    pub headless: bool,
    /// Numbers the first nine rows in the margin.
    pub ranked: bool,
    scroll: Scroll,
    body: Rect,
    stamp: u64,
    subject: u64,
    /// The stamp and id of the last search for the selection, which need not be repeated.
    sought: Option<(u64, usize)>,
    /// The selection is not among the rows.
    adrift: bool,
}

impl List {
    /// Takes the newest rows. The cursor goes to the top if they are about another `subject`.
    pub fn show(&mut self, view: Option<Arc<View>>, stamp: u64, subject: u64, inner: Rect) {
        let about = self.target();
        let changed = std::mem::replace(&mut self.stamp, stamp) != stamp;
        let header = u16::from(!self.headless && inner.height > 1);
        self.body = Rect {
            y: inner.y + header,
            height: inner.height - header,
            ..inner
        };
        self.view = view;
        self.scroll.fit(
            self.view.as_ref().map_or(0, |view| view.len()),
            self.body.height.into(),
        );
        if !self.stale && std::mem::replace(&mut self.subject, subject) != subject {
            self.scroll.go(0);
        } else if changed
            && self.scroll.cursor > 0
            && self.follow == Follow::Nothing
            && about != Target::default()
        {
            self.find(|target| target == about);
        }
    }

    /// Puts the cursor on the selected document or term. With none selected it rests at the top.
    pub fn seek(&mut self, selected: Option<usize>) {
        let follow = self.follow;
        let id = |target: Target| {
            if follow == Follow::Term {
                target.term.map(Id::index)
            } else {
                target.doc.map(Id::index)
            }
        };
        let Some(selected) = selected else {
            (self.adrift, self.sought) = (false, None);
            return self.scroll.go(0);
        };
        if id(self.target()) == Some(selected) {
            (self.adrift, self.sought) = (false, None);
        } else if self.sought.replace((self.stamp, selected)) != Some((self.stamp, selected)) {
            self.adrift = !self.find(|target| id(target) == Some(selected));
            if self.adrift {
                self.scroll.go(0);
            }
        }
    }

    fn find(&mut self, is_it: impl Fn(Target) -> bool) -> bool {
        let Some(view) = &self.view else { return false };
        let found = (0..view.len()).find(|&place| is_it(view.table.target(view.row(place))));
        self.scroll.jump(found.unwrap_or(self.scroll.cursor));
        found.is_some()
    }

    pub fn shift(&mut self, motion: Motion) {
        self.scroll.shift(motion);
    }

    pub fn click(&mut self, at: Position) -> bool {
        self.body.contains(at) && self.scroll.pick((at.y - self.body.y).into())
    }

    /// Sorts by the next column, and after the last by none.
    pub fn next_sort(&mut self) {
        let Some(view) = &self.view else { return };
        let from = self.view_options.sort.map_or(0, |column| column + 1);
        let sortable = |&at: &usize| {
            matches!(
                view.table.columns[at].kind,
                ColumnKind::Name | ColumnKind::Text | ColumnKind::Number
            )
        };
        (self.view_options.sort, self.view_options.reversed) =
            ((from..view.table.columns.len()).find(sortable), false);
    }

    /// The cursor's place among the rows as they are filtered and sorted.
    pub fn cursor(&self) -> Option<usize> {
        let len = self.view.as_ref()?.len();
        Some(self.scroll.cursor).filter(|&cursor| cursor < len)
    }

    /// The table's row under the cursor.
    pub fn row(&self) -> Option<usize> {
        self.view
            .as_ref()
            .filter(|view| self.scroll.cursor < view.len())
            .map(|view| view.row(self.scroll.cursor))
    }

    pub fn target(&self) -> Target {
        self.view
            .as_ref()
            .zip(self.row())
            .map(|(view, row)| view.table.target(row))
            .unwrap_or_default()
    }

    /// Gives the border the title, the cursor's remark and the position.
    pub fn label(&self, border: &mut Border) {
        let Some(view) = &self.view else { return };
        border.title = view.table.title.clone();
        if !self.view_options.filter.is_empty() {
            border.title = format!("/{} · {}", self.view_options.filter, border.title);
        }
        border.remark = view.table.remark(self.row());
        if self.scroll.visible().len() < view.len() {
            border.position = format!(
                "{}/{}",
                grouped(self.scroll.cursor as u64 + 1),
                grouped(view.len() as u64)
            );
        }
    }

    pub fn draw(&self, inner: Rect, focused: bool, buffer: &mut Buffer) {
        let Some(view) = self.view.as_ref().filter(|view| view.len() > 0) else {
            return Note::message(&self.placeholder, inner).draw(inner, buffer);
        };
        let margin = if inner.width < 30 && self.follow != Follow::DocumentList {
            1
        } else {
            2
        };
        // A strip of one row has no headings, so its last number is followed by its own.
        let unit = view
            .table
            .columns
            .last()
            .filter(|last| inner.height == 1 && last.kind == ColumnKind::Number)
            .map_or("", |last| &last.title);
        let after = if unit.is_empty() {
            usize::from(inner.width > 50)
        } else {
            unit.len() + 2
        };
        let room = usize::from(inner.width).saturating_sub(margin + after);
        let columns = self.columns(view, room);
        if self.body.y > inner.y {
            for placed in &columns {
                let (indent, heading) = placed.head();
                put(
                    buffer,
                    inner,
                    (margin + placed.x + indent, 0),
                    &heading,
                    theme::QUIET,
                );
            }
        }
        for (y, place) in self.scroll.visible().enumerate() {
            let row = view.row(place);
            let target = view.table.target(row);
            let mark = self
                .marks
                .iter()
                .find(|mark| Some(mark.doc) == target.other.or(target.doc));
            let (sign, style) = match mark {
                _ if place == self.scroll.cursor && focused => ('▶', theme::SELECTED),
                _ if place == self.scroll.cursor
                    && self.follow != Follow::Nothing
                    && !self.adrift =>
                {
                    ('▶', theme::STRONG)
                }
                Some(mark) => (mark.sign, theme::MARKED),
                None => (
                    char::from_digit(row as u32 + 1, 10)
                        .filter(|_| self.ranked)
                        .unwrap_or(' '),
                    theme::PLAIN,
                ),
            };
            let style = if self.stale {
                style.patch(theme::QUIET)
            } else {
                style
            };
            // A reversed bar would read as its own opposite, so the highlight stops short of one.
            let lit = columns
                .iter()
                .find(|placed| matches!(placed.column.kind, ColumnKind::Bar(_)))
                .map_or(inner.width.into(), |bar| margin + bar.x - 1);
            put(buffer, self.body, (0, y), &format!("{sign:lit$}"), style);
            let mut end = 0;
            for placed in &columns {
                let x = if placed.column.kind == ColumnKind::After {
                    end
                } else {
                    margin + placed.x
                };
                end = self.cell(
                    placed,
                    row,
                    (x, y),
                    if x < lit { style } else { theme::PLAIN },
                    buffer,
                );
            }
            if columns.last().is_some_and(|last| last.column.title == unit) {
                put(buffer, self.body, (end + 1, y), unit, style);
            }
        }
    }

    fn columns<'a>(&self, view: &'a View, room: usize) -> Vec<Placed<'a>> {
        let place = |(at, column): (usize, &'a Column)| {
            let mut extent = column.extent;
            if column.kind == ColumnKind::Number {
                self.scroll
                    .visible()
                    .for_each(|place| extent.admit(&(column.value)(view.row(place))));
            }
            let sorted = match self.view_options.sort {
                Some(sort) => (sort == at).then_some(self.view_options.reversed),
                None => column
                    .sorted
                    .map(|reversed| reversed != self.view_options.reversed),
            };
            let arrow = sorted.map_or("", |reversed| {
                if reversed == (column.kind == ColumnKind::Number) {
                    "▲"
                } else {
                    "▼"
                }
            });
            let heading = if self.body.height > 0 && !self.headless {
                format!("{}{arrow}", column.title)
            } else {
                String::new()
            };
            Placed {
                column,
                heading,
                extent,
                brevity: Default::default(),
                x: 0,
                width: 0,
            }
        };
        let mut columns = view.table.columns.iter().enumerate().map(place).collect();
        columns::share(&mut columns, room);
        columns
    }

    /// Returns where the cell's text ends.
    fn cell(
        &self,
        placed: &Placed<'_>,
        row: usize,
        (x, y): (usize, usize),
        style: Style,
        buffer: &mut Buffer,
    ) -> usize {
        let value: Value<'_> = (placed.column.value)(row);
        let (indent, text) = placed.cell(&value);
        let own = match placed.column.kind {
            ColumnKind::Keyword if style != theme::SELECTED => theme::KEY,
            ColumnKind::Bar(_) if !self.stale => theme::ACCENT,
            ColumnKind::Bar(_) | ColumnKind::Prose if style != theme::SELECTED => theme::QUIET,
            _ => theme::PLAIN,
        };
        if placed
            .column
            .flagged
            .as_ref()
            .is_some_and(|flagged| flagged(row))
        {
            let style = style.patch(if style == theme::SELECTED {
                theme::STRONG
            } else {
                theme::MARKED
            });
            put(
                buffer,
                self.body,
                ((x + indent).saturating_sub(1), y),
                &format!("»{text}"),
                style,
            );
        } else {
            put(buffer, self.body, (x + indent, y), &text, style.patch(own));
        }
        x + indent + text.width()
    }
}
