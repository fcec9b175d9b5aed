//! Small types that every layer speaks in.

mod bytes;
mod cells;
mod choice;
mod ids;
pub mod number;
mod per_variant;
mod prefetch;
mod progress;
mod strings;
mod value;

pub use bytes::first_16_bytes;
pub use cells::Cells;
pub use choice::Choice;
pub use ids::{DocId, Id, IdRange, TermId};
pub use per_variant::PerVariant;
pub use prefetch::{prefetch, prefetch_start};
pub use progress::{Cancelled, Progress};
pub use strings::Strings;
pub use value::Value;
