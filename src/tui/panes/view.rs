//! A table as the user has filtered and sorted it.

use std::cmp::Ordering;
use std::sync::Arc;

use rayon::prelude::*;
use regex::{Regex, RegexBuilder};

use super::column::{Column, ColumnKind, number};
use super::table::Table;
use crate::base::{Cancelled, Progress, Value};

/// A longer filter comes from a paste, and would take too long to compile.
const LONGEST_PATTERN: usize = 256;

/// Finds a filter's text anywhere, in any letter case.
#[derive(Clone)]
pub enum Matcher {
    Pattern(Regex),
    Lowercase(Arc<str>),
}

impl Matcher {
    pub fn new(filter: &str) -> Self {
        let mut builder = RegexBuilder::new(&regex::escape(filter));
        if filter.len() <= LONGEST_PATTERN
            && let Ok(pattern) = builder.case_insensitive(true).build()
        {
            return Self::Pattern(pattern);
        }
        Self::Lowercase(filter.to_lowercase().into())
    }

    pub fn matches(&self, text: &str) -> bool {
        match self {
            Self::Pattern(pattern) => pattern.is_match(text),
            Self::Lowercase(filter) => text.to_lowercase().contains(&**filter),
        }
    }
}

/// How the user has filtered and sorted a list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ViewOptions {
    pub filter: String,
    /// A column, by which text rises and numbers fall.
    pub sort: Option<usize>,
    pub reversed: bool,
}

pub struct View {
    pub table: Arc<Table>,
    /// None for every row, in the table's own order.
    order: Option<Vec<u32>>,
}

impl View {
    /// So few rows are filtered and sorted within a frame, and on the calling thread.
    pub const INSTANT_ROWS: usize = 256;

    pub fn whole(table: Arc<Table>) -> Self {
        Self { table, order: None }
    }

    pub fn new(
        table: Arc<Table>,
        options: &ViewOptions,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let mut order = matching_rows(&table, &options.filter, progress)?;
        if let Some(column) = options.sort.and_then(|index| table.columns.get(index)) {
            order = sorted_rows(order, column, progress)?;
        }
        if options.reversed {
            order.reverse();
        }
        Ok(Self {
            table,
            order: Some(order),
        })
    }

    pub fn len(&self) -> usize {
        self.order.as_ref().map_or(self.table.len, Vec::len)
    }

    /// The table's row at a place in the view.
    pub fn row(&self, place: usize) -> usize {
        self.order
            .as_ref()
            .map_or(place, |order| order[place] as usize)
    }
}

/// The rows in which a name, a short text, a document's text or a line of context holds the filter.
fn matching_rows(table: &Table, filter: &str, progress: &Progress) -> Result<Vec<u32>, Cancelled> {
    let rows = 0..table.len as u32;
    if filter.is_empty() {
        return Ok(rows.collect());
    }
    let keep_if_matching = |matcher: &mut Matcher, row: u32| {
        progress.check().ok()?;
        let matches = |column: &Column| {
            let cell = column.searched().map(|cell| cell(row as usize));
            matches!(cell, Some(Value::Text(text)) if matcher.matches(&text))
        };
        (table.columns.iter().any(matches) || matcher.matches(&context_line(table, row)))
            .then_some(row)
    };
    // Each thread has a matcher of its own, because threads that share a regex wait for its cache.
    let matching = rows
        .into_par_iter()
        .with_min_len(View::INSTANT_ROWS)
        .map_with(Matcher::new(filter), keep_if_matching)
        .flatten_iter()
        .collect();
    progress.check()?;
    Ok(matching)
}

/// A row's hit with the text on both sides, so that a filter can reach across it. Other tables have no such line.
fn context_line(table: &Table, row: u32) -> String {
    let mut line = String::new();
    for column in &table.columns {
        if column.kind.is_context()
            && let Value::Text(text) = (column.shown)(row as usize)
        {
            line.push_str(&text);
        }
    }
    line
}

fn sorted_rows(
    rows: Vec<u32>,
    column: &Column,
    progress: &Progress,
) -> Result<Vec<u32>, Cancelled> {
    struct Keyed {
        key: Value<'static>,
        row: u32,
    }
    let with_key = |row: u32| Keyed {
        key: column.sort_value(row as usize),
        row,
    };
    let rows = rows.into_par_iter().with_min_len(View::INSTANT_ROWS);
    let mut keyed: Vec<Keyed> = rows.map(with_key).collect();
    progress.check()?;
    keyed.par_sort_by(|a, b| compare(&a.key, &b.key, column.kind));
    Ok(keyed.into_iter().map(|keyed| keyed.row).collect())
}

/// Numbers fall, then come blanks, and then texts rise. Names are in natural order, as files are.
fn compare(a: &Value<'_>, b: &Value<'_>, kind: ColumnKind) -> Ordering {
    let size = |value| number(value).unwrap_or(f64::NEG_INFINITY);
    match (a, b) {
        (Value::Text(a), Value::Text(b)) if kind == ColumnKind::Name => {
            alphanumeric_sort::compare_str(a, b)
        }
        (Value::Text(a), Value::Text(b)) => a.cmp(b),
        _ => size(b)
            .total_cmp(&size(a))
            .then(matches!(a, Value::Text(_)).cmp(&matches!(b, Value::Text(_)))),
    }
}
