//! Exact TF-IDF for texts in memory: each text's heaviest terms, its neighbours, and ranked search.
//!
//! ```
//! use tfidf::{Norm, Preset, TfIdf};
//!
//! let texts = ["red fox", "red hen", "blue whale"];
//! let model = TfIdf::new(texts, Preset::Textbook)?;
//!
//! // "fox" is one word of two, and in one text of three.
//! let heaviest = model.terms(0, 1)?;
//! assert_eq!(heaviest[0].term, "fox");
//! assert!((heaviest[0].weight - 0.5 * 3_f64.log10()).abs() < 1e-12);
//!
//! // Under L2, a score is the cosine.
//! let model = model.with_norm(Norm::L2);
//! assert_eq!(model.neighbours(0, 10)?[0].document, 1);
//! assert_eq!(model.search("whale", 10)?[0].document, 2);
//! # Ok::<(), anyhow::Error>(())
//! ```
//!
//! The library prints nothing and changes no process-wide state. It works on rayon's current thread pool.

// docs/architecture.md says what each module is for, and which may import which.
mod analysis;
mod answers;
mod args;
mod base;
mod chart;
mod cli;
mod corpus;
mod index;
mod input;
mod library;
mod output;
#[cfg(feature = "python")]
mod python;
mod settings;
mod text;
mod tui;
mod weighting;

#[cfg(fuzzing)]
pub use analysis::fuzz_model;
#[cfg(fuzzing)]
pub use input::fuzzing;
pub use library::{Match, TermWeight, TfIdf, Vectorizer};
pub use weighting::{Norm, Preset};

/// What the `tfidf` binary and the Python module are made of. It is no part of the library's interface.
#[doc(hidden)]
pub mod program {
    pub use crate::analysis::{Fitter, SparseRows};
    pub use crate::args::{Question, collect, main};
    pub use crate::input::{MemoryColumn, choose_text};
}
