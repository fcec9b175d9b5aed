//! Columns: the documents' metadata, by which they are selected and grouped.
//!
//! A column keeps its cells as they were written. It finds its distinct values and its type only when they are
//! first needed, so a load pays nothing for the columns that nobody asks about.

mod condition;
mod dates;
mod dictionary;
mod field;
mod group_by;
mod letter_case;
mod metadata;
mod name_pattern;
mod named_groups;
pub mod numbers;
mod numerals;
mod reading;
mod rows;
mod values;

use std::sync::{Arc, OnceLock};

pub use condition::{Condition, Operator};
pub use dates::{DateFormat, is_date_or_time};
pub use field::Field;
pub use metadata::Metadata;
pub use name_pattern::NamePattern;
pub use reading::{Conventions, means_no_value};
pub use rows::{NO_ROW, Rows, inherited};
pub use values::{ColumnType, Values};

use self::dates::WrittenDate;
use self::dictionary::Dictionary;
use self::numerals::Numerals;
use crate::base::{Cells, DocId, Id};

/// Words that show a column's name to be about time, as in `created_utc`.
const TIME_WORDS: [&str; 12] = [
    "date",
    "datetime",
    "datum",
    "day",
    "time",
    "timestamp",
    "when",
    "created",
    "updated",
    "modified",
    "posted",
    "published",
];
/// Words in the name of a column of amounts.
const QUANTITY_WORDS: [&str; 12] = [
    "price", "cost", "amount", "total", "fee", "rate", "rating", "score", "stars", "weight",
    "share", "percent",
];
/// Above every serial day, and below every Unix time and every date such as 20240301.
const LARGE_TIMESTAMP: f64 = 1e7;

/// One named value for each document. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Column {
    name: String,
    /// Its place in its table, from 1.
    position: Option<usize>,
    store: Arc<Store>,
    rows: Arc<Rows>,
    values: Arc<OnceLock<Values>>,
}

/// The cells, which every selection from a corpus shares.
#[derive(Debug)]
struct Store {
    cells: Cells,
    conventions: Conventions,
    dictionary: OnceLock<Dictionary>,
}

impl Store {
    fn dictionary(&self) -> &Dictionary {
        self.dictionary.get_or_init(|| Dictionary::of(&self.cells))
    }
}

impl Column {
    /// `rows` holds the row of each document's cell.
    pub fn new(
        name: impl Into<String>,
        cells: Cells,
        rows: Arc<Rows>,
        conventions: Conventions,
    ) -> Self {
        let store = Store {
            cells,
            conventions,
            dictionary: OnceLock::new(),
        };
        Self {
            name: name.into(),
            position: None,
            store: Arc::new(store),
            rows,
            values: Arc::default(),
        }
    }

    pub fn at_position(self, position: Option<usize>) -> Self {
        Self { position, ..self }
    }

    /// The column's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A document's cell as it is written, which is empty if there is none.
    pub fn cell(&self, doc: DocId) -> &str {
        self.cells()
            .get(self.rows.by_document[doc.index()] as usize)
    }

    /// By row, whichever documents have them.
    fn cells(&self) -> &Cells {
        &self.store.cells
    }

    /// The type and the distinct values. The first call takes a pass over the column.
    pub fn values(&self) -> &Values {
        if let Some(values) = self.values.get() {
            return values;
        }
        // The work is done outside the lock: a rayon thread that waited in it could be handed this same task.
        let mut values = Values::new(self.store.clone(), self.rows.clone());
        // Two files or folders are two, however alike their names.
        values.keeps_case = self.is_part_of_path();
        // By their digits, 4.5 and 4.50 typed by hand are just like the versions 1.1 and 1.10.
        if values.numerals == Numerals::Versions
            && name_words(&self.name).any(|word| QUANTITY_WORDS.contains(&word.as_str()))
        {
            values.numerals = Numerals::Quantities;
        }
        self.values.get_or_init(|| values)
    }

    /// Whether no cell has a value.
    pub fn is_blank(&self) -> bool {
        self.cells().text_len() == 0
    }

    /// Whether it only repeats a part of the documents' names.
    pub fn is_part_of_path(&self) -> bool {
        self.position.is_none() && ["file", "folder", "subfolder"].contains(&self.name())
    }

    /// Whether its numbers are timestamps, so that a bound such as `2025` is a year.
    pub fn holds_timestamps(&self) -> bool {
        let values = self.values();
        let Some([lowest, _]) = values.number_range() else {
            return false;
        };
        // Serial days are as large as salaries, so only the name or `--dates` can tell them.
        let is_about_time = name_words(&self.name).any(|word| TIME_WORDS.contains(&word.as_str()));
        values.dates().is_ok_and(|dates| {
            lowest >= LARGE_TIMESTAMP || is_about_time || dates.pattern.is_some()
        })
    }

    /// Whether any cell is a date that `--dates` applies to.
    pub(super) fn has_a_date(&self) -> bool {
        let mut cells = self.cells().filled();
        match self.store.conventions.date_pattern() {
            Some(pattern) => cells.any(|cell| pattern.parse(cell.text.trim()).is_some()),
            None => cells.any(|cell| WrittenDate::parse(cell.text).is_some()),
        }
    }
}

/// The words of a name such as `review_id`, `reviewId` or `Review ID`, in lower case.
fn name_words(name: &str) -> impl Iterator<Item = String> {
    let mut words: Vec<String> = vec![String::new()];
    let mut previous = ' ';
    for character in name.chars() {
        if !character.is_alphabetic() || (previous.is_lowercase() && character.is_uppercase()) {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| character.is_alphabetic()) {
            word.extend(character.to_lowercase());
        }
        previous = character;
    }
    words.into_iter().filter(|word| !word.is_empty())
}
