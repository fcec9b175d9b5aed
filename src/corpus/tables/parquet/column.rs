//! Reads one column of one row group.

use anyhow::Result;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::schema::types::ColumnDescriptor;

use super::value::{self, Meaning};
use crate::base::Cells;
use crate::corpus::budget::Budget;
use crate::corpus::tables::display;

/// The rows that are decoded at a time.
const ROWS_PER_READ: usize = 1024;
/// Threads share the budget, so each pays only when it owes this many bytes.
const BYTES_PER_PAYMENT: usize = 1 << 16;
/// A stated size can lie, so it is believed only up to that of a usual row group.
const MOST_ROOM: i64 = 128 << 20;

/// The cells of a column within a row group.
#[derive(Default)]
pub struct Chunk {
    pub cells: Cells,
    /// Whether some values had no text, as pictures do not, and were left blank.
    pub has_binary: bool,
}

/// `stated_size` is the number of bytes that the file says the chunk has when it is unpacked.
pub fn read(
    reader: ColumnReader,
    column: &ColumnDescriptor,
    stated_size: i64,
    budget: &Budget,
) -> Result<Chunk> {
    let meaning = Meaning::of(column);
    let mut has_binary = false;
    let chunk = ChunkReader {
        column,
        budget,
        room: stated_size.clamp(0, MOST_ROOM) as usize,
    };
    let cells = match reader {
        ColumnReader::BoolColumnReader(reader) => chunk.read(reader, |&truth, cell| {
            cell.push_str(if truth { "true" } else { "false" })
        }),
        ColumnReader::Int32ColumnReader(reader) => {
            chunk.read(reader, |&number, cell| meaning.write_i32(number, cell))
        }
        ColumnReader::Int64ColumnReader(reader) => {
            chunk.read(reader, |&number, cell| meaning.write_i64(number, cell))
        }
        ColumnReader::Int96ColumnReader(reader) => chunk.read(reader, |moment, cell| {
            value::write_moment(moment.to_micros(), 1_000_000, cell)
        }),
        ColumnReader::FloatColumnReader(reader) => {
            chunk.read(reader, |&number, cell| display::write_number(number, cell))
        }
        ColumnReader::DoubleColumnReader(reader) => {
            chunk.read(reader, |&number, cell| display::write_number(number, cell))
        }
        ColumnReader::ByteArrayColumnReader(reader) => chunk.read(reader, |bytes, cell| {
            has_binary |= !meaning.write_bytes(bytes.data(), cell)
        }),
        ColumnReader::FixedLenByteArrayColumnReader(reader) => chunk.read(reader, |bytes, cell| {
            has_binary |= !meaning.write_bytes(bytes.data(), cell)
        }),
    }?;
    Ok(Chunk { cells, has_binary })
}

struct ChunkReader<'a> {
    column: &'a ColumnDescriptor,
    budget: &'a Budget,
    /// The bytes of text to make room for, since a column that grew by doubling would be copied again and again.
    room: usize,
}

impl ChunkReader<'_> {
    /// Makes a cell of each row. The values of a list are joined with spaces.
    ///
    /// Parquet stores only the values that are there. Beside them, a definition level below the
    /// column's greatest marks a null, and a repetition level of 0 marks the start of a row.
    fn read<T: DataType>(
        &self,
        mut reader: ColumnReaderImpl<T>,
        mut write: impl FnMut(&T::T, &mut String),
    ) -> Result<Cells> {
        let mut cells = Cells::default();
        cells.reserve(self.room);
        let mut values = Vec::new();
        let mut definitions = Vec::new();
        let mut repetitions = Vec::new();
        let mut cell = String::new();
        let mut unpaid = 0;
        loop {
            values.clear();
            definitions.clear();
            repetitions.clear();
            let (_, _, levels) = reader.read_records(
                ROWS_PER_READ,
                Some(&mut definitions),
                Some(&mut repetitions),
                &mut values,
            )?;
            if levels == 0 {
                self.budget.spend(unpaid as u64)?;
                return Ok(cells);
            }
            let mut values = values.iter();
            for level in 0..levels {
                let is_present = definitions
                    .get(level)
                    .is_none_or(|&depth| depth == self.column.max_def_level());
                let length = cell.len();
                if is_present && let Some(value) = values.next() {
                    if length > 0 {
                        cell.push(' ');
                    }
                    write(value, &mut cell);
                }
                unpaid += cell.len() - length + 1;
                if unpaid >= BYTES_PER_PAYMENT {
                    self.budget.spend(std::mem::take(&mut unpaid) as u64)?;
                }
                if repetitions.get(level + 1).is_none_or(|&depth| depth == 0) {
                    cells.push(cell.trim());
                    cell.clear();
                }
            }
        }
    }
}
