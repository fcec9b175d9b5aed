//! Descriptions of a corpus: its sizes and settings, its columns and their values.

pub mod column_values;
pub mod columns;
pub mod overview;
