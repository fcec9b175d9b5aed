//! A column's distinct values with their counts, and the conditions that select some of them.

use std::cmp::Reverse;

use anyhow::{Result, bail};

use crate::base::Id;
use crate::corpus::{Column, ColumnType, Condition, Corpus, GroupId, Grouping, Operator};

/// The steps for dates, from the shortest. The last is in years.
const DATE_STEPS: [&str; 4] = ["day", "month", "year", "10"];
/// A step that makes more groups than this is of no use on a screen.
const MOST_STEPS: f64 = 100.0;

/// A column's values, or its steps, each with its number of documents.
#[derive(Clone, Debug)]
pub struct Tally {
    column: String,
    /// The width of a step, if each entry is a range of numbers or of years.
    width: Option<f64>,
    /// Text goes from the commonest, and numbers and dates from the lowest. Missing values come last.
    pub entries: Vec<TallyEntry>,
}

/// One value, or one step.
#[derive(Clone, Debug, PartialEq)]
pub struct TallyEntry {
    /// Empty for the documents that have no value.
    pub value: String,
    pub documents: usize,
    /// Whether the conditions keep any of them.
    pub is_kept: bool,
}

/// What `--group-column` calls a column in these steps.
pub fn description(column: &str, step: Option<&str>) -> String {
    match step {
        Some(step) => format!("{column}:{step}"),
        None => column.to_owned(),
    }
}

/// The steps that suit a column, from the shortest. Text has none.
pub fn steps(column: &Column) -> Vec<String> {
    let values = column.values();
    if values.column_type() == ColumnType::Date {
        return DATE_STEPS.map(String::from).into();
    }
    if column.holds_timestamps() {
        // A step of 10 would be ten seconds or days, and not a decade.
        return ["day", "month", "year"].map(String::from).into();
    }
    let span = values
        .number_range()
        .map(|[lowest, highest]| highest - lowest);
    let Some(span) = span.filter(|span| span.is_normal()) else {
        return Vec::new();
    };
    // Widths such as 1, 5, 10 and 50, as far as they at least halve the number of groups and leave two.
    let most_groups = MOST_STEPS.min(values.distinct() as f64 / 2.0);
    let highest_power = span.log10().floor() as i32;
    let mut steps = Vec::new();
    for power in highest_power - 2..=highest_power {
        for digit in [1, 5] {
            let width: f64 = format!("{digit}e{power}").parse().unwrap_or(span);
            if width <= span && span / width <= most_groups {
                steps.push(width.to_string());
            }
        }
    }
    steps
}

impl Tally {
    /// Counts a column of a corpus, and marks what `conditions` would keep of it.
    pub fn of(
        corpus: &Corpus,
        column: &Column,
        step: Option<&str>,
        conditions: &[Condition],
    ) -> Result<Self> {
        let description = description(column.name(), step);
        let regrouped = if corpus.grouping().title() == description {
            corpus.clone()
        } else {
            corpus.regrouped(Some(&description))?
        };
        let mut entries = entries(corpus, regrouped.grouping(), conditions)?;
        if column.values().column_type() == ColumnType::Text {
            entries.sort_by_key(|entry| (entry.value.is_empty(), Reverse(entry.documents)));
        }
        Ok(Self {
            column: column.name().to_owned(),
            width: step.and_then(|step| step.parse().ok()),
            entries,
        })
    }

    /// The conditions that keep only the entries at these indices, which are in order.
    pub fn conditions_for(&self, chosen: &[usize]) -> Result<Vec<Condition>> {
        let values: Vec<&str> = chosen
            .iter()
            .map(|&index| self.entries[index].value.as_str())
            .collect();
        if chosen.is_empty() || chosen.len() == self.entries.len() {
            return Ok(Vec::new());
        }
        let Some(width) = self.width.filter(|_| values != [""]) else {
            return Ok(vec![Condition::one_of(&self.column, &values)]);
        };
        let is_unbroken = chosen[chosen.len() - 1] - chosen[0] + 1 == chosen.len();
        let last = values[values.len() - 1];
        let (true, Ok(last_start)) = (is_unbroken, last.parse::<f64>()) else {
            bail!("only steps that follow each other can be kept together");
        };
        let decimals = last
            .split_once('.')
            .map_or(0, |(_, fraction)| fraction.len());
        let end = format!("{:.decimals$}", last_start + width);
        Ok(vec![
            Condition::new(&self.column, Operator::AtLeast, values[0]),
            Condition::new(&self.column, Operator::Less, &end),
        ])
    }
}

/// An entry for each group, and one for the documents that have none.
fn entries(
    corpus: &Corpus,
    grouping: &Grouping,
    conditions: &[Condition],
) -> Result<Vec<TallyEntry>> {
    let tests: Vec<Vec<bool>> = conditions
        .iter()
        .map(|condition| condition.test(corpus))
        .collect::<Result<_>>()?;
    let entry = |value: &str| TallyEntry {
        value: value.to_owned(),
        documents: 0,
        is_kept: false,
    };
    let mut entries: Vec<TallyEntry> = grouping.names().iter().map(|name| entry(name)).collect();
    entries.push(entry(""));
    for doc in corpus.docs() {
        let group = grouping.group(doc).unwrap_or(grouping.len() as GroupId);
        let entry = &mut entries[group as usize];
        entry.documents += 1;
        entry.is_kept |= tests.iter().all(|passes| passes[doc.index()]);
    }
    entries.retain(|entry| entry.documents > 0);
    Ok(entries)
}
