//! One pane: its place, its border and its content.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::border::{Border, BorderKind};
use super::grid::Grid;
use super::list::List;
use super::map::MapView;
use super::note::Note;
use super::reader::Reader;
use super::scroll::Motion;
use super::target::{Follow, Target};
use super::{chart, list_drawing, map_drawing};
use crate::chart::Chart;

pub enum Content {
    List(List),
    Reader(Reader),
    Grid(Grid),
    Chart(Chart),
    Map(MapView),
    Note(Note),
}

pub struct Pane {
    pub id: &'static str,
    pub area: Rect,
    pub border: Border,
    pub content: Content,
}

impl Pane {
    /// Only a pane in which there is somewhere to move takes the focus.
    pub(super) fn takes_focus(&self) -> bool {
        match &self.content {
            Content::List(_) | Content::Reader(_) | Content::Grid(_) | Content::Map(_) => true,
            Content::Note(note) => note.overflows(),
            Content::Chart(_) => false,
        }
    }

    /// Whether `x` and `y` take this pane. A list without a border is only a strip for choosing.
    pub fn is_table(&self) -> bool {
        let has_rows = matches!(self.content, Content::List(_) | Content::Grid(_));
        has_rows && self.border.kind != BorderKind::Bare
    }

    /// Whether this is a list whose newest rows have not come yet.
    pub fn is_stale(&self) -> bool {
        matches!(&self.content, Content::List(list) if list.stale)
    }

    /// Returns false if the motion means nothing here.
    pub fn shift(&mut self, motion: Motion) -> bool {
        match &mut self.content {
            Content::Grid(grid) => grid.shift(motion),
            Content::Map(map) => map.shift(motion),
            _ if matches!(motion, Motion::Columns(_)) => return false,
            Content::List(list) => list.shift(motion),
            Content::Reader(reader) => reader.shift(motion),
            Content::Note(note) => note.shift(motion),
            Content::Chart(_) => return false,
        }
        true
    }

    /// Returns whether the click fell on a row or a cell.
    pub fn click(&mut self, at: Position) -> bool {
        match &mut self.content {
            Content::List(list) => list.click(at),
            Content::Grid(grid) => grid.click(at),
            Content::Map(map) => map.click(at),
            _ => false,
        }
    }

    /// The index of the sortable column whose heading is at this place.
    pub fn heading_at(&self, at: Position) -> Option<usize> {
        let Content::List(list) = &self.content else {
            return None;
        };
        list_drawing::heading_at(list, self.border.kind.inner(self.area), at)
    }

    pub fn target(&self) -> Target {
        match &self.content {
            Content::List(list) => list.target(),
            Content::Grid(grid) => grid.target(),
            Content::Reader(reader) => reader.corpus_doc().map(Target::of_doc).unwrap_or_default(),
            Content::Map(map) => Target::of_doc(map.selected),
            Content::Chart(_) | Content::Note(_) => Target::default(),
        }
    }

    pub fn follow(&self) -> Follow {
        match &self.content {
            Content::List(list) => list.follow,
            Content::Grid(_) => Follow::Cell,
            Content::Map(_) => Follow::DocumentList,
            _ => Follow::Nothing,
        }
    }

    pub fn list(&mut self) -> Option<&mut List> {
        match &mut self.content {
            Content::List(list) => Some(list),
            _ => None,
        }
    }

    /// The row of a list's table that its cursor is on.
    pub fn row(&self) -> Option<usize> {
        match &self.content {
            Content::List(list) => list.row(),
            _ => None,
        }
    }

    /// The answer's row under a list's cursor. `R` is the type of that answer's rows.
    pub fn selected<R: 'static>(&self) -> Option<&R> {
        let Content::List(list) = &self.content else {
            return None;
        };
        list.view.as_ref()?.table.rows().get(list.row()?)
    }

    pub(super) fn draw(&self, buffer: &mut Buffer, focused: bool) {
        self.border.draw(self.area, focused, buffer);
        let inner = self.border.kind.inner(self.area);
        match &self.content {
            _ if inner.is_empty() => {}
            Content::List(list) => list_drawing::draw(list, inner, focused, buffer),
            Content::Reader(reader) => reader.draw(inner, buffer),
            Content::Grid(grid) => grid.draw(inner, focused, buffer),
            Content::Chart(chart) => chart::draw(chart, inner, buffer),
            Content::Map(map) => map_drawing::draw(map, inner, buffer),
            Content::Note(note) => note.draw(inner, buffer),
        }
    }
}
