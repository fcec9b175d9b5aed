//! Finds documents by their names.

mod find;
pub mod name_index;
