//! A table as every format gives it: named columns of text.

use hashbrown::HashSet;

use super::batch::Batch;
use super::names;
use crate::base::Cells;
use crate::corpus::{NoteKind, Report};

/// The columns of one file.
#[derive(Debug, Default)]
pub struct Table {
    /// In the order of the file. Each has a cell for every row.
    pub columns: Vec<TableColumn>,
    pub rows: usize,
    pub notes: TableNotes,
    /// Whether cells are separated by semicolons, which is a sign of decimal commas.
    pub uses_semicolons: bool,
    /// How many columns at the end have no heading.
    pub(super) unnamed_at_end: usize,
    /// The first row that has more cells than the header.
    pub(super) wide_row: Option<WideRow>,
    /// Whether each record names its own cells, as in JSON, and so may use another name for its text.
    pub(super) is_keyed: bool,
}

/// One column of a [`Table`].
#[derive(Clone, Debug)]
pub struct TableColumn {
    /// Distinct from the others, and never blank.
    pub name: String,
    /// Its place in the file, from 1.
    pub position: usize,
    pub cells: Cells,
}

/// A row with more cells than the header, which is harmless only if they belong to the text.
#[derive(Clone, Copy, Debug)]
pub struct WideRow {
    pub line: usize,
    pub cells: usize,
    pub header_cells: usize,
}

impl WideRow {
    pub fn error(self) -> anyhow::Error {
        anyhow::anyhow!(
            "line {} has {} cells where the header has {}; put quotes around text that holds \
             the separator, or settle it with --delimiter or --quote",
            self.line,
            self.cells,
            self.header_cells
        )
    }
}

impl Table {
    /// Puts headings on records. There may be fewer or more headings than columns.
    pub(super) fn new(headings: &[String], records: Batch) -> Self {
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
            unnamed_at_end: named.map_or(0, |last| width - last - 1),
            ..Self::default()
        }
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
#[derive(Debug, Default)]
pub struct TableNotes {
    pub(super) choices: Vec<Guess>,
    pub(super) warnings: Vec<String>,
}

/// Something that was chosen for the user.
#[derive(Debug)]
pub struct Guess {
    pub subject: String,
    pub choice: String,
}

impl TableNotes {
    pub(super) fn choose(&mut self, subject: &str, choice: impl Into<String>) {
        self.choices.push(Guess {
            subject: subject.to_owned(),
            choice: choice.into(),
        });
    }

    pub(super) fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    /// Adds the notes that were made after these.
    pub(super) fn extend(&mut self, later: Self) {
        self.choices.extend(later.choices);
        self.warnings.extend(later.warnings);
    }

    /// Adds the notes to a load's report. Files that agree on a choice share one line.
    pub fn report_to(&self, report: &mut Report, file: &str) {
        for guess in &self.choices {
            let is_known = report
                .of_kind(NoteKind::Chosen)
                .any(|note| note.subject == guess.subject && note.detail == guess.choice);
            if !is_known {
                report.add(NoteKind::Chosen, &guess.subject, &guess.choice);
            }
        }
        for warning in &self.warnings {
            report.add(NoteKind::Warning, file, warning);
        }
    }
}
