//! A test on one column, such as `year>=1930`.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail};
use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use rayon::prelude::*;
use regex::{Regex, RegexBuilder};

use super::dates::{DateTime, WrittenDate};
use super::dictionary::Code;
use super::numbers::{self, DecimalMark};
use super::reading::{self, Dates};
use super::values::{FIRST_INEXACT, Reading};
use super::{Field, Values};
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
        write!(
            formatter,
            "{}{}{}",
            self.column,
            self.operator.sign(),
            self.value
        )
    }
}

impl Condition {
    /// Keeps the documents that have one of these values.
    pub fn one_of(column: &str, values: &[&str]) -> Self {
        let escaped: Vec<String> = values
            .iter()
            .map(|value| value.replace('|', "\\|"))
            .collect();
        Self::new(column, Operator::Equal, &escaped.join("|"))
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
        match corpus.field(&condition.column)? {
            Field::Column(column) => {
                let passes = condition.test_values(column.values())?;
                Ok(column.values().by_document(&passes))
            }
            field => {
                let text_of = |doc| field.text(corpus, doc);
                let test = condition
                    .text_test(|wanted| corpus.docs().any(|doc| text_of(doc) == wanted))?;
                Ok(corpus
                    .docs()
                    .into_par_iter()
                    .map_with(test, |test, doc| test.passes(text_of(doc)))
                    .collect())
            }
        }
    }

    /// For each code, whether its value meets the condition.
    fn test_values(&self, values: &Values) -> Result<Vec<bool>> {
        let codes = || (0..values.code_count()).into_par_iter();
        let is_a_value = |wanted: &str| codes().any(|code| values.spelling(code) == wanted);
        let is_text = matches!(values.reading, Reading::Text);
        if is_text && self.operator.needs_order() {
            self.refuse_mixed_types(values)?;
        }
        if is_text || self.operator == Operator::Contains {
            let test = self.text_test(is_a_value)?;
            return Ok(codes()
                .map_with(test, |test, code| test.passes(values.spelling(code)))
                .collect());
        }
        let wanted = self.wanted(is_a_value);
        let bounds: Vec<Bound<'_>> = wanted
            .iter()
            .map(|text| Bound::new(text, values, self.operator))
            .collect::<Result<_>>()?;
        let passes = |code| {
            self.operator
                .accepts(bounds.iter().map(|bound| bound.compare(values, code)))
        };
        Ok(codes().map(passes).collect())
    }

    /// One stray word makes a column text, in which `-5` and `1/3/2024` would be put in the wrong order.
    fn refuse_mixed_types(&self, values: &Values) -> Result<()> {
        let is_number = |text: &str| numbers::parse_preferring(text, DecimalMark::Point).is_some();
        // 1234.5 could be May of the year 1234.
        let is_date = |text: &str| !is_number(text) && WrittenDate::parse(text).is_some();
        let present = values.present();
        let has =
            |test: &dyn Fn(&str) -> bool| present.iter().any(|&code| test(values.spelling(code)));
        let cause = if has(&is_date) && (is_date(&self.value) || is_number(&self.value)) {
            values.dates().err()
        } else if has(&is_number) && is_number(&self.value) {
            values.numbers().err()
        } else {
            None
        };
        match cause {
            Some(cause) => bail!(
                "{cause}; leave such rows out first, with '{}!=VALUE'",
                self.column.trim()
            ),
            None => Ok(()),
        }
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

    fn text_test(&self, is_a_value: impl Fn(&str) -> bool) -> Result<TextTest> {
        let wanted = self.wanted(is_a_value);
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

/// A condition on text, whatever its letter case.
#[derive(Clone)]
enum TextTest {
    Contains(Regex),
    Compare {
        operator: Operator,
        wanted: Vec<String>,
    },
}

impl TextTest {
    fn passes(&self, text: &str) -> bool {
        match self {
            Self::Contains(pattern) => pattern.is_match(text),
            Self::Compare { operator, wanted } => {
                let text = folded(text.trim());
                // A blank is neither before nor after anything.
                let order = |value: &String| {
                    (text.is_empty() == value.is_empty())
                        .then(|| alphanumeric_sort::compare_str(&text, value))
                };
                operator.accepts(wanted.iter().map(order))
            }
        }
    }
}

/// A condition's value, in the type of its column.
enum Bound<'a> {
    Missing,
    Number {
        number: f64,
        text: &'a str,
    },
    Period(DateTime),
    /// A date that is matched as it is written, since its meaning is in doubt.
    Spelling(&'a str),
}

impl<'a> Bound<'a> {
    fn new(text: &'a str, values: &Values, operator: Operator) -> Result<Self> {
        if reading::means_no_value(text) && !operator.needs_order() {
            return Ok(Self::Missing);
        }
        let has_percent_signs =
            || (0..values.code_count()).any(|code| values.spelling(code).contains('%'));
        match &values.reading {
            // Half may be stored as 50 or as 0.5.
            Reading::Numbers(_) if text.contains('%') && !has_percent_signs() => bail!(
                "the column's numbers have no percent sign; write the number as the column has it"
            ),
            Reading::Numbers(column) => match numbers::parse_preferring(text, column.mark) {
                Some(number) => Ok(Self::Number { number, text }),
                None => bail!("the column holds numbers, and \"{text}\" is not one"),
            },
            Reading::Dates(dates) => period(text, dates).map(Self::Period),
            Reading::UnsettledDates(cause) => {
                let is_a_value = (0..values.code_count()).any(|code| values.spelling(code) == text);
                if operator.needs_order() || !is_a_value {
                    bail!("{cause}");
                }
                Ok(Self::Spelling(text))
            }
            Reading::Text => Ok(Self::Spelling(text)),
        }
    }

    /// How a cell compares with this, if it does at all.
    fn compare(&self, values: &Values, code: Code) -> Option<Ordering> {
        let spelling = values.spelling(code);
        match (self, &values.reading) {
            (Self::Missing, _) => values.is_missing(code).then_some(Ordering::Equal),
            (Self::Number { number, text }, Reading::Numbers(column)) => {
                let order = column.values[code]?.total_cmp(number);
                if order.is_eq() && *number >= FIRST_INEXACT && !text.contains(['e', 'E']) {
                    return Some(alphanumeric_sort::compare_str(spelling, text));
                }
                Some(order)
            }
            (Self::Period(period), Reading::Dates(column)) => {
                Some(column.values[code]?.compare_with_period(*period))
            }
            (Self::Spelling(text), _) => (spelling == *text).then_some(Ordering::Equal),
            _ => None,
        }
    }
}

/// A year, a month, a day or a second. One that has two readings goes by the column's order.
fn period(text: &str, column: &Dates) -> Result<DateTime> {
    if let (4, Ok(year)) = (text.len(), text.parse()) {
        return Ok(DateTime::of_year(year));
    }
    let date = WrittenDate::parse(text).with_context(|| {
        format!(
            "the column holds dates, and \"{text}\" is not one; write 2024, 2024-03 or 2024-03-01"
        )
    })?;
    let moment = date.certain().or_else(|| date.under(column.order?));
    moment.ok_or_else(|| anyhow!(reading::unsettled(text)))
}
