//! Finds the rows at the top and bottom of a sheet that describe its numbers and are no documents.

use super::names;
use super::table::{Table, TableColumn};
use crate::corpus::columns::numbers::{self, DecimalMark};
use crate::corpus::columns::{is_date_or_time, means_no_value};

/// The cells that show whether a column holds numbers.
const SAMPLED_CELLS: usize = 20;
/// The longest unit, such as `(1-5 stars)`, in bytes.
const LONGEST_UNIT: usize = 16;
/// Words that make a cell a unit. Any other word above numbers may be an answer, such as "unknown".
const UNITS: [&str; 36] = [
    "usd", "eur", "gbp", "chf", "jpy", "cny", "inr", "cad", "aud", "mg", "g", "kg", "t", "lb",
    "mm", "cm", "m", "km", "ml", "l", "ms", "s", "sec", "min", "h", "hours", "days", "years",
    "percent", "points", "stars", "count", "pcs", "unit", "units", "yyyy",
];
/// The most letters in a currency such as `EUR`, `kr` or the `R` of `R$`.
const LONGEST_CURRENCY: usize = 3;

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
            // "All" may label a sum, but it may as well be an answer.
            texts.any(|text| {
                !text.is_empty() && (!names::is_total(text) || names::same(text, "all"))
            })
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

    /// Whether the first row has nothing but short words above numbers, and one of them is a known unit.
    fn holds_units(&self) -> bool {
        let is_value = |cell: &str| amount(cell).is_some() || is_date_or_time(cell);
        let heads_values = |column: &TableColumn| {
            let cell = column.cells.get(0);
            let below = column.cells.filled().skip(1).take(SAMPLED_CELLS);
            let mut below = below.filter(|cell| !means_no_value(cell.text)).peekable();
            cell.len() <= LONGEST_UNIT
                && !is_value(cell)
                && below.peek().is_some()
                && below.all(|cell| is_value(cell.text))
        };
        let mut filled = self
            .columns
            .iter()
            .filter(|column| !column.cells.get(0).is_empty());
        filled.clone().any(|column| is_unit(column.cells.get(0))) && filled.all(heads_values)
    }

    /// Whether a row has the word "total", and otherwise only numbers, one of them a sum.
    fn holds_totals(&self, row: usize) -> bool {
        let cells = self.columns.iter().map(|column| column.cells.get(row));
        let words: Vec<&str> = cells
            .filter(|cell| !means_no_value(cell) && amount(cell).is_none())
            .collect();
        matches!(words.as_slice(), [word] if names::is_total(word))
            && self.columns.iter().any(|column| ends_in_sum(column, row))
    }
}

fn amount(cell: &str) -> Option<f64> {
    numbers::parse_any(without_currency(cell))
}

fn is_unit(cell: &str) -> bool {
    let mut words = cell.split(|sign: char| !sign.is_alphabetic());
    cell.contains(|sign| numbers::is_unit_sign(sign) || sign == '°')
        || (!means_no_value(cell)
            && words.any(|word| UNITS.iter().any(|unit| word.eq_ignore_ascii_case(unit))))
}

/// A cell without the letters of a currency, as in `60 EUR` or `R$ 60`. The number parser knows the signs.
fn without_currency(cell: &str) -> &str {
    let rest = cell.trim_matches(char::is_alphabetic);
    let letters = cell.chars().count() - rest.chars().count();
    if letters <= LONGEST_CURRENCY {
        rest
    } else {
        cell
    }
}

/// Whether the number in the last row adds up the rest of its column, under either decimal mark.
fn ends_in_sum(column: &TableColumn, last: usize) -> bool {
    /// Sums are often rounded to cents.
    const TOLERANCE: f64 = 0.006;
    [DecimalMark::Point, DecimalMark::Comma]
        .into_iter()
        .any(|mark| {
            let number = |cell| numbers::parse_preferring(without_currency(cell), mark);
            let Some(total) = number(column.cells.get(last)) else {
                return false;
            };
            let above = column.cells.filled().filter(|cell| cell.row < last);
            let mut parts: Vec<f64> = above.filter_map(|cell| number(cell.text)).collect();
            parts.retain(|&part| part != 0.0);
            // Ids can add up by chance, as 1 and 2 make 3, and a single number only repeats itself.
            let is_chance =
                parts == [1.0, 2.0] || parts.len() < 2 || names::same(&column.name, names::ID);
            !is_chance && (parts.iter().sum::<f64>() - total).abs() <= TOLERANCE
        })
}
