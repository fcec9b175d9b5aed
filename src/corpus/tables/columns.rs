//! Chooses the text, id and group columns, and collects their cells.

use anyhow::{Result, anyhow};
use hashbrown::{HashMap, HashSet};

use super::Rows;
use crate::base::Strings;
use crate::corpus::options::TableOptions;

const TEXT_NAMES: [&str; 3] = ["text", "body", "content"];
const ID_NAMES: [&str; 1] = ["id"];
const GROUP_NAMES: [&str; 4] = ["label", "group", "category", "class"];

fn same_name(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

/// Whether a cell is a name that we or the user look for in a header.
pub fn is_expected_name(cell: &str, options: &TableOptions) -> bool {
    let given = options
        .text_column
        .iter()
        .chain(&options.id_column)
        .chain(&options.group_column);
    let given = given
        .map(String::as_str)
        .filter(|name| name.parse::<usize>().is_err());
    TEXT_NAMES
        .into_iter()
        .chain(ID_NAMES)
        .chain(GROUP_NAMES)
        .chain(given)
        .any(|name| same_name(name, cell))
}

/// The chosen columns, and the rows taken so far.
pub struct Collector {
    pub text: Vec<usize>,
    pub id: Option<usize>,
    pub group: Option<usize>,
    pub rows: Rows,
    names: Vec<String>,
    id_was_given: bool,
}

impl Collector {
    /// `bulk` gives the total length of a column's values.
    pub fn new(
        names: Vec<String>,
        bulk: impl Fn(usize) -> usize,
        options: &TableOptions,
    ) -> Result<Self> {
        let called = |wanted: &str| {
            let exact = names.iter().position(|name| name == wanted);
            exact.or_else(|| names.iter().position(|name| same_name(name, wanted)))
        };
        let given = |flag: &str, wanted: &String| {
            let by_position = || {
                wanted
                    .parse::<usize>()
                    .ok()?
                    .checked_sub(1)
                    .filter(|&column| column < names.len())
            };
            called(wanted).or_else(by_position).ok_or_else(|| {
                let known: Vec<String> = (0..names.len())
                    .map(|column| label(&names, column))
                    .collect();
                anyhow!(
                    "{flag} {wanted} names no column; choose from {}, or give a position from 1",
                    known.join(", ")
                )
            })
        };
        let choose = |flag: &str, wanted: &Option<String>, usual: &[&str]| match wanted {
            Some(wanted) => given(flag, wanted).map(Some),
            None => Ok(usual.iter().find_map(|name| called(name))),
        };
        let id = choose("--id-column", &options.id_column, &ID_NAMES)?;
        let group = choose("--group-column", &options.group_column, &GROUP_NAMES)?;
        let mut text: Vec<usize> = options
            .text_column
            .iter()
            .map(|name| given("--text-column", name))
            .collect::<Result<_>>()?;
        if text.is_empty() {
            let longest = || {
                (0..names.len())
                    .rev()
                    .max_by_key(|&column| (![id, group].contains(&Some(column)), bulk(column)))
            };
            text.extend(
                TEXT_NAMES
                    .iter()
                    .find_map(|name| called(name))
                    .or_else(longest),
            );
        }
        let rows = Rows {
            ids: id.map(|_| Strings::default()),
            groups: group.map(|_| Strings::default()),
            ..Default::default()
        };
        Ok(Self {
            text,
            id,
            group,
            rows,
            names,
            id_was_given: options.id_column.is_some(),
        })
    }

    /// Takes one row. `spill` is text that ran over into further cells.
    pub fn push<'a>(
        &mut self,
        cell: impl Fn(usize) -> &'a str,
        spill: impl Iterator<Item = &'a str>,
    ) {
        let parts = self
            .text
            .iter()
            .flat_map(|&column| ["\n\n", cell(column)])
            .skip(1);
        self.rows
            .texts
            .push_parts(parts.chain(spill.flat_map(|part| [", ", part])));
        for (column, values) in [
            (self.id, &mut self.rows.ids),
            (self.group, &mut self.rows.groups),
        ] {
            if let (Some(column), Some(values)) = (column, values) {
                values.push(cell(column).trim());
            }
        }
    }

    pub fn finish(mut self) -> Rows {
        if let Some(flaw) = self.rows.ids.as_ref().and_then(first_flaw) {
            let remedy = if self.id_was_given {
                "so such rows have #N added"
            } else {
                "so rows go by number"
            };
            self.rows.warnings.push(format!(
                "{flaw}, {remedy}; --id-column chooses another column"
            ));
            self.rows.ids = self
                .rows
                .ids
                .filter(|_| self.id_was_given)
                .map(|ids| made_distinct(&ids));
        }
        let chosen = |column: Option<usize>, otherwise: &str| {
            column.map_or(otherwise.into(), |at| label(&self.names, at))
        };
        let text: Vec<String> = self
            .text
            .iter()
            .map(|&column| label(&self.names, column))
            .collect();
        let choices = [
            ("text column", text.join(" + ")),
            (
                "id column",
                chosen(
                    self.id.filter(|_| self.rows.ids.is_some()),
                    "none (row numbers)",
                ),
            ),
            ("group column", chosen(self.group, "none")),
        ];
        self.rows.choices.splice(0..0, choices);
        self.rows
    }
}

fn label(names: &[String], column: usize) -> String {
    if names[column].is_empty() {
        format!("column {}", column + 1)
    } else {
        names[column].clone()
    }
}

fn first_flaw(ids: &Strings) -> Option<String> {
    // Ids that count upwards, as most do, are distinct without a table of them all.
    let key = |row: usize| (ids[row].len(), &ids[row]);
    if ids.iter().all(|id| !id.is_empty()) && (1..ids.len()).all(|row| key(row - 1) < key(row)) {
        return None;
    }
    let mut seen = HashSet::with_capacity(ids.len());
    let (row, id) = (1..)
        .zip(ids.iter())
        .find(|&(_, id)| id.is_empty() || !seen.insert(id))?;
    Some(if id.is_empty() {
        format!("row {row} has no id")
    } else {
        format!("row {row} repeats the id {id}")
    })
}

/// Adds its row number to each id that is blank or shared.
fn made_distinct(ids: &Strings) -> Strings {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    ids.iter().for_each(|id| *uses.entry(id).or_default() += 1);
    let distinct = |(row, id): (usize, &str)| {
        if id.is_empty() || uses[id] > 1 {
            format!("{id}#{row}")
        } else {
            id.into()
        }
    };
    (1..).zip(ids.iter()).map(distinct).collect()
}
