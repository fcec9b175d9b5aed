//! Places a grid on the screen.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::ScreenContext;
use crate::analysis::Model;
use crate::base::{DocId, TermId, Value};
use crate::tui::panes::{
    Border, Content, Grid, GridAxis, GridPosition, GridTable, GridWindow, Target,
};
use crate::tui::state::Jobs;

/// What the rows or the columns of a grid stand for.
pub struct Side<I> {
    items: Arc<Vec<I>>,
    axis: GridAxis,
    selected: Option<I>,
}

impl<I: Copy + Send + Sync + 'static> Side<I> {
    pub fn new(items: Arc<Vec<I>>, label: impl Fn(I) -> String + Send + Sync + 'static) -> Self {
        let labelled = items.clone();
        let axis = GridAxis {
            len: items.len(),
            label: Box::new(move |index| label(labelled[index])),
        };
        Self {
            items,
            axis,
            selected: None,
        }
    }

    /// Puts the cursor on this item, if it is there.
    pub fn selecting(self, selected: Option<I>) -> Self {
        Self { selected, ..self }
    }
}

impl Side<DocId> {
    pub fn documents(model: &Model, docs: Arc<Vec<DocId>>) -> Self {
        let model = model.clone();
        Self::new(docs, move |doc| model.name(doc).into())
    }
}

impl Side<TermId> {
    pub fn terms(model: &Model, terms: Arc<Vec<TermId>>) -> Self {
        let model = model.clone();
        Self::new(terms, move |term| model.word(term).into())
    }
}

/// Where a grid goes, and what its rows and columns are.
pub struct GridPlacement<R, C> {
    pub id: &'static str,
    pub area: Rect,
    pub rows: Side<R>,
    pub columns: Side<C>,
    /// What a cell is about, for Enter and the shared selection.
    pub target: fn(R, C) -> Target,
    pub label_width: usize,
    pub cell_width: usize,
    /// The cells take too long for a frame. The window comes back without them, for the screen to fill from a job.
    pub slow: bool,
}

/// A cell, by what its row and its column stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GridCell<R, C> {
    pub row: R,
    pub column: C,
}

/// A grid that has been placed, for its screen to finish.
pub struct PlacedGrid<'a, R, C> {
    /// The rows and the columns on show.
    pub rows: Vec<R>,
    pub columns: Vec<C>,
    /// How far the window has scrolled.
    pub first: GridPosition,
    pub cursor: Option<GridCell<R, C>>,
    pub window: &'a mut GridWindow,
    pub border: &'a mut Border,
    pub jobs: &'a mut Jobs,
}

impl ScreenContext<'_> {
    /// Places a grid and calls `finish` on it. `cell` gives any cell, since `x` writes them all.
    pub fn grid<R, C>(
        &mut self,
        placement: GridPlacement<R, C>,
        cell: impl Fn(R, C) -> Value<'static> + Send + Sync + 'static,
        finish: impl FnOnce(PlacedGrid<'_, R, C>),
    ) where
        R: Copy + PartialEq + Send + Sync + 'static,
        C: Copy + PartialEq + Send + Sync + 'static,
    {
        let rows = placement.rows.items;
        let columns = placement.columns.items;
        let table = GridTable {
            rows: placement.rows.axis,
            columns: placement.columns.axis,
            cell: by_position(&rows, &columns, cell),
            target: by_position(&rows, &columns, placement.target),
        };
        let earlier = match self.panes.take_earlier(placement.id) {
            Some(Content::Grid(grid)) => Some(grid),
            _ => None,
        };
        let mut border = Border::default();
        let mut grid = Grid::new(table, earlier);
        let inner = border.kind.inner(placement.area);
        grid.fit(inner, placement.label_width, placement.cell_width);
        let cursor = grid.cursor().unwrap_or_default();
        grid.jump(GridPosition {
            row: index_of(&rows, placement.rows.selected, cursor.row),
            column: index_of(&columns, placement.columns.selected, cursor.column),
        });
        grid.fill_labels();
        if !placement.slow {
            grid.fill_cells();
        }
        finish(PlacedGrid {
            rows: rows[grid.visible_rows()].to_vec(),
            columns: columns[grid.visible_columns()].to_vec(),
            first: GridPosition {
                row: grid.visible_rows().start,
                column: grid.visible_columns().start,
            },
            cursor: grid.cursor().map(|cursor| GridCell {
                row: rows[cursor.row],
                column: columns[cursor.column],
            }),
            window: &mut grid.window,
            border: &mut border,
            jobs: self.jobs,
        });
        self.panes
            .place(placement.id, placement.area, border, Content::Grid(grid));
    }

    /// Whether the user has moved this grid's cursor. Until then a screen may suggest where it starts.
    pub fn grid_has_moved(&self, id: &str) -> bool {
        matches!(self.panes.earlier(id), Some(Content::Grid(grid)) if grid.has_moved)
    }
}

/// Turns a function of a row's and a column's items into one of their position.
fn by_position<R, C, T>(
    rows: &Arc<Vec<R>>,
    columns: &Arc<Vec<C>>,
    of_items: impl Fn(R, C) -> T + Send + Sync + 'static,
) -> Box<dyn Fn(GridPosition) -> T + Send + Sync>
where
    R: Copy + Send + Sync + 'static,
    C: Copy + Send + Sync + 'static,
{
    let rows = rows.clone();
    let columns = columns.clone();
    Box::new(move |at| of_items(rows[at.row], columns[at.column]))
}

/// Where the selected item is, or else the cursor.
fn index_of<I: PartialEq>(items: &[I], selected: Option<I>, cursor: usize) -> usize {
    match selected {
        // Usually the cursor is already there, which saves a pass over a million items.
        Some(selected) if items.get(cursor) != Some(&selected) => {
            let found = items.iter().position(|item| *item == selected);
            found.unwrap_or(cursor)
        }
        _ => cursor,
    }
}
