//! Reads one column of one row group.

use anyhow::Result;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::schema::types::ColumnDescriptor;

use super::value::{self, Meaning};
use crate::base::Cells;
use crate::input::files::budget::Budget;
use crate::input::tables::display;
use crate::input::tables::record::trimmed;

/// The rows that are decoded at a time. Of short texts, they fill a page or two.
const ROWS_PER_READ: usize = 8192;
/// Cells are handed over when they come to this many bytes, which are still in the cache when they are sent.
const PART_BYTES: usize = 128 << 10;

/// Hands over the cells, some at a time. Tells whether all values have a text: a picture has none, and is left blank.
pub fn read(
    reader: ColumnReader,
    column: &ColumnDescriptor,
    budget: &Budget,
    take: &mut (dyn FnMut(Cells) -> Result<()> + Send),
) -> Result<bool> {
    let meaning = Meaning::of(column);
    let mut has_binary = false;
    let mut writer = CellWriter {
        column,
        budget,
        take,
        cells: Cells::default(),
    };
    match reader {
        ColumnReader::BoolColumnReader(reader) => writer.write_all(reader, |&truth, cell| {
            cell.push_str(if truth { "true" } else { "false" })
        }),
        ColumnReader::Int32ColumnReader(reader) => {
            writer.write_all(reader, |&number, cell| meaning.write_i32(number, cell))
        }
        ColumnReader::Int64ColumnReader(reader) => {
            writer.write_all(reader, |&number, cell| meaning.write_i64(number, cell))
        }
        ColumnReader::Int96ColumnReader(reader) => writer.write_all(reader, |moment, cell| {
            value::write_moment(moment.to_micros(), 1_000_000, cell)
        }),
        ColumnReader::FloatColumnReader(reader) => {
            writer.write_all(reader, |&number, cell| display::write_number(number, cell))
        }
        ColumnReader::DoubleColumnReader(reader) => {
            writer.write_all(reader, |&number, cell| display::write_number(number, cell))
        }
        ColumnReader::ByteArrayColumnReader(reader) => writer.write_all(reader, |bytes, cell| {
            has_binary |= !meaning.write_bytes(bytes.data(), cell)
        }),
        ColumnReader::FixedLenByteArrayColumnReader(reader) => writer
            .write_all(reader, |bytes, cell| {
                has_binary |= !meaning.write_bytes(bytes.data(), cell)
            }),
    }?;
    Ok(!has_binary)
}

/// Some rows as Parquet stores them: only the values that are there, and two levels for each place.
///
/// A definition level below the column's greatest marks a null, and a repetition level of 0 the start of a row.
pub struct StoredRows<T: DataType> {
    pub values: Vec<T::T>,
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    pub places: usize,
}

impl<T: DataType> StoredRows<T> {
    pub fn new() -> Self {
        Self {
            values: Vec::new(),
            definitions: Vec::new(),
            repetitions: Vec::new(),
            places: 0,
        }
    }

    /// Replaces these with the next rows.
    pub fn read(&mut self, reader: &mut ColumnReaderImpl<T>) -> Result<()> {
        self.values.clear();
        self.definitions.clear();
        self.repetitions.clear();
        (_, _, self.places) = reader.read_records(
            ROWS_PER_READ,
            Some(&mut self.definitions),
            Some(&mut self.repetitions),
            &mut self.values,
        )?;
        Ok(())
    }
}

/// Makes a cell of each row. The values of a list are joined with spaces.
struct CellWriter<'a> {
    column: &'a ColumnDescriptor,
    budget: &'a Budget,
    take: &'a mut (dyn FnMut(Cells) -> Result<()> + Send),
    cells: Cells,
}

impl CellWriter<'_> {
    fn write_all<T: DataType>(
        &mut self,
        mut reader: ColumnReaderImpl<T>,
        mut write: impl FnMut(&T::T, &mut String) + Send,
    ) -> Result<()>
    where
        T::T: Sync,
    {
        let mut rows = StoredRows::new();
        let mut next_rows = StoredRows::new();
        rows.read(&mut reader)?;
        while rows.places > 0 {
            // Most files are one long column of text, and this lets two threads work on it.
            let (read, written) = rayon::join(
                || next_rows.read(&mut reader),
                || self.write_rows(&rows, &mut write),
            );
            read.and(written)?;
            std::mem::swap(&mut rows, &mut next_rows);
        }
        self.hand_over()
    }

    fn write_rows<T: DataType>(
        &mut self,
        rows: &StoredRows<T>,
        write: &mut impl FnMut(&T::T, &mut String),
    ) -> Result<()> {
        let mut values = rows.values.iter();
        let mut cell = String::new();
        let mut unpaid = 0;
        for place in 0..rows.places {
            let definition = rows.definitions.get(place);
            let is_present = definition.is_none_or(|&depth| depth == self.column.max_def_level());
            let length = cell.len();
            if is_present && let Some(value) = values.next() {
                if length > 0 {
                    display::write_separator(&mut cell);
                }
                write(value, &mut cell);
            }
            // Threads share the budget, so each pays only now and then.
            unpaid += cell.len() - length + 1;
            if unpaid >= PART_BYTES {
                self.budget.spend(std::mem::take(&mut unpaid) as u64)?;
            }
            let ends_row = rows
                .repetitions
                .get(place + 1)
                .is_none_or(|&depth| depth == 0);
            if ends_row {
                self.cells.push(trimmed(&cell));
                cell.clear();
                if self.cells.text_len() + self.cells.len() >= PART_BYTES {
                    self.hand_over()?;
                    self.cells.reserve(2 * PART_BYTES);
                }
            }
        }
        Ok(self.budget.spend(unpaid as u64)?)
    }

    fn hand_over(&mut self) -> Result<()> {
        if self.cells.len() == 0 {
            return Ok(());
        }
        (self.take)(std::mem::take(&mut self.cells))
    }
}
