//! Weighs whether a row names the columns below it or is one more row of data.

use crate::corpus::columns::{is_date_or_time, means_no_value, numbers};
use crate::input::tables::names;
use crate::input::tables::record::Record;

/// A column is of one kind if this share of its cells is. The rest may be typing errors.
const MOST: f64 = 0.8;
/// The most words in a name. Anything longer is a sentence.
const WORDS_IN_NAME: usize = 3;
/// The most characters in a name, for scripts without spaces.
const CHARACTERS_IN_NAME: usize = 40;

/// How many of a row's cells give each sign.
#[derive(Debug, Default)]
pub struct Evidence {
    /// Names that headers often have, such as `id`.
    pub usual_names: usize,
    /// Words above numbers, dates or links.
    words_above_values: usize,
    /// A few words above sentences.
    names_above_prose: usize,
    /// Cells of the same type as those below, such as a number above numbers.
    values_above_values: usize,
    /// Numbers, dates and links above anything else.
    other_values: usize,
    /// Cells that come again further down, as a category does.
    repeats: usize,
    questions: usize,
    /// Sentences that are not questions.
    statements: usize,
}

impl Evidence {
    pub fn of(row: &Record, body: &[Record]) -> Self {
        // Files that were joined end to end repeat their header, and such a copy is no data.
        let may_be_repeated = row.cells.len() > 1 && row.filled().any(names::is_usual);
        let is_copy = |record: &Record| may_be_repeated && record.filled().eq(row.filled());
        let body: Vec<&Record> = body.iter().filter(|record| !is_copy(record)).collect();

        let mut evidence = Self::default();
        for column in 0..row.cells.len() {
            let cell = row.cell(column);
            if !means_no_value(cell) {
                let below = body.iter().map(|record| record.cell(column));
                let below: Vec<&str> = below.filter(|cell| !means_no_value(cell)).collect();
                evidence.add(cell, &below);
            }
        }
        evidence
    }

    fn add(&mut self, cell: &str, below: &[&str]) {
        // The very next cell has to be a value, or a title would count by looking past the header.
        let is_above_values =
            below.first().is_some_and(|next| is_value(next)) && most(below, is_value);
        if is_value(cell) {
            self.values_above_values += usize::from(is_above_values);
            self.other_values += usize::from(!is_above_values);
        } else if is_above_values {
            self.words_above_values += 1;
            self.usual_names += usize::from(names::is_usual(cell));
        } else if is_numbered_like(cell, below) {
            self.values_above_values += 1;
        } else if below.contains(&cell) {
            self.repeats += 1;
        } else if is_sentence(cell) {
            let is_question = cell.ends_with(['?', '？', ':']);
            self.questions += usize::from(is_question);
            self.statements += usize::from(!is_question);
        } else {
            self.usual_names += usize::from(names::is_usual(cell));
            self.names_above_prose += usize::from(most(below, is_sentence));
        }
    }

    /// Whether the row is a header on the strength of its types or its names.
    pub fn is_convincing(&self) -> bool {
        if self.values_above_values > 0 {
            // Years can head columns, but then some other heading has to be beyond doubt.
            return self.words_above_values > 0 && self.usual_names > 0;
        }
        self.words_above_values > 0
            || self.usual_names > self.repeats + self.statements + self.other_values
            || (self.names_above_prose > 0 && self.is_plausible())
    }

    /// Whether nothing in the row looks like data.
    pub fn is_plausible(&self) -> bool {
        let values = self.values_above_values + self.other_values;
        values + self.repeats + self.questions + self.statements == 0
    }

    /// How much speaks for a header. One point may be chance, as when a lesson is called `class`.
    pub fn strength(&self) -> usize {
        if self.is_convincing() {
            self.usual_names + 2 * self.words_above_values + self.names_above_prose.min(1)
        } else {
            0
        }
    }
}

fn most(cells: &[&str], test: impl Fn(&str) -> bool) -> bool {
    let passing = cells.iter().filter(|cell| test(cell)).count();
    passing > 0 && passing as f64 >= MOST * cells.len() as f64
}

fn is_sentence(cell: &str) -> bool {
    cell.split_whitespace().nth(WORDS_IN_NAME).is_some()
        || cell.chars().nth(CHARACTERS_IN_NAME).is_some()
}

/// Whether a cell is a number, a date, a time, a code without letters, a truth value or a link.
fn is_value(cell: &str) -> bool {
    if cell.starts_with("http://") || cell.starts_with("https://") {
        return !cell.contains(' ');
    }
    if cell.eq_ignore_ascii_case("true") || cell.eq_ignore_ascii_case("false") {
        return true;
    }
    if cell.chars().nth(CHARACTERS_IN_NAME).is_some() {
        return false;
    }
    // Such as a telephone number, or the range 18-24.
    let is_code = cell.contains(char::is_numeric) && !cell.contains(char::is_alphabetic);
    is_code || numbers::parse_any(cell).is_some() || is_date_or_time(cell)
}

/// Whether a cell differs only in its digits from those below, as `r1` does from `r2` and `r3`.
fn is_numbered_like(cell: &str, below: &[&str]) -> bool {
    fn without_digits(cell: &str) -> impl Iterator<Item = char> {
        cell.chars().filter(|c| !c.is_ascii_digit())
    }
    cell.contains(|c: char| c.is_ascii_digit())
        && most(below, |other| {
            without_digits(other).eq(without_digits(cell))
        })
}
