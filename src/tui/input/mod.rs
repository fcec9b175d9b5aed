//! What the user types: the table of keys, and the one-line prompt.

mod action;
mod command;
mod descriptions;
mod key_table;
pub mod keys;
mod prompt;

pub use action::Action;
pub use command::{Command, Part, Setting};
pub use key_table::{Binding, SECTIONS};
pub use keys::{Hint, with_usual_hints};
pub use prompt::{Confirmation, FileKind, Prompt, Purpose};
