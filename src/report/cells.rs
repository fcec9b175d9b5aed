//! One value in each format.

use std::borrow::Cow;

use clap::ValueEnum;

use super::{is_unsafe, safe};
use crate::base::Value;
use crate::base::number::{grouped, readable};

/// How rows are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// Aligned columns, rounded for reading
    Table,
    /// Comma-separated, safe to open in a spreadsheet
    Csv,
    /// Tab-separated, without quoting
    Tsv,
    /// One array of objects
    Json,
    /// A table for notes, rounded for reading
    Markdown,
}

/// A value for people: rounded, and safe for a terminal.
pub fn for_reading<'a>(value: &'a Value<'_>) -> Cow<'a, str> {
    match value {
        Value::Missing => "".into(),
        Value::Text(text) => safe(text),
        Value::Count(count) => grouped(*count).into(),
        Value::Number(number) => readable(*number).into(),
        Value::List(items) => safe(&items.join(", ")).into_owned().into(),
    }
}

/// A value with every digit, and safe for a terminal.
pub fn exact(value: &Value<'_>) -> String {
    Format::Tsv.written(value)
}

impl Format {
    /// A value as this format writes it.
    pub fn written(self, value: &Value<'_>) -> String {
        let mut text = String::new();
        self.cell(value, &mut text);
        text
    }

    /// Appends a value.
    pub(super) fn cell(self, value: &Value<'_>, out: &mut String) {
        match (self, value) {
            (Self::Markdown, _) => markdown(&for_reading(value), out),
            (Self::Table, _) => out.push_str(&for_reading(value)),
            (_, Value::Count(count)) => out.push_str(itoa::Buffer::new().format(*count)),
            (_, Value::Number(number)) => out.push_str(zmij::Buffer::new().format(*number)),
            (Self::Json, Value::Missing) => out.push_str("null"),
            (Self::Json, Value::Text(text)) => json(text, out),
            (Self::Json, Value::List(items)) => {
                out.push('[');
                for (at, item) in items.iter().enumerate() {
                    out.push_str(if at == 0 { "" } else { ", " });
                    json(item, out);
                }
                out.push(']');
            }
            (Self::Csv, _) => csv(&for_reading(value), out),
            (Self::Tsv, _) => out.push_str(&for_reading(value)),
        }
    }
}

fn csv(text: &str, out: &mut String) {
    // A spreadsheet would run such a cell. The apostrophe is its own sign for "this is text".
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) {
        "'"
    } else {
        ""
    };
    if text.bytes().any(|byte| matches!(byte, b',' | b'"' | b';')) {
        out.extend(["\"", guard, &text.replace('"', "\"\""), "\""]);
    } else {
        out.extend([guard, text]);
    }
}

/// JSON keeps the text exact, so what is unsafe is escaped and not replaced.
fn json(text: &str, out: &mut String) {
    out.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            _ if is_unsafe(character) => out.push_str(&format!("\\u{:04x}", u32::from(character))),
            _ => out.push(character),
        }
    }
    out.push('"');
}

fn markdown(text: &str, out: &mut String) {
    let mut previous = ' ';
    for character in text.chars() {
        // An underscore inside a word starts no emphasis.
        let is_markup =
            "\\|*`[]<>&~".contains(character) || character == '_' && !previous.is_alphanumeric();
        out.extend(is_markup.then_some('\\').into_iter().chain([character]));
        previous = character;
    }
}
