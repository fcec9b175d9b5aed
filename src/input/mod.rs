//! Reads files and makes a corpus of them.
//!
//! `load` has the steps in order. `files` finds the files, and `read_all` reads them in parallel. For each, `file_kind`
//! or else `sniff` chooses a format, and `read_file` calls its parser in `documents`, `collections` or `tables`. Then
//! `records` makes a record of each text and each row, which `corpus` cuts, selects and groups.

mod cache;
mod collections;
mod count_table;
mod documents;
mod embedded;
mod file_kind;
mod files;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod judgements;
mod load;
mod read_all;
mod read_file;
mod records;
mod sniff;
mod tables;
pub mod worker;

pub use load::load;
pub use tables::TextTable;
pub use tables::memory::{MemoryColumn, choose_text};

/// The parsers that run in a worker process.
pub const WORKER_TASKS: &[worker::Task] = &[
    collections::bibtex::TASK,
    documents::TASK,
    documents::mail::TASK,
    tables::PARQUET_TASK,
    tables::WORKBOOK_TASK,
];
