//! JSON and JSON Lines.

mod by_column;
mod collections;
mod flatten;
mod layout;
mod lists;
mod sequence;
mod value;

use std::ops::Range;

use anyhow::{Result, ensure};
use regex::{Captures, Regex};

use self::flatten::KeyedBatch;
use self::layout::RowLayout;
use self::lists::List;
use self::sequence::{skip_separators, syntax_fault};
use self::value::{Value, ValueKind};
use super::table::Table;
use crate::base::Cells;
use crate::corpus::notes::Examples;
use crate::corpus::options::TableOptions;

pub fn read(text: &str, options: &TableOptions) -> Result<Table> {
    read_strictly(text, options).or_else(|error| match without_nan(text)? {
        Some(mended) => read_strictly(&mended, options),
        None => Err(error),
    })
}

/// Python writes a missing number as `NaN`, which is not JSON. This puts `null` in its place.
fn without_nan(text: &str) -> Result<Option<String>> {
    if !text.contains("NaN") && !text.contains("Infinity") {
        return Ok(None);
    }
    let string_or_nan = Regex::new(r#""(?:[^"\\]|\\.)*"|NaN|-?Infinity"#)?;
    let mended = string_or_nan.replace_all(text, |found: &Captures| {
        let is_string = found[0].starts_with('"');
        if is_string { &found[0] } else { "null" }.to_owned()
    });
    Ok(Some(mended.into_owned()))
}

fn read_strictly(text: &str, options: &TableOptions) -> Result<Table> {
    let start = skip_separators(text, assignment_length(text));
    if start == text.len() {
        return Ok(Table::default());
    }
    let value_at = |offset: usize| {
        Value::first_in(&text[offset..])
            .map_err(|error| syntax_fault(text, offset, &error).in_text(text))
    };
    // Most arrays hold plain records, and are not read an extra time just to find their end.
    if let Some(inside) = text[start..]
        .trim_end()
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
        && let Ok(first) = Value::first_in(inside)
        && first.kind() == ValueKind::Object
        && !is_page(first, options)
        && let Ok(table) = read_sequence(text, start + 1..start + 1 + inside.len(), options)
    {
        return Ok(table);
    }
    let first = value_at(start)?;
    let mut next = skip_separators(text, start + first.written().len());
    if next == text.len() {
        return read_document(text, first, options);
    }
    if !is_page(first, options) && !lists::is_list_of_objects(first) {
        return read_sequence(text, start..text.len(), options);
    }
    // A script that follows a web service from page to page writes one page on each line.
    let mut pages = vec![first];
    while next < text.len() {
        let page = value_at(next)?;
        pages.push(page);
        next = skip_separators(text, next + page.written().len());
    }
    if pages.iter().all(|page| page.kind() == ValueKind::Array) {
        return read_arrays(text, pages, options);
    }
    read_pages(text, &pages, options)
}

/// The files of a Twitter archive are JavaScript: `window.YTD.tweets.part0 = [`.
fn assignment_length(text: &str) -> usize {
    let equals = text
        .starts_with("window.")
        .then(|| text.find('='))
        .flatten();
    equals.map_or(0, |equals| equals + 1)
}

/// Whether a value only wraps some of the records, as the answer of a web service does.
fn is_page(value: Value, options: &TableOptions) -> bool {
    let lists = lists::lists_in(std::iter::once(value), "");
    lists
        .iter()
        .any(|list| list.is_page() && list.has_text(options))
        && !lists::has_own_text(value, options, 0)
}

/// Reads a file that is one value.
fn read_document(text: &str, document: Value, options: &TableOptions) -> Result<Table> {
    if document.kind() == ValueKind::Array {
        if document
            .elements()
            .next()
            .is_some_and(|first| is_page(first, options))
        {
            return read_pages(text, &document.elements().collect::<Vec<_>>(), options);
        }
        return read_arrays(text, vec![document], options);
    }
    ensure!(
        !is_labels_of_export(document),
        "it names the rows and columns of a matrix that tfidf export wrote, and has no text; load the documents themselves"
    );
    let (mut table, description) = match RowLayout::of(document, options) {
        RowLayout::Record => {
            let start = document.offset_in(text);
            return read_sequence(text, start..start + document.written().len(), options);
        }
        RowLayout::Lists { read, unread } => return read_lists(text, &read, &unread, options),
        RowLayout::Columns(columns) => (by_column::read_columns(&columns)?, "stored by column"),
        RowLayout::Rows(rows) => (by_column::read_rows(&rows, options)?, "one for each key"),
        RowLayout::Split {
            names,
            rows,
            labels,
        } => (by_column::read_split(names, rows, labels)?, "data"),
    };
    table.notes.choose("records", description);
    Ok(table)
}

/// Whether an object has the keys of the file that `export` writes beside a matrix.
fn is_labels_of_export(document: Value) -> bool {
    let members = document.members();
    let value_of = |key: &str| members.iter().find(|member| member.key == key);
    let has = |key, kind| value_of(key).is_some_and(|member| member.value.kind() == kind);
    let lists = ["docs", "terms", "groups", "labels"];
    lists.into_iter().all(|key| has(key, ValueKind::Array)) && has("settings", ValueKind::Object)
}

fn read_pages(text: &str, pages: &[Value], options: &TableOptions) -> Result<Table> {
    let mut unread = lists::lists_in(pages.iter().copied(), "");
    let read = lists::take_best(&mut unread, options);
    // A value that is a record in its own right would be lost among pages.
    let is_record =
        |page: &Value| page.kind() != ValueKind::Object || lists::has_own_text(*page, options, 0);
    if read.is_empty() || pages.iter().any(is_record) {
        return Ok(KeyedBatch::of_records(pages.iter().copied(), options)?.into_table());
    }
    read_lists(text, &read, &unread, options)
}

fn read_sequence(text: &str, range: Range<usize>, options: &TableOptions) -> Result<Table> {
    let records = sequence::records(text, range.clone());
    let mut rows = KeyedBatch::new(collections::find(records, options));
    sequence::read(text, range, &mut rows)?;
    Ok(rows.into_table())
}

fn read_arrays(text: &str, arrays: Vec<Value>, options: &TableOptions) -> Result<Table> {
    let list = List {
        path: String::new(),
        arrays,
    };
    read_lists(text, &[list], &[], options)
}

/// Reads the records of some lists. If there are several, a column says which each came from.
fn read_lists(
    text: &str,
    lists: &[List],
    unread: &[List],
    options: &TableOptions,
) -> Result<Table> {
    let records = lists.iter().flat_map(List::records);
    let mut rows = KeyedBatch::new(collections::find(records, options));
    let mut paths = Cells::default();
    for list in lists {
        for array in &list.arrays {
            let start = array.offset_in(text);
            let inside = start + 1..start + array.written().len() - 1;
            sequence::read(text, inside, &mut rows)?;
        }
        while lists.len() > 1 && paths.len() < rows.batch.rows {
            paths.push(&list.path);
        }
    }
    if lists.len() > 1 {
        rows.names.push("list".to_owned());
        rows.batch.columns.push(paths);
    }
    let mut table = rows.into_table();
    if let Some(list) = unread.iter().find(|list| list.has_text(options)) {
        table.notes.warn(format!(
            "the list {} has text too, and is not read; save it in a file of its own",
            list.path
        ));
    }
    match describe(lists) {
        paths if paths.is_empty() => {}
        paths if unread.is_empty() => table.notes.choose("records", paths),
        paths => table
            .notes
            .choose("records", format!("{paths} (not {})", describe(unread))),
    }
    Ok(table)
}

fn describe(lists: &[List]) -> String {
    Examples::from_iter(lists.iter().map(|list| &list.path)).to_string()
}
