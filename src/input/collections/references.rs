//! A list of references as a table, with the same main columns whatever its format.

use anyhow::Result;
use hashbrown::HashMap;

use crate::base::Cells;
use crate::corpus::options::TableOptions;
use crate::input::documents::html;
use crate::input::tables::{Table, TableColumn, TextTable};

pub const TITLE: &str = "title";
pub const ABSTRACT: &str = "abstract";
pub const YEAR: &str = "year";
/// Between the values of a field that is repeated, such as the authors.
pub const LIST_SEPARATOR: &str = "; ";

/// Builds the table row by row. A field that no earlier reference had starts a new column.
#[derive(Default)]
pub struct References {
    table: Table,
    column_indices: HashMap<String, usize>,
}

impl References {
    /// Gives the current reference a value, unless it has one for that column.
    pub fn set(&mut self, column: &str, value: &str) {
        if value.is_empty() {
            return;
        }
        // Crossref's abstracts reach many exports with the tags of its XML still in them.
        let has_tags = column == ABSTRACT && value.contains("</jats:");
        let without_tags = has_tags.then(|| html::text(value));
        let columns = &mut self.table.columns;
        let index = *self
            .column_indices
            .entry_ref(column)
            .or_insert(columns.len());
        if index == columns.len() {
            columns.push(TableColumn {
                name: column.to_owned(),
                position: index + 1,
                cells: Cells::default(),
            });
        }
        let cells = &mut columns[index].cells;
        if cells.len() <= self.table.rows {
            cells.pad_to(self.table.rows);
            cells.push(without_tags.as_deref().unwrap_or(value));
        }
    }

    /// Takes the year from a date such as `2020/03/01/` or `2020 Mar-Apr`.
    pub fn set_year(&mut self, date: &str) {
        let mut numbers = date.split(|character: char| !character.is_ascii_digit());
        let year = numbers.find(|number| matches!(number.len(), 4 | 8));
        self.set(YEAR, year.map_or("", |year| &year[..4]));
    }

    pub fn end_reference(&mut self) {
        self.table.rows += 1;
    }

    pub fn finish(mut self) -> Table {
        for column in &mut self.table.columns {
            column.cells.pad_to(self.table.rows);
        }
        self.table
    }
}

/// Makes the title and the abstract the text, unless the options name other columns.
pub fn choose_text(table: Table, options: &TableOptions) -> Result<TextTable> {
    let mut options = options.clone();
    if options.text_column.is_empty() {
        let present = [TITLE, ABSTRACT]
            .into_iter()
            .filter(|name| table.has_column(name));
        options.text_column = present.map(str::to_owned).collect();
    }
    let is_title = |column: &&TableColumn| column.name == TITLE;
    let titles = table.columns.iter().find(is_title).cloned();
    let mut chosen = table.choose_text(&options)?;
    // Where abstracts are few, the titles are the bulk of the text. They stay a column all the same.
    if chosen.columns.iter().find(is_title).is_none() {
        chosen.columns.extend(titles);
    }
    Ok(chosen)
}
