//! Writes rows as tables, CSV, JSON, Markdown or LaTeX, charts as SVG, a corpus as a web page, and matrices as files. It never decides what they say.

mod aligned;
mod answer_writer;
mod cells;
mod file;
mod frame;
pub mod latex;
pub mod matrix;
mod model_file;
mod parallel;
pub mod report;
mod safe;
mod shown;
pub mod svg;
mod table_writer;

pub use answer_writer::AnswerWriter;
pub use cells::{Format, GuardedCells, exact, for_reading};
pub use file::{NewFile, ensure_free, is_taken, write_file};
pub use frame::{Frame, FrameColumn};
pub use model_file::{is_model_name, save_model};
pub use safe::{is_unsafe, safe, shortened};
pub use shown::ShownColumns;
pub use table_writer::TableWriter;
