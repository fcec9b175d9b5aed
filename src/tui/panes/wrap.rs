//! Breaks text into lines from any offset, so that the middle of a huge text costs no more than its start.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthChar;

use super::fit::without_escapes;
use crate::output::safe;
use crate::text::{as_it_reads, escape_length};

/// Scrolling up wraps again from at most this far back.
const LOOK_BACK: usize = 8 << 10;
/// A source line of this length was probably wrapped by its editor, and not ended by its author.
const WRAPPED: Range<usize> = 48..100;
/// Ends a line in an endless run of characters that have no width.
const MOST_BYTES_PER_CELL: usize = 64;
const DOUBLE_BREAKS: [&str; 2] = ["\r\n\r\n", "\n\n"];

/// No tag that breaks a line, and no character reference, is longer.
const LONGEST_MARKUP: usize = 33;

/// How a text is broken into lines.
#[derive(Clone, Copy)]
pub struct Wrapping {
    pub width: usize,
    /// Whether `<br />` ends a line and `&amp;` is one character.
    pub reads_markup: bool,
}

/// The length of the `<br />` or the `&amp;` that starts a text, if one does.
fn markup_length(text: &str) -> Option<usize> {
    let last = match text.bytes().next()? {
        b'<' => b'>',
        b'&' => b';',
        _ => return None,
    };
    let length = 1 + text
        .bytes()
        .take(LONGEST_MARKUP)
        .position(|byte| byte == last)?;
    (as_it_reads(&text[..length]).chars().count() == 1).then_some(length)
}

/// The byte range of each screen line from `start` on.
pub fn lines(
    text: &str,
    mut start: usize,
    wrapping: Wrapping,
) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        if start >= text.len() {
            return None;
        }
        let gap = next_break(text, start, wrapping);
        let line = start..gap.start;
        start = gap.end;
        Some(line)
    })
}

/// What lies between the line that begins at `start` and the next: a line break, a space, or nothing.
fn next_break(text: &str, start: usize, wrapping: Wrapping) -> Range<usize> {
    let width = wrapping.width.max(1);
    let mut at = start;
    let mut used = 0;
    let mut last_space = None;
    while at - start < MOST_BYTES_PER_CELL * width
        && let Some(character) = text[at..].chars().next()
    {
        let rest = &text[at..];
        let escape = escape_length(rest);
        let markup = markup_length(rest).filter(|_| wrapping.reads_markup);
        let length = if let Some(length) = markup {
            length
        } else if rest.starts_with("\r\n") {
            2
        } else {
            escape.max(character.len_utf8())
        };
        let after = at + double_spacing(rest).unwrap_or(length);
        if markup.is_some() && character == '<' {
            return at..after;
        }
        if matches!(character, '\n' | '\r') && !is_soft_break(text, at, after) {
            let is_blank = text[start..at].trim().is_empty();
            let further = if is_blank {
                blank_lines(&rest[length..])
            } else {
                0
            };
            return at..at + length + further;
        }
        if escape == 0 {
            used += character.width().unwrap_or(1);
        }
        // Breaking at a space that starts the line would leave the line empty.
        if matches!(character, ' ' | '\t' | '\n' | '\r') && at > start {
            last_space = Some(at..after);
        }
        if used > width && at > start {
            return last_space.unwrap_or(at..at);
        }
        at = after;
    }
    at..at
}

/// The length of the blank lines at the start of a text. A run of them is shown as one, so that a small pane has words in it.
fn blank_lines(text: &str) -> usize {
    let near = &text[..text.floor_char_boundary(LOOK_BACK)];
    let spaces = &near[..near.len() - near.trim_start().len()];
    spaces.rfind('\n').map_or(0, |last| last + 1)
}

/// The length of a line break and a blank line inside a sentence, which together count as one break.
fn double_spacing(text: &str) -> Option<usize> {
    let goes_on = |gap: &&str| {
        text.strip_prefix(gap)
            .is_some_and(|rest| rest.starts_with(char::is_lowercase))
    };
    DOUBLE_BREAKS.into_iter().find(goes_on).map(str::len)
}

/// Whether the line break at `at` is only an editor's, inside a paragraph. The next line starts at `after`.
fn is_soft_break(text: &str, at: usize, after: usize) -> bool {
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
pub fn back(text: &str, offset: usize, count: usize, wrapping: Wrapping) -> usize {
    let reach = LOOK_BACK + count * wrapping.width * char::MAX.len_utf8();
    let limit = text.floor_char_boundary(offset.saturating_sub(reach));
    // Starting after a line's end gives the same breaks as starting from the top.
    let from = match text[limit..offset].find('\n') {
        Some(end) if limit > 0 && end < LOOK_BACK => limit + end + 1,
        _ => limit,
    };
    let starts: Vec<usize> = lines(text, from, wrapping)
        .map(|line| line.start)
        .take_while(|&start| start < offset)
        .collect();
    starts
        .get(starts.len().saturating_sub(count))
        .copied()
        .unwrap_or(offset)
}

/// The style of some bytes of a text.
pub struct StyledRange {
    pub range: Range<usize>,
    pub style: Style,
}

/// One line, made safe, in the styles of the sorted ranges that touch it.
pub fn styled(
    text: &str,
    line: Range<usize>,
    styles: &[StyledRange],
    otherwise: Style,
) -> Line<'static> {
    let first = styles.partition_point(|styled| styled.range.end <= line.start);
    let mut spans = Vec::new();
    let mut at = line.start;
    for StyledRange { range, style } in &styles[first..] {
        if range.start >= line.end {
            break;
        }
        let start = range.start.max(at);
        let end = range.end.clamp(start, line.end);
        spans.push(Span::styled(visible(&text[at..start]), otherwise));
        spans.push(Span::styled(visible(&text[start..end]), *style));
        at = end;
    }
    spans.push(Span::styled(visible(&text[at..line.end]), otherwise));
    spans.into()
}

/// Part of a line as it is drawn. A soft break, of whatever kind, becomes one space.
fn visible(text: &str) -> String {
    let text = without_escapes(text)
        .replace("\r\n", "\n")
        .replace("\n\n", "\n");
    safe(&text).into_owned()
}

/// Draws lines with a blank column at each side.
pub fn draw(lines: &[Line<'_>], inner: Rect, buffer: &mut Buffer) {
    if inner.width <= 2 {
        return;
    }
    for (y, line) in (inner.y..inner.bottom()).zip(lines) {
        buffer.set_line(inner.x + 1, y, line, inner.width - 2);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(width: usize) -> Wrapping {
        Wrapping {
            width,
            reads_markup: false,
        }
    }

    #[test]
    fn lines_break_at_spaces_and_scroll_back_to_the_same_places() {
        let text = "one two three\r\n\r\n猫猫猫猫猫 \x1b[1mbold\x1b[0m x";
        let found: Vec<Range<usize>> = lines(text, 0, plain(7)).collect();
        let shown: Vec<String> = found
            .iter()
            .map(|line| visible(&text[line.clone()]))
            .collect();
        assert_eq!(shown, ["one two", "three", "", "猫猫猫", "猫猫", "bold x"]);
        assert_eq!(back(text, found[4].start, 3, plain(7)), found[1].start);
    }

    #[test]
    fn a_run_of_blank_lines_takes_one_row() {
        let text = "Title\n\n \r\n\n\n  Body\nEnd";
        let found: Vec<Range<usize>> = lines(text, 0, plain(20)).collect();
        let shown: Vec<&str> = found.iter().map(|line| &text[line.clone()]).collect();
        assert_eq!(shown, ["Title", "", "  Body", "End"]);
        assert_eq!(back(text, found[2].start, 2, plain(20)), 0);
    }

    #[test]
    fn a_double_spaced_sentence_flows_and_a_paragraph_ends() {
        let line = "word ".repeat(11) + "end";
        for gap in ["\n\n", "\r\n\r\n"] {
            let text = [&line, &line, "Next", "short"].join(gap);
            let shown: Vec<String> = lines(&text, 0, plain(200))
                .map(|line| visible(&text[line]))
                .collect();
            assert_eq!(shown, [&format!("{line} {line}"), "", "Next", "", "short"]);
        }
    }
}
