//! A file of queries, judgements or words as rows of cells, before anybody knows whether it has a header.
//!
//! The field's own formats have a record on each line and no quoting, so a query that opens a quote must not swallow
//! the next. Those are cut here, and any other table is left to the table reader.

use std::borrow::Cow;
use std::path::Path;

use anyhow::Result;

use super::header::LONGEST_TITLE;
use crate::corpus::TableOptions;
use crate::corpus::judgements::is_called;
use crate::input::files::reader::Reader;
use crate::input::files::source::Source;
use crate::input::tables::{self, Table, TableFormat};

/// Cuts a line into cells, if it is in the format.
pub type LineSplitter = fn(&str) -> Option<Vec<&str>>;

/// The cells of a line that has a tab.
pub fn split_at_tabs(line: &str) -> Option<Vec<&str>> {
    line.contains('\t').then(|| line.split('\t').collect())
}

/// What the quotes around a cell of such a line mean.
#[derive(Clone, Copy, PartialEq)]
pub enum Quotes {
    /// A program has put them there.
    AroundCells,
    /// They mark a phrase, unless the file shows that a program has put them there.
    AroundPhrases,
}

/// The rows that are not blank, with the header among them if there is one.
#[derive(Default)]
pub struct Grid {
    pub rows: Vec<Row>,
    /// What decoding the file doubted.
    pub warning: Option<String>,
}

pub struct Row {
    /// Where it is, for a message.
    pub place: String,
    /// Trimmed. The last is not blank.
    pub cells: Vec<String>,
}

impl Row {
    /// A cell, which is blank past the end.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The column that has the earliest of these names.
    pub fn column_called(&self, names: &[&str]) -> Option<usize> {
        let position_of = |name: &&str| self.cells.iter().position(|cell| is_called(cell, name));
        names.iter().find_map(position_of)
    }
}

impl Grid {
    pub fn read(
        path: &Path,
        reader: &Reader,
        split_line: LineSplitter,
        quotes: Quotes,
    ) -> Result<Self> {
        let source = Source::Path(path);
        let format = TableFormat::of(&source.extension());
        if let Some(format) = format.filter(|format| format.is_binary()) {
            let table = tables::read(source, format, reader, &without_header(format))?;
            return Ok(Self::of_table(&table, format));
        }
        let decoded = reader.text_of(source)?;
        let mut grid = match format {
            Some(format @ (TableFormat::Csv | TableFormat::Json)) => {
                Self::of_table_text(&decoded.text, format)?
            }
            _ => Self::parse(&decoded.text, split_line, quotes)?,
        };
        grid.warning = decoded.warning;
        Ok(grid)
    }

    /// Reads a text whose name does not settle its format.
    pub fn parse(text: &str, split_line: LineSplitter, mut quotes: Quotes) -> Result<Self> {
        if text.trim_start().starts_with(['{', '[']) {
            return Self::of_table_text(text, TableFormat::Json);
        }
        let text = text.replace("\r\n", "\n");
        let mut grid = Self::default();
        let mut lines_in_format = 0;
        for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
            // trec_eval passes over comments too, and a table from a chat may still be in its code fence.
            if line.trim().is_empty() || line.starts_with("# ") || line.starts_with("```") {
                continue;
            }
            let cells = split_line(line);
            lines_in_format += usize::from(cells.is_some());
            let cells = cells.unwrap_or_else(|| vec![line]);
            // R quotes ids and headings too, which nobody does by hand.
            if line.starts_with('"') {
                quotes = Quotes::AroundCells;
            }
            let cells = cells.into_iter().map(|cell| unquoted(cell, quotes));
            grid.push(format!("line {number}"), cells);
        }
        if lines_in_format * 2 < grid.rows.len() {
            return Self::of_table_text(&text, TableFormat::Csv);
        }
        Ok(grid)
    }

    fn of_table_text(text: &str, format: TableFormat) -> Result<Self> {
        let table = tables::parse_text(text, format, &without_header(format))?;
        Ok(Self::of_table(&table, format))
    }

    fn of_table(table: &Table, format: TableFormat) -> Self {
        let mut grid = Self::default();
        if names_its_columns(format) {
            let names = table.columns.iter().map(|column| column.name.as_str());
            grid.push("the header".into(), names);
        }
        let mut columns = Vec::from_iter(table.columns.iter().map(|it| it.cells.iter()));
        for row in 0..table.rows {
            let cells = columns.iter_mut().filter_map(Iterator::next);
            grid.push(table.place(row), cells);
        }
        grid
    }

    fn push(&mut self, place: String, cells: impl Iterator<Item: AsRef<str>>) {
        let mut cells: Vec<String> = cells.map(|cell| cell.as_ref().trim().to_owned()).collect();
        while cells.last().is_some_and(String::is_empty) {
            cells.pop();
        }
        if !cells.is_empty() {
            self.rows.push(Row { place, cells });
        }
    }

    /// Takes out the first row that is a header, the title above it and any repeats of it.
    pub fn take_header(&mut self, is_header: impl Fn(&Row) -> bool) -> Option<Row> {
        let position = self.rows.iter().take(LONGEST_TITLE).position(&is_header)?;
        // A title is narrower than its table. A row that is as wide is data, and so this is no header.
        let width = self.rows[position].cells.len();
        let above = &self.rows[..position];
        if above.iter().any(|row| row.cells.len() >= width) {
            return None;
        }
        let header = self.rows.drain(..=position).next_back()?;
        self.rows.retain(|row| row.cells != header.cells);
        Some(header)
    }

    /// The number of cells that the middle row has, by width.
    pub fn usual_width(&self) -> usize {
        let mut widths: Vec<usize> = self.rows.iter().map(|row| row.cells.len()).collect();
        widths.sort_unstable();
        widths.get(widths.len() / 2).copied().unwrap_or(0)
    }
}

fn names_its_columns(format: TableFormat) -> bool {
    matches!(format, TableFormat::Json | TableFormat::Parquet)
}

fn without_header(format: TableFormat) -> TableOptions {
    TableOptions {
        no_header: !names_its_columns(format),
        ..TableOptions::default()
    }
}

/// A cell without the quotes that R and spreadsheets put around it.
fn unquoted(cell: &str, quotes: Quotes) -> Cow<'_, str> {
    let cell = cell.trim();
    let inside = cell
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    let Some(inside) = inside else {
        return cell.into();
    };
    // Within their own quotes, spreadsheets double a quote and R puts a backslash before it.
    for escaped in ["\\\"", "\"\""] {
        if inside.contains(escaped) && !inside.replace(escaped, "").contains('"') {
            return inside.replace(escaped, "\"").into();
        }
    }
    match quotes {
        Quotes::AroundCells => inside.into(),
        Quotes::AroundPhrases => cell.into(),
    }
}
