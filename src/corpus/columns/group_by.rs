//! Makes a [`Grouping`] from a column, by its values or in steps such as `year:10` and `date:month`.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, bail};

use super::dates::DateTime;
use super::dictionary::Code;
use super::{Column, ColumnType, Field, Values, name_words, numbers};
use crate::corpus::{Corpus, GroupId, Grouping};

/// In floating point 0.3 / 0.1 is just under 3, which would put 0.3 in the step from 0.2. Rounding moves a
/// quotient by about two parts in 10¹⁶, so one that is this close to a whole number is taken for it.
const ROUNDING: f64 = 1e-15;

#[derive(Clone, Copy)]
enum GroupInterval {
    Year,
    Month,
    Day,
    /// So many of a number's units, or so many years.
    Width(f64),
}

impl GroupInterval {
    fn parse(text: &str) -> Result<Self> {
        match text.trim().to_lowercase().as_str() {
            "year" => Ok(Self::Year),
            "month" => Ok(Self::Month),
            "day" => Ok(Self::Day),
            other => match numbers::parse_any(other) {
                Some(width) if width > 0.0 => Ok(Self::Width(width)),
                _ => {
                    bail!("\"{text}\" is not a step; give a number above 0, or year, month or day")
                }
            },
        }
    }

    /// The words for one step of a column.
    fn unit(self, column: &Column) -> String {
        // A column of numbers shows only by its name that they are years.
        let holds_years = column.values().column_type() == ColumnType::Date
            || name_words(&column.name).any(|word| word == "year");
        match self {
            Self::Day => "day".into(),
            Self::Month => "month".into(),
            Self::Year => "year".into(),
            Self::Width(1.0) if holds_years => "year".into(),
            Self::Width(10.0) if holds_years => "decade".into(),
            Self::Width(100.0) if holds_years => "century".into(),
            Self::Width(width) if holds_years => format!("{width}-year period"),
            Self::Width(width) => format!("{} in steps of {width}", column.name),
        }
    }

    /// The period of this length that holds a moment.
    fn period(self, moment: DateTime) -> DateTime {
        match self {
            Self::Day => DateTime {
                time: None,
                ..moment
            },
            Self::Month => DateTime {
                month: moment.month,
                ..DateTime::of_year(moment.year)
            },
            Self::Year | Self::Width(_) => DateTime::of_year(moment.year),
        }
    }
}

/// A grouping with what had to be guessed to make it.
pub struct GroupedColumn {
    pub grouping: Grouping,
    pub doubt: Option<String>,
}

impl Corpus {
    /// The grouping that `--group-column` describes: a column, with or without a step after a colon.
    pub(in crate::corpus) fn group_by(&self, description: &str) -> Result<GroupedColumn> {
        // A column's own name may have a colon in it.
        if let Some(column) = self.column(description) {
            return Ok(column.grouped());
        }
        let (name, step) = description.rsplit_once(':').unwrap_or((description, ""));
        let Some(column) = self.column(name) else {
            if let Ok(Field::Text) = self.field(name) {
                bail!("{name} is the text; name another --text-column to group by this one");
            }
            return Err(self.no_such_column(name, &[]));
        };
        let title = format!("{}:{}", column.name, step.trim());
        let values = column.values();
        let step = GroupInterval::parse(step)?;
        let grouping = in_steps(title, values, step)
            .map_err(|cause| anyhow!("in the column {}, {cause}", column.name))?;
        let doubt = match step {
            GroupInterval::Width(_) => values.doubt(),
            _ => values.dates().ok().and_then(|dates| dates.guess.as_deref()),
        };
        Ok(GroupedColumn {
            grouping: grouping.with_unit(step.unit(column)),
            doubt: doubt.map(str::to_owned),
        })
    }
}

impl Column {
    /// A group for each value.
    pub fn grouping(&self) -> Grouping {
        let values = self.values();
        let mut groups = GroupCollector::new(values);
        for codes in values
            .sorted_codes()
            .chunk_by(|&a, &b| values.are_one_value(a, b))
        {
            let name = values.spelling(codes[0]).to_owned();
            groups.add(name, values.position(codes[0]), codes);
        }
        groups.finish(self.name.clone())
    }

    pub(in crate::corpus) fn grouped(&self) -> GroupedColumn {
        GroupedColumn {
            grouping: self.grouping(),
            doubt: self.values().doubt().map(str::to_owned),
        }
    }
}

fn in_steps(title: String, values: &Values, step: GroupInterval) -> Result<Grouping, String> {
    let groups = match step {
        _ if values.present().is_empty() => GroupCollector::new(values),
        GroupInterval::Width(width) if values.column_type() == ColumnType::Date => {
            let dates = values.dates()?;
            by_width(values, width, |code| Some(dates.values[code]?.year.into()))
        }
        GroupInterval::Width(width) => {
            let numbers = values.numbers()?;
            by_width(values, width, |code| numbers.values[code])
        }
        GroupInterval::Year | GroupInterval::Month | GroupInterval::Day => {
            let dates = values.dates()?;
            by_period(values, |code| Some(step.period(dates.values[code]?)))
        }
    };
    Ok(groups.finish(title))
}

fn by_period(values: &Values, period: impl Fn(Code) -> Option<DateTime>) -> GroupCollector<'_> {
    let mut periods: BTreeMap<DateTime, Vec<Code>> = BTreeMap::new();
    for code in values.present() {
        if let Some(period) = period(code) {
            periods.entry(period).or_default().push(code);
        }
    }
    let mut groups = GroupCollector::new(values);
    for (period, codes) in periods {
        groups.add(period.to_string(), Some(period.fractional_year()), &codes);
    }
    groups
}

/// Each group is named for the multiple of `width` at which it starts.
fn by_width(
    values: &Values,
    width: f64,
    number: impl Fn(Code) -> Option<f64>,
) -> GroupCollector<'_> {
    let start_of = |code: Code| number(code).map_or(0.0, |number| round_down(number, width));
    let starts: Vec<f64> = (0..values.code_count()).map(start_of).collect();
    let mut codes = values.present();
    codes.retain(|&code| number(code).is_some());
    codes.sort_unstable_by(|&a, &b| starts[a].total_cmp(&starts[b]));
    let decimals = width
        .to_string()
        .split_once('.')
        .map_or(0, |(_, fraction)| fraction.len());
    let mut groups = GroupCollector::new(values);
    for codes in codes.chunk_by(|&a, &b| starts[a] == starts[b]) {
        let start = starts[codes[0]];
        groups.add(format!("{start:.decimals$}"), Some(start), codes);
    }
    groups
}

/// The highest multiple of `width` that is not above `number`.
fn round_down(number: f64, width: f64) -> f64 {
    let steps = number / width;
    let is_on_a_step = (steps - steps.round()).abs() <= steps.abs() * ROUNDING;
    let start = width
        * if is_on_a_step {
            steps.round()
        } else {
            steps.floor()
        };
    if start.is_finite() { start } else { number }
}

/// Collects groups in their order.
struct GroupCollector<'a> {
    values: &'a Values,
    names: Vec<String>,
    positions: Vec<Option<f64>>,
    by_code: Vec<Option<GroupId>>,
}

impl<'a> GroupCollector<'a> {
    fn new(values: &'a Values) -> Self {
        Self {
            values,
            names: Vec::new(),
            positions: Vec::new(),
            by_code: vec![None; values.code_count()],
        }
    }

    /// Adds the group of the documents that have one of these codes.
    fn add(&mut self, name: String, position: Option<f64>, codes: &[Code]) {
        for &code in codes {
            self.by_code[code] = Some(self.names.len() as GroupId);
        }
        self.names.push(name);
        self.positions.push(position);
    }

    fn finish(self, title: String) -> Grouping {
        if self.names.is_empty() {
            return Grouping::new(title, Vec::new(), Vec::new());
        }
        let positions = self.positions.into_iter().collect();
        Grouping::new(title, self.names, self.values.by_document(&self.by_code))
            .with_positions(positions)
    }
}
