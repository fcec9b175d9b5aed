//! Text in a figure. The font is the reader's, so widths are estimates that err on the wide side.

use svg::node::element::Text;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::shapes::{INK, MUTED, rounded};
use crate::output::{safe, shortened};

/// The width of a terminal cell's worth of text, as a share of the font size. Helvetica averages about 0.5.
const CHARACTER_WIDTH: f64 = 0.56;
/// How far the baseline lies below the middle of a line, as a share of the font size.
const BASELINE: f64 = 0.35;

/// No line of a figure holds more characters, unless they are endless marks without width.
const LONGEST: usize = 300;

/// Which part of a text stands at its x.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// A style of text.
#[derive(Clone, Copy)]
pub struct Label {
    pub size: f64,
    colour: &'static str,
    is_bold: bool,
}

/// Text that XML can hold. The `svg` crate escapes markup, but lets control characters and non-characters through.
pub fn printable(text: &str) -> String {
    safe(&shortened(text, LONGEST)).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

impl Label {
    pub fn new(size: f64) -> Self {
        Self {
            size,
            colour: INK,
            is_bold: false,
        }
    }

    pub fn bold(mut self) -> Self {
        self.is_bold = true;
        self
    }

    pub fn muted(mut self) -> Self {
        self.colour = MUTED;
        self
    }

    pub fn width(self, text: &str) -> f64 {
        text.width() as f64 * self.size * CHARACTER_WIDTH
    }

    /// The text, ending in `…` if it is wider than `room`.
    pub fn clipped(self, text: &str, room: f64) -> String {
        if self.width(text) <= room {
            return text.to_owned();
        }
        let mut cells_left = (room / (self.size * CHARACTER_WIDTH)) as usize;
        let mut kept = String::new();
        for character in text.chars() {
            let cells = character.width().unwrap_or(1);
            if cells >= cells_left {
                break;
            }
            cells_left -= cells;
            kept.push(character);
        }
        kept + "…"
    }

    /// The text as lines that fit `room`, broken at spaces.
    pub fn wrapped(self, text: &str, room: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.width(line) + self.width(word) + self.size <= room => {
                    line.extend([" ", word])
                }
                _ => lines.push(self.clipped(word, room)),
            }
        }
        lines
    }

    /// The text with its middle at the height `y`.
    pub fn at(self, x: f64, y: f64, anchor: Anchor, text: &str) -> Text {
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        Text::new(printable(text))
            .set("x", rounded(x))
            .set("y", rounded(y + self.size * BASELINE))
            .set("text-anchor", anchor)
            .set("font-size", self.size)
            .set("font-weight", if self.is_bold { "bold" } else { "normal" })
            .set("fill", self.colour)
    }
}
