//! Cell formatting: how each format writes one value.

use std::borrow::Cow;
use std::fmt::Write as _;

use clap::ValueEnum;

use super::{is_unsafe, latex, safe};
use crate::analysis::search::concordance::on_one_line;
use crate::answers::Kind;
use crate::base::Value;
use crate::base::number::{counted, push_grouped, push_readable};

/// How rows are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// Aligned columns, rounded for reading
    Table,
    /// Comma-separated, safe to open in a spreadsheet
    Csv,
    /// Tab-separated, safe to open in a spreadsheet
    Tsv,
    /// One array of objects, with names and text exact
    Json,
    /// A table for notes, rounded for reading
    Markdown,
    /// A tabular for a paper, rounded for reading
    Latex,
}

/// A value for people: rounded, and safe for a terminal.
pub fn for_reading<'a>(value: &'a Value<'_>) -> Cow<'a, str> {
    match value {
        Value::Text(text) => safe(text),
        _ => Format::Table.written(value).into(),
    }
}

/// A value as a cell of TSV: with every digit, and safe to paste into a spreadsheet.
pub fn exact(value: &Value<'_>) -> String {
    let cell = Format::Tsv.written(value);
    // The `csv` crate would write an empty cell that stands alone as two quotes.
    if cell.is_empty() {
        return cell;
    }
    let mut writer = Format::Tsv.delimited_writer();
    // Writing to memory cannot fail.
    let _ = writer.write_record([cell]);
    let line = writer.into_inner().unwrap_or_default();
    String::from_utf8_lossy(&line)
        .trim_end_matches('\n')
        .to_owned()
}

impl Format {
    /// A value as this format writes it. The quotes of CSV and TSV are added later, by their writer.
    pub fn written(self, value: &Value<'_>) -> String {
        let mut text = String::new();
        self.push_cell(value, &mut text);
        text
    }

    /// A cell of some kind, as it suits this format.
    pub fn adapted(self, value: Value<'_>, kind: Kind) -> Value<'_> {
        match (kind, &value) {
            // JSON is exact. The other formats have a line for each row, in which line breaks and indents would be gaps.
            (Kind::Excerpt, Value::Text(text)) if self != Self::Json => {
                on_one_line(text.trim()).into()
            }
            // A few counts would make it a column of numbers, and set every sentence flush right.
            (Kind::Mixed, _) if self.is_aligned() => for_reading(&value).into_owned().into(),
            _ => value,
        }
    }

    /// Whether the format is for people to read, with rounded numbers in aligned columns.
    pub fn is_aligned(self) -> bool {
        matches!(self, Self::Table | Self::Markdown | Self::Latex)
    }

    /// A writer of CSV or TSV records into memory.
    pub(super) fn delimited_writer(self) -> csv::Writer<Vec<u8>> {
        let mut builder = csv::WriterBuilder::new();
        builder.flexible(true);
        if self == Self::Tsv {
            builder.delimiter(b'\t');
        } else {
            // Spreadsheets in much of Europe split at semicolons. The crate quotes a cell that holds the
            // comment character, and that keeps such a cell whole.
            builder.comment(Some(b';'));
        }
        builder.from_writer(Vec::new())
    }

    pub(super) fn push_cell(self, value: &Value<'_>, out: &mut String) {
        match *value {
            Value::Missing if self == Self::Json => out.push_str("null"),
            Value::Missing => {}
            Value::Count(count) if self.is_aligned() => push_grouped(count, out),
            Value::Count(count) => out.push_str(itoa::Buffer::new().format(count)),
            Value::Number(number) if self.is_aligned() => push_readable(number, out),
            Value::Number(number) => out.push_str(zmij::Buffer::new().format(number)),
            Value::Text(ref text) => self.push_text(text, out),
            Value::List(ref items) if self == Self::Json => push_json_list(items, out),
            Value::List(ref items) => self.push_text(&items.join(", "), out),
        }
    }

    fn push_text(self, text: &str, out: &mut String) {
        match self {
            Self::Json => push_json(text, out),
            Self::Table => out.push_str(&safe(text)),
            Self::Csv | Self::Tsv => push_guarded(&safe(text), out),
            Self::Markdown => push_markdown(&safe(text), out),
            Self::Latex => latex::push_escaped(text, out),
        }
    }
}

/// A spreadsheet would run a cell that starts like a formula. The apostrophe is its own sign for "this is text".
fn push_guarded(text: &str, out: &mut String) {
    if looks_like_formula(text) {
        out.push('\'');
    }
    out.push_str(text);
}

fn looks_like_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@'])
}

/// The number of cells of CSV or TSV that got an apostrophe.
#[derive(Clone, Copy, Debug, Default)]
pub struct GuardedCells(pub(super) usize);

impl GuardedCells {
    /// Counts a value that was written as this text, if it was guarded. An apostrophe may be the value's own.
    pub(super) fn count(&mut self, value: &Value<'_>, written: &str) {
        let is_guarded = written.strip_prefix('\'').is_some_and(looks_like_formula)
            && !for_reading(value).starts_with('\'');
        self.0 += usize::from(is_guarded);
    }

    /// Tells the user, whose program may read the apostrophes as data.
    pub fn remark(self) -> Option<String> {
        let cells = counted(self.0, "cell");
        (self.0 > 0)
            .then(|| format!("{cells} got a leading ' as a spreadsheet guard. JSON is exact."))
    }
}

/// JSON keeps the text exact, so what is unsafe for a terminal is escaped and not replaced.
fn push_json(text: &str, out: &mut String) {
    out.push('"');
    let is_plain = |byte: u8| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\';
    if text.bytes().all(is_plain) {
        out.push_str(text);
    } else {
        for character in text.chars() {
            match character {
                '"' | '\\' => out.extend(['\\', character]),
                _ if is_unsafe(character) => {
                    let _ = write!(out, "\\u{:04x}", u32::from(character));
                }
                _ => out.push(character),
            }
        }
    }
    out.push('"');
}

fn push_json_list(items: &[Cow<'_, str>], out: &mut String) {
    out.push('[');
    for (position, item) in items.iter().enumerate() {
        if position > 0 {
            out.push_str(", ");
        }
        push_json(item, out);
    }
    out.push(']');
}

fn push_markdown(text: &str, out: &mut String) {
    let mut previous = ' ';
    for character in text.chars() {
        let is_markup = match character {
            // Dollars enclose mathematics on GitHub, in Jupyter and in Pandoc.
            '\\' | '|' | '*' | '`' | '[' | ']' | '<' | '>' | '&' | '~' | '$' => true,
            // An underscore inside a word starts no emphasis.
            '_' => !previous.is_alphanumeric(),
            _ => false,
        };
        if is_markup {
            out.push('\\');
        }
        out.push(character);
        previous = character;
    }
}
