//! Makes a [`Grouping`] from a column, by its values or in steps such as `year:10` and `date:month`.

use std::cmp::Ordering;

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
        let grouping = in_steps(&title, values, step)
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
        let codes = values.sorted_codes();
        let groups = codes.chunk_by(|&a, &b| values.are_one_value(a, b));
        let label = |code| Label {
            name: values.spelling(code).to_owned(),
            position: values.position(code),
        };
        grouping(&self.name, values, groups, label)
    }

    pub(in crate::corpus) fn grouped(&self) -> GroupedColumn {
        GroupedColumn {
            grouping: self.grouping(),
            doubt: self.values().doubt().map(str::to_owned),
        }
    }
}

/// What a group is called, and where it lies on an axis.
struct Label {
    name: String,
    position: Option<f64>,
}

/// `groups` has the codes of each group, in order. The first of them gives its label.
fn grouping<'a>(
    title: &str,
    values: &Values,
    groups: impl Iterator<Item = &'a [Code]>,
    label: impl Fn(Code) -> Label,
) -> Grouping {
    let mut names = Vec::new();
    let mut positions = Vec::new();
    let mut by_code = vec![None; values.code_count()];
    for codes in groups {
        for &code in codes {
            by_code[code] = Some(names.len() as GroupId);
        }
        let Label { name, position } = label(codes[0]);
        names.push(name);
        positions.push(position);
    }
    if names.is_empty() {
        return Grouping::new(title, Vec::new(), Vec::new());
    }
    Grouping::new(title, names, values.by_document(&by_code))
        .with_positions(positions.into_iter().collect())
}

/// Each group is named for where its step starts.
fn in_steps(title: &str, values: &Values, step: GroupInterval) -> Result<Grouping, String> {
    if values.present().is_empty() {
        return Ok(Grouping::new(title, Vec::new(), Vec::new()));
    }
    let GroupInterval::Width(width) = step else {
        let dates = values.dates()?.values.iter();
        let periods: Vec<_> = dates.map(|&date| Some(step.period(date?))).collect();
        return Ok(by_start(title, values, &periods, |period| Label {
            name: period.to_string(),
            position: Some(period.fractional_year()),
        }));
    };
    let starts: Vec<_> = if values.column_type() == ColumnType::Date {
        let dates = values.dates()?.values.iter();
        dates
            .map(|&date| Some(round_down(date?.year.into(), width)))
            .collect()
    } else {
        let numbers = values.numbers()?.values.iter();
        numbers
            .map(|&number| Some(round_down(number?, width)))
            .collect()
    };
    let decimals = width.to_string().split('.').nth(1).map_or(0, str::len);
    Ok(by_start(title, values, &starts, |start| Label {
        name: format!("{start:.decimals$}"),
        position: Some(start),
    }))
}

/// `starts` has the start of the step that each code is in.
fn by_start<T: Copy + Default + PartialOrd>(
    title: &str,
    values: &Values,
    starts: &[Option<T>],
    label: impl Fn(T) -> Label,
) -> Grouping {
    let mut codes = values.present();
    codes.retain(|&code| starts[code].is_some());
    codes.sort_unstable_by(|&a, &b| starts[a].partial_cmp(&starts[b]).unwrap_or(Ordering::Equal));
    let groups = codes.chunk_by(|&a, &b| starts[a] == starts[b]);
    grouping(title, values, groups, |code| {
        label(starts[code].unwrap_or_default())
    })
}

/// The highest multiple of `width` that is not above `number`.
fn round_down(number: f64, width: f64) -> f64 {
    let steps = number / width;
    let is_on_a_step = (steps - steps.round()).abs() <= steps.abs() * ROUNDING;
    let whole_steps = if is_on_a_step {
        steps.round()
    } else {
        steps.floor()
    };
    let start = width * whole_steps;
    if start.is_finite() { start } else { number }
}
