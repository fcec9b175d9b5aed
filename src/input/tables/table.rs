//! A table as every format gives it: named columns of text.

use anyhow::{Result, anyhow, bail};
use hashbrown::HashSet;
use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::names;
use super::record::Place;
use crate::base::Cells;
use crate::corpus::{LoadNotes, Note, NoteKind, Topic, Warning};

/// The columns of one file.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Table {
    /// In the order of the file. Each has a cell for every row.
    pub columns: Vec<TableColumn>,
    pub rows: usize,
    pub notes: TableNotes,
    /// Whether cells are separated by semicolons, which is a sign of decimal commas.
    pub uses_semicolons: bool,
    /// The names as they are written, which may be blank, repeated or too few.
    pub(super) headings: Vec<String>,
    /// Where the first row is, if all the others follow it line by line.
    pub(super) first_row: Option<Place>,
    /// The first row with more cells than the header. That is harmless if they belong to the text.
    pub(super) wide_row: Option<IrregularRow>,
    /// The first row with fewer cells than the header.
    pub(super) short_row: Option<IrregularRow>,
    /// A row with a spreadsheet's error or a formula without its value, which is read as a blank.
    pub(super) error_cell: Option<Place>,
    /// Whether each record names its own cells, as in JSON, and so may use another name for its text.
    pub(super) is_keyed: bool,
    /// The columns that hold the prose of records within a record, such as a talk's messages. They are text by default.
    pub(super) collections: Vec<String>,
}

/// One column of a [`Table`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TableColumn {
    /// Distinct from the others, and never blank.
    pub name: String,
    /// Its place in the file, from 1.
    pub position: usize,
    pub cells: Cells,
}

/// A row with more or fewer cells than the header.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct IrregularRow {
    pub line: usize,
    pub cells: usize,
    pub header_cells: usize,
}

impl IrregularRow {
    pub fn error(self) -> anyhow::Error {
        let Self {
            line,
            cells,
            header_cells,
        } = self;
        let advice = if cells > header_cells {
            "put quotes around text that holds the separator, or settle it with --delimiter or --quote"
        } else {
            "give one for each column"
        };
        anyhow!("line {line} has {cells} cells where the header has {header_cells}; {advice}")
    }
}

impl Table {
    /// Whether a column has this name or position.
    pub fn has_column(&self, wanted: &str) -> bool {
        find_column(&self.columns, wanted).is_some()
    }

    /// The bytes in all cells.
    pub(super) fn text_len(&self) -> u64 {
        let lengths = self.columns.iter().map(|column| column.cells.text_len());
        lengths.sum::<usize>() as u64
    }

    /// Puts headings on records. There may be fewer or more headings than columns.
    pub(super) fn new(headings: Vec<String>, records: Batch) -> Self {
        let mut all_cells = records.columns;
        let named = headings.iter().rposition(|heading| !heading.is_empty());
        let filled = all_cells.iter().rposition(|cells| cells.text_len() > 0);
        let width = named.max(filled).map_or(0, |last| last + 1);
        all_cells.resize_with(width, Cells::default);

        let mut taken = HashSet::new();
        let mut columns = Vec::with_capacity(width);
        for (index, mut cells) in all_cells.into_iter().enumerate() {
            let position = index + 1;
            let mut name = match headings.get(index) {
                Some(heading) if !heading.is_empty() => heading.clone(),
                _ => format!("column {position}"),
            };
            while !taken.insert(name.clone()) {
                name = format!("{name} ({position})");
            }
            cells.pad_to(records.rows);
            columns.push(TableColumn {
                name,
                position,
                cells,
            });
        }
        Self {
            columns,
            rows: records.rows,
            headings,
            ..Self::default()
        }
    }

    /// A column's name as it is written, which may be blank or repeated.
    pub fn heading(&self, column: usize) -> &str {
        self.headings.get(column).map_or("", String::as_str)
    }

    /// Where a row is, for a message.
    pub fn place(&self, row: usize) -> String {
        match self.first_row {
            Some(first) => first.below(row).to_string(),
            None => format!("row {} of the data", row + 1),
        }
    }

    /// Fails if a row has more or fewer cells than the header, or a cell whose value is unknown.
    pub fn ensure_complete(&self) -> Result<()> {
        if let Some(place) = self.error_cell {
            bail!(
                "{place} holds an error such as #N/A, or a formula without its value; mend the formula, or clear the cell"
            );
        }
        self.wide_row
            .or(self.short_row)
            .map_or(Ok(()), |row| Err(row.error()))
    }
}

/// The index of the column that a user means by a name, in any letter case, or by a position.
pub fn find_column(columns: &[TableColumn], wanted: &str) -> Option<usize> {
    let find = |matches: &dyn Fn(&TableColumn) -> bool| columns.iter().position(matches);
    find(&|column| column.name == wanted)
        .or_else(|| find(&|column| names::same(&column.name, wanted)))
        .or_else(|| find(&|column| wanted.parse() == Ok(column.position)))
}

/// The guesses that were made about a table, and the doubts that remain.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct TableNotes {
    pub(super) choices: Vec<Note>,
    pub(super) warnings: Vec<Warning>,
}

impl TableNotes {
    pub fn choose(&mut self, subject: &str, choice: impl Into<String>) {
        self.choose_about(Topic::Other, subject, choice);
    }

    pub(super) fn choose_about(&mut self, topic: Topic, subject: &str, choice: impl Into<String>) {
        self.choices.push(Note {
            kind: NoteKind::Chosen,
            topic,
            subject: subject.to_owned(),
            detail: choice.into(),
        });
    }

    pub fn warn(&mut self, warning: impl Into<Warning>) {
        self.warnings.push(warning.into());
    }

    pub(super) fn note_repeated_headers(&mut self, count: usize) {
        if count > 0 {
            self.warn(format!(
                "some rows ({count}) repeat the header, and are passed over"
            ));
        }
    }

    /// Adds the notes that were made after these.
    pub(super) fn extend(&mut self, later: Self) {
        self.choices.extend(later.choices);
        self.warnings.extend(later.warnings);
    }

    /// Adds the notes to the load notes. Files that agree on a choice share one line.
    pub fn add_to(&self, load_notes: &mut LoadNotes, file: &str) {
        for choice in &self.choices {
            if !load_notes.notes.contains(choice) {
                load_notes.notes.push(choice.clone());
            }
        }
        for warning in &self.warnings {
            load_notes.warn(file, warning.clone());
        }
    }
}
