//! Writes rows as tables, CSV, JSON, Markdown or LaTeX, charts as SVG, a corpus as a web page, and matrices as files. It never decides what they say.

mod aligned;
mod cells;
mod file;
pub mod html;
pub mod latex;
pub mod matrix;
mod parallel;
mod safe;
mod sheet;
mod shown;
pub mod svg;

pub use cells::{Format, exact, for_reading};
pub use file::{NewFile, is_taken};
pub use safe::{is_unsafe, safe, shortened};
pub use sheet::Sheet;
pub use shown::ShownColumns;
