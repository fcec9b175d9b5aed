//! Parquet files.

mod column;
mod value;

use anyhow::{Result, anyhow, ensure};
use parquet::basic::Type as PhysicalType;
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::schema::types::ColumnDescriptor;
use rayon::prelude::*;

use self::column::Chunk;
use super::batch::Batch;
use super::names;
use super::table::Table;
use crate::corpus::budget::Budget;

type File = SerializedFileReader<bytes::Bytes>;

/// The levels that writers put between a list or a map and its values.
const LIST_LEVELS: [&str; 7] = [
    "list",
    "element",
    "item",
    "array",
    "bag",
    "array_element",
    "key_value",
];

pub fn read(bytes: Vec<u8>, budget: &Budget) -> Result<Table> {
    read_table(bytes, budget).map_err(|error| match error.downcast_ref::<ParquetError>() {
        Some(cause) => anyhow!(
            "not a Parquet file that can be read ({cause}); save it again, with Snappy, zstd or gzip"
        ),
        None => error,
    })
}

fn read_table(bytes: Vec<u8>, budget: &Budget) -> Result<Table> {
    let file = File::new(bytes.into())?;
    let columns = file.metadata().file_metadata().schema_descr().columns();
    let mut batch = Batch::default();
    batch.widen(columns.len())?;
    // Each cell is paid for with a byte at least, so a file of too many is refused before it is read.
    let mut cells = 0_u64;
    for group in file.metadata().row_groups() {
        cells = cells.saturating_add(
            group
                .num_rows()
                .cast_unsigned()
                .saturating_mul(columns.len() as u64),
        );
    }
    budget.admit(cells)?;

    let chunks: Vec<Vec<Chunk>> = (0..file.num_row_groups())
        .into_par_iter()
        .map(|group| read_row_group(&file, group, budget))
        .collect::<Result<_>>()?;
    let mut is_left_out: Vec<bool> = columns.iter().map(|column| is_vector(column)).collect();
    for (group, chunks) in file.metadata().row_groups().iter().zip(chunks) {
        let rows = group.num_rows() as usize;
        for (index, chunk) in chunks.into_iter().enumerate() {
            ensure!(
                chunk.cells.len() == rows || is_vector(&columns[index]),
                "the column {} has more or fewer rows than the others; save the file again",
                name(&columns[index])
            );
            is_left_out[index] |= chunk.has_binary;
            if batch.rows == 0 {
                batch.columns[index] = chunk.cells;
            } else {
                batch.columns[index].append(&chunk.cells);
            }
        }
        batch.rows += rows;
    }

    let headings: Vec<String> = columns.iter().map(|column| name(column)).collect();
    let left_out = headings
        .iter()
        .zip(is_left_out)
        .filter(|&(_, is_left_out)| is_left_out);
    let left_out = names::listed(left_out.map(|(name, _)| name.as_str()));
    let mut table = Table::new(headings, batch);
    if !left_out.is_empty() {
        table.notes.warn(format!(
            "some values in {left_out} are vectors or binary data, and are read as blank"
        ));
    }
    Ok(table)
}

fn read_row_group(file: &File, group: usize, budget: &Budget) -> Result<Vec<Chunk>> {
    let reader = file.get_row_group(group)?;
    let columns = file.metadata().file_metadata().schema_descr().columns();
    let read_chunk = |index: usize| {
        if is_vector(&columns[index]) {
            return Ok(Chunk::default());
        }
        let stated_size = reader.metadata().column(index).uncompressed_size();
        let values = reader.get_column_reader(index)?;
        column::read(values, &columns[index], stated_size, budget)
    };
    (0..columns.len()).into_par_iter().map(read_chunk).collect()
}

/// Whether a column holds lists of real numbers. An embedding is many times the size of its text.
fn is_vector(column: &ColumnDescriptor) -> bool {
    let is_real = matches!(
        column.physical_type(),
        PhysicalType::FLOAT | PhysicalType::DOUBLE
    );
    is_real && column.max_rep_level() > 0
}

/// A nested column is named as in JSON, such as `author.name`.
fn name(column: &ColumnDescriptor) -> String {
    let is_list = column.max_rep_level() > 0;
    let mut parts = Vec::new();
    for part in column.path().parts() {
        if parts.is_empty() || !(is_list && LIST_LEVELS.contains(&part.as_str())) {
            parts.push(part.trim());
        }
    }
    parts.join(".")
}
