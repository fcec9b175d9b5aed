//! Finds the column that a user names.

use anyhow::{Result, anyhow};
use hashbrown::HashSet;

use super::Column;
use crate::base::{DocId, Value};
use crate::corpus::{Corpus, NoteKind, folded};

/// How many columns an error message lists.
const COLUMNS_LISTED: usize = 12;

/// Anything that `--where` and `--show` can name.
#[derive(Clone, Debug)]
pub enum Field {
    /// The document's text.
    Text,
    /// The document's name.
    Name,
    /// One of its columns.
    Column(Column),
}

impl Field {
    /// A document's value as it is written.
    pub fn text<'a>(&'a self, corpus: &'a Corpus, doc: DocId) -> &'a str {
        match self {
            Self::Text => corpus.text(doc),
            Self::Name => corpus.name(doc),
            Self::Column(column) => column.cell(doc),
        }
    }

    /// A document's value for another program, in which a number is a number.
    pub fn value<'a>(&'a self, corpus: &'a Corpus, doc: DocId) -> Value<'a> {
        match self {
            Self::Column(column) => column.values().value(doc),
            _ => self.text(corpus, doc).into(),
        }
    }
}

impl Corpus {
    /// Every column but the text.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The column with this name in any letter case, or at this position in its table.
    pub fn column(&self, wanted: &str) -> Option<&Column> {
        let columns = || self.columns.iter();
        let loose = folded(wanted.trim());
        let position = wanted.trim().parse::<usize>().ok();
        columns()
            .find(|column| column.name == wanted)
            .or_else(|| columns().find(|column| folded(&column.name) == loose))
            .or_else(|| columns().find(|column| position.is_some() && column.position == position))
    }

    /// A column, or else the text (as `text` or under its heading), or else the name (as `doc`).
    pub fn field(&self, wanted: &str) -> Result<Field> {
        if let Some(column) = self.column(wanted) {
            return Ok(Field::Column(column.clone()));
        }
        let loose = folded(wanted.trim());
        let mut headings = self.text_headings.iter();
        if loose == "text" || headings.any(|heading| folded(heading) == loose) {
            Ok(Field::Text)
        } else if loose == "doc" {
            Ok(Field::Name)
        } else {
            Err(self.no_such_column(wanted, &["text", "doc"]))
        }
    }

    /// An error that lists the columns, and `others` that would do too.
    pub(super) fn no_such_column(&self, wanted: &str, others: &[&str]) -> anyhow::Error {
        let listed = self.columns.iter().take(COLUMNS_LISTED);
        let mut names: Vec<&str> = listed.map(Column::name).collect();
        names.extend(others);
        if self.columns.len() > COLUMNS_LISTED {
            names.push("or another that tfidf columns lists");
        }
        if names.is_empty() {
            return anyhow!("there are no columns; --name-pattern and --metadata add some");
        }
        anyhow!(
            "no column is called {}; choose from {}",
            wanted.trim(),
            names.join(", ")
        )
    }

    /// Adds columns from `origin`, which is a flag. One whose name is taken gets a number.
    pub(in crate::corpus) fn add_columns(&mut self, columns: Vec<Column>, origin: &str) {
        let names = self.columns.iter().map(Column::name);
        let mut taken: HashSet<String> = names.map(folded).collect();
        for mut column in columns {
            let name = column.name.clone();
            let mut number = 1;
            while !taken.insert(folded(&column.name)) {
                number += 1;
                column.name = format!("{name}_{number}");
            }
            if number > 1 {
                let detail = format!(
                    "there is a column {name} already, so this one is {}",
                    column.name
                );
                self.load_notes.add(NoteKind::Warning, origin, detail);
            }
            self.columns.push(column);
        }
    }
}
