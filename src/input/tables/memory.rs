//! A table that a program holds in memory, such as a data frame.

use anyhow::{Result, bail};

use super::{Table, TableColumn, TextTable};
use crate::base::Cells;
use crate::corpus::options::TableOptions;

/// One of its columns. All have the same length, and names that differ.
pub struct MemoryColumn {
    /// Its heading.
    pub name: String,
    /// Its values, as text.
    pub cells: Cells,
    /// The position of the first value that is missing, as opposed to empty.
    pub first_missing: Option<usize>,
}

/// Makes documents of the rows, as it would of the same records in JSON. Fails if a row has no text at all.
pub fn choose_text(columns: Vec<MemoryColumn>, options: &TableOptions) -> Result<TextTable> {
    let mut table = Table {
        rows: columns.first().map_or(0, |column| column.cells.len()),
        is_keyed: true,
        ..Table::default()
    };
    let mut gaps = Vec::new();
    for (index, column) in columns.into_iter().enumerate() {
        gaps.extend(column.first_missing.map(|row| (column.name.clone(), row)));
        table.columns.push(TableColumn {
            name: column.name,
            position: index + 1,
            cells: column.cells,
        });
    }
    let chosen = table.choose_text(options)?;
    // Of several text columns, such as a title and a body, one may well be missing.
    if let [only] = chosen.text_names.as_slice()
        && let Some((_, row)) = gaps.iter().find(|(name, _)| name == only)
    {
        bail!(
            "the text at position {row}, in the column {only}, is None or NaN; drop it, or replace it with \"\""
        );
    }
    Ok(chosen)
}
