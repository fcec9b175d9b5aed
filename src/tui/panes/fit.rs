//! Makes text fit a number of cells.

use std::borrow::Cow;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::output::safe;
use crate::text::{as_it_reads, escape_length};

/// No terminal shows more of one line, so no more is ever looked at.
pub const LONGEST: usize = 1024;
/// Enough for a whole post of 280 letters.
const EXCERPT_BYTES: usize = 320;

/// Safe text of at most this width, ending in `…` if something was cut.
pub fn clipped(text: &str, width: usize) -> Cow<'_, str> {
    let text = safe(&text[..text.floor_char_boundary(LONGEST)]);
    if text.width() <= width {
        return text;
    }
    if width == 0 {
        return "".into();
    }
    let kept = fitting_bytes(text.graphemes(true), width - 1);
    format!("{}…", &text[..kept]).into()
}

/// As much of the end of a text as fits, made safe.
pub fn tail(text: &str, width: usize) -> Cow<'_, str> {
    let text = safe(&text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST))..]);
    let kept = fitting_bytes(text.graphemes(true).rev(), width);
    text[text.len() - kept..].to_owned().into()
}

/// The bytes of as many graphemes as fit.
fn fitting_bytes<'a>(graphemes: impl Iterator<Item = &'a str>, width: usize) -> usize {
    let mut bytes = 0;
    let mut cells = 0;
    for grapheme in graphemes {
        cells += grapheme.width();
        if cells > width {
            break;
        }
        bytes += grapheme.len();
    }
    bytes
}

/// The start of a text, on one line, ending in `…` if there is more.
pub fn excerpt(text: &str) -> String {
    let text = text.trim_start();
    let start = &text[..text.floor_char_boundary(EXCERPT_BYTES)];
    let start_shown = without_escapes(&as_it_reads(start));
    let words: Vec<&str> = start_shown.split_whitespace().collect();
    let ending = if start.len() < text.len() { "…" } else { "" };
    words.join(" ") + ending
}

/// A text without the terminal's escape sequences, such as those for colours and links.
pub fn without_escapes(text: &str) -> String {
    let mut kept = String::new();
    let mut rest = text;
    while let Some(start) = rest.find('\x1b') {
        kept.push_str(&rest[..start]);
        rest = &rest[start + escape_length(&rest[start..])..];
    }
    kept + rest
}

/// A bar that fills this share of the width, in eighths of a cell. A negative share is drawn hollow.
pub fn bar(share: f64, width: usize) -> String {
    let eighths = (share.abs().min(1.0) * width as f64 * 8.0).round() as usize;
    if share < 0.0 {
        return "░".repeat(eighths.div_ceil(8));
    }
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// Writes safe text at an offset in an area, and nothing outside it.
pub fn put(buffer: &mut Buffer, area: Rect, (x, y): (usize, usize), text: &str, style: Style) {
    if x < area.width.into() && y < area.height.into() {
        buffer.set_stringn(
            area.x + x as u16,
            area.y + y as u16,
            text,
            usize::from(area.width) - x,
            style,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_are_not_split() {
        assert_eq!(clipped("猫が魚\x1b", 4), "猫…");
        assert_eq!(tail("猫が魚", 3), "魚");
    }

    #[test]
    fn a_link_leaves_only_its_text() {
        for end in ["\x07", "\x1b\\"] {
            let text = format!("see \x1b]8;;https://example.org{end}this\x1b]8;;{end} page");
            assert_eq!(without_escapes(&text), "see this page");
        }
    }
}
