//! A condition's value as a number or a date, and its comparison with a column's cells.

use std::cmp::Ordering;

use anyhow::{Context, Result, anyhow, bail};

use super::Operator;
use crate::corpus::columns::dates::{DateTime, WrittenDate};
use crate::corpus::columns::dictionary::Code;
use crate::corpus::columns::numerals::{FIRST_INEXACT, Numerals};
use crate::corpus::columns::reading::{self, Dates, Numbers};
use crate::corpus::columns::values::Reading;
use crate::corpus::columns::{Column, ColumnType, Values, numbers};

/// A condition's value, with the reading of the column that it is compared with.
pub enum Bound<'a> {
    Missing,
    Number {
        number: f64,
        text: String,
        column: &'a Numbers,
    },
    Period {
        period: DateTime,
        column: &'a Dates,
    },
    /// A value that is matched as it is written, such as the version `1.10` or a date whose meaning is in doubt.
    Spelling(String),
}

pub fn is_number_or_date(text: &str) -> bool {
    numbers::parse_any(text).is_some() || WrittenDate::parse(text).is_some()
}

/// `1234.5` could be May of the year 1234, but is a number first.
fn is_date_and_no_number(text: &str) -> bool {
    numbers::parse_any(text).is_none() && WrittenDate::parse(text).is_some()
}

fn year(text: &str) -> Option<i16> {
    let is_four_digits = text.len() == 4 && text.bytes().all(|byte| byte.is_ascii_digit());
    text.parse().ok().filter(|_| is_four_digits)
}

/// Whether a value is compared with a column as text. In the order of text, `-5` and `1/3/2024` are out of place.
pub fn is_compared_as_text(text: &str, column: &Column, operator: Operator) -> bool {
    let values = column.values();
    if operator == Operator::Contains {
        true
    } else if values.column_type() != ColumnType::Text {
        false
    } else if operator.needs_order() {
        !is_number_or_date(text) || values.present().is_empty()
    } else {
        // `day=2024-03` means a whole month, unless that is just what a cell says.
        let has_digit = |cell: &str| cell.contains(|sign: char| sign.is_ascii_digit());
        !is_date_and_no_number(text) || values.has_spelling(text) || !has_cell(values, has_digit)
    }
}

fn has_cell(values: &Values, test: impl Fn(&str) -> bool) -> bool {
    let mut present = values.present().into_iter();
    present.any(|code| test(values.spelling(code)))
}

impl<'a> Bound<'a> {
    pub fn new(text: String, column: &'a Column, operator: Operator) -> Result<Self> {
        let values = column.values();
        if reading::means_no_value(&text) && !operator.needs_order() {
            return Ok(Self::Missing);
        }
        match &values.reading {
            Reading::Dates(dates) => Self::period(&text, values, dates),
            Reading::Numbers(numbers) => {
                let is_year = year(&text).is_some() && column.holds_timestamps();
                if is_year || is_date_and_no_number(&text) {
                    Self::period(&text, values, values.dates().map_err(anyhow::Error::msg)?)
                } else {
                    Self::number(text, values, numbers, operator)
                }
            }
            Reading::UnsettledDates(cause) => {
                if operator.needs_order() || !values.has_spelling(&text) {
                    bail!("{cause}");
                }
                Ok(Self::Spelling(text))
            }
            Reading::Text => Self::among_text(text, column, operator),
        }
    }

    /// One stray word makes a column text, and so does a mixture of dates and timestamps. The first is an error.
    fn among_text(text: String, column: &'a Column, operator: Operator) -> Result<Self> {
        let values = column.values();
        if !operator.needs_order() && !is_date_and_no_number(&text) {
            return Ok(Self::Spelling(text));
        }
        let has_number = has_cell(values, |cell| numbers::parse_any(cell).is_some());
        let wants_dates = is_date_and_no_number(&text)
            || has_cell(values, is_date_and_no_number)
            || (year(&text).is_some() && !has_number);
        let advice = if has_number || has_cell(values, is_number_or_date) {
            format!("leave such rows out first, with '{}!=VALUE'", column.name())
        } else {
            "a number or a date is never compared as text, but --name-pattern can take one from a name".to_owned()
        };
        let explain = |cause: String| anyhow!("{cause}; {advice}");
        if wants_dates {
            Self::period(&text, values, values.dates().map_err(explain)?)
        } else {
            Self::number(text, values, values.numbers().map_err(explain)?, operator)
        }
    }

    fn number(
        text: String,
        values: &Values,
        column: &'a Numbers,
        operator: Operator,
    ) -> Result<Self> {
        let has_percent_signs =
            || (0..values.code_count()).any(|code| values.spelling(code).contains('%'));
        // Half may be stored as 50 or as 0.5.
        if text.contains('%') && !has_percent_signs() {
            bail!(
                "the column's numbers have no percent sign; write the number as the column has it"
            );
        }
        let Some(number) = numbers::parse_preferring(&text, column.mark) else {
            bail!("the column holds numbers, and \"{text}\" is not one");
        };
        // `month=3` still finds `03`, since no other value could be meant.
        let lacks_only_zeros = || values.numerals == Numerals::Codes && !values.has_spelling(&text);
        if operator.needs_order()
            || values.numerals.ignores_spelling_of(number)
            || lacks_only_zeros()
        {
            return Ok(Self::Number {
                number,
                text,
                column,
            });
        }
        Ok(Self::Spelling(text))
    }

    /// A year, a month, a day or a second. One that has two readings is read as the column is.
    fn period(text: &str, values: &Values, column: &'a Dates) -> Result<Self> {
        let written = WrittenDate::parse(text);
        // 2024-03-01 is in March under any pattern, unless it is copied from a cell.
        let is_iso = written.is_some() && text.get(4..5) == Some("-") && !values.has_spelling(text);
        let by_pattern = column.pattern.as_ref().filter(|_| !is_iso);
        let period = if let Some(year) = year(text) {
            DateTime::of_year(year)
        } else if let Some(moment) = by_pattern.and_then(|pattern| pattern.parse(text)) {
            moment
        } else {
            let date = written.with_context(|| {
                format!("the column holds dates, and \"{text}\" is not one; write 2024, 2024-03 or 2024-03-01")
            })?;
            let moment = date.certain().or_else(|| date.under(column.order?));
            moment.ok_or_else(|| anyhow!(reading::unsettled(text)))?
        };
        Ok(Self::Period { period, column })
    }

    /// How the column's dates were read, if this is a date and that took a guess.
    pub fn guess_about_dates(&self) -> Option<&'a str> {
        match self {
            Self::Period { column, .. } => column.guess.as_deref(),
            _ => None,
        }
    }

    /// How a cell compares with this, if it does at all.
    pub fn compare(&self, values: &Values, code: Code) -> Option<Ordering> {
        let spelling = values.spelling(code);
        match self {
            Self::Missing => values.is_missing(code).then_some(Ordering::Equal),
            Self::Number {
                number,
                text,
                column,
            } => {
                let order = column.values[code]?.total_cmp(number);
                if order.is_eq() && *number >= FIRST_INEXACT && !text.contains(['e', 'E']) {
                    return Some(alphanumeric_sort::compare_str(spelling, text));
                }
                Some(order)
            }
            Self::Period { period, column } => {
                Some(column.values[code]?.compare_with_period(*period))
            }
            Self::Spelling(text) => (spelling == text).then_some(Ordering::Equal),
        }
    }
}
