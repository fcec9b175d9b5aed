//! Reads a long text on all threads, with the same result as one thread would give.
//!
//! Whether a line starts a record depends on all the quotes before it. So each thread starts at a
//! guess, and its piece is kept only if the piece before it ends exactly there. Otherwise the
//! piece is read again from the right place.

use std::ops::Range;

use anyhow::{Result, anyhow};
use rayon::prelude::*;

use crate::corpus::cutting::split::line_number;

/// Small enough that a piece's cells are still in the cache when they are copied into the table.
const PIECE_BYTES: usize = 1 << 19;
/// Enough to keep every thread busy although pieces differ, with few waiting in memory.
const PIECES_PER_THREAD: usize = 4;

/// A fault in a text. Its line is counted only when it is shown, as a wrong guess causes faults too.
#[derive(Debug)]
pub struct Fault {
    pub offset: usize,
    pub message: String,
}

impl Fault {
    pub fn new(offset: usize, message: impl ToString) -> Self {
        Self {
            offset,
            message: message.to_string(),
        }
    }

    /// The error for a fault in this text.
    pub fn in_text(self, text: &str) -> anyhow::Error {
        anyhow!("line {}: {}", line_number(text, self.offset), self.message)
    }
}

/// The records that start within a range of the text.
pub struct Piece<T> {
    pub records: T,
    /// Where the next record starts.
    pub end: usize,
}

/// A format whose records can be read from any place where one starts.
pub trait PieceReader: Sync {
    type Records: Send;

    /// A place at or after `offset` where a record probably starts.
    fn guess_start(&self, offset: usize) -> usize;

    /// Reads the records that start in a range, the last of which may run past its end.
    fn read(&self, range: Range<usize>) -> Result<Piece<Self::Records>, Fault>;
}

/// Hands the pieces of a range of `text` to `keep`, in order.
pub fn read_all<R: PieceReader>(
    reader: &R,
    text: &str,
    range: Range<usize>,
    mut keep: impl FnMut(Piece<R::Records>) -> Result<()> + Send,
) -> Result<()> {
    let mut offset = range.start;
    let mut waiting = Vec::new();
    while offset < range.end {
        let (kept, round) = rayon::join(
            || waiting.drain(..).try_for_each(&mut keep),
            || read_round(reader, offset..range.end),
        );
        kept?;
        waiting = round.map_err(|fault| fault.in_text(text))?;
        offset = waiting.last().map_or(range.end, |piece| piece.end);
    }
    waiting.into_iter().try_for_each(keep)
}

/// Reads the first few pieces of a range side by side.
fn read_round<R: PieceReader>(
    reader: &R,
    range: Range<usize>,
) -> Result<Vec<Piece<R::Records>>, Fault> {
    let most = PIECES_PER_THREAD * rayon::current_num_threads();
    let mut guesses = Vec::new();
    let mut start = range.start;
    while start < range.end && guesses.len() < most {
        let end = match start + PIECE_BYTES {
            near if near < range.end => reader.guess_start(near).min(range.end),
            _ => range.end,
        };
        guesses.push(start..end);
        start = end;
    }
    let attempts: Vec<_> = guesses
        .par_iter()
        .map(|guess| reader.read(guess.clone()))
        .collect();

    let mut pieces = Vec::new();
    let mut offset = range.start;
    for (guess, attempt) in guesses.into_iter().zip(attempts) {
        if offset >= guess.end {
            // One long record has covered the whole of this piece.
            continue;
        }
        let piece = if offset == guess.start {
            attempt?
        } else {
            reader.read(offset..guess.end)?
        };
        offset = piece.end;
        pieces.push(piece);
    }
    Ok(pieces)
}
