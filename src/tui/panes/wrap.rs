//! Breaks text into lines from any offset, so that the middle of a huge text costs no more than its start.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthChar;

use crate::report::safe;
use crate::text::escape_length;

/// Scrolling up wraps again from at most this far back.
const LOOK_BACK: usize = 8 << 10;
/// A source line of this length was probably wrapped by its editor, and not ended by its author.
const WRAPPED: Range<usize> = 48..100;
const DOUBLE_BREAKS: [&str; 2] = ["\r\n\r\n", "\n\n"];

/// The byte range of each screen line from `start` on.
pub fn lines(text: &str, mut start: usize, width: usize) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let (end, next) = (start < text.len()).then(|| line_end(text, start, width.max(1)))?;
        Some(std::mem::replace(&mut start, next)..end)
    })
}

/// Where the line from `start` ends, and where the next one starts.
fn line_end(text: &str, start: usize, width: usize) -> (usize, usize) {
    let (mut at, mut used, mut gap) = (start, 0, None);
    // The cap is for endless runs of characters that have no width.
    while let Some(next) = text[at..]
        .chars()
        .next()
        .filter(|_| at - start < 64 * width)
    {
        let escape = escape_length(&text[at..]);
        let length = if text[at..].starts_with("\r\n") {
            2
        } else {
            escape.max(next.len_utf8())
        };
        let after = at + double_spacing(&text[at..]).unwrap_or(length);
        if matches!(next, '\n' | '\r') && !is_soft(text, at, after) {
            return (at, at + length);
        }
        used += if escape > 0 {
            0
        } else {
            next.width().unwrap_or(1)
        };
        if matches!(next, ' ' | '\t' | '\n' | '\r') {
            gap = Some((at, after));
        }
        if used > width && at > start {
            return gap.filter(|&(end, _)| end > start).unwrap_or((at, at));
        }
        at = after;
    }
    (at, at)
}

/// The length of a line break and a blank line inside a sentence, which together count as one break.
fn double_spacing(text: &str) -> Option<usize> {
    let goes_on = |gap: &&str| {
        text.strip_prefix(gap)
            .is_some_and(|rest| rest.starts_with(char::is_lowercase))
    };
    DOUBLE_BREAKS.into_iter().find(goes_on).map(str::len)
}

fn is_soft(text: &str, at: usize, after: usize) -> bool {
    let length = text.as_bytes()[..at]
        .iter()
        .rev()
        .take(WRAPPED.end)
        .take_while(|&&byte| byte != b'\n')
        .count();
    WRAPPED.contains(&length)
        && text[after..].starts_with(|next: char| next.is_alphabetic() || "\"'(“‘".contains(next))
}

/// The start of the line that is so many lines above the one at `offset`.
pub fn back(text: &str, offset: usize, count: usize, width: usize) -> usize {
    let limit = text.floor_char_boundary(offset.saturating_sub(LOOK_BACK + count * width * 4));
    // Starting after a line's end gives the same breaks as starting from the top.
    let from = if limit == 0 {
        0
    } else {
        text[limit..offset]
            .find('\n')
            .filter(|&end| end < LOOK_BACK)
            .map_or(limit, |end| limit + end + 1)
    };
    let starts: Vec<usize> = lines(text, from, width)
        .map(|line| line.start)
        .take_while(|&start| start < offset)
        .collect();
    starts
        .get(starts.len().saturating_sub(count))
        .copied()
        .unwrap_or(offset)
}

/// One line, made safe, in the styles of the sorted ranges that touch it.
pub fn styled(
    text: &str,
    line: Range<usize>,
    styles: &[(Range<usize>, Style)],
    otherwise: Style,
) -> Line<'static> {
    let mut spans = Vec::new();
    let mut at = line.start;
    let touching = styles[styles.partition_point(|(range, _)| range.end <= line.start)..].iter();
    for (range, style) in touching.take_while(|(range, _)| range.start < line.end) {
        let (start, end) = (range.start.max(at), range.end.clamp(at, line.end));
        spans.extend([
            Span::styled(visible(&text[at..start]), otherwise),
            Span::styled(visible(&text[start..end.max(start)]), *style),
        ]);
        at = end.max(start);
    }
    spans.push(Span::styled(visible(&text[at..line.end]), otherwise));
    spans.into()
}

fn visible(text: &str) -> String {
    let mut parts = text.split('\x1b');
    let mut shown = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        shown.push_str(&part[escape_length(&format!("\x1b{part}")) - 1..]);
    }
    safe(&shown.replace("\r\n", "\n").replace("\n\n", "\n")).into_owned()
}

/// Draws lines with a blank column at each side.
pub fn draw(lines: &[Line<'_>], inner: Rect, buffer: &mut Buffer) {
    for (y, line) in (inner.y..inner.bottom())
        .zip(lines)
        .filter(|_| inner.width > 2)
    {
        buffer.set_line(inner.x + 1, y, line, inner.width - 2);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_and_scroll_back_to_the_same_places() {
        let text = "one two three\r\n\r\n猫猫猫猫猫 \x1b[1mbold\x1b[0m x";
        let found: Vec<Range<usize>> = lines(text, 0, 7).collect();
        let shown: Vec<String> = found
            .iter()
            .map(|line| visible(&text[line.clone()]))
            .collect();
        assert_eq!(shown, ["one two", "three", "", "猫猫猫", "猫猫", "bold x"]);
        assert_eq!(back(text, found[4].start, 3, 7), found[1].start);
    }

    #[test]
    fn a_double_spaced_sentence_flows_and_a_paragraph_ends() {
        let line = "word ".repeat(11) + "end";
        for gap in ["\n\n", "\r\n\r\n"] {
            let text = [&line, &line, "Next", "short"].join(gap);
            let shown: Vec<String> = lines(&text, 0, 200)
                .map(|line| visible(&text[line]))
                .collect();
            assert_eq!(shown, [&format!("{line} {line}"), "", "Next", "", "short"]);
        }
    }
}
