//! A pane's border, with a title, a remark and a position.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Borders, Widget};
use unicode_width::UnicodeWidthStr;

use super::fit::{clipped, put};
use super::theme;
use crate::base::Progress;
use crate::base::number::percent;

/// A label has a blank on each side.
pub(super) const LABEL_PADDING: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BorderKind {
    #[default]
    Boxed,
    /// One line above, for when rows are scarce.
    Ruled,
    Bare,
}

#[derive(Clone, Debug, Default)]
pub struct Border {
    pub kind: BorderKind,
    pub title: String,
    pub title_style: Style,
    /// Bottom left.
    pub remark: String,
    /// Bottom right.
    pub position: String,
}

/// What running work says of itself.
pub fn progress_text(progress: &Progress) -> String {
    let stage = match progress.stage() {
        "" => "Working",
        stage => stage,
    };
    match progress.fraction() {
        // A share that rounds to 0% would look as if nothing had begun.
        Some(share) => format!("{stage} {}", percent(share.max(0.01))),
        None => format!("{stage}…"),
    }
}

impl BorderKind {
    /// The room inside such a border.
    pub fn inner(self, area: Rect) -> Rect {
        match self {
            Self::Boxed => area.inner(Margin::new(1, 1)),
            Self::Ruled => Block::new().borders(Borders::TOP).inner(area),
            Self::Bare => area,
        }
    }
}

impl Border {
    pub fn titled(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            ..Self::default()
        }
    }

    pub fn bare() -> Self {
        Self {
            kind: BorderKind::Bare,
            ..Self::default()
        }
    }

    /// The focus shows as a heavy line, which needs no colour.
    pub fn draw(&self, area: Rect, focused: bool, buffer: &mut Buffer) {
        let sides = match self.kind {
            BorderKind::Boxed => Borders::ALL,
            BorderKind::Ruled => Borders::TOP,
            BorderKind::Bare => return,
        };
        let block = Block::new().borders(sides);
        let (line, style) = match focused {
            true => (BorderType::Thick, theme::ACCENT),
            false => (BorderType::Rounded, theme::QUIET),
        };
        block
            .border_type(line)
            .border_style(style)
            .render(area, buffer);
        let between_corners = area.inner(Margin::new(1, 0));
        let mut lines = between_corners.rows();
        let top = lines.next();
        if let Some(top) = top {
            let style = theme::STRONG.patch(self.title_style);
            draw_label(buffer, top, 0, &self.title, style);
        }
        if let Some(bottom) = lines.next_back().filter(|_| self.kind == BorderKind::Boxed) {
            draw_label(buffer, bottom, 0, &self.remark, theme::PLAIN);
            let x = usize::from(bottom.width).saturating_sub(self.position.width() + LABEL_PADDING);
            // The remark matters more, so the position goes beside the title if there is no room for both.
            if x > self.remark.width() + LABEL_PADDING {
                draw_label(buffer, bottom, x, &self.position, theme::QUIET);
            } else if let Some(top) = top.filter(|_| x >= self.title.width() + LABEL_PADDING) {
                draw_label(buffer, top, x, &self.position, theme::QUIET);
            }
        }
    }
}

fn draw_label(buffer: &mut Buffer, line: Rect, x: usize, text: &str, style: Style) {
    let room = usize::from(line.width).saturating_sub(x + LABEL_PADDING);
    if !text.is_empty() && room > 0 {
        let label = format!(" {} ", clipped(text, room));
        put(buffer, line, (x, 0), &label, Style::reset().patch(style));
    }
}
