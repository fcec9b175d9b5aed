//! The parts of an xlsx file beyond its values: number formats, formulas and checksums.

use std::io::{Cursor, Read};

use anyhow::{Context, Result};
use calamine::{DataRef, Xlsx};
use zip::ZipArchive;

use super::cell::NumberFormat;
use super::sheet::{Sheet, unreadable};
use crate::input::files::budget::Budget;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// Reads cell by cell, because a range would also hold every blank cell between two far corners.
pub fn read_sheet(workbook: &mut Workbook, name: &str, sheet: &mut Sheet) -> Result<()> {
    let damaged = || unreadable(name);
    let mut cells = workbook
        .worksheet_cells_reader(name)
        .with_context(damaged)?;
    let formats: Vec<NumberFormat> = cells.styles().iter().map(NumberFormat::of).collect();
    let mut has_blank_cells = false;
    while let Some((cell, style)) = cells.next_cell_with_style_id().with_context(damaged)? {
        let (row, column) = cell.get_position();
        let format = formats.get(style).copied().unwrap_or_default();
        has_blank_cells |= *cell.get_value() == DataRef::Empty;
        sheet.add(row, column as usize, cell.get_value(), format)?;
    }
    drop(cells);
    if !has_blank_cells {
        return Ok(());
    }
    // The library gives a cell's style or its formula, but not both. A formula that it cannot parse costs no value.
    let mut cells = workbook
        .worksheet_cells_reader(name)
        .with_context(damaged)?;
    while let Ok(Some(cell)) = cells.next_cell_with_formula_metadata() {
        if cell.formula.is_some() && cell.value == DataRef::Empty {
            let (row, _) = cell.pos;
            sheet.note_unsaved_formula(row);
        }
    }
    Ok(())
}

/// Unpacks each part. The library stops before the end of one, and so never comes to its checksum.
///
/// It tells whether any part mentions merged cells. If none does, no sheet has to be read a second time for them.
pub fn verify_parts(bytes: &[u8], budget: &Budget) -> Result<bool> {
    const BLOCK_BYTES: u64 = 64 << 10;
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let names: Vec<String> = archive.file_names().flatten().map(String::from).collect();
    let mut mentions_merged_cells = false;
    let mut block = Vec::new();
    for name in names.iter().filter(|name| name.ends_with(".xml")) {
        let damaged = || format!("its part {name} is damaged; download or save it again");
        let part = archive.by_name(name).ok().with_context(damaged)?;
        let mut part = budget.alone().capped(part);
        loop {
            block.clear();
            let read = part.by_ref().take(BLOCK_BYTES).read_to_end(&mut block);
            if read.ok().with_context(damaged)? == 0 {
                break;
            }
            // A list of merged cells has the word three times or more, so the end of a block cannot hide it.
            mentions_merged_cells |= memchr::memmem::find(&block, b"mergeCell").is_some();
        }
    }
    Ok(mentions_merged_cells)
}
