//! Writes rows as tables, CSV, JSON or Markdown, and matrices as files. It never decides what they say.

mod aligned;
mod cells;
mod file;
pub mod matrix;
mod rows;
mod safe;

pub use cells::{Format, exact, for_reading};
pub use file::{NewFile, is_taken};
pub use rows::{FormattedRows, Sheet};
pub use safe::{is_unsafe, safe};
