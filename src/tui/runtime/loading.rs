//! The loading screen.

use ratatui::Frame;
use ratatui::layout::Constraint::Length;
use ratatui::style::Style;

use crate::base::Progress;
use crate::tui::panes::{bar, progress_text, put, theme};

pub fn draw(frame: &mut Frame<'_>, progress: &Progress) {
    let area = frame.area().centered(Length(44), Length(4));
    let width = usize::from(area.width);
    let buffer = frame.buffer_mut();
    let title = format!("Loading · {}", progress_text(progress));
    put(buffer, area, (0, 0), &title, theme::STRONG);
    put(buffer, area, (0, 1), &"░".repeat(width), theme::QUIET);
    let done = bar(progress.fraction().unwrap_or(0.0), width);
    let style = Style::reset().patch(theme::ACCENT);
    put(buffer, area, (0, 1), &done, style);
    put(buffer, area, (0, 3), "q quit", theme::QUIET);
}
