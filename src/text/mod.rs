//! Text → terms, with the byte range that each came from.
//!
//! A [`Tokens`] rule finds the words; an [`Analyzer`] folds, filters and stems them.

mod analyzer;
mod classes;
mod escape;
mod fold;
mod ideographs;
mod options;
mod rules;
mod scan;
mod stop_words;
#[cfg(test)]
mod tests;
mod unspaced;

pub use analyzer::{Analyzer, Fate};
pub use escape::escape_length;
pub use options::{Ngrams, TokenOptions, Tokens};
