//! Refuses a file that would unpack to more than `--max-size`, before its cells fill the memory.

use anyhow::Result;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::{AsBytes, DataType};
use parquet::file::reader::RowGroupReader;

use super::column::StoredRows;
use crate::input::files::budget::Budget;

/// This much of any file is kept without measuring it.
const TRUSTED_BYTES: u64 = 64 << 20;
/// Prose packs to about a quarter. A file that unpacks to many times that repeats its values, maybe without end.
const TRUSTED_EXPANSION: u64 = 16;

/// How many bytes of cells a file of this size may give before it has to be measured.
pub fn trusted_bytes(file_size: u64) -> u64 {
    TRUSTED_BYTES.max(file_size.saturating_mul(TRUSTED_EXPANSION))
}

/// Spends the length of every string in a row group. None is copied, so one that stands a million times costs little.
pub fn spend_on_strings(group: &dyn RowGroupReader, budget: &Budget) -> Result<()> {
    for column in 0..group.num_columns() {
        match group.get_column_reader(column)? {
            ColumnReader::ByteArrayColumnReader(reader) => spend_on_column(reader, budget)?,
            ColumnReader::FixedLenByteArrayColumnReader(reader) => spend_on_column(reader, budget)?,
            _ => {}
        }
    }
    Ok(())
}

fn spend_on_column<T: DataType>(mut reader: ColumnReaderImpl<T>, budget: &Budget) -> Result<()> {
    let mut rows = StoredRows::new();
    loop {
        rows.read(&mut reader)?;
        if rows.places == 0 {
            return Ok(());
        }
        let lengths = rows
            .values
            .iter()
            .map(|value| value.as_bytes().len() as u64);
        budget.spend(lengths.sum())?;
    }
}
