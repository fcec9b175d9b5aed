//! Reads JSON tables that are stored by column, or whose column names stand apart.

use anyhow::Result;
use hashbrown::HashMap;

use super::flatten::{KeyedBatch, cell_text};
use super::value::{Member, Value, ValueKind};
use crate::base::Cells;
use crate::corpus::options::TableOptions;
use crate::input::tables::batch::Batch;
use crate::input::tables::names;
use crate::input::tables::table::Table;

/// Each member is a column: an array, or an object from row labels to cells.
pub fn read_columns(columns: &[Member]) -> Result<Table> {
    let mut names = Vec::from_iter(columns.iter().map(|column| column.key.to_string()));
    let mut batch = Batch::default();
    batch.widen(columns.len())?;
    let mut labels = Cells::default();
    let mut rows_by_label = HashMap::new();
    for (column, cells) in columns.iter().zip(&mut batch.columns) {
        if column.value.kind() == ValueKind::Array {
            for element in column.value.elements() {
                cells.push(cell_text(element, 0)?.trim());
            }
            continue;
        }
        // Columns may list their rows in different orders, and leave some out.
        let mut placed = Vec::new();
        for Member { key, value } in column.value.members() {
            let next_row = labels.len();
            let row = *rows_by_label.entry(key.clone()).or_insert(next_row);
            if row == next_row {
                labels.push(&key);
            }
            placed.push(PlacedValue { row, value });
        }
        placed.sort_by_key(|cell| cell.row);
        for PlacedValue { row, value } in placed {
            anyhow::ensure!(
                cells.len() <= row,
                "the column {} has the row {} twice; keep one",
                column.key,
                labels.get(row)
            );
            cells.pad_to(row);
            cells.push(cell_text(value, 0)?.trim());
        }
    }
    batch.rows = batch.columns.iter().map(Cells::len).max().unwrap_or(0);
    add_labels(&mut names, &mut batch, labels);
    Ok(Table::new(names, batch))
}

struct PlacedValue<'a> {
    row: usize,
    value: Value<'a>,
}

/// Each member is a row, and its key is the row's label.
pub fn read_rows(rows: &[Member], options: &TableOptions) -> Result<Table> {
    let mut keyed = KeyedBatch::of_records(rows.iter().map(|row| row.value), options)?;
    let labels = rows.iter().map(|row| &row.key).collect();
    add_labels(&mut keyed.names, &mut keyed.batch, labels);
    Ok(keyed.into_table())
}

/// An array of names, an array of rows that are arrays, and perhaps an array of row labels.
pub fn read_split(names: Value, rows: Value, labels: Option<Value>) -> Result<Table> {
    let texts = |array: Value| -> Result<Vec<String>> {
        array
            .elements()
            .map(|element| Ok(cell_text(element, 0)?.into_owned()))
            .collect()
    };
    let mut names = texts(names)?;
    let mut batch = Batch::default();
    for row in rows.elements() {
        if row.kind() != ValueKind::Array {
            batch.set(0, &cell_text(row, 0)?)?;
        }
        for (column, element) in row.elements().enumerate() {
            batch.set(column, &cell_text(element, 0)?)?;
        }
        batch.end_record();
    }
    if let Some(labels) = labels {
        let labels: Cells = texts(labels)?.iter().take(batch.rows).collect();
        add_labels(&mut names, &mut batch, labels);
    }
    Ok(Table::new(names, batch))
}

/// Row labels become the ids, unless there are some already. Numbers from 0 are only pandas' way
/// of having no labels, and are left out.
fn add_labels(names: &mut Vec<String>, batch: &mut Batch, labels: Cells) {
    if labels
        .iter()
        .enumerate()
        .all(|(row, label)| label.parse() == Ok(row))
    {
        return;
    }
    let has_ids = names.iter().any(|name| names::same(name, names::ID));
    let width = names.len().max(batch.columns.len());
    names.resize(width, String::new());
    names.push(if has_ids { "key" } else { names::ID }.to_owned());
    batch.columns.resize_with(width, Cells::default);
    batch.columns.push(labels);
}
