//! Tables as people save them. A lost or merged row is the worst fault.

mod delimited;
mod json;
mod round_trip;
mod text_choice;

use super::{Table, TableFormat, parse_text};
use crate::corpus::options::TableOptions;

/// A table on one line, as `a=1|2 b=x|y`.
fn summary(table: &Table) -> String {
    let mut columns = Vec::new();
    for column in &table.columns {
        let cells: Vec<&str> = column.cells.iter().collect();
        assert_eq!(cells.len(), table.rows);
        columns.push(format!("{}={}", column.name, cells.join("|")));
    }
    columns.join(" ")
}

/// The summary of a text's table, or its error.
fn outcome(text: &str, format: TableFormat, options: &TableOptions) -> String {
    match parse_text(text, format, options) {
        Ok(table) => summary(&table),
        Err(error) => format!("error: {error:#}"),
    }
}

/// The choices and warnings about a table, one to a line.
fn notes(table: &Table) -> String {
    let choices = table.notes.choices.iter();
    let choices = choices.map(|guess| format!("{}: {}", guess.subject, guess.detail));
    let warnings = table.notes.warnings.iter().map(|it| it.text.clone());
    Vec::from_iter(choices.chain(warnings)).join("\n")
}
