//! Cuts a text into lines or paragraphs.

use std::ops::Range;

/// The range of each line, whichever of LF, CRLF and CR ends it.
pub fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes();
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = bytes.get(start..).filter(|rest| !rest.is_empty())?;
        let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        let line = start..start + length;
        start = line.end + 1 + usize::from(rest[length..].starts_with(b"\r\n"));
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

/// Gives the range of each line that is not blank, with its number among all lines.
pub fn filled_lines(text: &str, mut emit: impl FnMut(usize, Range<usize>)) {
    for (number, line) in (1..).zip(lines(text)) {
        if !text[line.clone()].trim_start().is_empty() {
            emit(number, line);
        }
    }
}

/// Gives the number and the range of each run of lines that are not blank.
pub fn paragraphs(text: &str, mut emit: impl FnMut(usize, Range<usize>)) {
    let is_filled = |line: &Range<usize>| !text[line.clone()].trim_start().is_empty();
    let mut lines = lines(text);
    let mut number = 0;
    while let Some(first) = lines.find(is_filled) {
        let last = lines.by_ref().take_while(is_filled).last();
        number += 1;
        emit(number, first.start..last.map_or(first.end, |line| line.end));
    }
}
