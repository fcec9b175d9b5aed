//! Text formats that hold many short documents, each with its fields: chats and lists of references.

pub mod bibtex;
pub mod chat;
mod references;
pub mod tagged;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use regex::Regex;

pub use references::choose_text;

use super::tables::{TableColumn, TextTable};
use crate::base::{Cells, Strings};

pub const SENDER_COLUMN: &str = "sender";
pub const DATE_COLUMN: &str = "date";

/// A built-in pattern. It is compiled when first needed, so that other input does not pay for it.
type Pattern = LazyLock<Result<Regex, regex::Error>>;

/// A table of texts that go by number, with some named columns.
pub fn numbered_rows<const N: usize>(
    texts: Strings,
    names: [&str; N],
    cells: [Cells; N],
) -> TextTable {
    let columns = (1..)
        .zip(names)
        .zip(cells)
        .map(|((position, name), cells)| TableColumn {
            name: name.to_owned(),
            position,
            cells,
        });
    TextTable {
        texts,
        columns: columns.collect(),
        ..TextTable::default()
    }
}
