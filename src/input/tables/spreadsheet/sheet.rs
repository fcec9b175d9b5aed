//! Gathers the cells of one sheet into a table.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use calamine::DataRef;

use super::cell::{self, NumberFormat};
use super::merged::{self, MergedCell};
use crate::corpus::options::TableOptions;
use crate::input::files::budget::Budget;
use crate::input::tables::batch::{Batch, MOST_COLUMNS, TooManyColumns};
use crate::input::tables::header;
use crate::input::tables::record::{Place, Record, SAMPLED_RECORDS, trimmed};
use crate::input::tables::table::Table;

/// The rows of a sheet that are not blank, with any title and header still among them.
pub struct Sheet {
    rows: Batch,
    /// The number that the program shows beside each of `rows`, from 0.
    row_numbers: Vec<u32>,
    /// The place of the last cell in the row that is being filled.
    last_column: usize,
    /// Those that hold an error such as `#N/A`.
    errors: FlawedCells,
    unsaved_formulas: FlawedCells,
    /// Those with two replacement characters in a row.
    broken_characters: FlawedCells,
    budget: Budget,
    buffer: String,
}

/// The cells that have one kind of flaw.
#[derive(Default)]
struct FlawedCells {
    first: Option<Place>,
    count: usize,
}

impl FlawedCells {
    fn add(&mut self, row: u32) {
        self.first.get_or_insert(place(row));
        self.count += 1;
    }

    fn report(&self, flaw: &str, table: &mut Table) {
        if let Some(first) = self.first {
            let count = self.count;
            table
                .notes
                .warn(format!("some cells ({count}, from {first}) {flaw}"));
        }
    }
}

impl Sheet {
    pub fn new(budget: Budget) -> Self {
        Self {
            rows: Batch::default(),
            row_numbers: Vec::new(),
            last_column: 0,
            errors: FlawedCells::default(),
            unsaved_formulas: FlawedCells::default(),
            broken_characters: FlawedCells::default(),
            budget,
            buffer: String::new(),
        }
    }

    /// Adds a cell. Cells must come row by row, and from left to right.
    pub fn add(
        &mut self,
        row: u32,
        column: usize,
        value: &DataRef,
        format: NumberFormat,
    ) -> Result<()> {
        if matches!(value, DataRef::Error(_)) {
            self.errors.add(row);
        }
        self.buffer.clear();
        cell::write(value, format, &mut self.buffer);
        // In an xls file, the library decodes the two halves of a character apart if a record ends between them.
        if !self.buffer.is_ascii() && self.buffer.contains("\u{fffd}\u{fffd}") {
            self.broken_characters.add(row);
        }
        if trimmed(&self.buffer).is_empty() {
            return Ok(());
        }
        // One string may be shared by millions of cells, so it is paid for each time.
        self.budget.spend(self.buffer.len() as u64 + 1)?;
        ensure!(column < MOST_COLUMNS, TooManyColumns);
        match self.row_numbers.last() {
            Some(&last) if row == last && column > self.last_column => {}
            Some(&last) => {
                ensure!(
                    row > last,
                    "the cells of {} are out of order; open the file and save it again",
                    place(row)
                );
                self.rows.end_record();
                self.row_numbers.push(row);
            }
            None => self.row_numbers.push(row),
        }
        self.last_column = column;
        self.rows.set(column, &self.buffer)
    }

    /// Notes a formula that no program has worked out, as a script leaves it.
    pub fn note_unsaved_formula(&mut self, row: u32) {
        self.unsaved_formulas.add(row);
    }

    /// The bytes in all cells.
    pub fn size(&self) -> u64 {
        self.budget.spent()
    }

    /// The table below the sheet's header.
    pub fn into_table(
        mut self,
        mut merged: Vec<MergedCell>,
        options: &TableOptions,
    ) -> Result<Table> {
        // A table often starts some way from the left edge.
        let columns = self.rows.columns.iter();
        let margin = columns.take_while(|cells| cells.text_len() == 0).count();
        self.rows.columns.drain(..margin);
        let header = header::find(&self.sample(), options, true)?;
        let repeats = self.repeated_headers(&header);

        let removed: Vec<usize> = (0..header.first_row)
            .chain(repeats.iter().copied())
            .collect();
        let columns = self.rows.columns.into_iter();
        let mut body = Batch {
            columns: columns.map(|cells| cells.without(&removed)).collect(),
            rows: self.row_numbers.len() - removed.len(),
        };
        merged.sort_unstable();
        let is_kept = |row: &usize| removed.binary_search(row).is_err();
        let kept_rows = (0..self.row_numbers.len()).filter(is_kept);
        let body_numbers: Vec<u32> = kept_rows.map(|row| self.row_numbers[row]).collect();
        for of_column in merged.chunk_by(|a, b| a.column == b.column) {
            let column = of_column[0].column.checked_sub(margin);
            if let Some(cells) = column.and_then(|column| body.columns.get_mut(column)) {
                cells.pad_to(body.rows);
                *cells = merged::fill_down(cells, of_column, &body_numbers, &self.budget)?;
            }
        }

        let numbers = &self.row_numbers[header.first_row..];
        let is_in_step =
            repeats.is_empty() && numbers.windows(2).all(|pair| pair[1] - pair[0] == 1);
        let mut table = Table::new(header.names, body);
        table.first_row = numbers
            .first()
            .filter(|_| is_in_step)
            .map(|&row| place(row));
        table.notes = header.notes;
        table.notes.note_repeated_headers(repeats.len());
        table.error_cell = self.errors.first.or(self.unsaved_formulas.first);
        let flaw = "hold an error such as #N/A, and are read as blank";
        self.errors.report(flaw, &mut table);
        let flaw = "hold a formula without its value, and are read as blank; open the file and save it again";
        self.unsaved_formulas.report(flaw, &mut table);
        let flaw =
            "have a broken character, such as an emoji; if the file is an .xls, save it as .xlsx";
        self.broken_characters.report(flaw, &mut table);
        Ok(table)
    }

    fn sample(&self) -> Vec<Record<'_>> {
        /// Fewer rows are sampled of a sheet so wide that they would have more cells than this.
        const SAMPLED_CELLS: usize = 1 << 20;
        let most = SAMPLED_RECORDS.min(SAMPLED_CELLS / self.rows.columns.len().max(1));
        let mut records = Vec::new();
        let mut next_number = 0;
        for (row, &number) in self.row_numbers.iter().enumerate().take(most) {
            records.push(Record {
                place: place(number),
                cells: self.cells_of(row),
                follows_gap: number > next_number,
            });
            next_number = number.saturating_add(1);
        }
        records
    }

    fn cells_of(&self, row: usize) -> Vec<Cow<'_, str>> {
        let columns = self.rows.columns.iter();
        columns.map(|cells| cells.get(row).into()).collect()
    }

    /// The rows below the header that repeat it, in order.
    fn repeated_headers(&self, header: &header::Header) -> Vec<usize> {
        let Some(column) = header.names.iter().position(|name| !name.is_empty()) else {
            return Vec::new();
        };
        self.rows.columns[column]
            .filled()
            .filter(|cell| cell.row >= header.first_row && cell.text == header.names[column])
            .map(|cell| cell.row)
            .filter(|&row| header.is_repeated_by(&self.cells_of(row)))
            .collect()
    }
}

/// The message for a sheet that the library gives up on.
pub fn unreadable(name: &str) -> String {
    format!("the sheet {name} cannot be read; open the file and save it again")
}

fn place(row: u32) -> Place {
    Place::Row(row as usize + 1)
}
