//! Cells that scroll both ways. Only the window on show is ever filled.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::column::Getter;
use super::scroll::Scroll;
use super::{BorderKind, Motion, NameShortener, Note, Shades, Target, clipped, put, theme};
use crate::base::Value;
use crate::base::number::fraction_width;
use crate::output::for_reading;

/// A cell's place in the whole grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GridPosition {
    pub row: usize,
    pub column: usize,
}

/// What the rows or the columns of a grid stand for.
pub struct GridAxis<I> {
    items: Arc<Vec<I>>,
    label: Getter<String>,
}

impl<I: Copy + Send + Sync + 'static> GridAxis<I> {
    pub fn new(items: &Arc<Vec<I>>, label: impl Fn(I) -> String + Send + Sync + 'static) -> Self {
        let labelled = items.clone();
        Self {
            items: items.clone(),
            label: Arc::new(move |index| label(labelled[index])),
        }
    }
}

/// A whole grid, whose cells are worked out only when they are drawn or exported.
pub struct GridTable {
    pub rows: usize,
    pub columns: usize,
    pub row_label: Getter<String>,
    pub column_label: Getter<String>,
    pub cell: Box<dyn Fn(GridPosition) -> Value<'static> + Send + Sync>,
    target: Box<dyn Fn(GridPosition) -> Target + Send + Sync>,
}

impl GridTable {
    /// `target` says what a cell is about, for Enter and the shared selection.
    pub fn new<R: Copy + Send + Sync + 'static, C: Copy + Send + Sync + 'static>(
        rows: GridAxis<R>,
        columns: GridAxis<C>,
        cell: impl Fn(R, C) -> Value<'static> + Send + Sync + 'static,
        target: fn(R, C) -> Target,
    ) -> Self {
        let (down, across) = (rows.items.clone(), columns.items.clone());
        Self {
            rows: down.len(),
            columns: across.len(),
            row_label: rows.label,
            column_label: columns.label,
            cell: Box::new(move |at| cell(down[at.row], across[at.column])),
            target: Box::new(move |at| target(rows.items[at.row], columns.items[at.column])),
        }
    }
}

pub struct Grid {
    pub table: Arc<GridTable>,
    /// The visible labels and cells. A screen whose cells take too long for a frame fills in the last from a job.
    pub row_labels: Vec<String>,
    pub column_labels: Vec<String>,
    pub cells: Vec<Vec<Value<'static>>>,
    /// The scale of a heat map. Its numbers are brighter the darker their shade.
    pub shades: Option<Shades>,
    /// Draws the shades themselves in place of the numbers.
    pub shades_only: bool,
    /// Stands in for the cells while there are none.
    pub placeholder: String,
    /// Whether the user has placed the cursor.
    pub has_moved: bool,
    pub rows: Scroll,
    pub columns: Scroll,
    label_width: usize,
    cell_width: usize,
    /// Where the cells go.
    body: Rect,
    /// How many columns stand side by side. If the rows are few, the next columns go on in a band below them.
    band_columns: usize,
}

struct StyledCell {
    text: String,
    style: Style,
}

impl Grid {
    /// Sizes the window to a boxed pane. `earlier` gives the cursor and the scroll position.
    pub fn new(
        table: GridTable,
        area: Rect,
        label_width: usize,
        cell_width: usize,
        earlier: Option<Self>,
    ) -> Self {
        let earlier = earlier.as_ref();
        let inner = BorderKind::Boxed.inner(area);
        // A label has the cursor's marker before it and a gap after it.
        let left = (label_width as u16 + 2).min(inner.width);
        let height = inner.height.saturating_sub(1);
        let body = Rect::new(inner.x + left, inner.y + 1, inner.width - left, height);
        let fitting_columns = usize::from(body.width) / cell_width;
        let mut grid = Self {
            table: Arc::new(table),
            row_labels: Vec::new(),
            column_labels: Vec::new(),
            cells: Vec::new(),
            shades: None,
            shades_only: false,
            placeholder: String::new(),
            has_moved: earlier.is_some_and(|grid| grid.has_moved),
            rows: earlier.map(|grid| grid.rows).unwrap_or_default(),
            columns: earlier.map(|grid| grid.columns).unwrap_or_default(),
            label_width,
            cell_width,
            body,
            band_columns: fitting_columns.max(1),
        };
        // The last band needs no blank line below it.
        let bands = ((usize::from(inner.height) + 1) / grid.band_height()).max(1);
        grid.rows.fit(grid.table.rows, height.into());
        grid.columns
            .fit(grid.table.columns, fitting_columns * bands);
        grid
    }

    /// A band has a row of headings above it, and a blank line below.
    fn band_height(&self) -> usize {
        self.table.rows + 2
    }

    /// How far into the body a column of the window starts.
    fn column_start(&self, column: usize) -> Position {
        let x = column % self.band_columns * self.cell_width;
        let y = column / self.band_columns * self.band_height();
        Position::new(x as u16, y as u16)
    }

    pub fn fill_labels(&mut self) {
        let table = &self.table;
        self.row_labels = self.rows.visible().map(&*table.row_label).collect();
        self.column_labels = self.columns.visible().map(&*table.column_label).collect();
    }

    pub fn fill(&mut self) {
        self.fill_labels();
        let cells_of = |row| {
            self.columns
                .visible()
                .map(|column| (self.table.cell)(GridPosition { row, column }))
                .collect()
        };
        self.cells = self.rows.visible().map(cells_of).collect();
    }

    /// None if the grid has no cells.
    pub fn cursor(&self) -> Option<GridPosition> {
        let has_cells = self.table.rows > 0 && self.table.columns > 0;
        has_cells.then_some(GridPosition {
            row: self.rows.cursor,
            column: self.columns.cursor,
        })
    }

    pub fn shift(&mut self, motion: Motion) {
        self.has_moved = true;
        match motion {
            Motion::Columns(_) => self.columns.shift(motion),
            _ => self.rows.shift(motion),
        }
    }

    /// Returns whether the click fell on a cell, or on the label of a row or a column.
    pub fn click(&mut self, at: Position) -> bool {
        let Some(line) = (at.y + 1).checked_sub(self.body.y).map(usize::from) else {
            return false;
        };
        let first_column = line / self.band_height() * self.band_columns;
        let row = (line % self.band_height()).checked_sub(1);
        let offset = at.x.checked_sub(self.body.x).map(usize::from);
        let has_row = row.is_some_and(|row| self.rows.pick(row));
        let has_column = offset.is_some_and(|offset| {
            self.columns
                .pick(first_column + (offset / self.cell_width).min(self.band_columns - 1))
        });
        self.has_moved |= has_row || has_column;
        has_row || has_column
    }

    pub fn target(&self) -> Target {
        self.cursor().map(&self.table.target).unwrap_or_default()
    }

    pub fn draw(&self, inner: Rect, focused: bool, buffer: &mut Buffer) {
        if self.cells.is_empty() || self.column_labels.is_empty() {
            return Note::message(&self.placeholder, inner).draw(inner, buffer);
        }
        self.draw_headings(inner, buffer);
        for column in (0..self.column_labels.len()).step_by(self.band_columns) {
            self.draw_row_labels(inner, self.column_start(column).y.into(), buffer);
        }
        for column in 0..self.column_labels.len() {
            self.draw_column(column, focused, buffer);
        }
    }

    fn draw_headings(&self, inner: Rect, buffer: &mut Buffer) {
        let left = usize::from(self.body.x - inner.x);
        for (column, label) in self.column_labels.iter().enumerate() {
            let heading = clipped(label, self.cell_width - 1);
            // A heading ends where its numbers do, one short of the edge, unless it would then touch its neighbour.
            let spare = self.cell_width - heading.width();
            let indent = if spare > 1 { spare - 1 } else { spare };
            let style = if column == self.columns.offset() {
                theme::KEY
            } else {
                theme::QUIET
            };
            let start = self.column_start(column);
            let x = left + usize::from(start.x) + indent;
            put(buffer, inner, (x, start.y.into()), &heading, style);
        }
    }

    fn draw_row_labels(&self, inner: Rect, top: usize, buffer: &mut Buffer) {
        let labels = &self.row_labels;
        let shortener = NameShortener::of(labels, self.label_width);
        for (row, label) in labels.iter().enumerate() {
            let name = shortener.apply(label, self.label_width);
            let (sign, style) = match row == self.rows.offset() {
                true => ('▶', theme::KEY),
                false => (' ', theme::PLAIN),
            };
            let text = format!("{sign}{name}");
            put(buffer, inner, (0, top + row + 1), &text, style);
        }
    }

    fn draw_column(&self, column: usize, focused: bool, buffer: &mut Buffer) {
        let cells: Vec<StyledCell> = (self.cells.iter())
            .map(|cells| self.styled(&cells[column]))
            .collect();
        let fractions = cells.iter().map(|cell| fraction_width(&cell.text));
        let longest_fraction = fractions.max().unwrap_or(0);
        let start = self.column_start(column);
        let left = usize::from(start.x);
        for (row, cell) in cells.iter().enumerate() {
            let y = usize::from(start.y) + row;
            let x = left + self.indent(&cell.text, longest_fraction);
            if row != self.rows.offset() || column != self.columns.offset() {
                put(buffer, self.body, (x, y), &cell.text, cell.style);
            } else if self.shades_only {
                let text = format!("[{}]", cell.text.chars().nth(1).unwrap_or(' '));
                put(buffer, self.body, (left, y), &text, theme::KEY);
            } else {
                let style = if focused { theme::SELECTED } else { theme::KEY };
                let text = format!("[{}]", cell.text);
                put(buffer, self.body, (x.saturating_sub(1), y), &text, style);
            }
        }
    }

    /// How far into its cell a text starts. Numbers line up on their points, as far as the cell has room.
    fn indent(&self, text: &str, longest_fraction: usize) -> usize {
        if self.shades_only {
            return self.cell_width.saturating_sub(text.width());
        }
        let padding = match fraction_width(text) {
            // A heat map's cells are wide, so only their own width limits it.
            fraction if self.shades.is_some() => {
                (longest_fraction - fraction).min(self.cell_width.saturating_sub(1 + text.width()))
            }
            0 => longest_fraction.saturating_sub(1).min(3),
            fraction => (longest_fraction - fraction).min(2),
        };
        // The last column of a cell is for the cursor's bracket.
        self.cell_width.saturating_sub(1 + padding + text.width())
    }

    fn styled(&self, value: &Value<'_>) -> StyledCell {
        let cell = |text: String, style| StyledCell { text, style };
        let Some(shades) = &self.shades else {
            return match value {
                Value::Missing | Value::Count(0) => cell("·".into(), theme::QUIET),
                _ => cell(for_reading(value).into_owned(), theme::PLAIN),
            };
        };
        match *value {
            Value::Number(score) if !self.shades_only => cell(
                for_reading(value).into_owned(),
                theme::shade(shades.darkness(score)),
            ),
            Value::Number(score) if score > 0.0 && shades.darkness(score) == 0.0 => {
                cell(shades.sign(score).repeat(self.cell_width), theme::QUIET)
            }
            Value::Number(score) if score > 0.0 => {
                cell(shades.sign(score).repeat(self.cell_width), theme::ACCENT)
            }
            Value::Number(_) => cell(" · ".into(), theme::QUIET),
            _ => cell(String::new(), theme::PLAIN),
        }
    }
}
