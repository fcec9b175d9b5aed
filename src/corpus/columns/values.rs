//! What a column holds for the documents at hand: its type, and each distinct value with its count.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::dictionary::{BLANK, Code, Dictionary};
use super::letter_case;
use super::reading::{Conventions, DateFault, Dates, Numbers, means_no_value};
use crate::base::{DocId, Id, Value};

/// 2⁵³. From here on an f64 cannot tell neighbouring whole numbers apart, such as the ids of two tweets.
pub const FIRST_INEXACT: f64 = 9_007_199_254_740_992.0;

/// The type of a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnType {
    /// Anything else.
    Text,
    /// Every value is a number.
    Number,
    /// Every value is a date, with or without a time.
    Date,
}

impl ColumnType {
    /// The type as `tfidf columns` prints it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Number => "number",
            Self::Date => "date",
        }
    }
}

#[derive(Debug)]
pub(super) enum Reading {
    Text,
    Numbers(Numbers),
    Dates(Dates),
    /// Dates that can be listed but not compared, and why.
    UnsettledDates(String),
}

impl Reading {
    fn of(spellings: &[&str], conventions: Conventions) -> Self {
        if spellings.iter().all(|spelling| means_no_value(spelling)) {
            return Self::Text;
        }
        if let Ok(numbers) = Numbers::read(spellings, conventions) {
            return Self::Numbers(numbers);
        }
        match Dates::read(spellings, conventions.date_order) {
            Ok(dates) => Self::Dates(dates),
            Err(DateFault::Unsettled(cause)) => Self::UnsettledDates(cause),
            Err(DateFault::NotDates(_)) => Self::Text,
        }
    }
}

/// A column's values among a corpus's documents.
#[derive(Debug)]
pub struct Values {
    dictionary: Arc<Dictionary>,
    /// By document.
    rows: Arc<[u32]>,
    /// By code: how many documents have that spelling.
    counts: Vec<u32>,
    conventions: Conventions,
    pub(super) reading: Reading,
    /// Whether the numbers only name things, as postcodes and long ids do, so that every digit must stay.
    are_labels: bool,
    /// Whether texts that differ only in letter case are different values.
    pub(super) keeps_case: bool,
    /// By code; see [`Values::usual_code`].
    usual_codes: OnceLock<Vec<Code>>,
}

/// One value of a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ValueCount<'a> {
    /// The value as it is first written, or a text as it is most often written.
    pub text: &'a str,
    /// How many documents have it.
    pub documents: usize,
}

impl Values {
    pub(super) fn new(
        dictionary: Arc<Dictionary>,
        rows: Arc<[u32]>,
        conventions: Conventions,
    ) -> Self {
        let mut counts = vec![0; dictionary.spellings.len()];
        for &row in rows.iter() {
            counts[dictionary.code(row)] += 1;
        }
        // Rows that a selection left out still help to settle the order of dates and the decimal mark.
        let all: Vec<&str> = dictionary.spellings.iter().collect();
        let reading = Reading::of(&all, conventions);
        let mut values = Self {
            dictionary,
            rows,
            counts,
            conventions,
            reading,
            are_labels: false,
            keeps_case: false,
            usual_codes: OnceLock::new(),
        };
        // But they do not spoil the type: without the rows that say "unknown", a column may be numbers.
        if matches!(values.reading, Reading::Text) && values.counts[BLANK + 1..].contains(&0) {
            values.reading = Reading::of(&values.spellings_in_use(), conventions);
        }
        values.are_labels = (0..values.code_count()).any(|code| values.is_label(code));
        values
    }

    /// The column's type.
    pub fn column_type(&self) -> ColumnType {
        match self.reading {
            Reading::Text => ColumnType::Text,
            Reading::Numbers(_) => ColumnType::Number,
            Reading::Dates(_) | Reading::UnsettledDates(_) => ColumnType::Date,
        }
    }

    /// How many documents have no value.
    pub fn missing(&self) -> usize {
        let codes = (0..self.code_count()).filter(|&code| self.is_missing(code));
        codes.map(|code| self.counts[code] as usize).sum()
    }

    /// How many different values there are.
    pub fn distinct(&self) -> usize {
        match self.reading {
            // Putting words in order is slow.
            Reading::Text => self.texts().len(),
            _ => self.in_order().len(),
        }
    }

    /// Every value once, from the lowest to the highest.
    pub fn in_order(&self) -> Vec<ValueCount<'_>> {
        let codes = self.sorted_codes();
        let alike = codes.chunk_by(|&a, &b| self.are_one_value(a, b));
        alike.map(|codes| self.value_count(codes)).collect()
    }

    /// The `most` values that the most documents have. Ties go by first occurrence.
    pub fn commonest(&self, most: usize) -> Vec<ValueCount<'_>> {
        let mut values = match self.reading {
            Reading::Text => self.texts(),
            _ => self.in_order(),
        };
        values.par_sort_by_key(|value| std::cmp::Reverse(value.documents));
        values.truncate(most);
        values
    }

    /// The lowest and the highest value, if they are numbers or dates in a known order.
    pub fn range(&self) -> Option<[&str; 2]> {
        if matches!(self.reading, Reading::Text | Reading::UnsettledDates(_)) {
            return None;
        }
        let codes = self.present();
        let lowest = codes.iter().min_by(|&&a, &&b| self.compare(a, b))?;
        let highest = codes.iter().max_by(|&&a, &&b| self.compare(a, b))?;
        Some([self.spelling(*lowest), self.spelling(*highest)])
    }

    /// The distance from the lowest number to the highest, if the values are numbers.
    pub fn span(&self) -> Option<f64> {
        let codes = self.present();
        let numbers = || codes.iter().filter_map(|&code| self.number(code));
        Some(numbers().reduce(f64::max)? - numbers().reduce(f64::min)?)
    }

    /// A document's value for another program: a number if it is one, and otherwise the text.
    pub fn value(&self, doc: DocId) -> Value<'_> {
        let code = self.code(doc);
        match self.number(code) {
            _ if self.is_missing(code) => Value::Missing,
            Some(number) if !self.are_labels => Value::plainest(number),
            _ => self.spelling(code).into(),
        }
    }

    /// What the reading had to guess, or could not settle.
    pub fn doubt(&self) -> Option<&str> {
        match &self.reading {
            Reading::Text => None,
            Reading::Numbers(numbers) => numbers.guess.as_deref(),
            Reading::Dates(dates) => dates.guess.as_deref(),
            Reading::UnsettledDates(cause) => Some(cause),
        }
    }

    /// The values as numbers, or why they are not.
    pub(super) fn numbers(&self) -> Result<Cow<'_, Numbers>, String> {
        match &self.reading {
            Reading::Numbers(numbers) => Ok(Cow::Borrowed(numbers)),
            _ => Numbers::read(&self.spellings_in_use(), self.conventions).map(Cow::Owned),
        }
    }

    /// The values as dates, or why they are not. Numbers such as 20240301 can be both.
    pub(super) fn dates(&self) -> Result<Cow<'_, Dates>, String> {
        match &self.reading {
            Reading::Dates(dates) => Ok(Cow::Borrowed(dates)),
            Reading::UnsettledDates(cause) => Err(cause.clone()),
            _ => match Dates::read(&self.spellings_in_use(), self.conventions.date_order) {
                Ok(dates) => Ok(Cow::Owned(dates)),
                Err(DateFault::NotDates(cause) | DateFault::Unsettled(cause)) => Err(cause),
            },
        }
    }

    pub(super) fn code_count(&self) -> usize {
        self.counts.len()
    }

    pub(super) fn code(&self, doc: DocId) -> Code {
        self.dictionary.code(self.rows[doc.index()])
    }

    /// Gives each document the item that belongs to its code.
    pub(super) fn by_document<T: Copy>(&self, by_code: &[T]) -> Vec<T> {
        self.rows
            .iter()
            .map(|&row| by_code[self.dictionary.code(row)])
            .collect()
    }

    pub(super) fn spelling(&self, code: Code) -> &str {
        &self.dictionary.spellings[code]
    }

    pub(super) fn is_missing(&self, code: Code) -> bool {
        match self.reading {
            Reading::Text => code == BLANK,
            _ => means_no_value(self.spelling(code)),
        }
    }

    /// The codes of the values that some document has.
    pub(super) fn present(&self) -> Vec<Code> {
        let codes = 0..self.code_count();
        codes
            .filter(|&code| self.counts[code] > 0 && !self.is_missing(code))
            .collect()
    }

    /// [`Values::present`], from the lowest value to the highest.
    pub(super) fn sorted_codes(&self) -> Vec<Code> {
        let mut codes = self.present();
        codes.par_sort_by(|&a, &b| self.compare(a, b));
        codes
    }

    /// `5` and `5.0` are one value, and so are `North` and `north`. `1.1` and `1.10` are not, since they may be two
    /// sections of a book.
    pub(super) fn are_one_value(&self, a: Code, b: Code) -> bool {
        match &self.reading {
            Reading::Numbers(_) if !self.are_labels => {
                let is_whole = self.number(a).is_some_and(|number| number.fract() == 0.0);
                is_whole && self.number(a) == self.number(b)
            }
            Reading::Dates(dates) => dates.values[a] == dates.values[b],
            Reading::Text => self.usual_code(a) == self.usual_code(b),
            _ => false,
        }
    }

    /// Where a number or a date lies on an axis.
    pub(super) fn position(&self, code: Code) -> Option<f64> {
        match &self.reading {
            Reading::Dates(dates) => Some(dates.values[code]?.fractional_year()),
            _ => self.number(code),
        }
    }

    fn number(&self, code: Code) -> Option<f64> {
        match &self.reading {
            Reading::Numbers(numbers) => numbers.values[code],
            _ => None,
        }
    }

    fn is_label(&self, code: Code) -> bool {
        let has_leading_zero = matches!(self.spelling(code).as_bytes(), [b'0', b'0'..=b'9', ..]);
        self.number(code)
            .is_some_and(|number| has_leading_zero || number.abs() >= FIRST_INEXACT)
    }

    fn compare(&self, a: Code, b: Code) -> Ordering {
        let by_spelling = || alphanumeric_sort::compare_str(self.spelling(a), self.spelling(b));
        match &self.reading {
            Reading::Numbers(numbers) => match numbers.values[a].partial_cmp(&numbers.values[b]) {
                Some(Ordering::Equal) if self.are_labels => by_spelling(),
                order => order.unwrap_or(Ordering::Equal),
            },
            Reading::Dates(dates) => dates.values[a].cmp(&dates.values[b]),
            Reading::UnsettledDates(_) => by_spelling(),
            Reading::Text => self.compare_texts(a, b),
        }
    }

    /// Keeps the spellings of one text together, with the usual one first.
    fn compare_texts(&self, a: Code, b: Code) -> Ordering {
        let usual_a = self.usual_code(a);
        let usual_b = self.usual_code(b);
        alphanumeric_sort::compare_str(self.spelling(usual_a), self.spelling(usual_b))
            .then(usual_a.cmp(&usual_b))
            .then((a != usual_a).cmp(&(b != usual_b)))
    }

    /// The code of a text's commonest spelling, in whatever letter case.
    fn usual_code(&self, code: Code) -> Code {
        if self.keeps_case {
            return code;
        }
        let find = || letter_case::usual_codes(&self.dictionary.spellings, &self.counts);
        self.usual_codes.get_or_init(find)[code]
    }

    /// Every value of a column of text once, in the order in which their usual spellings first occur.
    fn texts(&self) -> Vec<ValueCount<'_>> {
        let mut totals = vec![0; self.code_count()];
        for code in self.present() {
            totals[self.usual_code(code)] += self.counts[code] as usize;
        }
        let in_use = (0..self.code_count()).filter(|&code| totals[code] > 0);
        in_use
            .map(|code| ValueCount {
                text: self.spelling(code),
                documents: totals[code],
            })
            .collect()
    }

    /// The spellings by code, with a blank for those that no document has.
    fn spellings_in_use(&self) -> Vec<&str> {
        let spelling = |code| {
            if self.counts[code] > 0 {
                self.spelling(code)
            } else {
                ""
            }
        };
        (0..self.code_count()).map(spelling).collect()
    }

    /// The value that these codes spell.
    fn value_count(&self, codes: &[Code]) -> ValueCount<'_> {
        ValueCount {
            text: self.spelling(codes[0]),
            documents: codes.iter().map(|&code| self.counts[code] as usize).sum(),
        }
    }
}
