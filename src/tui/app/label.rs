//! The labels of the header and the footer. One list of them serves for drawing and for finding what was clicked.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::tui::input::Command;

pub struct Label {
    line: Line<'static>,
    command: Option<Command>,
    /// Empty until the label is placed.
    area: Rect,
}

impl Label {
    pub fn new(line: impl Into<Line<'static>>) -> Self {
        Self {
            line: line.into(),
            command: None,
            area: Rect::ZERO,
        }
    }

    /// A label that runs a command when it is clicked.
    pub fn button(line: impl Into<Line<'static>>, command: Command) -> Self {
        Self {
            command: Some(command),
            ..Self::new(line)
        }
    }
}

pub fn width(labels: &[Label]) -> usize {
    labels.iter().map(|label| label.line.width()).sum()
}

/// Puts labels side by side in a row, from this column on.
pub fn placed(mut labels: Vec<Label>, row: Rect, mut x: usize) -> Vec<Label> {
    for label in &mut labels {
        let width = label.line.width();
        label.area = Rect::new(row.x + x as u16, row.y, width as u16, 1).intersection(row);
        x += width;
    }
    labels
}

pub fn draw(labels: &[Label], buffer: &mut Buffer) {
    for label in labels {
        (&label.line).render(label.area, buffer);
    }
}

pub fn command_at(labels: &[Label], at: Position) -> Option<Command> {
    labels
        .iter()
        .find(|label| label.area.contains(at))?
        .command
        .clone()
}
