//! Small types that every layer speaks in.

mod choice;
pub mod number;
mod progress;
mod strings;
mod value;

pub use choice::Choice;
pub use progress::{Cancelled, Progress};
pub use strings::Strings;
pub use value::Value;

/// A document's place in the corpus.
pub type DocId = u32;

/// A term's place in the sorted vocabulary.
pub type TermId = u32;

/// Reads many scattered values in one go, so that their cache misses overlap. It is a prefetch without `unsafe`.
#[inline]
pub fn touch(values: impl Iterator<Item = u32>) {
    std::hint::black_box(values.fold(0, |any, value| any | value));
}
