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
        start = line.end + if rest[length..].starts_with(b"\r\n") { 2 } else { 1 };
        Some(line)
    })
}

/// The number, from 1, of the line that holds a byte.
pub fn line_number(text: &str, offset: usize) -> usize {
    lines(text).take_while(|line| line.start <= offset).count().max(1)
}

/// The documents of a text, each with its number: a line's in the file, or a paragraph's among paragraphs.
pub fn pieces(text: &str, split: Split) -> Vec<(usize, Range<usize>)> {
    let filled = (1..).zip(lines(text)).filter(|(_, line)| !text[line.clone()].trim_start().is_empty());
    match split {
        Split::File => vec![(1, 0..text.len())],
        Split::Line => filled.collect(),
        Split::Paragraph => {
            let mut paragraphs: Vec<(usize, Range<usize>)> = Vec::new();
            let mut previous = 0;
            for (number, line) in filled {
                match paragraphs.last_mut() {
                    Some((_, paragraph)) if number == previous + 1 => paragraph.end = line.end,
                    _ => paragraphs.push((paragraphs.len() + 1, line)),
                }
                previous = number;
            }
            paragraphs
        }
    }
}
