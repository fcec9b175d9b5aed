//! Merged cells. A workbook stores the value in the first row only, but it holds for every row that the cell spans.

use std::io::{BufRead, BufReader, Cursor};

use anyhow::{Result, ensure};
use calamine::Dimensions;
use hashbrown::HashMap;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::base::Cells;
use crate::input::files::budget::{Budget, TooLarge};

/// A cell that spans several rows. Rows and columns are the sheet's own, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MergedCell {
    /// If it spans several columns too, this is the first.
    pub column: usize,
    pub first_row: u32,
    pub last_row: u32,
}

impl MergedCell {
    /// That of a range in an Excel sheet, if it spans several rows.
    pub fn of_range(range: Dimensions) -> Option<Self> {
        let ((first_row, column), (last_row, _)) = (range.start, range.end);
        (last_row > first_row).then_some(Self {
            column: column as usize,
            first_row,
            last_row,
        })
    }
}

/// By the name of their sheet.
pub type MergedBySheet = HashMap<String, Vec<MergedCell>>;

/// The merged cells of an OpenDocument workbook, which the library does not tell. Any other file gives none.
pub fn in_ods(bytes: &[u8], budget: &Budget) -> Result<MergedBySheet> {
    let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else {
        return Ok(MergedBySheet::new());
    };
    let Ok(content) = archive.by_name("content.xml") else {
        return Ok(MergedBySheet::new());
    };
    let mut content = budget.alone().capped(content);
    let merged = in_ods_content(BufReader::new(&mut content));
    // XML that the limit has cut short would look damaged, or lack some of the cells.
    let limit = budget.limit();
    ensure!(content.limit() > 0, TooLarge { limit });
    merged
}

/// The same, from the XML of the workbook.
pub fn in_ods_content(content: impl BufRead) -> Result<MergedBySheet> {
    let mut xml = quick_xml::Reader::from_reader(content);
    let mut by_sheet = MergedBySheet::new();
    let mut merged = &mut Vec::new();
    let (mut row, mut next_row, mut column) = (0_u32, 0_u32, 0_usize);
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        let tag = match xml.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => break,
            _ => continue,
        };
        let count = |name| {
            attribute(&tag, name)
                .and_then(|it| it.parse().ok())
                .unwrap_or(1_u32)
        };
        match tag.name().into_inner() {
            "table:table" => {
                let name = attribute(&tag, "table:name").unwrap_or_default();
                merged = by_sheet.entry(name).or_default();
                next_row = 0;
            }
            "table:table-row" => {
                row = next_row;
                next_row = row.saturating_add(count("table:number-rows-repeated"));
                column = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let rows = count("table:number-rows-spanned");
                if rows > 1 {
                    merged.push(MergedCell {
                        column,
                        first_row: row,
                        last_row: row.saturating_add(rows - 1),
                    });
                }
                column = column.saturating_add(count("table:number-columns-repeated") as usize);
            }
            _ => {}
        }
    }
    Ok(by_sheet)
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let found = tag.try_get_attribute(name).ok()??;
    let value = found.normalized_value(XmlVersion::Implicit1_0).ok()?;
    Some(value.into_owned())
}

/// A column in which each merged cell's value stands in all its rows. `merged` must be sorted, and `row_numbers` has
/// the sheet's number for each row of the column.
pub fn fill_down(
    cells: &Cells,
    merged: &[MergedCell],
    row_numbers: &[u32],
    budget: &Budget,
) -> Result<Cells> {
    let mut filled = Cells::default();
    let mut merged = merged.iter().peekable();
    let mut value = "";
    let mut last_row = 0;
    for (cell, &row) in cells.iter().zip(row_numbers) {
        while let Some(next) = merged.next_if(|next| next.first_row <= row) {
            // One that starts in a blank row or in the header has no value for the rows of data.
            value = if next.first_row == row { cell } else { "" };
            last_row = next.last_row;
        }
        if cell.is_empty() && row <= last_row {
            budget.spend(value.len() as u64)?;
            filled.push(value);
        } else {
            filled.push(cell);
        }
    }
    Ok(filled)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeated_rows_and_columns_of_an_opendocument_sheet_count() {
        let rows = "<table:table-row table:number-rows-repeated='3'><table:table-cell/></table:table-row>\
            <table:table-row><table:covered-table-cell table:number-columns-repeated='2'/>\
            <table:table-cell table:number-rows-spanned='2'/></table:table-row>";
        let xml = format!(
            "<table:table table:name='a'>{rows}</table:table><table:table table:name='b'>{rows}</table:table>"
        );
        let expected = MergedCell {
            column: 2,
            first_row: 3,
            last_row: 4,
        };
        assert_eq!(in_ods_content(xml.as_bytes()).unwrap()["b"], [expected]);
    }
}
