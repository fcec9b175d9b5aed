//! Cuts a text into lines or paragraphs.

use std::ops::Range;

use super::Split;

/// The range of each line, whichever of LF, CRLF and CR ends it.
pub fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes();
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = bytes.get(start..).filter(|rest| !rest.is_empty())?;
        let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        let line = start..start + length;
        start = line.end
            + if rest[length..].starts_with(b"\r\n") {
                2
            } else {
                1
            };
        Some(line)
    })
}

/// The number, from 1, of the line that holds a byte.
pub fn line_number(text: &str, offset: usize) -> usize {
    lines(text)
        .take_while(|line| line.start <= offset)
        .count()
        .max(1)
}

/// The documents of a text, each with its number: a line's in the file, or a paragraph's among paragraphs.
pub fn pieces(text: &str, split: Split) -> impl Iterator<Item = (usize, Range<usize>)> {
    let mut filled = (1..)
        .zip(lines(text))
        .filter(|(_, line)| !text[line.clone()].trim_start().is_empty())
        .peekable();
    (1..).map_while(move |count| match split {
        Split::File => (count == 1).then_some((count, 0..text.len())),
        Split::Line => filled.next(),
        Split::Paragraph => {
            let (mut number, mut paragraph) = filled.next()?;
            while let Some((_, line)) = filled.next_if(|(next, _)| *next == number + 1) {
                (number, paragraph.end) = (number + 1, line.end);
            }
            Some((count, paragraph))
        }
    })
}
