//! Consecutive records of a table, stored by column. Every format is read into these.

use std::fmt;

use anyhow::{Result, ensure};

use super::record::trimmed;
use crate::base::Cells;

/// Twelve times as many as a spreadsheet can have. Each costs some hundred bytes even when blank.
pub const MOST_COLUMNS: usize = 200_000;

/// A table has more than [`MOST_COLUMNS`].
#[derive(Debug)]
pub struct TooManyColumns;

impl fmt::Display for TooManyColumns {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "there are more than {MOST_COLUMNS} columns; save only those that you need"
        )
    }
}

/// Some records. A column may be shorter than `rows`; its other cells are blank.
#[derive(Debug, Default)]
pub struct Batch {
    pub columns: Vec<Cells>,
    pub rows: usize,
}

impl Batch {
    /// Gives the next record its cell in a column, without the space around it.
    #[inline]
    pub fn set(&mut self, column: usize, cell: &str) -> Result<()> {
        if column >= self.columns.len() {
            self.widen(column + 1)?;
        }
        let cells = &mut self.columns[column];
        cells.pad_to(self.rows);
        cells.push(trimmed(cell));
        Ok(())
    }

    /// Whether the next record has its cell in a column already.
    #[inline]
    pub fn is_set(&self, column: usize) -> bool {
        self.columns
            .get(column)
            .is_some_and(|cells| cells.len() > self.rows)
    }

    /// Ends the record that [`Batch::set`] has filled.
    pub fn end_record(&mut self) {
        self.rows += 1;
    }

    /// Adds a whole record.
    pub fn push_record(&mut self, cells: &[impl AsRef<str>]) -> Result<()> {
        for (column, cell) in cells.iter().enumerate() {
            self.set(column, cell.as_ref())?;
        }
        self.end_record();
        Ok(())
    }

    /// Makes sure that there are this many columns.
    pub fn widen(&mut self, width: usize) -> Result<()> {
        ensure!(width <= MOST_COLUMNS, TooManyColumns);
        if width > self.columns.len() {
            self.columns.resize_with(width, Cells::default);
        }
        Ok(())
    }

    /// Makes room for the rest of a file, on the guess that it is like the part that has been read.
    /// A column that grew by doubling would be copied again and again.
    pub fn reserve_for_rest(&mut self, bytes_read: usize, bytes_in_all: usize) {
        /// Room that is never written to takes no memory, so the guess is generous.
        const MARGIN: f64 = 1.5;
        let rest = bytes_in_all.saturating_sub(bytes_read);
        for cells in &mut self.columns {
            let share = cells.text_len() as f64 / bytes_read.max(1) as f64;
            cells.reserve((rest as f64 * (share * MARGIN).min(1.0)) as usize);
        }
    }

    /// Adds the records of a later batch. `place` gives the column here of each of its columns.
    pub fn append(&mut self, later: &Self, place: impl Fn(usize) -> usize) -> Result<()> {
        for (column, cells) in later.columns.iter().enumerate() {
            let column = place(column);
            self.widen(column + 1)?;
            self.columns[column].pad_to(self.rows);
            self.columns[column].append(cells);
        }
        self.rows += later.rows;
        Ok(())
    }
}
