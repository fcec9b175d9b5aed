//! Finds the rows at the top and bottom of a sheet that describe its numbers and are no documents.

use super::names;
use super::table::{Table, TableColumn};

/// The cells that show whether a column holds numbers.
const SAMPLED_CELLS: usize = 20;
/// The longest unit, such as `(1-5 stars)`, in bytes.
const LONGEST_UNIT: usize = 16;

impl Table {
    /// Removes a row of units below the header and a row of totals at the end, and says so. Each
    /// would count in N. A row that has text of its own always stays.
    pub(super) fn remove_margins(&mut self, text_columns: &[usize]) {
        // With fewer rows, nothing can be told about a column.
        if self.rows < 3 || self.is_keyed {
            return;
        }
        let has_text = |row: usize| {
            let mut texts = text_columns
                .iter()
                .map(|&at| self.columns[at].cells.get(row));
            texts.any(|text| !text.is_empty() && !names::is_total(text))
        };
        let last = self.rows - 1;
        let has_units = !has_text(0) && self.holds_units();
        let has_totals = !has_text(last) && self.holds_totals(last);
        let mut removed = Vec::new();
        if has_units {
            self.notes.choose("first row", "units, not a document");
            removed.push(0);
        }
        if has_totals {
            self.notes.choose("last row", "totals, not a document");
            removed.push(last);
        }
        if !removed.is_empty() {
            for column in &mut self.columns {
                column.cells = column.cells.without(&removed);
            }
            self.rows -= removed.len();
        }
    }

    /// Whether the first row has nothing but short signs or words above numbers.
    fn holds_units(&self) -> bool {
        let is_unit = |column: &TableColumn| {
            let cell = column.cells.get(0);
            let mut below = column.cells.filled().skip(1).take(SAMPLED_CELLS).peekable();
            cell.len() <= LONGEST_UNIT
                && !is_number(cell)
                && below.peek().is_some()
                && below.all(|cell| is_number(cell.text))
        };
        let mut filled = self
            .columns
            .iter()
            .filter(|column| !column.cells.get(0).is_empty());
        // A row of nothing but NA is an empty answer, and those count in N.
        filled
            .clone()
            .any(|column| !names::is_missing(column.cells.get(0)))
            && filled.all(is_unit)
    }

    /// Whether a row has the word "total", and otherwise only numbers, one of them a sum.
    fn holds_totals(&self, row: usize) -> bool {
        let cells = self.columns.iter().map(|column| column.cells.get(row));
        let words: Vec<&str> = cells
            .filter(|cell| !cell.is_empty() && !is_number(cell))
            .collect();
        matches!(words.as_slice(), [word] if names::is_total(word)) && self.has_sum(row)
    }

    /// Whether one of a row's numbers adds up the rest of its column.
    fn has_sum(&self, row: usize) -> bool {
        /// Sums are often rounded to cents.
        const TOLERANCE: f64 = 0.006;
        let value = |cell: &str| {
            cell.replace(',', if self.uses_semicolons { "." } else { "" })
                .parse::<f64>()
                .ok()
        };
        self.columns.iter().any(|column| {
            value(column.cells.get(row)).is_some_and(|total| {
                let all: f64 = column
                    .cells
                    .filled()
                    .filter_map(|cell| value(cell.text))
                    .sum();
                total != 0.0 && (all - total - total).abs() <= TOLERANCE
            })
        })
    }
}

fn is_number(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit()) && !cell.contains(char::is_alphabetic)
}
