//! What the user types: the table of keys, and the one-line prompt.

pub mod keys;
pub mod prompt;
