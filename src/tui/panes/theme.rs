//! Every style, and the dark and light themes.
//!
//! Screens draw with the named colours here, and a [`Theme`] then turns those into shades that can be read on its
//! background. Whatever a colour says, a marker or a weight says too.

use clap::ValueEnum;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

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

/// The backgrounds of heavy words. On white, no colour of text stands out more than black does.
const HEAVIEST: Color = Color::Cyan;
const HEAVY: Color = Color::LightCyan;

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
        0.7.. => KEY.bg(HEAVIEST),
        0.5.. => ACCENT.bg(HEAVY),
        0.35.. => PLAIN,
        _ => QUIET,
    }
}

/// Makes an area recede behind what is drawn over it.
pub fn fade(buffer: &mut Buffer, area: Rect) {
    buffer.set_style(area, Style::reset().patch(QUIET));
}

/// The background that colours are chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Theme {
    Dark,
    Light,
}

impl Theme {
    /// Replaces the named colours in what has been drawn.
    pub fn apply(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            // Terminals dim by different amounts, and often too much, so a grey takes the place of dimming.
            if cell.modifier.contains(Modifier::DIM) && cell.fg == Color::Reset {
                cell.fg = Color::Gray;
            }
            cell.modifier.remove(Modifier::DIM);
            cell.fg = self.foreground(cell.fg);
            cell.bg = match (self, cell.bg) {
                (Self::Light, HEAVIEST) => Color::Indexed(227),
                (Self::Light, HEAVY) => Color::Indexed(230),
                _ => Color::Reset,
            };
        }
    }

    /// The first 16 colours differ from terminal to terminal, and the other 240 do not.
    fn foreground(self, named: Color) -> Color {
        let [on_dark, on_light] = match named {
            Color::Cyan => [80, 25],
            Color::Magenta => [177, 127],
            Color::Green => [114, 22],
            Color::Red => [210, 124],
            Color::Blue => [111, 56],
            Color::Yellow => [221, 94],
            Color::Gray => [246, 241],
            _ => return Color::Reset,
        };
        Color::Indexed(match self {
            Self::Dark => on_dark,
            Self::Light => on_light,
        })
    }
}

/// For `NO_COLOR`. Colours must go before crossterm sees them, or it resets bold and reverse with each one.
pub fn remove_colours(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        cell.fg = Color::Reset;
        cell.bg = Color::Reset;
    }
}
