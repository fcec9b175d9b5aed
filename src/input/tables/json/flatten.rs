//! Turns JSON records into rows, with a column for each key.

use std::borrow::Cow;

use anyhow::{Result, bail, ensure};
use hashbrown::HashMap;

use super::collections;
use super::value::{Member, Value, ValueKind};
use crate::corpus::TableOptions;
use crate::input::tables::batch::Batch;
use crate::input::tables::table::Table;
use crate::input::tables::{display, names};

/// Each level reads its content once more, and takes a frame of the stack.
pub const DEEPEST: usize = 127;
/// An object under a longer name than this stays one cell. Otherwise each of its keys would repeat
/// the name, and a small file could ask for gigabytes of names.
pub const LONGEST_PREFIX: usize = 200;
/// How often one record may have the same key.
const MOST_REPEATS: usize = 20;
/// The keys under which a post holds the posts that answer it.
const REPLIES: [&str; 3] = ["replies", "comments", "children"];

/// Rows whose columns are found by name.
#[derive(Default)]
pub struct KeyedBatch {
    pub batch: Batch,
    /// The name of each column of the batch.
    pub names: Vec<String>,
    /// The paths of the objects that are [`collections`].
    pub collections: Vec<String>,
    columns: HashMap<String, usize>,
    /// Records tend to have their keys in one order, so this column is tried before the map.
    expected_column: usize,
    /// The name of the member that is being read, such as `author.name`.
    path: String,
    first_repeated_key: Option<String>,
}

impl KeyedBatch {
    pub fn new(collections: Vec<String>) -> Self {
        Self {
            collections,
            ..Self::default()
        }
    }

    /// A row for each record.
    pub fn of_records<'a>(
        records: impl Iterator<Item = Value<'a>> + Clone,
        options: &TableOptions,
    ) -> Result<Self> {
        let mut rows = Self::new(collections::find(records.clone(), options));
        for record in records {
            rows.add_record(record)?;
            rows.end_record();
        }
        Ok(rows)
    }

    /// Gives the next row the cells of any value. The cells of an array go by position.
    pub fn add_record(&mut self, record: Value) -> Result<()> {
        match record.kind() {
            ValueKind::Object => self.add_members(&record.members()),
            ValueKind::Array => {
                let mut digits = itoa::Buffer::new();
                for (position, element) in (1_usize..).zip(record.elements()) {
                    self.set(digits.format(position), &cell_text(element, 0)?)?;
                }
                Ok(())
            }
            _ => self.set(names::TEXT[0], &cell_text(record, 0)?),
        }
    }

    /// Gives the next row the members of an object.
    pub fn add_members(&mut self, members: &[Member]) -> Result<()> {
        self.add_nested(members, 0)
    }

    pub fn end_record(&mut self) {
        self.batch.end_record();
        self.expected_column = 0;
    }

    fn add_nested(&mut self, members: &[Member], depth: usize) -> Result<()> {
        ensure_shallow(depth)?;
        let parent_length = self.path.len();
        for Member { key, value } in members {
            let is_object = value.kind() == ValueKind::Object;
            if depth == 0 && !is_object {
                self.set(key, &cell_text(*value, depth)?)?;
                continue;
            }
            self.path.push_str(key);
            let is_collection = is_object && self.collections.contains(&self.path);
            if is_object && !is_collection && self.path.len() <= LONGEST_PREFIX {
                self.path.push('.');
                self.add_nested(&value.members(), depth + 1)?;
            } else {
                let path = std::mem::take(&mut self.path);
                let cell = if is_collection {
                    collections::cell(*value)?.into()
                } else {
                    cell_text(*value, depth)?
                };
                self.set(&path, &cell)?;
                self.path = path;
            }
            self.path.truncate(parent_length);
        }
        Ok(())
    }

    /// Gives the next row a cell. If it has one of this name already, the new one gets a number.
    #[inline]
    pub fn set(&mut self, name: &str, cell: &str) -> Result<()> {
        let mut column = self.column(name);
        let mut uses = 1;
        while self.batch.is_set(column) {
            uses += 1;
            if uses > MOST_REPEATS {
                bail!(
                    "a record has the key {name} more than {MOST_REPEATS} times; make an array of its values"
                );
            }
            self.first_repeated_key
                .get_or_insert_with(|| name.to_owned());
            column = self.column(&format!("{name} ({uses})"));
        }
        self.batch.set(column, cell)
    }

    #[inline]
    fn column(&mut self, name: &str) -> usize {
        let is_expected = self
            .names
            .get(self.expected_column)
            .is_some_and(|expected| expected == name);
        let column = if is_expected {
            self.expected_column
        } else {
            *self.columns.entry_ref(name).or_insert_with(|| {
                self.names.push(name.to_owned());
                self.names.len() - 1
            })
        };
        self.expected_column = column + 1;
        column
    }

    /// Adds the rows that follow these.
    pub fn append(&mut self, later: Self) -> Result<()> {
        let places: Vec<usize> = later.names.iter().map(|name| self.column(name)).collect();
        if self.first_repeated_key.is_none() {
            self.first_repeated_key = later.first_repeated_key;
        }
        self.batch.append(&later.batch, |column| places[column])
    }

    pub fn into_table(self) -> Table {
        let mut table = Table::new(self.names, self.batch);
        table.is_keyed = true;
        let names = table.columns.iter().map(|column| &column.name);
        table.collections = names
            .filter(|name| self.collections.contains(name))
            .cloned()
            .collect();
        if let Some(key) = self.first_repeated_key {
            table.notes.warn(format!(
                "a record has the key {key} twice; the second is the column {key} (2)"
            ));
        }
        table
    }
}

/// A value as one cell.
#[inline]
pub fn cell_text(value: Value<'_>, depth: usize) -> Result<Cow<'_, str>> {
    if !matches!(value.kind(), ValueKind::Array | ValueKind::Object) {
        return Ok(value.text());
    }
    let mut cell = String::new();
    write_text(value, depth, &mut cell)?;
    Ok(Cow::Owned(cell))
}

/// Writes all that a value says, with spaces between the parts.
fn write_text(value: Value, depth: usize, cell: &mut String) -> Result<()> {
    ensure_shallow(depth)?;
    match value.kind() {
        ValueKind::Array => {
            for element in value.elements() {
                write_text(element, depth + 1, cell)?;
            }
        }
        ValueKind::Object => {
            // Of a turn in a chat or a bold span in a message, only the words are wanted.
            let members = value.members();
            let has_text = members.iter().any(|member| names::is_text(&member.key));
            let mut last_text = String::new();
            for Member { key, value } in &members {
                if names::is_text(key) {
                    // Some exports have each message twice, as `text` and as `content`.
                    let mut text = String::new();
                    write_text(*value, depth + 1, &mut text)?;
                    if text.trim() != last_text.trim() {
                        write_piece(&text, cell);
                    }
                    last_text = text;
                } else if !has_text
                    || (REPLIES.contains(&&**key) && value.kind() == ValueKind::Array)
                {
                    write_text(*value, depth + 1, cell)?;
                }
            }
        }
        _ => write_piece(&value.text(), cell),
    }
    Ok(())
}

fn write_piece(text: &str, cell: &mut String) {
    let is_apart = cell.ends_with(char::is_whitespace) || text.starts_with(char::is_whitespace);
    if !(cell.is_empty() || text.is_empty() || is_apart) {
        display::write_separator(cell);
    }
    cell.push_str(text);
}

pub fn ensure_shallow(depth: usize) -> Result<()> {
    ensure!(
        depth < DEEPEST,
        "the nesting is deeper than the limit of {DEEPEST} levels"
    );
    Ok(())
}
