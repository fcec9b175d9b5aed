//! Table files → named columns. No row is lost or merged in silence.
//!
//! Each format is one module, which reads bytes into batches of records and returns a [`Table`].
//! [`Table::choose_text`] then makes documents of the rows, in the same way for every format.

mod batch;
mod delimited;
mod display;
pub mod grid;
mod header;
mod ids;
mod json;
mod margins;
pub mod memory;
mod names;
mod parquet;
mod pieces;
mod prose;
mod record;
mod spreadsheet;
mod table;
#[cfg(test)]
mod tests;
mod text_table;
mod word_table;
mod workbook;

use std::path::Path;

use anyhow::{Result, bail, ensure};
pub use delimited::is_tab_table;
pub use names::is_total;
pub use parquet::{TASK as PARQUET_TASK, folder as parquet_folder};
#[cfg(any(test, fuzzing))]
pub use spreadsheet::merged::in_ods_content as ods_merged_cells;
pub use table::{Table, TableColumn};
pub use text_table::TextTable;
pub use workbook::TASK as WORKBOOK_TASK;

use super::files::reader::Reader;
use super::files::source::Source;
use crate::base::Choice;
use crate::corpus::{InputFormat, TableOptions, Warning};

/// The kinds of table file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableFormat {
    Csv,
    Tsv,
    /// JSON or JSON Lines. Either is found under the other's name, so the content decides.
    Json,
    /// An Excel or OpenDocument workbook.
    Spreadsheet,
    Parquet,
}

impl TableFormat {
    /// The format of a file with this extension, in lower case, if that is a table.
    pub fn of(extension: &str) -> Option<Self> {
        match extension {
            "csv" => Some(Self::Csv),
            "tsv" => Some(Self::Tsv),
            "json" | "jsonl" | "ndjson" => Some(Self::Json),
            "xlsx" | "xlsm" | "xls" | "ods" => Some(Self::Spreadsheet),
            "parquet" | "parq" | "pq" => Some(Self::Parquet),
            _ => None,
        }
    }

    /// The format that `--input-format` names, if that is a table.
    pub fn given(format: InputFormat) -> Option<Self> {
        Self::of(&format.name())
    }

    /// Whether a file of this format is anything but text.
    pub fn is_binary(self) -> bool {
        matches!(self, Self::Spreadsheet | Self::Parquet)
    }

    /// The format of a file that has to be a table. One with an unknown name is delimited text.
    pub fn of_path(path: &Path) -> Self {
        Self::of(&Source::Path(path).extension()).unwrap_or(Self::Csv)
    }
}

/// Reads a file that accompanies the corpus, such as its metadata, into named columns.
pub fn read_file(path: &Path, reader: &Reader) -> Result<Table> {
    let options = TableOptions {
        header_expected: true,
        ..TableOptions::default()
    };
    let format = TableFormat::of_path(path);
    let table = read(Source::Path(path), format, reader, &options)?;
    match table.wide_row {
        Some(row) => Err(row.error()),
        None => Ok(table),
    }
}

/// Reads a table file.
pub fn read(
    source: Source<'_>,
    format: TableFormat,
    reader: &Reader,
    options: &TableOptions,
) -> Result<Table> {
    if format == TableFormat::Parquet {
        return parquet::read(source, reader);
    }
    if format == TableFormat::Spreadsheet {
        let bytes = reader.container(source)?;
        // Many web sites offer delimited text under the name .xls, since Excel opens it all the same.
        if !spreadsheet::is_delimited_text(&bytes) {
            return workbook::read(bytes, reader, options);
        }
    }
    let decoded = reader.text_of(source)?;
    let mut table = parse_text(&decoded.text, format, options)?;
    if let Some(warning) = decoded.warning {
        table.notes.warn(Warning::of_encoding(warning));
    }
    Ok(table)
}

/// Reads a table that is already text.
pub fn parse_text(text: &str, format: TableFormat, options: &TableOptions) -> Result<Table> {
    let text = without_fence(text);
    match format {
        TableFormat::Csv => delimited::read(text, b',', options),
        TableFormat::Tsv | TableFormat::Spreadsheet => delimited::read(text, b'\t', options),
        TableFormat::Json => json::read(text, options),
        TableFormat::Parquet => bail!("a Parquet file is not text"),
    }
}

/// A table that was copied from a chat or a web page may still be in Markdown's code fence.
fn without_fence(text: &str) -> &str {
    let inside = text
        .strip_prefix("```")
        .and_then(|rest| rest.trim_end().strip_suffix("\n```"));
    // The first line break stays, so that lines keep their numbers.
    let table = inside.and_then(|inside| Some(&inside[inside.find('\n')?..]));
    table.unwrap_or(text)
}

/// Fails if a flag was given that none of these formats can obey.
pub fn ensure_flags_apply(formats: &[TableFormat], options: &TableOptions) -> Result<()> {
    let has_delimited = formats.contains(&TableFormat::Csv) || formats.contains(&TableFormat::Tsv);
    let has_workbook = formats.contains(&TableFormat::Spreadsheet);
    ensure!(
        has_workbook || options.sheet.is_none(),
        "--sheet applies to a workbook (.xlsx, .xls or .ods), but none was loaded; leave it out"
    );
    ensure!(
        has_delimited || (options.delimiter.is_none() && options.quote.is_none()),
        "--delimiter and --quote apply to CSV and TSV, but neither was loaded; leave them out"
    );
    ensure!(
        has_delimited || has_workbook || !(options.header || options.no_header),
        "--header and --no-header apply to CSV, TSV and workbooks, but none was loaded; leave them out"
    );
    Ok(())
}
