//! Cuts a text into lines or paragraphs.

use std::ops::Range;

use crate::corpus::Split;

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

/// A line or a paragraph.
pub struct Piece {
    /// From 1: a line's number in its text, or a paragraph's among the paragraphs.
    pub number: usize,
    pub span: Range<usize>,
}

/// The documents of a text. Blank lines belong to none, unless the text is kept whole.
pub fn pieces(text: &str, split: Split) -> impl Iterator<Item = Piece> {
    let mut filled_lines = (1..)
        .zip(lines(text))
        .map(|(number, span)| Piece { number, span })
        .filter(|line| !text[line.span.clone()].trim_start().is_empty())
        .peekable();
    let mut number = 0;
    std::iter::from_fn(move || {
        number += 1;
        match split {
            Split::File => (number == 1).then_some(Piece {
                number,
                span: 0..text.len(),
            }),
            Split::Line => filled_lines.next(),
            Split::Paragraph => {
                let mut last = filled_lines.next()?;
                let start = last.span.start;
                while let Some(line) = filled_lines.next_if(|line| line.number == last.number + 1) {
                    last = line;
                }
                Some(Piece {
                    number,
                    span: start..last.span.end,
                })
            }
        }
    })
}
