//! One file for each question, answered in plain rows. A screen and its command call the same function.

pub mod all_pairs;
pub mod change;
pub mod classify;
pub mod clusters;
pub mod concordance;
pub mod duplicates;
pub mod explain;
pub mod groups;
mod lookup;
mod model;
pub mod neighbours;
pub mod norms;
pub mod overview;
pub mod pair;
pub mod plane;
mod ranking;
mod scoring;
pub mod search;
pub mod sklearn_call;
pub mod terms;
#[cfg(test)]
mod tests;
pub mod vocabulary;
pub mod which;

pub use model::Model;
pub use ranking::{ALL, Scored, sample};
