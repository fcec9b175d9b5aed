//! A test on one column, such as `year>=1930`.

mod bound;

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result};
use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use rayon::prelude::*;
use regex::{Regex, RegexBuilder};

use self::bound::Bound;
use super::{Column, Conventions, Field, Rows};
use crate::corpus::{Corpus, folded};

/// How a condition compares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// `=`
    Equal,
    /// `!=`
    NotEqual,
    /// `<`
    Less,
    /// `<=`
    AtMost,
    /// `>`
    Greater,
    /// `>=`
    AtLeast,
    /// `~`
    Contains,
}

impl Operator {
    /// Those with two characters come first, so that `<=` is not taken for `<`.
    const ALL: [Self; 7] = [
        Self::NotEqual,
        Self::AtMost,
        Self::AtLeast,
        Self::Equal,
        Self::Less,
        Self::Greater,
        Self::Contains,
    ];

    fn sign(self) -> &'static str {
        match self {
            Self::Equal => "=",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
            Self::Contains => "~",
        }
    }

    fn needs_order(self) -> bool {
        matches!(
            self,
            Self::Less | Self::AtMost | Self::Greater | Self::AtLeast
        )
    }

    /// Whether a cell passes, given how it compares with each of the condition's values, if it does at all.
    fn accepts(self, orders: impl Iterator<Item = Option<Ordering>>) -> bool {
        let mut orders = orders.flatten();
        match self {
            Self::Equal | Self::Contains => orders.any(Ordering::is_eq),
            Self::NotEqual => !orders.any(Ordering::is_eq),
            Self::Less => orders.any(Ordering::is_lt),
            Self::AtMost => orders.any(Ordering::is_le),
            Self::Greater => orders.any(Ordering::is_gt),
            Self::AtLeast => orders.any(Ordering::is_ge),
        }
    }
}

/// `COLUMN OP VALUE`, as `--where` takes it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Condition {
    column: String,
    operator: Operator,
    value: String,
}

impl FromStr for Condition {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::readings(text)
            .next()
            .ok_or("give COLUMN OP VALUE, as in 'year>=1930', where OP is one of = != < <= > >= ~")
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = self.operator.sign();
        write!(formatter, "{}{sign}{}", self.column, self.value)
    }
}

impl Condition {
    /// Keeps the documents that have one of these values.
    pub fn one_of(column: &str, values: &[&str]) -> Self {
        let escaped = values.iter().map(|value| value.replace('|', "\\|"));
        Self::new(column, Operator::Equal, &Vec::from_iter(escaped).join("|"))
    }

    /// Compares a column with one value.
    pub fn new(column: &str, operator: Operator, value: &str) -> Self {
        Self {
            column: column.to_owned(),
            operator,
            value: value.to_owned(),
        }
    }

    /// Several conditions in words.
    pub fn all(conditions: &[Self]) -> String {
        let each: Vec<String> = conditions.iter().map(Self::to_string).collect();
        each.join(" and ")
    }

    /// Every way to cut a text at an operator, from the left.
    fn readings(text: &str) -> impl Iterator<Item = Self> {
        text.char_indices().skip(1).filter_map(|(at, _)| {
            let (column, rest) = text.split_at(at);
            let operator = Operator::ALL
                .into_iter()
                .find(|operator| rest.starts_with(operator.sign()))?;
            Some(Self::new(column, operator, &rest[operator.sign().len()..]))
        })
    }

    /// What the condition tests. A column's name may itself hold an operator, as `age>18` does.
    pub fn field(&self, corpus: &Corpus) -> Result<Field> {
        corpus.field(&self.read_for(corpus).column)
    }

    fn read_for(&self, corpus: &Corpus) -> Self {
        let text = self.to_string();
        let known = Self::readings(&text).filter(|reading| corpus.field(&reading.column).is_ok());
        known.last().unwrap_or_else(|| self.clone())
    }

    /// For each document, whether it meets the condition.
    pub fn test(&self, corpus: &Corpus) -> Result<Vec<bool>> {
        let condition = self.read_for(corpus);
        let field = corpus.field(&condition.column)?;
        if let Field::Column(column) = &field {
            return condition.test_column(column);
        }
        let text_of = |doc| field.text(corpus, doc);
        if condition.operator.needs_order()
            && bound::is_number_or_date(unquoted(condition.value.trim()))
        {
            // Names may well be numbers or dates, and a column knows how to read those.
            let cells = corpus.docs().map(text_of).collect();
            let rows = Rows::in_order(corpus.len());
            let column = Column::new(condition.column.trim(), cells, rows, Conventions::default());
            return condition.test_column(&column);
        }
        let is_a_value = |wanted: &str| corpus.docs().any(|doc| text_of(doc) == wanted);
        let test = condition.text_test(is_a_value, matches!(field, Field::Name))?;
        let docs = corpus.docs().into_par_iter();
        Ok(docs
            .map_with(test, |test, doc| test.passes(text_of(doc)))
            .collect())
    }

    /// What had to be guessed to compare a column with the condition's values.
    pub fn doubt(&self, corpus: &Corpus) -> Option<String> {
        let condition = self.read_for(corpus);
        let column = corpus.column(&condition.column)?;
        let bounds = condition.bounds(column).ok()?.unwrap_or_default();
        let about_dates = bounds.iter().find_map(Bound::guess_about_dates);
        about_dates.or(column.values().doubt()).map(str::to_owned)
    }

    fn test_column(&self, column: &Column) -> Result<Vec<bool>> {
        let values = column.values();
        let codes = (0..values.code_count()).into_par_iter();
        let passes: Vec<bool> = if let Some(bounds) = self.bounds(column)? {
            let orders = |code| bounds.iter().map(move |bound| bound.compare(values, code));
            codes
                .map(|code| self.operator.accepts(orders(code)))
                .collect()
        } else {
            let test = self.text_test(|text| values.has_spelling(text), values.keeps_case)?;
            codes
                .map_with(test, |test, code| test.passes(values.spelling(code)))
                .collect()
        };
        Ok(values.by_document(&passes))
    }

    /// The condition's values as numbers or dates, or none if they are compared as text.
    fn bounds<'a>(&self, column: &'a Column) -> Result<Option<Vec<Bound<'a>>>> {
        let wanted = self.wanted(|text| column.values().has_spelling(text));
        let is_text = |text: &String| bound::is_compared_as_text(text, column, self.operator);
        if wanted.iter().all(is_text) {
            return Ok(None);
        }
        let bound = |text: String| Bound::new(text, column, self.operator);
        wanted
            .into_iter()
            .map(bound)
            .collect::<Result<_>>()
            .map(Some)
    }

    /// The values to compare with. `is_a_value` says whether the column holds a text exactly, bars and quotes too.
    fn wanted(&self, is_a_value: impl Fn(&str) -> bool) -> Vec<String> {
        let value = self.value.trim();
        let has_syntax = value.contains(['|', '"', '\'', '=']);
        if !has_syntax || is_a_value(value) {
            return vec![value.to_owned()];
        }
        match self.operator {
            // Programmers write `==`.
            Operator::Equal => alternatives(value.strip_prefix('=').unwrap_or(value)),
            Operator::NotEqual => alternatives(value),
            _ => vec![unquoted(value).to_owned()],
        }
    }

    /// `keeps_case` says that values which differ only in letter case are two, as the names of files are.
    fn text_test(&self, is_a_value: impl Fn(&str) -> bool, keeps_case: bool) -> Result<TextTest> {
        let wanted = self.wanted(&is_a_value);
        let is_equality = matches!(self.operator, Operator::Equal | Operator::NotEqual);
        if is_equality && keeps_case && wanted.iter().all(|value| is_a_value(value)) {
            return Ok(TextTest::Exact {
                operator: self.operator,
                wanted,
            });
        }
        if self.operator != Operator::Contains {
            return Ok(TextTest::Compare {
                operator: self.operator,
                wanted: wanted.iter().map(|value| folded(value)).collect(),
            });
        }
        // Searching for both Unicode forms spares normalising every text.
        let part = wanted.concat();
        let composed = regex::escape(&ComposingNormalizerBorrowed::new_nfc().normalize(&part));
        let decomposed = regex::escape(&DecomposingNormalizerBorrowed::new_nfd().normalize(&part));
        let pattern = RegexBuilder::new(&format!("{composed}|{decomposed}"))
            .case_insensitive(true)
            .build();
        Ok(TextTest::Contains(
            pattern.ok().context("the value is too long")?,
        ))
    }
}

/// The values between bars. `\|` is a bar within a value.
fn alternatives(text: &str) -> Vec<String> {
    let mut values: Vec<String> = Vec::new();
    for part in text.split('|') {
        match values.last_mut() {
            Some(last) if last.ends_with('\\') => {
                last.pop();
                last.extend(["|", part]);
            }
            _ => values.push(part.to_owned()),
        }
    }
    values
        .iter()
        .map(|value| unquoted(value.trim()).to_owned())
        .collect()
}

fn unquoted(text: &str) -> &str {
    let between = |quote: char| text.strip_prefix(quote)?.strip_suffix(quote);
    between('"').or_else(|| between('\'')).unwrap_or(text)
}

/// A condition on text. Only `Exact` heeds letter case.
#[derive(Clone)]
enum TextTest {
    Contains(Regex),
    Exact {
        operator: Operator,
        wanted: Vec<String>,
    },
    Compare {
        operator: Operator,
        wanted: Vec<String>,
    },
}

impl TextTest {
    fn passes(&self, text: &str) -> bool {
        match self {
            Self::Contains(pattern) => pattern.is_match(text),
            Self::Exact { operator, wanted } => {
                operator.accepts(wanted.iter().map(|value| Some(text.cmp(value))))
            }
            Self::Compare { operator, wanted } => {
                let text = folded(text.trim());
                // A blank is neither before nor after anything.
                let order = |value: &String| {
                    (text.is_empty() == value.is_empty())
                        .then(|| alphanumeric_sort::compare_str(&text, value).then(text.cmp(value)))
                };
                operator.accepts(wanted.iter().map(order))
            }
        }
    }
}
