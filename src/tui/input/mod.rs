//! What the user types: the table of keys, and the one-line prompt.

mod action;
pub mod binding;
pub mod command;
mod descriptions;
pub mod key_table;
pub mod keys;
pub mod prompt;
