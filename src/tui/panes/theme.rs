//! Every style, from the terminal's own palette so that it suits light and dark backgrounds.
//!
//! Whatever a colour says, a marker or a weight says too.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use crate::chart::Colour;
use crate::weighting::Norm;

pub const PLAIN: Style = Style::new();
pub const QUIET: Style = Style::new().dim();
pub const STRONG: Style = Style::new().bold();
pub const ACCENT: Style = Style::new().fg(Color::Cyan);
pub const KEY: Style = ACCENT.bold();
pub const MARKED: Style = Style::new().fg(Color::Magenta).bold();
pub const WARNING: Style = Style::new().fg(Color::Red).bold();
pub const SELECTED: Style = Style::new().reversed();

/// For the lines of a plot, each of which also has a label.
pub const SERIES: [Color; 6] = [
    Color::Cyan,
    Color::Magenta,
    Color::Green,
    Color::Red,
    Color::Blue,
    Color::Yellow,
];

pub fn colour(colour: Colour) -> Color {
    match colour {
        Colour::Neutral => Color::Reset,
        Colour::Series(number) => SERIES[number % SERIES.len()],
    }
}

pub fn norm(norm: Norm) -> Style {
    Style::new().fg(colour(Colour::of_norm(norm)))
}

/// A word's style by its share of the document's greatest weight.
pub fn shade(share: f64) -> Style {
    match share {
        0.7.. => KEY,
        0.5.. => ACCENT,
        0.35.. => PLAIN,
        _ => QUIET,
    }
}

/// Makes an area recede behind what is drawn over it.
pub fn fade(buffer: &mut Buffer, area: Rect) {
    buffer.set_style(area, Style::reset().patch(QUIET));
}

/// For `NO_COLOR`. Colours must go before crossterm sees them, or it resets bold and reverse with each one.
pub fn remove_colours(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        cell.fg = Color::Reset;
        cell.bg = Color::Reset;
    }
}
