//! Rows of JSON and JSON Lines.

use anyhow::{Result, anyhow, bail};
use hashbrown::HashMap;
use rayon::prelude::*;
use serde_json::Value;
use serde_json::value::RawValue;

use super::Table;
use super::batch::Batch;
use crate::corpus::options::TableOptions;
use crate::corpus::split::line_number;

/// A row's names and values.
type Cells = Vec<(String, String)>;

pub fn read(text: &str, _options: &TableOptions) -> Result<Table> {
    let line =
        |row: &RawValue| line_number(text, row.get().as_ptr() as usize - text.as_ptr() as usize);
    let written = written_rows(text, true)?;
    let parsed: Vec<serde_json::Result<Cells>> = written
        .par_iter()
        .map(|row| serde_json::from_str(row.get()).map(cells))
        .collect();
    let mut rows = Vec::with_capacity(parsed.len());
    for (row, written) in parsed.into_iter().zip(&written) {
        rows.push(
            row.map_err(|error| invalid(line(written) + error.line().saturating_sub(1), &error))?,
        );
    }

    let mut names = Vec::new();
    let mut places = HashMap::new();
    let mut batch = Batch::default();
    for row in &rows {
        for (name, value) in row {
            let column = *places.entry(name).or_insert(names.len());
            if column == names.len() {
                names.push(name.clone());
            }
            batch.set(column, value)?;
        }
        batch.end_record();
    }
    let mut table = Table::new(&names, batch);
    table.is_keyed = true;
    Ok(table)
}

/// Either kind of file is found under either name, so the content decides.
fn written_rows(text: &str, one_per_line: bool) -> Result<Vec<&RawValue>> {
    let values: serde_json::Result<Vec<&RawValue>> = serde_json::Deserializer::from_str(text)
        .into_iter()
        .collect();
    let values = values.map_err(|error| invalid(error.line(), &error))?;
    let [only] = values.as_slice() else {
        return Ok(values);
    };
    if let Ok(elements) = serde_json::from_str(only.get()) {
        return Ok(elements);
    }
    let members: std::collections::BTreeMap<String, &RawValue> =
        serde_json::from_str(only.get()).unwrap_or_default();
    let holds_rows = |value: &RawValue| {
        value
            .get()
            .strip_prefix('[')
            .is_some_and(|rest| rest.trim_start().starts_with('{'))
    };
    let lists: Vec<(&String, &&RawValue)> = members
        .iter()
        .filter(|(_, value)| holds_rows(value))
        .collect();
    let is_row = members.keys().any(|name| super::names::is_usual(name))
        && members.values().all(|value| !value.get().starts_with('{'));
    match lists.as_slice() {
        _ if is_row => Ok(values),
        [(_, list)] => Ok(serde_json::from_str(list.get())?),
        _ if one_per_line => Ok(values),
        _ => bail!(
            "line 1: this is one JSON object, not rows; save an array of objects, or pass --input-format text"
        ),
    }
}

fn invalid(line: usize, error: &serde_json::Error) -> anyhow::Error {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    let cause = cause.replace(
        "recursion limit exceeded",
        "nesting deeper than the limit of 127 levels",
    );
    anyhow!("line {line} is not valid JSON: {cause}; mend it, or pass --input-format text")
}

/// Nested objects give names such as `author.name`, and the cells of an array go by position.
fn cells(row: Value) -> Cells {
    fn flatten(name: String, value: Value, cells: &mut Cells) {
        match value {
            Value::Object(members) => {
                for (key, member) in members {
                    flatten(
                        if name.is_empty() {
                            key
                        } else {
                            format!("{name}.{key}")
                        },
                        member,
                        cells,
                    );
                }
            }
            value => cells.push((name, plain(value))),
        }
    }
    let mut cells = Vec::new();
    match row {
        Value::Object(_) => flatten(String::new(), row, &mut cells),
        Value::Array(values) => cells.extend(
            (1..)
                .zip(values)
                .map(|(at, value): (usize, _)| (at.to_string(), plain(value))),
        ),
        value => cells.push(("text".into(), plain(value))),
    }
    cells
}

fn plain(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        Value::Array(values) => values
            .into_iter()
            .map(plain)
            .collect::<Vec<String>>()
            .join(" "),
        Value::Object(members) => plain(members.into_values().collect()),
        value => value.to_string(),
    }
}
