//! What surrounds a pane: its title, a remark, and how current its content is.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Borders, Widget};
use unicode_width::UnicodeWidthStr;

use super::{clipped, put};
use crate::base::Progress;
use crate::base::number::percent;
use crate::tui::panes::theme;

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
    let stage = Some(progress.stage())
        .filter(|stage| !stage.is_empty())
        .unwrap_or("Working");
    progress.fraction().map_or_else(
        || format!("{stage}…"),
        |share| format!("{stage} {}", percent(share.max(0.01))),
    )
}

impl BorderKind {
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

    /// Returns the room inside. The focus shows as a heavy line, which needs no colour.
    pub fn draw(&self, area: Rect, focused: bool, buffer: &mut Buffer) -> Rect {
        let (line, style) = if focused {
            (BorderType::Thick, theme::ACCENT)
        } else {
            (BorderType::Rounded, theme::QUIET)
        };
        let sides = match self.kind {
            BorderKind::Boxed => Borders::ALL,
            BorderKind::Ruled => Borders::TOP,
            BorderKind::Bare => return area,
        };
        Block::new()
            .borders(sides)
            .border_type(line)
            .border_style(style)
            .render(area, buffer);
        let mut label = |text: &str, x: usize, y: u16, room: usize, style: Style| {
            if !text.is_empty() && room > 2 {
                put(
                    buffer,
                    area,
                    (x, y.into()),
                    &format!(" {} ", clipped(text, room - 2)),
                    Style::reset().patch(style),
                );
            }
        };
        let room = usize::from(area.width.saturating_sub(2));
        label(
            &self.title,
            1,
            0,
            room,
            theme::STRONG.patch(self.title_style),
        );
        if self.kind == BorderKind::Boxed && area.height > 1 {
            label(&self.remark, 1, area.height - 1, room, theme::PLAIN);
            let taken = self.position.width() + 2;
            if self.remark.width() + 3 + taken <= room {
                label(
                    &self.position,
                    1 + room - taken,
                    area.height - 1,
                    taken,
                    theme::QUIET,
                );
            }
        }
        self.kind.inner(area)
    }
}
