//! Excel and OpenDocument workbooks.

mod cell;
pub mod merged;
mod sheet;
mod xlsx;

use std::io::Cursor;
use std::thread;

use anyhow::{Context, Result, bail};
use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Sheets};

use self::cell::NumberFormat;
use self::merged::{MergedBySheet, MergedCell};
use self::sheet::{Sheet, unreadable};
use super::names::{self, NameHint};
use super::table::{Table, find_column};
use crate::corpus::notes::Examples;
use crate::corpus::options::TableOptions;
use crate::input::files::budget::Budget;

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

/// Reads the sheet that `--sheet` names, or else the visible one that is likeliest to hold the texts.
pub fn read(bytes: &[u8], options: &TableOptions, budget: &Budget) -> Result<Table> {
    const NO_WORKBOOK: &str = "not a workbook that can be read: it is damaged, has a password, or is a web page \
        under another name; open it and save it again as .xlsx";
    // The search for merged cells takes nearly as long as the library does, so the two run side by side.
    let (workbook, merged_in_ods) = thread::scope(|scope| {
        let search = scope.spawn(|| merged::in_ods(bytes, budget));
        let workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes));
        (workbook.ok(), search.join().ok())
    });
    let mut workbook = workbook.context(NO_WORKBOOK)?;
    let merged_in_ods = merged_in_ods.context(NO_WORKBOOK)??;
    let may_have_merged_cells = match workbook {
        Sheets::Xlsx(_) => xlsx::verify_parts(bytes, budget)?,
        _ => true,
    };
    let mut best: Option<CandidateSheet> = None;
    let mut filled_sheets = Vec::new();
    for name in sheets_to_try(&workbook, options)? {
        let sheet = read_sheet(&mut workbook, &name, budget)?;
        let size = sheet.size();
        if size == 0 {
            continue;
        }
        let mut merged = Vec::new();
        if may_have_merged_cells {
            merged = merged_cells(&mut workbook, &name, &merged_in_ods)
                .with_context(|| unreadable(&name))?;
        }
        let table = sheet.into_table(merged, options);
        filled_sheets.push(FilledSheet {
            name: name.clone(),
            headings: table
                .as_ref()
                .map(|table| table.headings.clone())
                .unwrap_or_default(),
        });
        let merit = Merit::of(table.as_ref().ok(), size, options);
        if best.as_ref().is_none_or(|best| merit > best.merit) {
            best = Some(CandidateSheet { name, table, merit });
        }
    }
    let Some(CandidateSheet { name, table, .. }) = best else {
        return Ok(Table::default());
    };
    let mut table = table.with_context(|| format!("sheet {name}"))?;
    filled_sheets.retain(|sheet| sheet.name != name);
    note_choice(&mut table, &name, &filled_sheets);
    Ok(table)
}

/// Whether a file is neither of the containers that workbooks come in, nor HTML or XML.
pub fn is_delimited_text(bytes: &[u8]) -> bool {
    const ZIP: &[u8] = b"PK\x03\x04";
    const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let is_markup = text.trim_ascii_start().starts_with(b"<");
    !(bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE) || is_markup)
}

struct CandidateSheet {
    name: String,
    table: Result<Table>,
    merit: Merit,
}

struct FilledSheet {
    name: String,
    headings: Vec<String>,
}

/// What speaks for a sheet. The fields are in order of importance.
#[derive(PartialEq, PartialOrd)]
struct Merit {
    has_given_columns: bool,
    has_text_column: bool,
    /// A cover sheet has only one, however long its notes are.
    has_several_columns: bool,
    size: u64,
}

impl Merit {
    fn of(table: Option<&Table>, size: u64, options: &TableOptions) -> Self {
        let columns = table
            .filter(|table| table.rows > 0)
            .map_or(&[][..], |table| &table.columns);
        let is_there = |wanted: &String| find_column(columns, wanted).is_some();
        Self {
            has_given_columns: options.text_column.iter().all(is_there),
            // A sheet whose header is in doubt is not passed over for that: its error is shown.
            has_text_column: table.is_none()
                || columns
                    .iter()
                    .any(|column| names::hint(&column.name) == NameHint::Prose),
            has_several_columns: columns.len() > 1,
            size,
        }
    }
}

fn sheets_to_try(workbook: &Workbook, options: &TableOptions) -> Result<Vec<String>> {
    let worksheets = workbook
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let Some(wanted) = &options.sheet else {
        let visible = worksheets.filter(|sheet| sheet.visible == SheetVisible::Visible);
        return Ok(visible.map(|sheet| sheet.name.clone()).collect());
    };
    let all: Vec<&str> = worksheets.map(|sheet| sheet.name.as_str()).collect();
    let by_name = all.iter().find(|name| names::same(name, wanted));
    let by_position = || all.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
    match by_name.or_else(by_position) {
        Some(&name) => Ok(vec![name.to_owned()]),
        None => bail!(
            "--sheet {wanted} names no sheet; choose from {}, or give a position from 1",
            Examples::from_iter(&all)
        ),
    }
}

fn read_sheet(workbook: &mut Workbook, name: &str, budget: &Budget) -> Result<Sheet> {
    // Only one sheet is kept, so each has to fit by itself.
    let mut sheet = Sheet::new(budget.alone());
    if let Sheets::Xlsx(workbook) = workbook {
        xlsx::read_sheet(workbook, name, &mut sheet)?;
        return Ok(sheet);
    }
    let range = workbook
        .worksheet_range(name)
        .with_context(|| unreadable(name))?;
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, value) in range.used_cells() {
        sheet.add(
            top.saturating_add(row as u32),
            column + left as usize,
            &borrowed(value),
            NumberFormat::Plain,
        )?;
    }
    Ok(sheet)
}

fn merged_cells(
    workbook: &mut Workbook,
    name: &str,
    in_ods: &MergedBySheet,
) -> Result<Vec<MergedCell>> {
    let ranges = match workbook {
        Sheets::Xlsx(workbook) => workbook.merge_cells_by_sheet_name(name)?,
        Sheets::Xlsb(workbook) => workbook.merge_cells_by_sheet_name(name)?,
        Sheets::Xls(workbook) => workbook.merge_cells_by_sheet_name(name)?,
        Sheets::Ods(_) => return Ok(in_ods.get(name).cloned().unwrap_or_default()),
    };
    Ok(ranges
        .into_iter()
        .filter_map(MergedCell::of_range)
        .collect())
}

fn borrowed(value: &Data) -> DataRef<'_> {
    match value {
        Data::Int(number) => DataRef::Int(*number),
        Data::Float(number) => DataRef::Float(*number),
        Data::String(text) => DataRef::SharedString(text),
        Data::Bool(truth) => DataRef::Bool(*truth),
        Data::DateTime(moment) => DataRef::DateTime(*moment),
        Data::DateTimeIso(text) => DataRef::DateTimeIso(text.clone()),
        Data::DurationIso(text) => DataRef::DurationIso(text.clone()),
        Data::Error(error) => DataRef::Error(error.clone()),
        Data::Empty => DataRef::Empty,
    }
}

fn note_choice(table: &mut Table, name: &str, others: &[FilledSheet]) {
    if others.is_empty() {
        return table.notes.choose("sheet", name);
    }
    let other_names = Examples::from_iter(others.iter().map(|sheet| sheet.name.as_str()));
    table
        .notes
        .choose("sheet", format!("{name} (not {other_names})"));
    if let Some(twin) = others.iter().find(|sheet| sheet.headings == table.headings) {
        table.notes.warn(format!(
            "the sheet {} has the same columns as {name}, and is not read; --sheet chooses one",
            twin.name
        ));
    }
}
