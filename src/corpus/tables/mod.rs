//! Table files → named columns. No row is lost or merged in silence.
//!
//! Each format is one module, which reads bytes into batches of records and returns a [`Table`].
//! [`Table::choose_text`] then makes documents of the rows, in the same way for every format.

mod batch;
mod delimited;
mod header;
mod ids;
mod json;
mod names;
mod pieces;
mod prose;
mod record;
mod table;
#[cfg(test)]
mod tests;
mod text_table;

use std::path::Path;

use anyhow::Result;
pub use table::{Table, TableColumn, TableNotes, find_column};
pub use text_table::TextTable;

use super::InputFormat;
use super::options::TableOptions;
use super::read::Reader;

/// The kinds of table file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableFormat {
    Csv,
    Tsv,
    /// JSON or JSON Lines. Either is found under the other's name, so the content decides.
    Json,
}

impl TableFormat {
    /// The format of a file with this extension, in lower case, if that is a table.
    pub fn of(extension: &str) -> Option<Self> {
        match extension {
            "csv" => Some(Self::Csv),
            "tsv" => Some(Self::Tsv),
            "json" | "jsonl" | "ndjson" => Some(Self::Json),
            _ => None,
        }
    }

    /// The format that `--input-format` names, if that is a table.
    pub fn given(format: InputFormat) -> Option<Self> {
        match format {
            InputFormat::Text => None,
            InputFormat::Csv => Some(Self::Csv),
            InputFormat::Tsv => Some(Self::Tsv),
            InputFormat::Json | InputFormat::Jsonl => Some(Self::Json),
        }
    }

    /// The format of a file that has to be a table. One with an unknown name is delimited text.
    pub fn of_path(path: &Path) -> Self {
        let name = path.to_string_lossy().to_ascii_lowercase();
        let name = name.strip_suffix(".gz").unwrap_or(&name);
        let extension = name.rsplit('.').next().unwrap_or_default();
        Self::of(extension).unwrap_or(Self::Csv)
    }
}

/// Reads a file that accompanies the corpus, such as its metadata, into named columns.
pub fn read_file(path: &Path, reader: &Reader) -> Result<Table> {
    let options = TableOptions {
        header_expected: true,
        ..TableOptions::default()
    };
    let table = read(path, TableFormat::of_path(path), reader, &options)?;
    match table.wide_row {
        Some(row) => Err(row.error()),
        None => Ok(table),
    }
}

/// Reads a table file.
pub fn read(
    path: &Path,
    format: TableFormat,
    reader: &Reader,
    options: &TableOptions,
) -> Result<Table> {
    let decoded = reader.text(path)?;
    let mut table = parse_text(&decoded.text, format, options)?;
    table.notes.warnings.extend(decoded.warning);
    Ok(table)
}

/// Reads a table that is already text.
pub fn parse_text(text: &str, format: TableFormat, options: &TableOptions) -> Result<Table> {
    match format {
        TableFormat::Csv => delimited::read(text, b',', options),
        TableFormat::Tsv => delimited::read(text, b'\t', options),
        TableFormat::Json => json::read(text, options),
    }
}

/// Whether a text is a regular table of tab-separated cells under a header.
pub fn is_tab_table(text: &str, options: &TableOptions) -> bool {
    delimited::is_tab_table(text, options)
}
