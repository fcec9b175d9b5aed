//! A column's type and its distinct values, each with its count among the documents at hand.

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::dictionary::{BLANK, Code};
use super::numerals::Numerals;
use super::reading::{Conventions, DateFault, Dates, Numbers, means_no_value};
use super::{Rows, Store, letter_case};
use crate::base::{DocId, Id, Strings, Value};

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
    fn of(spellings: &[&str], conventions: &Conventions) -> Self {
        if spellings.iter().all(|spelling| means_no_value(spelling)) {
            return Self::Text;
        }
        if let Ok(numbers) = Numbers::read(spellings, conventions) {
            return Self::Numbers(numbers);
        }
        match Dates::read(spellings, conventions) {
            Ok(dates) => Self::Dates(dates),
            Err(DateFault::Unsettled(cause)) => Self::UnsettledDates(cause),
            Err(DateFault::NotDates(_)) => Self::Text,
        }
    }
}

/// A column's values among a corpus's documents.
#[derive(Debug)]
pub struct Values {
    store: Arc<Store>,
    rows: Arc<Rows>,
    /// By code: how many documents have that spelling.
    counts: Vec<u32>,
    pub(super) reading: Reading,
    pub(super) numerals: Numerals,
    /// Whether texts that differ only in letter case are different values.
    pub(super) keeps_case: bool,
    /// By code; see [`Values::usual_code`].
    usual_codes: OnceLock<Vec<Code>>,
    /// By document. Only the columns that select, group or are shown need them.
    document_codes: OnceLock<Vec<u32>>,
    /// See [`Values::dates`].
    asked_dates: OnceLock<Result<Dates, String>>,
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
    pub(super) fn new(store: Arc<Store>, rows: Arc<Rows>) -> Self {
        let dictionary = store.dictionary();
        let mut counts = vec![0; dictionary.spellings.len()];
        for cell in dictionary.coded(&store.cells) {
            counts[cell.code] += rows.document_count(cell.row);
        }
        counts[BLANK] = rows.by_document.len() as u32 - counts[BLANK + 1..].iter().sum::<u32>();
        // Rows that a selection left out still help to settle the order of dates and the decimal mark.
        let all: Vec<&str> = dictionary.spellings.iter().collect();
        let reading = Reading::of(&all, &store.conventions);
        let mut values = Self {
            store,
            rows,
            counts,
            reading,
            numerals: Numerals::Quantities,
            keeps_case: false,
            usual_codes: OnceLock::new(),
            document_codes: OnceLock::new(),
            asked_dates: OnceLock::new(),
        };
        // But they do not spoil the type: without the rows that say "unknown", a column may be numbers.
        if matches!(values.reading, Reading::Text) && values.counts[BLANK + 1..].contains(&0) {
            values.reading = Reading::of(&values.spellings_in_use(), &values.store.conventions);
        }
        if let Reading::Numbers(numbers) = &values.reading {
            values.numerals = Numerals::of(values.spellings().iter(), numbers);
        }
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
        self.each_once().len()
    }

    /// The `most` values that the most documents have. Ties go by first occurrence.
    pub fn commonest(&self, most: usize) -> Vec<ValueCount<'_>> {
        let mut values = self.each_once();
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

    /// The lowest and the highest number, if the values are numbers.
    pub fn number_range(&self) -> Option<[f64; 2]> {
        let codes = self.present();
        let numbers = || codes.iter().filter_map(|&code| self.number(code));
        Some([numbers().reduce(f64::min)?, numbers().reduce(f64::max)?])
    }

    /// A document's value for another program: a number if it is one, and otherwise the text.
    pub fn value(&self, doc: DocId) -> Value<'_> {
        let code = self.document_codes()[doc.index()] as Code;
        match self.number(code) {
            _ if self.is_missing(code) => Value::Missing,
            Some(number) if self.numerals == Numerals::Quantities => Value::plainest(number),
            _ => self.spelling(code).into(),
        }
    }

    /// What the reading had to guess, or could not settle.
    pub fn doubt(&self) -> Option<&str> {
        match &self.reading {
            Reading::Text => None,
            Reading::Numbers(_) if self.numerals == Numerals::Versions => {
                Some("a last zero counts here, so that 1.1 is not 1.10, but ranges go by size")
            }
            Reading::Numbers(numbers) => numbers.guess.as_deref(),
            Reading::Dates(dates) => dates.guess.as_deref(),
            Reading::UnsettledDates(cause) => Some(cause),
        }
    }

    /// The values as numbers, or why they are not.
    pub(super) fn numbers(&self) -> Result<&Numbers, String> {
        if let Reading::Numbers(numbers) = &self.reading {
            return Ok(numbers);
        }
        let fault = Numbers::read(&self.spellings_in_use(), &self.store.conventions).err();
        Err(fault.unwrap_or_else(|| "there is no value".to_owned()))
    }

    /// The values as dates, or why they are not. Numbers can be dates too, such as 20240301 and Unix times.
    pub(super) fn dates(&self) -> Result<&Dates, String> {
        let asked = match (&self.reading, self.asked_dates.get()) {
            (Reading::Dates(dates), _) => return Ok(dates),
            (Reading::UnsettledDates(cause), _) => return Err(cause.clone()),
            (_, Some(asked)) => asked,
            (_, None) => {
                // The work is done outside the lock, for the same reason as in `Column::values`.
                let spellings = self.spellings_in_use();
                let dates = Dates::read_with_timestamps(&spellings, &self.store.conventions)
                    .map_err(|(DateFault::NotDates(cause) | DateFault::Unsettled(cause))| cause);
                self.asked_dates.get_or_init(|| dates)
            }
        };
        asked.as_ref().map_err(String::clone)
    }

    pub(super) fn code_count(&self) -> usize {
        self.counts.len()
    }

    fn document_codes(&self) -> &[u32] {
        self.document_codes.get_or_init(|| {
            let cells = &self.store.cells;
            let mut by_row = vec![BLANK as u32; cells.len()];
            for cell in self.store.dictionary().coded(cells) {
                by_row[cell.row] = cell.code as u32;
            }
            let code = |&row: &u32| by_row.get(row as usize).copied().unwrap_or(BLANK as u32);
            self.rows.by_document.iter().map(code).collect()
        })
    }

    /// Gives each document the item that belongs to its code.
    pub(super) fn by_document<T: Copy>(&self, by_code: &[T]) -> Vec<T> {
        let codes = self.document_codes().iter();
        codes.map(|&code| by_code[code as Code]).collect()
    }

    fn spellings(&self) -> &Strings {
        &self.store.dictionary().spellings
    }

    pub(super) fn spelling(&self, code: Code) -> &str {
        &self.spellings()[code]
    }

    /// Whether some cell is written exactly so.
    pub(super) fn has_spelling(&self, text: &str) -> bool {
        self.spellings().iter().any(|spelling| spelling == text)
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

    /// Whether two spellings are one value, as `5` and `5.0` are, or `North` and `north`.
    pub(super) fn are_one_value(&self, a: Code, b: Code) -> bool {
        match &self.reading {
            Reading::Numbers(_) => self.number(a).is_some_and(|number| {
                self.number(b) == Some(number) && self.numerals.ignores_spelling_of(number)
            }),
            Reading::Dates(dates) => dates.values[a] == dates.values[b],
            Reading::Text => self.usual_code(a) == self.usual_code(b),
            Reading::UnsettledDates(_) => false,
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

    fn compare(&self, a: Code, b: Code) -> Ordering {
        let by_spelling = || alphanumeric_sort::compare_str(self.spelling(a), self.spelling(b));
        match &self.reading {
            Reading::Numbers(numbers) => match numbers.values[a].partial_cmp(&numbers.values[b]) {
                Some(Ordering::Equal) if !self.are_one_value(a, b) => by_spelling(),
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
        let find = || letter_case::usual_codes(self.spellings(), &self.counts);
        self.usual_codes.get_or_init(find)[code]
    }

    /// Numbers and dates come from the lowest. Putting texts in order is slow, so they come as they first occur.
    fn each_once(&self) -> Vec<ValueCount<'_>> {
        let count = |code: &Code| self.counts[*code] as usize;
        let value = |code, documents| ValueCount {
            text: self.spelling(code),
            documents,
        };
        if !matches!(self.reading, Reading::Text) {
            let codes = self.sorted_codes();
            let alike = codes.chunk_by(|&a, &b| self.are_one_value(a, b));
            return alike
                .map(|codes| value(codes[0], codes.iter().map(count).sum()))
                .collect();
        }
        let mut totals = vec![0; self.code_count()];
        for code in self.present() {
            totals[self.usual_code(code)] += count(&code);
        }
        let in_use = (0..self.code_count()).filter(|&code| totals[code] > 0);
        in_use.map(|code| value(code, totals[code])).collect()
    }

    /// The spellings by code, with a blank for those that no document has.
    fn spellings_in_use(&self) -> Vec<&str> {
        let spellings = self.spellings().iter().zip(&self.counts);
        spellings
            .map(|(text, &count)| if count > 0 { text } else { "" })
            .collect()
    }
}
