//! A table as the user has filtered and sorted it.

use std::cmp::Ordering;
use std::sync::Arc;

use rayon::prelude::*;
use regex::{Regex, RegexBuilder};

use super::Table;
use super::table::{Column, ColumnKind};
use crate::base::{Cancelled, Progress, Value};

/// A longer filter comes from a paste, and would take too long to compile.
const LONGEST_PATTERN: usize = 256;

/// Finds a filter's text anywhere, in any letter case.
#[derive(Clone)]
pub struct Matcher(Search);

#[derive(Clone)]
enum Search {
    Everything,
    Pattern(Regex),
    Lowercase(Arc<str>),
}

impl Matcher {
    pub fn new(filter: &str) -> Self {
        if filter.is_empty() {
            return Self(Search::Everything);
        }
        if filter.len() <= LONGEST_PATTERN
            && let Ok(pattern) = RegexBuilder::new(&regex::escape(filter))
                .case_insensitive(true)
                .build()
        {
            return Self(Search::Pattern(pattern));
        }
        Self(Search::Lowercase(filter.to_lowercase().into()))
    }

    pub fn matches(&self, text: &str) -> bool {
        let Self(search) = self;
        match search {
            Search::Everything => true,
            Search::Pattern(pattern) => pattern.is_match(text),
            Search::Lowercase(filter) => text.to_lowercase().contains(&**filter),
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
        view_options: &ViewOptions,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let texts = || {
            table
                .columns
                .iter()
                .filter(|column| matches!(column.kind, ColumnKind::Name | ColumnKind::Text))
        };
        let passes = |matcher: &mut Matcher, row: u32| {
            let holds = |column: &Column| matches!((column.value)(row as usize), Value::Text(text) if matcher.matches(&text));
            (progress.check().is_ok() && (view_options.filter.is_empty() || texts().any(holds)))
                .then_some(row)
        };
        let mut order: Vec<u32> = (0..table.len as u32)
            .into_par_iter()
            .with_min_len(Self::INSTANT_ROWS)
            .map_with(Matcher::new(&view_options.filter), passes)
            .flatten_iter()
            .collect();
        progress.check()?;
        if let Some(column) = view_options.sort.and_then(|at| table.columns.get(at)) {
            let mut keyed: Vec<(Value<'_>, u32)> = order
                .par_iter()
                .with_min_len(Self::INSTANT_ROWS)
                .map(|&row| ((column.value)(row as usize), row))
                .collect();
            progress.check()?;
            keyed.par_sort_by(|a, b| compare(&a.0, &b.0));
            order = keyed.into_iter().map(|(_, row)| row).collect();
        }
        if view_options.reversed {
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

fn compare(a: &Value<'_>, b: &Value<'_>) -> Ordering {
    let size = |value: &Value<'_>| match *value {
        Value::Count(count) => count as f64,
        Value::Number(number) => number,
        _ => f64::NEG_INFINITY,
    };
    match (a, b) {
        (Value::Text(a), Value::Text(b)) => a.cmp(b),
        _ => size(b)
            .total_cmp(&size(a))
            .then(matches!(a, Value::Text(_)).cmp(&matches!(b, Value::Text(_)))),
    }
}
