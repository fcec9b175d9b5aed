//! Reads workbooks in a worker, where one that crashes or swells is only an error.

use anyhow::Result;
use serde::{Deserialize, Serialize};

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

/// The options that bear on reading a workbook.
#[derive(Serialize, Deserialize)]
struct Argument {
    sheet: Option<String>,
    text_column: Vec<String>,
    header: bool,
    no_header: bool,
    header_expected: bool,
}

pub fn read(bytes: Vec<u8>, reader: &Reader, options: &TableOptions) -> Result<Table> {
    let argument = Argument {
        sheet: options.sheet.clone(),
        text_column: options.text_column.clone(),
        header: options.header,
        no_header: options.no_header,
        header_expected: options.header_expected,
    };
    let answer = reader.contained(&TASK, serde_json::to_string(&argument)?, bytes)?;
    let table: Table = postcard::from_bytes(&answer)?;
    reader
        .budget
        .spend(binary_table_size(text_len(&table) as u64, table.rows))?;
    Ok(table)
}

/// A buffer that grew by doubling would copy a large table several times.
fn serialize(table: &Table) -> Result<Vec<u8>> {
    /// What a cell takes at most beside its text, but for a few very long ones.
    const BYTES_PER_CELL: usize = 3;
    let cells = table
        .columns
        .iter()
        .map(|column| column.cells.text_len().min(table.rows));
    let size = text_len(table) + BYTES_PER_CELL * cells.sum::<usize>();
    Ok(postcard::to_extend(table, Vec::with_capacity(size))?)
}

fn text_len(table: &Table) -> usize {
    table
        .columns
        .iter()
        .map(|column| column.cells.text_len())
        .sum()
}

fn parse(request: Request) -> Result<Table> {
    let argument: Argument = serde_json::from_str(&request.argument)?;
    let budget = Budget::new(request.max_size);

    let options = TableOptions {
        sheet: argument.sheet,
        text_column: argument.text_column,
        header: argument.header,
        no_header: argument.no_header,
        header_expected: argument.header_expected,
        ..TableOptions::default()
    };
    spreadsheet::read(&request.bytes, &options, &budget)
}
