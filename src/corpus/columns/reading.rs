//! Reads a whole column as numbers or as dates. Its values settle each other's decimal mark and order.

use rayon::prelude::*;

use super::dates::{DateFormat, DateOrder, DatePattern, DateTime, Timestamp, WrittenDate};
use super::numbers::{self, DecimalMark};

/// What spreadsheets, R, pandas and databases write for no value. Among words these are words, such as Namibia's NA.
const NO_VALUE: [&str; 11] = [
    "na", "n/a", "#n/a", "nan", "nat", "null", "none", "\\n", "-", "–", "?",
];

/// What is known about how a column is written, besides its own cells.
#[derive(Clone, Debug, Default)]
pub struct Conventions {
    /// What `--dates` says.
    pub dates: Option<DateFormat>,
    /// Whether its table has semicolons between cells, as spreadsheets write them where the comma is decimal.
    pub expects_decimal_comma: bool,
}

impl Conventions {
    pub fn date_pattern(&self) -> Option<&DatePattern> {
        match &self.dates {
            Some(DateFormat::Pattern(pattern)) => Some(pattern),
            _ => None,
        }
    }
}

/// A column's spellings as numbers.
#[derive(Clone, Debug)]
pub struct Numbers {
    /// By code.
    pub values: Vec<Option<f64>>,
    pub mark: DecimalMark,
    /// Says how a number was read, if the column leaves that open.
    pub guess: Option<String>,
}

/// A column's spellings as dates.
#[derive(Clone, Debug)]
pub struct Dates {
    /// By code.
    pub values: Vec<Option<DateTime>>,
    /// The order of day and month, if the column or the user has settled it.
    pub order: Option<DateOrder>,
    /// The pattern that read them, if one did.
    pub pattern: Option<DatePattern>,
    /// Says how a date was read, if it is a timestamp or its century was left out.
    pub guess: Option<String>,
}

/// Why a column cannot be read as dates. Each holds the reason in words.
#[derive(Clone, Debug)]
pub enum DateFault {
    NotDates(String),
    /// They are dates, but the order of day and month is in doubt.
    Unsettled(String),
}

/// Whether a cell is blank, or says that its value is missing.
pub fn means_no_value(spelling: &str) -> bool {
    spelling.is_empty()
        || NO_VALUE
            .iter()
            .any(|sign| spelling.eq_ignore_ascii_case(sign))
}

/// The spellings that should hold a value.
fn filled<'a>(spellings: &'a [&'a str]) -> impl ParallelIterator<Item = &'a str> {
    spellings
        .par_iter()
        .copied()
        .filter(|spelling| !means_no_value(spelling))
}

impl Numbers {
    /// Fails with the reason, in words, if a spelling is no number.
    pub fn read(spellings: &[&str], conventions: &Conventions) -> Result<Self, String> {
        let fits = |mark| filled(spellings).all(|text| numbers::parse(text, mark).is_some());
        let expects_comma =
            conventions.expects_decimal_comma && filled(spellings).any(|text| text.contains(','));
        let mark = if (expects_comma || !fits(DecimalMark::Point)) && fits(DecimalMark::Comma) {
            DecimalMark::Comma
        } else {
            DecimalMark::Point
        };
        let parse = |text: &str| numbers::parse_preferring(text, mark);
        if let Some(other) = filled(spellings).find_first(|text| parse(text).is_none()) {
            return Err(format!("\"{other}\" is not a number"));
        }
        let is_settled = !fits(mark.other()) && fits(mark);
        let doubtful = if is_settled {
            None
        } else {
            filled(spellings).find_first(|text| numbers::is_ambiguous(text))
        };
        Ok(Self {
            values: spellings.par_iter().map(|text| parse(text)).collect(),
            mark,
            guess: doubtful.and_then(|text| {
                let other = numbers::parse(text, mark.other())?;
                Some(format!("{text} is read as {}, not {other}", parse(text)?))
            }),
        })
    }
}

impl Dates {
    /// Reads dates that are written as dates.
    pub fn read(spellings: &[&str], conventions: &Conventions) -> Result<Self, DateFault> {
        Self::read_with(spellings, conventions, WrittenDate::parse)
    }

    /// Reads numbers as dates too. That is right only where the user has asked for dates.
    pub fn read_with_timestamps(
        spellings: &[&str],
        conventions: &Conventions,
    ) -> Result<Self, DateFault> {
        if conventions.date_pattern().is_none()
            && let Some(dates) = Self::read_run_together(spellings)
        {
            return Ok(dates);
        }
        let timestamp = |text: &str| Timestamp::of(numbers::parse_any(text)?);
        let parse = |text: &str| {
            WrittenDate::parse(text).or_else(|| Some(WrittenDate::of(timestamp(text)?.moment)))
        };
        let mut dates = Self::read_with(spellings, conventions, parse)?;
        if dates.pattern.is_none() && dates.guess.is_none() {
            dates.guess = spellings.iter().find_map(|text| {
                let Timestamp { moment, kind } = timestamp(text)?;
                Some(format!("{text} is read as {kind}, {moment}"))
            });
        }
        Ok(dates)
    }

    /// Reads `202403011015` and the like, which would otherwise pass for Unix times.
    fn read_run_together(spellings: &[&str]) -> Option<Self> {
        let first = spellings.iter().find(|text| !means_no_value(text))?;
        let pattern = match first.len() {
            _ if !first.starts_with("19") && !first.starts_with("20") => return None,
            10 => "%Y%m%d%H",
            12 => "%Y%m%d%H%M",
            14 => "%Y%m%d%H%M%S",
            _ => return None,
        };
        Self::read_by_pattern(spellings, &DatePattern::new(pattern)).ok()
    }

    fn read_by_pattern(spellings: &[&str], pattern: &DatePattern) -> Result<Self, DateFault> {
        let values = parse_all(spellings, |text| pattern.parse(text)).map_err(|other| {
            DateFault::NotDates(format!("\"{other}\" does not match the pattern of --dates"))
        })?;
        Ok(Self {
            values,
            order: None,
            pattern: Some(pattern.clone()),
            guess: None,
        })
    }

    fn read_with(
        spellings: &[&str],
        conventions: &Conventions,
        parse: impl Fn(&str) -> Option<WrittenDate> + Sync,
    ) -> Result<Self, DateFault> {
        // A pattern is meant for the columns in which it matches something, and others are read as usual.
        if let Some(pattern) = conventions.date_pattern()
            && filled(spellings).any(|text| pattern.parse(text).is_some())
        {
            return Self::read_by_pattern(spellings, pattern);
        }
        let written = parse_all(spellings, parse).map_err(|other| {
            DateFault::NotDates(format!(
                "\"{other}\" is not a date; for another spelling --dates takes a strptime pattern, such as '%d.%m.%Y'"
            ))
        })?;
        let given = match conventions.dates {
            Some(DateFormat::Order(order)) => Some(order),
            _ => None,
        };
        let order = settle_order(spellings, &written, given).map_err(DateFault::Unsettled)?;
        // Where nothing settles the order, both give the same dates.
        let moment = |date: &Option<WrittenDate>| (*date)?.under(order.unwrap_or(DateOrder::Dmy));
        let values: Vec<Option<DateTime>> = written.iter().map(moment).collect();
        let short = written
            .iter()
            .position(|date| date.is_some_and(|date| date.has_short_year));
        let guess = short
            .and_then(|code| Some(format!("{} is read as {}", spellings[code], values[code]?)));
        Ok(Self {
            values,
            order,
            pattern: None,
            guess,
        })
    }
}

/// Parses each spelling that should hold a value, or gives the first that cannot be parsed.
fn parse_all<'a, T: Send>(
    spellings: &'a [&'a str],
    parse: impl Fn(&str) -> Option<T> + Sync,
) -> Result<Vec<Option<T>>, &'a str> {
    let parsed = spellings.par_iter().map(|text| {
        if means_no_value(text) {
            Some(None)
        } else {
            parse(text).map(Some)
        }
    });
    parsed.collect::<Option<_>>().ok_or_else(|| {
        let other = filled(spellings).find_first(|text| parse(text).is_none());
        other.unwrap_or_default()
    })
}

/// The order of day and month, or none if it makes no difference. `written` holds each spelling's date.
fn settle_order(
    spellings: &[&str],
    written: &[Option<WrittenDate>],
    given: Option<DateOrder>,
) -> Result<Option<DateOrder>, String> {
    let first_that = |test: &dyn Fn(WrittenDate) -> bool| {
        let code = written.iter().position(|date| date.is_some_and(test))?;
        Some(spellings[code])
    };
    let only_day_first = first_that(&|date| date.under(DateOrder::Mdy).is_none());
    let only_month_first = first_that(&|date| date.under(DateOrder::Dmy).is_none());
    match (only_day_first, only_month_first, given) {
        (Some(day_first), Some(month_first), _) => Err(format!(
            "{day_first} has its day first and {month_first} its month, so no --dates fits both; write them alike"
        )),
        (Some(date), None, Some(DateOrder::Mdy)) => Err(format!(
            "{date} has its day first, against --dates mdy; give --dates dmy"
        )),
        (None, Some(date), Some(DateOrder::Dmy)) => Err(format!(
            "{date} has its month first, against --dates dmy; give --dates mdy"
        )),
        (Some(_), None, _) => Ok(Some(DateOrder::Dmy)),
        (None, Some(_), _) => Ok(Some(DateOrder::Mdy)),
        (None, None, Some(order)) => Ok(Some(order)),
        (None, None, None) => match first_that(&|date| date.certain().is_none()) {
            Some(date) => Err(unsettled(date)),
            None => Ok(None),
        },
    }
}

/// Asks for the order of a date that has two readings.
pub fn unsettled(date: &str) -> String {
    format!("{date} could have its day or its month first; give --dates dmy or --dates mdy")
}
