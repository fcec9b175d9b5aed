//! The panes that one screen has placed, and which of them has the focus.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::Grid;
use super::border::Border;
use super::pane::{Content, Pane};
use super::table::Table;
use super::target::{Follow, Target};

/// A screen's panes. Their ids belong to that screen alone, so another screen may use the same ones.
pub struct Panes {
    /// Tells this screen's questions from another's.
    pub owner: u64,
    /// In the order in which Tab visits them.
    placed: Vec<Pane>,
    /// Those of earlier updates, which keep their cursors for when they are placed again.
    unplaced: Vec<Pane>,
    pub focus: &'static str,
    /// What `x` writes when the focus is on no table.
    pub offered_table: Option<Arc<Table>>,
    pub view_buttons: Vec<ViewButton>,
}

/// The label of a view, which a click goes to.
pub struct ViewButton {
    pub area: Rect,
    pub name: String,
}

impl Panes {
    pub fn new(owner: u64) -> Self {
        Self {
            owner,
            placed: Vec::new(),
            unplaced: Vec::new(),
            focus: "",
            offered_table: None,
            view_buttons: Vec::new(),
        }
    }

    /// Starts an update, in which the screen places its panes anew.
    pub fn begin(&mut self) {
        self.unplaced.append(&mut self.placed);
        self.offered_table = None;
        self.view_buttons.clear();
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

    /// Like [`Self::take_earlier`], for a grid.
    pub fn take_grid(&mut self, id: &str) -> Option<Grid> {
        match self.take_earlier(id)? {
            Content::Grid(grid) => Some(grid),
            _ => None,
        }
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
        // A screen that is still waiting has placed no such pane, and must not lose the focus that it has chosen.
        if self.focused().is_none()
            && let Some(first) = self.placed.iter().find(|pane| pane.takes_focus())
        {
            self.focus = first.id;
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Pane> {
        self.placed.iter()
    }

    /// Whether the focused pane is a list with a filter, which Esc clears before anything else.
    pub fn has_filter(&self) -> bool {
        let content = self.focused().map(|pane| &pane.content);
        matches!(content, Some(Content::List(list)) if !list.view_options.filter.is_empty())
    }

    pub fn focused(&self) -> Option<&Pane> {
        self.iter().find(|pane| pane.id == self.focus)
    }

    /// What the focused pane points at, and then what each pane that follows the selection does.
    pub fn targets(&self) -> Vec<Target> {
        let following = self.iter().filter(|pane| pane.follow() != Follow::Nothing);
        let panes = self.focused().into_iter().chain(following);
        panes
            .filter(|pane| pane.follow() != Follow::NewDoc)
            .map(Pane::target)
            .collect()
    }

    pub fn get(&mut self, id: &str) -> Option<&mut Pane> {
        self.placed.iter_mut().find(|pane| pane.id == id)
    }

    pub fn focused_mut(&mut self) -> Option<&mut Pane> {
        self.get(self.focus)
    }

    /// The answer's row under the cursor of a list. See [`Pane::selected`].
    pub fn selected<R: 'static>(&self, id: &str) -> Option<&R> {
        self.iter().find(|pane| pane.id == id)?.selected()
    }

    /// The index of that row.
    pub fn row(&self, id: &str) -> Option<usize> {
        self.iter().find(|pane| pane.id == id)?.row()
    }

    /// The pane under the mouse, if it can take the focus.
    pub fn at(&mut self, position: Position) -> Option<&mut Pane> {
        self.placed
            .iter_mut()
            .find(|pane| pane.takes_focus() && pane.area.contains(position))
    }

    /// Whether a pane other than the focused one can take the focus.
    pub fn has_other_focus(&self) -> bool {
        self.iter()
            .any(|pane| pane.takes_focus() && pane.id != self.focus)
    }

    /// Moves the focus by so many panes, and around at the ends.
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
        for pane in self.iter() {
            pane.draw(buffer, pane.id == self.focus);
        }
    }
}
