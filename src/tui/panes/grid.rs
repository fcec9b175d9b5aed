//! Cells that scroll both ways. Only the window on show is ever filled.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::scroll::Scroll;
use super::{Brevity, Motion, Note, Target, clipped, put};
use crate::base::number::fraction_width;
use crate::base::{DocId, Id, TermId, Value};
use crate::report::for_reading;
use crate::tui::panes::theme;

/// The documents, terms or groups along one side of a grid, as bare positions.
#[derive(Clone)]
pub enum Ids {
    Docs(Arc<Vec<DocId>>),
    Terms(Arc<Vec<TermId>>),
    Groups(Arc<Vec<u32>>),
}

impl Default for Ids {
    fn default() -> Self {
        Self::Groups(Arc::default())
    }
}

impl std::ops::Deref for Ids {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        match self {
            Self::Docs(docs) => bytemuck::cast_slice(docs),
            Self::Terms(terms) => bytemuck::cast_slice(terms),
            Self::Groups(groups) => groups,
        }
    }
}

/// What the rows and the columns are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Axes {
    DocByTerm,
    DocByDoc,
    #[default]
    GroupByGroup,
}

/// The visible cells with their labels.
#[derive(Clone, Default)]
pub struct GridWindow {
    pub row_labels: Vec<String>,
    pub column_labels: Vec<String>,
    pub cells: Vec<Vec<Value<'static>>>,
    /// Draws shades in place of numbers, the darkest for this value.
    pub heat: Option<f64>,
    /// What a heat map shows in place of its labels.
    pub row_tags: Vec<String>,
    pub column_tags: Vec<String>,
}

#[derive(Default)]
pub struct Grid {
    pub window: GridWindow,
    pub placeholder: String,
    /// Whether the user has placed the cursor.
    pub has_moved: bool,
    axes: Axes,
    ids: [Ids; 2],
    scrolls: [Scroll; 2],
    label_width: usize,
    cell_width: usize,
    body: Rect,
}

impl Grid {
    pub const SHADES: [&str; 5] = ["·", "░", "▒", "▓", "█"];

    /// `widths` are those of the row labels and of each cell.
    pub fn fit(&mut self, axes: Axes, ids: [Ids; 2], inner: Rect, widths: (usize, usize)) {
        (self.axes, self.ids, (self.label_width, self.cell_width)) = (axes, ids, widths);
        let left = (self.label_width as u16 + 2).min(inner.width);
        self.body = Rect::new(
            inner.x + left,
            inner.y + 1,
            inner.width - left,
            inner.height.saturating_sub(1),
        );
        self.scrolls[0].fit(self.ids[0].len(), self.body.height.into());
        self.scrolls[1].fit(
            self.ids[1].len(),
            usize::from(self.body.width) / self.cell_width,
        );
    }

    /// Moves the cursor to the row and the column with these ids, where they are given and present.
    pub fn seek(&mut self, wanted: [Option<u32>; 2]) {
        for ((scroll, ids), wanted) in self.scrolls.iter_mut().zip(&self.ids).zip(wanted) {
            if wanted.is_some() && ids.get(scroll.cursor).copied() != wanted {
                scroll.jump(
                    ids.iter()
                        .position(|&id| Some(id) == wanted)
                        .unwrap_or(scroll.cursor),
                );
            }
        }
    }

    /// The places of the visible rows and columns.
    pub fn visible(&self) -> [std::ops::Range<usize>; 2] {
        self.scrolls.map(|scroll| scroll.visible())
    }

    pub fn visible_ids(&self) -> [Vec<u32>; 2] {
        [0, 1].map(|axis| self.ids[axis][self.scrolls[axis].visible()].to_vec())
    }

    /// The ids of the cursor's row and column.
    pub fn cursor(&self) -> Option<(u32, u32)> {
        self.ids[0]
            .get(self.scrolls[0].cursor)
            .copied()
            .zip(self.ids[1].get(self.scrolls[1].cursor).copied())
    }

    /// The cursor's row within the window.
    pub fn cursor_row(&self) -> usize {
        self.scrolls[0].cursor - self.scrolls[0].visible().start
    }

    pub fn shift(&mut self, motion: Motion) {
        self.has_moved = true;
        self.scrolls[usize::from(matches!(motion, Motion::Columns(_)))].shift(motion);
    }

    pub fn click(&mut self, at: Position) -> bool {
        let (x, y) = (
            usize::from(at.x.saturating_sub(self.body.x)),
            usize::from(at.y.saturating_sub(self.body.y)),
        );
        self.has_moved = true;
        self.body.contains(at)
            && self.scrolls[0].pick(y)
            && self.scrolls[1].pick(x / self.cell_width)
    }

    pub fn target(&self) -> Target {
        match (self.axes, self.cursor()) {
            (Axes::DocByTerm, Some((doc, term))) => Target {
                doc: Some(DocId::new(doc as usize)),
                term: Some(TermId::new(term as usize)),
                other: None,
            },
            (Axes::DocByDoc, Some((doc, other))) => Target {
                doc: Some(DocId::new(doc as usize)),
                other: Some(DocId::new(other as usize)),
                term: None,
            },
            _ => Target::default(),
        }
    }

    pub fn draw(&self, inner: Rect, focused: bool, buffer: &mut Buffer) {
        let (window, width) = (&self.window, self.cell_width);
        if window.cells.is_empty() || window.column_labels.is_empty() {
            return Note::message(&self.placeholder, inner).draw(inner, buffer);
        }
        let [row, column] = self
            .scrolls
            .map(|scroll| scroll.cursor - scroll.visible().start);
        let left = usize::from(self.body.x - inner.x);
        let emphasis = |is_cursor: bool, otherwise| if is_cursor { theme::KEY } else { otherwise };
        let (labels, headings) = match window.heat {
            Some(_) => (&window.row_tags, &window.column_tags),
            None => (&window.row_labels, &window.column_labels),
        };
        let margin = usize::from(window.heat.is_none());
        for (x, heading) in headings.iter().enumerate() {
            let heading = clipped(heading, width - 1);
            let indent = (width - heading.width()).saturating_sub(if heading.width() + 1 < width {
                1
            } else {
                0
            });
            put(
                buffer,
                inner,
                (left + x * width + indent, 0),
                &heading,
                emphasis(x == column, theme::QUIET),
            );
        }
        let brevity = Brevity::of(labels, self.label_width);
        for (y, label) in labels.iter().enumerate() {
            let label = format!(
                "{}{}",
                if y == row { '▶' } else { ' ' },
                brevity.apply(label, self.label_width)
            );
            put(
                buffer,
                inner,
                (0, y + 1),
                &label,
                emphasis(y == row, theme::PLAIN),
            );
        }
        for x in 0..headings.len() {
            let cells: Vec<(String, Style)> = window
                .cells
                .iter()
                .map(|cells| self.cell(&cells[x]))
                .collect();

            let most = cells
                .iter()
                .map(|(text, _)| fraction_width(text))
                .max()
                .unwrap_or(0);
            for (y, (text, style)) in cells.into_iter().enumerate() {
                let fraction = fraction_width(&text);
                let end = width
                    - margin
                    - if fraction > 0 {
                        (most - fraction).min(2)
                    } else {
                        most.saturating_sub(1).min(3)
                    };
                let start = x * width + end.saturating_sub(text.width());
                match ((y, x) == (row, column), window.heat) {
                    (false, _) => put(buffer, self.body, (start, y), &text, style),
                    (true, Some(_)) => put(
                        buffer,
                        self.body,
                        (x * width, y),
                        &format!("[{}]", text.chars().nth(1).unwrap_or(' ')),
                        theme::KEY,
                    ),
                    (true, None) => put(
                        buffer,
                        self.body,
                        (start.saturating_sub(1), y),
                        &format!("[{text}]"),
                        if focused { theme::SELECTED } else { theme::KEY },
                    ),
                }
            }
        }
    }

    fn cell(&self, value: &Value<'_>) -> (String, Style) {
        match (value, self.window.heat) {
            (Value::Missing | Value::Count(0), None) => ("·".into(), theme::QUIET),
            (_, None) => (for_reading(value).into_owned(), theme::PLAIN),
            (&Value::Number(score), Some(darkest)) if score > 0.0 => {
                match ((score / darkest * 5.0) as usize).min(4) {
                    0 => (format!(" {} ", Self::SHADES[0]), theme::QUIET),
                    level => (Self::SHADES[level].repeat(3), theme::ACCENT),
                }
            }
            (_, Some(_)) => (String::new(), theme::PLAIN),
        }
    }
}
