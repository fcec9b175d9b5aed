//! Reads workbooks in a worker, where one that crashes or swells is only an error.

use anyhow::Result;

use super::spreadsheet;
use super::table::Table;
use crate::corpus::options::TableOptions;
use crate::corpus::size::binary_table_size;
use crate::input::files::budget::Budget;
use crate::input::files::reader::Reader;
use crate::input::worker::{Request, Task};

pub const TASK: Task = Task {
    name: "workbook",
    run: |request, _| serialize(&parse(request)?),
    is_harmless: |_| false,
};

pub fn read(bytes: Vec<u8>, reader: &Reader, options: &TableOptions) -> Result<Table> {
    let answer = reader.contained(&TASK, serde_json::to_string(options)?, bytes)?;
    let table: Table = postcard::from_bytes(&answer)?;
    reader
        .budget
        .spend(binary_table_size(table.text_len(), table.rows))?;
    Ok(table)
}

/// A buffer that grew by doubling would copy a large table several times.
fn serialize(table: &Table) -> Result<Vec<u8>> {
    /// What a cell takes at most beside its text, but for a few very long ones.
    const BYTES_PER_CELL: usize = 3;
    let cells = table.columns.iter().map(|column| &column.cells);
    let filled: usize = cells.map(|cells| cells.text_len().min(table.rows)).sum();
    let size = table.text_len() as usize + BYTES_PER_CELL * filled;
    Ok(postcard::to_extend(table, Vec::with_capacity(size))?)
}

fn parse(request: Request) -> Result<Table> {
    let options = serde_json::from_str(&request.argument)?;
    spreadsheet::read(&request.bytes, &options, &Budget::new(request.max_size))
}
