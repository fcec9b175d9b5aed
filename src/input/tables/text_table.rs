//! Chooses the columns of a table that give each document its text and its name.

use anyhow::{Result, anyhow, ensure};

use super::names::{self, NameHint};
use super::table::{Table, TableColumn, TableNotes, find_column};
use super::{ids, prose};
use crate::base::{Cells, Strings};
use crate::corpus::Topic;
use crate::corpus::notes::Examples;
use crate::corpus::options::TableOptions;

/// A table whose rows are documents.
#[derive(Debug, Default)]
pub struct TextTable {
    /// The text of each row.
    pub texts: Strings,
    /// The columns that the text was taken from.
    pub text_names: Vec<String>,
    /// A distinct name for each row, unless rows go by number.
    pub ids: Option<Strings>,
    /// Every column but the text. Of several text columns, only the longest is left out.
    pub columns: Vec<TableColumn>,
    /// The index in `columns` of one that is called label, group, category or class.
    pub usual_group: Option<usize>,
    /// Whether cells are separated by semicolons, which is a sign of decimal commas.
    pub uses_semicolons: bool,
    pub notes: TableNotes,
}

impl Table {
    /// Takes the text and the ids from the columns that the options name, or else from the usual ones.
    pub fn choose_text(mut self, options: &TableOptions) -> Result<TextTable> {
        if self.columns.is_empty() {
            ensure!(self.rows == 0, "no row holds a value");
            return Ok(TextTable::default());
        }
        let given_id = match &options.id_column {
            Some(wanted) => Some(self.given_column("--id-column", wanted)?),
            None => None,
        };
        let mut text_columns = Vec::new();
        for wanted in &options.text_column {
            text_columns.push(self.given_column("--text-column", wanted)?);
        }
        if text_columns.is_empty() {
            let usual = self.usual_text_column(given_id, options);
            text_columns.push(usual);
            text_columns.extend(self.other_name_for_text(usual));
            for name in &self.collections {
                let column = find_column(&self.columns, name);
                text_columns.extend(column.filter(|column| !text_columns.contains(column)));
            }
        }
        let id_column = given_id.or_else(|| self.usual_id_column(text_columns[0]));
        self.rejoin_spill(&text_columns, id_column)?;
        self.remove_margins(&text_columns);

        let mut notes = TableNotes::default();
        let name_of = |&column: &usize| self.columns[column].name.clone();
        let text_names: Vec<String> = text_columns.iter().map(name_of).collect();
        notes.choose("text column", text_names.join(" + "));
        let ids = self.ids(id_column, given_id.is_some(), &mut notes);
        if options.text_column.is_empty() {
            self.warn_of_unread_prose(&text_columns, &mut notes);
        }
        let texts = self.take_texts(&text_columns);
        if self.is_keyed {
            warn_of_blanks(&texts, &text_names, &mut notes);
        }
        notes.extend(self.notes);
        Ok(TextTable {
            texts,
            text_names,
            ids,
            usual_group: find_any(&self.columns, &names::GROUP),
            columns: self.columns,
            uses_semicolons: self.uses_semicolons,
            notes,
        })
    }

    /// The index of the column that a flag names.
    pub fn given_column(&self, flag: &str, wanted: &str) -> Result<usize> {
        find_column(&self.columns, wanted).ok_or_else(|| {
            let known = self.columns.iter().map(|column| column.name.as_str());
            anyhow!(
                "{flag} {wanted} names no column; choose from {}, or give a position from 1",
                Examples::from_iter(known)
            )
        })
    }

    fn usual_text_column(&self, given_id: Option<usize>, options: &TableOptions) -> usize {
        let called_text = names::TEXT
            .iter()
            .filter_map(|name| find_column(&self.columns, name))
            .find(|&column| self.columns[column].cells.text_len() > 0);
        if let Some(column) = called_text {
            return column;
        }
        let id = given_id.or_else(|| find_column(&self.columns, names::ID));
        let given_group = options
            .group_column
            .as_deref()
            .and_then(|name| find_column(&self.columns, name));
        let group = given_group.or_else(|| find_any(&self.columns, &names::GROUP));
        let mut best = 0;
        let mut best_score = f64::NEG_INFINITY;
        for (index, column) in self.columns[..self.first_spill_column()].iter().enumerate() {
            let has_other_role = Some(index) == id || Some(index) == group;
            let score = if has_other_role {
                -1.0
            } else {
                prose::score(column)
            };
            if score > best_score {
                best = index;
                best_score = score;
            }
        }
        best
    }

    /// Records of two kinds may have two names for their text, as Reddit's posts and comments do.
    /// The other one is filled only where the first is blank.
    fn other_name_for_text(&self, text_column: usize) -> Option<usize> {
        let text = &self.columns[text_column];
        if !self.is_keyed {
            return None;
        }
        self.columns.iter().position(|other| {
            names::hint(&other.name) == NameHint::Prose
                && other.cells.text_len() > 0
                && parent(&other.name) == parent(&text.name)
                && other
                    .cells
                    .filled()
                    .all(|cell| text.cells.get(cell.row).is_empty())
        })
    }

    /// The column called id, or `_id` as in BEIR and MongoDB. Beside a nested text such as `tweet.full_text`, that is `tweet.id`.
    fn usual_id_column(&self, text_column: usize) -> Option<usize> {
        find_any(&self.columns, &[names::ID, "_id"]).or_else(|| {
            let parent = parent(&self.columns[text_column].name)?;
            find_column(&self.columns, &format!("{parent}.{}", names::ID))
        })
    }

    /// Text that holds the delimiter and has no quotes spills into columns past the header. Once a
    /// spreadsheet has saved the file, those are within the header, unnamed and mostly blank.
    fn first_spill_column(&self) -> usize {
        let past_header = self.wide_row.map_or(usize::MAX, |row| row.header_cells);
        let last_named = self
            .headings
            .iter()
            .rposition(|heading| !heading.is_empty());
        let first_unnamed = last_named.map_or(self.columns.len(), |last| last + 1);
        let mut first = self.columns.len().min(past_header).max(1);
        while first > first_unnamed
            && self.columns[first - 1].cells.filled().count() * 2 <= self.rows
        {
            first -= 1;
        }
        first
    }

    /// Joins spilled cells to the text, or fails if they have pushed other cells out of place.
    fn rejoin_spill(&mut self, text_columns: &[usize], id_column: Option<usize>) -> Result<()> {
        let chosen = text_columns.iter().chain(&id_column);
        let first_spill = chosen.fold(self.first_spill_column(), |first, at| first.max(at + 1));
        if first_spill == self.columns.len() {
            return Ok(());
        }
        if !text_columns.contains(&(first_spill - 1)) {
            return self.wide_row.map_or(Ok(()), |row| Err(row.error()));
        }
        let spill = self.columns.split_off(first_spill);
        let mut pieces: Vec<_> = spill
            .iter()
            .flat_map(|column| column.cells.filled())
            .collect();
        // The sort is stable, so the pieces of a row stay in the order of their columns.
        pieces.sort_by_key(|piece| piece.row);
        let spilled_rows = pieces.chunk_by(|a, b| a.row == b.row).count();
        let first_row = pieces.first().map_or(0, |piece| piece.row) + 1;
        self.notes.warn(format!(
            "some rows ({spilled_rows}, from row {first_row}) run into unnamed columns, read as more text"
        ));

        let text = &mut self.columns[first_spill - 1].cells;
        let mut pieces = pieces.into_iter().peekable();
        let mut rejoined = Cells::default();
        let mut whole = String::new();
        for (row, cell) in text.iter().enumerate() {
            cell.clone_into(&mut whole);
            while let Some(piece) = pieces.next_if(|piece| piece.row == row) {
                whole.extend([", ", piece.text]);
            }
            rejoined.push(&whole);
        }
        *text = rejoined;
        Ok(())
    }

    fn ids(
        &self,
        column: Option<usize>,
        is_given: bool,
        notes: &mut TableNotes,
    ) -> Option<Strings> {
        let column = column.map(|at| &self.columns[at]);
        let flaw = column.and_then(|column| ids::first_flaw(&column.cells));
        let column = column.filter(|_| is_given || flaw.is_none());
        let choice = column.map_or("none (row numbers)", |column| &column.name);
        notes.choose_about(Topic::IdColumn, "id column", choice);
        let Some(flaw) = flaw else {
            return column.map(|column| column.cells.clone().into_strings());
        };
        let remedy = if is_given {
            "such rows have #N added"
        } else {
            "rows go by number"
        };
        notes.warn(format!(
            "{flaw}, so {remedy}; --id-column chooses another column"
        ));
        column.map(|column| ids::made_distinct(&column.cells))
    }

    /// Names the other columns with prose, if together they hold more than the text does.
    fn warn_of_unread_prose(&self, text_columns: &[usize], notes: &mut TableNotes) {
        let mut text_bytes = 0;
        let mut unread_bytes = 0.0;
        let mut unread = Vec::new();
        for (index, column) in self.columns.iter().enumerate() {
            if text_columns.contains(&index) {
                text_bytes += column.cells.text_len();
                continue;
            }
            let bytes = prose::sentence_bytes(column);
            if bytes > 0.0 {
                unread_bytes += bytes;
                unread.push(column.name.as_str());
            }
        }
        if unread_bytes > text_bytes as f64 {
            notes.warn(format!(
                "there is more prose in {} than in the text, and it is not read; --text-column can be repeated",
                Examples::from_iter(unread)
            ));
        }
    }

    /// Moves the text out of the table. Several columns are joined as paragraphs.
    fn take_texts(&mut self, text_columns: &[usize]) -> Strings {
        if let [only] = text_columns {
            return self.columns.remove(*only).cells.into_strings();
        }
        let cells_of = |column: usize| &self.columns[column].cells;
        let mut parts: Vec<_> = text_columns.iter().map(|&at| cells_of(at).iter()).collect();
        let mut texts = Strings::default();
        let mut paragraphs = Vec::new();
        for _ in 0..self.rows {
            paragraphs.clear();
            for part in &mut parts {
                if let Some(cell) = part.next().filter(|cell| !cell.is_empty()) {
                    paragraphs.extend(["\n\n", cell]);
                }
            }
            texts.push_parts(paragraphs.iter().skip(1).copied());
        }
        drop(parts);
        // A title is worth keeping as a column too, but the bulk of the text is not kept twice.
        let longest = text_columns
            .iter()
            .max_by_key(|&&at| cells_of(at).text_len());
        if let Some(&longest) = longest {
            self.columns.remove(longest);
        }
        texts
    }
}

/// The object that a nested column is in, such as `tweet` for `tweet.id`.
fn parent(name: &str) -> Option<&str> {
    name.rsplit_once('.').map(|(parent, _)| parent)
}

/// The column that has the earliest of these names.
fn find_any(columns: &[TableColumn], wanted: &[&str]) -> Option<usize> {
    wanted.iter().find_map(|name| find_column(columns, name))
}

fn warn_of_blanks(texts: &Strings, text_names: &[String], notes: &mut TableNotes) {
    let mut blank_rows = (1..)
        .zip(texts.lengths())
        .filter(|&(_, length)| length == 0);
    if let Some((first, _)) = blank_rows.next() {
        notes.warn(format!(
            "some rows ({}, from row {first}) have no {} and are empty; --text-column can be repeated",
            blank_rows.count() + 1,
            text_names.join(" or ")
        ));
    }
}
