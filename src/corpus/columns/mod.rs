//! What is known about each document besides its text, and how that selects and groups documents.
//!
//! A column keeps its cells as they were written. It finds its distinct values and its type only when they are
//! first needed, so a load pays nothing for the columns that nobody asks about.

mod condition;
mod dates;
mod dictionary;
mod field;
mod group_by;
mod letter_case;
mod metadata;
mod name_pattern;
mod numbers;
mod reading;
mod values;

use std::sync::{Arc, OnceLock};

pub use condition::{Condition, Operator};
pub use dates::DateOrder;
pub use field::Field;
pub use metadata::Metadata;
pub use name_pattern::NamePattern;
pub use reading::Conventions;
pub use values::{ColumnType, Values};

use self::dates::WrittenDate;
use self::dictionary::Dictionary;
use crate::base::{Cells, DocId, Id};

/// The row of a document that has no cell in a column.
pub const NO_ROW: u32 = u32::MAX;

/// One named value for each document. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Column {
    name: String,
    /// Its place in its table, from 1.
    position: Option<usize>,
    store: Arc<Store>,
    /// By document: the row of its cell. The pieces of a file share one, and the columns of a table share this list.
    rows: Arc<[u32]>,
    values: Arc<OnceLock<Values>>,
}

/// The cells, which every selection from a corpus shares.
#[derive(Debug)]
struct Store {
    cells: Cells,
    conventions: Conventions,
    dictionary: OnceLock<Arc<Dictionary>>,
}

impl Column {
    /// `rows` holds the row of each document's cell.
    pub fn new(
        name: impl Into<String>,
        cells: Cells,
        rows: Arc<[u32]>,
        conventions: Conventions,
    ) -> Self {
        let store = Store {
            cells,
            conventions,
            dictionary: OnceLock::new(),
        };
        Self {
            name: name.into(),
            position: None,
            store: Arc::new(store),
            rows,
            values: Arc::default(),
        }
    }

    pub fn at_position(self, position: Option<usize>) -> Self {
        Self { position, ..self }
    }

    /// The column's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A document's cell as it is written, which is empty if there is none.
    pub fn cell(&self, doc: DocId) -> &str {
        self.store.cells.get(self.rows[doc.index()] as usize)
    }

    /// The type and the distinct values. The first call takes a pass over the column.
    pub fn values(&self) -> &Values {
        if let Some(values) = self.values.get() {
            return values;
        }
        // The work is done outside the lock: a rayon thread that waited in it could be handed this same task.
        let store = &self.store;
        let dictionary = store
            .dictionary
            .get_or_init(|| Arc::new(Dictionary::of(&store.cells)));
        let mut values = Values::new(dictionary.clone(), self.rows.clone(), store.conventions);
        // Two files or folders are two, however alike their names.
        values.keeps_case = self.is_part_of_path();
        self.values.get_or_init(|| values)
    }

    /// Whether no cell has a value.
    pub fn is_blank(&self) -> bool {
        self.store.cells.text_len() == 0
    }

    /// Whether it only repeats a part of the documents' names.
    pub fn is_part_of_path(&self) -> bool {
        self.position.is_none() && ["file", "folder", "subfolder"].contains(&self.name())
    }

    /// Whether any cell is a date.
    pub(super) fn has_a_date(&self) -> bool {
        self.store
            .cells
            .iter()
            .any(|cell| WrittenDate::parse(cell).is_some())
    }
}

/// Carries columns over to documents that were made from others, by cutting, selecting or editing.
pub struct Inheritance<'a> {
    /// By new document: the index of the one that it came from, or [`NO_ROW`].
    parents: &'a [u32],
    done: Vec<InheritedRows>,
}

struct InheritedRows {
    old: Arc<[u32]>,
    new: Arc<[u32]>,
}

impl<'a> Inheritance<'a> {
    pub fn new(parents: &'a [u32]) -> Self {
        Self {
            parents,
            done: Vec::new(),
        }
    }

    /// The column in which each new document has its parent's cell.
    pub fn column(&mut self, column: &Column) -> Column {
        Column {
            rows: self.rows(&column.rows),
            values: Arc::default(),
            ..column.clone()
        }
    }

    fn rows(&mut self, old: &Arc<[u32]>) -> Arc<[u32]> {
        if let Some(done) = self.done.iter().find(|done| Arc::ptr_eq(&done.old, old)) {
            return done.new.clone();
        }
        let row = |&parent: &u32| old.get(parent as usize).copied().unwrap_or(NO_ROW);
        let new: Arc<[u32]> = self.parents.iter().map(row).collect();
        self.done.push(InheritedRows {
            old: old.clone(),
            new: new.clone(),
        });
        new
    }
}
