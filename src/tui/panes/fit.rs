//! Makes text fit a number of cells.

use std::borrow::Cow;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::report::safe;

/// No terminal shows more of one line, so no more is ever looked at.
const LONGEST: usize = 1024;

/// Safe text of at most this width, ending in `…` if something was cut.
pub fn clipped(text: &str, width: usize) -> Cow<'_, str> {
    let text = safe(&text[..text.floor_char_boundary(LONGEST)]);
    if text.width() <= width {
        return text;
    }
    format!(
        "{}{}",
        &text[..fitting(text.graphemes(true), width.saturating_sub(1))],
        if width > 0 { "…" } else { "" }
    )
    .into()
}

/// As much of the end of a text as fits, made safe.
pub fn tail(text: &str, width: usize) -> Cow<'_, str> {
    let text = safe(&text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST))..]);
    text[text.len() - fitting(text.graphemes(true).rev(), width)..]
        .to_owned()
        .into()
}

/// The bytes of as many graphemes as fit.
fn fitting<'a>(graphemes: impl Iterator<Item = &'a str>, width: usize) -> usize {
    let lengths = graphemes.scan(width, |left, grapheme| {
        *left = left.checked_sub(grapheme.width())?;
        Some(grapheme.len())
    });
    lengths.sum()
}

/// A name in full, without its extension, and without its folders too.
fn forms(name: &str) -> [&str; 3] {
    let is_extension =
        |ending: &str| ending.len() <= 4 && ending.bytes().all(|byte| byte.is_ascii_alphabetic());
    let stem = name
        .rsplit_once('.')
        .filter(|&(stem, ending)| !stem.is_empty() && is_extension(ending))
        .map_or(name, |(stem, _)| stem);
    [name, stem, stem.rsplit('/').next().unwrap_or(stem)]
}

/// A document's name in this width. Its extension goes first, then its folders, and last its end.
pub fn short_name(name: &str, width: usize) -> Cow<'_, str> {
    NameShortener::default().apply(name, width)
}

/// How far a column's names are shortened at least, so that they look alike.
#[derive(Clone, Copy, Debug, Default)]
pub struct NameShortener(usize);

impl NameShortener {
    /// Extensions go if one name is too long, and folders if a third of the names still are.
    pub fn of(names: &[String], width: usize) -> Self {
        let too_long = |form: usize| {
            names
                .iter()
                .filter(|name| forms(name)[form].width() > width)
                .count()
        };
        Self(if too_long(1) * 3 > names.len() {
            2
        } else {
            too_long(0).min(1)
        })
    }

    pub fn apply(self, name: &str, width: usize) -> Cow<'_, str> {
        let forms = forms(name);
        let form = forms[self.0..]
            .iter()
            .find(|form| form.len() <= LONGEST && form.width() <= width)
            .unwrap_or(&forms[2]);
        // Among names that have kept their folders, one that has lost its own says so.
        if self.0 == 1 && form.len() < forms[1].len() && form.width() + 2 <= width {
            return format!("…/{}", safe(form)).into();
        }
        clipped(form, width)
    }
}

/// The start of a text, on one line.
pub fn excerpt(text: &str) -> String {
    text[..text.floor_char_boundary(240)]
        .split_whitespace()
        .collect::<Vec<&str>>()
        .join(" ")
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
    fn a_name_keeps_its_most_telling_part() {
        let forms = [16, 12, 8, 4].map(|width| short_name("space/comets.txt", width));
        assert_eq!(
            forms,
            ["space/comets.txt", "space/comets", "comets", "com…"]
        );
        assert_eq!(clipped("猫が魚\x1b", 4), "猫…");
    }
}
