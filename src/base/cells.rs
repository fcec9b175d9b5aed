//! One column of a table, in about as much memory as it takes in a file.

use serde::{Deserialize, Serialize};

/// A lookup decodes half this many codes on average, and the 24 bytes of a [`Checkpoint`] come to
/// a fifth of a byte for each cell.
const CODES_PER_CHECKPOINT: usize = 128;

/// A list of strings that only grows.
///
/// [`Strings`](super::Strings) spends eight bytes on the end of each string, which is more than
/// most cells hold. Here a short cell costs one byte beside its text, and a run of blank cells
/// costs about as much in all. In return, [`Cells::get`] has to search.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Cells {
    text: String,
    /// A LEB128 number for each [`Run`]: twice a cell's length, or one more than twice a number of
    /// blank cells.
    codes: Vec<u8>,
    checkpoints: Vec<Checkpoint>,
    codes_until_checkpoint: usize,
    /// The number of cells that `codes` describes. Those from here to `len` are blank.
    coded: usize,
    len: usize,
}

/// A place from which the codes can be read.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Checkpoint {
    row: usize,
    text_offset: usize,
    code_offset: usize,
}

/// What one code stands for: a cell with text, or some blank cells.
struct Run {
    rows: usize,
    bytes: usize,
}

/// A cell that is not blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FilledCell<'a> {
    /// Its row, from 0.
    pub row: usize,
    /// Its text.
    pub text: &'a str,
}

impl Cells {
    /// The number of cells.
    pub fn len(&self) -> usize {
        self.len
    }

    /// The length of all cells together, in bytes.
    pub fn text_len(&self) -> usize {
        self.text.len()
    }

    /// Makes room for this many more bytes of text, if the memory is there.
    pub fn reserve(&mut self, bytes: usize) {
        // The room is only a hint: without it, the text grows as it is added.
        let _ = self.text.try_reserve_exact(bytes);
    }

    /// Adds a cell at the end.
    #[inline]
    pub fn push(&mut self, cell: &str) {
        if !cell.is_empty() {
            self.encode_blanks();
            self.encode(cell.len() << 1);
            self.text.push_str(cell);
            self.coded += 1;
        }
        self.len += 1;
    }

    /// Adds blank cells until there are at least `len`.
    #[inline]
    pub fn pad_to(&mut self, len: usize) {
        self.len = self.len.max(len);
    }

    /// Adds all the cells of another column at the end.
    pub fn append(&mut self, other: &Self) {
        if other.coded > 0 {
            self.encode_blanks();
            for checkpoint in &other.checkpoints {
                self.checkpoints.push(Checkpoint {
                    row: self.len + checkpoint.row,
                    text_offset: self.text.len() + checkpoint.text_offset,
                    code_offset: self.codes.len() + checkpoint.code_offset,
                });
            }
            self.codes_until_checkpoint = other.codes_until_checkpoint;
            self.text.push_str(&other.text);
            self.codes.extend_from_slice(&other.codes);
            self.coded += other.coded;
        }
        self.len += other.len;
    }

    /// The cell in a row, or a blank past the end. [`Cells::iter`] is much faster for many rows.
    pub fn get(&self, row: usize) -> &str {
        let passed = self.checkpoints.partition_point(|start| start.row <= row);
        let start = self.checkpoints[..passed].last().copied();
        self.filled_from(start.unwrap_or_default())
            .find(|cell| cell.row >= row)
            .filter(|cell| cell.row == row)
            .map_or("", |cell| cell.text)
    }

    /// Every cell, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        let mut text = self.text.as_str();
        self.lengths().map(move |length| {
            let cell;
            (cell, text) = text.split_at(length);
            cell
        })
    }

    /// The length of every cell in bytes. Unlike taking the cells, this reads none of the text.
    fn lengths(&self) -> impl ExactSizeIterator<Item = usize> {
        let mut code_offset = 0;
        let mut run = Run { rows: 0, bytes: 0 };
        (0..self.len).map(move |_| {
            if run.rows == 0 {
                // Past the last code, every cell is blank.
                run = self.decode(&mut code_offset).unwrap_or(Run {
                    rows: usize::MAX,
                    bytes: 0,
                });
            }
            run.rows -= 1;
            run.bytes
        })
    }

    /// The cells that are not blank, in order.
    pub fn filled(&self) -> impl Iterator<Item = FilledCell<'_>> {
        self.filled_from(Checkpoint::default())
    }

    /// A copy without some rows, which must be given in order.
    pub fn without(&self, rows: &[usize]) -> Self {
        let mut kept = Self::default();
        kept.reserve(self.text_len());
        for cell in self.filled() {
            if let Err(removed_above) = rows.binary_search(&cell.row) {
                kept.pad_to(cell.row - removed_above);
                kept.push(cell.text);
            }
        }
        kept.pad_to(self.len - rows.partition_point(|&row| row < self.len));
        kept
    }

    /// The same cells in the form that is quick to look up. The text is not copied.
    pub fn into_strings(self) -> super::Strings {
        let mut ends = Vec::with_capacity(self.len);
        let mut end = 0;
        for length in self.lengths() {
            end += length;
            ends.push(end);
        }
        super::Strings::from_ends(self.text, ends)
    }

    fn filled_from(&self, mut place: Checkpoint) -> impl Iterator<Item = FilledCell<'_>> {
        std::iter::from_fn(move || {
            loop {
                let run = self.decode(&mut place.code_offset)?;
                let row = place.row;
                let start = place.text_offset;
                place.row += run.rows;
                place.text_offset += run.bytes;
                if run.bytes > 0 {
                    let text = &self.text[start..place.text_offset];
                    return Some(FilledCell { row, text });
                }
            }
        })
    }

    #[inline]
    fn encode_blanks(&mut self) {
        if self.coded < self.len {
            self.encode(((self.len - self.coded) << 1) | 1);
            self.coded = self.len;
        }
    }

    #[inline]
    fn encode(&mut self, mut code: usize) {
        if self.codes_until_checkpoint == 0 {
            self.checkpoints.push(Checkpoint {
                row: self.coded,
                text_offset: self.text.len(),
                code_offset: self.codes.len(),
            });
            self.codes_until_checkpoint = CODES_PER_CHECKPOINT;
        }
        self.codes_until_checkpoint -= 1;
        while code >= 0x80 {
            self.codes.push(code as u8 | 0x80);
            code >>= 7;
        }
        self.codes.push(code as u8);
    }

    /// Reads the code at `offset`, and moves past it.
    #[inline]
    fn decode(&self, offset: &mut usize) -> Option<Run> {
        let mut code = 0;
        let mut shift = 0;
        loop {
            let byte = *self.codes.get(*offset)?;
            *offset += 1;
            code |= usize::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                break;
            }
            shift += 7;
        }
        let is_blank = code & 1 == 1;
        Some(Run {
            rows: if is_blank { code >> 1 } else { 1 },
            bytes: if is_blank { 0 } else { code >> 1 },
        })
    }
}

impl<S: AsRef<str>> FromIterator<S> for Cells {
    fn from_iter<I: IntoIterator<Item = S>>(cells: I) -> Self {
        let mut column = Self::default();
        for cell in cells {
            column.push(cell.as_ref());
        }
        column
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_come_back_however_the_column_was_put_together() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut column = Cells::default();
        let mut expected: Vec<String> = Vec::new();
        for _ in 0..30 {
            let mut part = Vec::new();
            for _ in 0..random.usize(0..300) {
                let length = [0, 0, 1, 31, 32, 9000][random.usize(0..6)];
                part.push("é".repeat(length));
            }
            column.append(&part.iter().collect());
            expected.extend(part);
            expected.resize(expected.len() + random.usize(0..100), String::new());
            column.pad_to(expected.len());
        }
        assert!(column.iter().eq(&expected));
        for (row, cell) in expected.iter().enumerate() {
            assert_eq!(column.get(row), cell);
        }
        assert_eq!(column.get(expected.len()), "");
        assert!(column.into_strings().iter().eq(&expected));
    }

    #[test]
    fn a_short_cell_costs_little_more_than_its_delimiter() {
        let column: Cells = std::iter::repeat_n("2024", 10_000).collect();
        let overhead = column.codes.len() + size_of_val(column.checkpoints.as_slice());
        assert!(overhead < 12_000, "{overhead}");
    }
}
