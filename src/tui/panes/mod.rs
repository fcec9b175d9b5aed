//! The five kinds of pane that every screen is made of, and the set of them that a screen has placed.

mod border;
mod chart;
mod columns;
mod fit;
mod grid;
mod list;
mod note;
mod reader;
mod scroll;
mod table;
pub mod theme;
mod view;
mod wrap;

use std::sync::Arc;

pub use border::{Border, BorderKind, progress_text};
pub use fit::{NameShortener, bar, clipped, excerpt, put, short_name, tail};
pub use grid::{Grid, GridAxis, GridPosition, GridTable, GridWindow};
pub use list::{List, Mark};
pub use note::{Note, emphasised};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
pub use reader::{Marking, NO_TEXT, Reader};
pub use scroll::Motion;
pub use table::{Builder, Table};
pub use view::{Matcher, View, ViewOptions};

use crate::base::{DocId, TermId};
use crate::chart::Chart;

/// What a row or a cell is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Target {
    pub doc: Option<DocId>,
    /// The second of a pair of documents.
    pub other: Option<DocId>,
    pub term: Option<TermId>,
}

/// The part of the shared selection that a pane's cursor stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Follow {
    #[default]
    Nothing,
    /// The document, in the shared list of documents.
    DocumentList,
    Doc,
    Term,
    /// Whatever a grid's row and column name.
    Cell,
}

pub enum Content {
    List(List),
    Reader(Reader),
    Grid(Grid),
    Chart(Chart),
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
    fn takes_focus(&self) -> bool {
        match &self.content {
            Content::List(_) | Content::Reader(_) | Content::Grid(_) => true,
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
            _ => false,
        }
    }

    pub fn target(&self) -> Target {
        match &self.content {
            Content::List(list) => list.target(),
            Content::Grid(grid) => grid.target(),
            Content::Reader(reader) => Target {
                doc: Some(reader.doc),
                ..Target::default()
            },
            Content::Chart(_) | Content::Note(_) => Target::default(),
        }
    }

    pub fn follow(&self) -> Follow {
        match &self.content {
            Content::List(list) => list.follow,
            Content::Grid(_) => Follow::Cell,
            _ => Follow::Nothing,
        }
    }

    pub fn list(&mut self) -> Option<&mut List> {
        if let Content::List(list) = &mut self.content {
            Some(list)
        } else {
            None
        }
    }

    fn draw(&self, buffer: &mut Buffer, focused: bool) {
        let inner = self.border.draw(self.area, focused, buffer);
        match &self.content {
            _ if inner.is_empty() => {}
            Content::List(list) => list.draw(inner, focused, buffer),
            Content::Reader(reader) => reader.draw(inner, buffer),
            Content::Grid(grid) => grid.draw(inner, focused, buffer),
            Content::Chart(chart) => chart::draw(chart, inner, buffer),
            Content::Note(note) => note.draw(inner, buffer),
        }
    }
}

/// A screen's panes. Their ids belong to that screen alone, so another screen may use the same ones.
pub struct Panes {
    owner: Owner,
    /// In the order in which Tab visits them.
    placed: Vec<Pane>,
    /// Those of earlier updates, which keep their cursors for when they are placed again.
    unplaced: Vec<Pane>,
    pub focus: &'static str,
    /// What `x` writes when the focus is on no table.
    pub offered_table: Option<Arc<Table>>,
}

/// Tells one screen's questions from another's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Owner(u64);

impl Panes {
    /// `screen` is anything that differs from one screen to the next.
    pub fn new(screen: u64) -> Self {
        Self {
            owner: Owner(screen),
            placed: Vec::new(),
            unplaced: Vec::new(),
            focus: "",
            offered_table: None,
        }
    }

    pub fn owner(&self) -> Owner {
        self.owner
    }

    /// Starts an update, in which the screen places its panes anew.
    pub fn begin(&mut self) {
        self.unplaced.append(&mut self.placed);
        self.offered_table = None;
    }

    /// What a pane held when it was last placed.
    pub fn earlier(&self, id: &str) -> Option<&Content> {
        let pane = self.unplaced.iter().find(|pane| pane.id == id)?;
        Some(&pane.content)
    }

    /// Like [`Self::earlier`], for a pane that is about to be placed again.
    pub fn take_earlier(&mut self, id: &str) -> Option<Content> {
        let index = self.unplaced.iter().position(|pane| pane.id == id)?;
        Some(self.unplaced.swap_remove(index).content)
    }

    /// Puts a pane on the screen.
    pub fn place(
        &mut self,
        id: &'static str,
        area: Rect,
        border: Border,
        content: Content,
    ) -> &mut Pane {
        debug_assert!(self.get(id).is_none(), "two panes are named {id}");
        self.unplaced.retain(|pane| pane.id != id);
        self.placed.push_mut(Pane {
            id,
            area,
            border,
            content,
        })
    }

    /// Ends an update. If the focused pane has gone, the first that can take the focus gets it.
    pub fn end(&mut self) {
        if self.focused().is_none() {
            self.focus = self
                .placed
                .iter()
                .find(|pane| pane.takes_focus())
                .map_or("", |pane| pane.id);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Pane> {
        self.placed.iter()
    }

    pub fn focused(&self) -> Option<&Pane> {
        self.iter().find(|pane| pane.id == self.focus)
    }

    pub fn get(&mut self, id: &str) -> Option<&mut Pane> {
        self.placed.iter_mut().find(|pane| pane.id == id)
    }

    pub fn focused_mut(&mut self) -> Option<&mut Pane> {
        self.get(self.focus)
    }

    /// The row of a list's table that its cursor is on.
    pub fn row(&mut self, id: &str) -> Option<usize> {
        self.get(id)?.list()?.row()
    }

    pub fn at(&mut self, position: Position) -> Option<&mut Pane> {
        self.placed
            .iter_mut()
            .find(|pane| pane.takes_focus() && pane.area.contains(position))
    }

    pub fn cycle(&mut self, steps: isize) {
        let ids: Vec<&str> = self
            .iter()
            .filter(|pane| pane.takes_focus())
            .map(|pane| pane.id)
            .collect();
        if let Some(at) = ids.iter().position(|&id| id == self.focus) {
            self.focus = ids[(at as isize + steps).rem_euclid(ids.len() as isize) as usize];
        }
    }

    pub fn draw(&self, buffer: &mut Buffer) {
        self.iter()
            .for_each(|pane| pane.draw(buffer, pane.id == self.focus));
    }
}
