//! One file for each question, answered in plain rows. A screen and its command call the same function.

pub mod all_pairs;
#[cfg(test)]
pub mod arithmetic_check;
pub mod change;
pub mod classify;
pub mod clusters;
pub mod collocates;
pub mod columns;
pub mod comparison;
pub mod concordance;
pub mod confusion;
pub mod contest;
pub mod cosine;
pub mod duplicates;
pub mod evaluate;
pub mod exercise;
pub mod explain;
mod feedback;
pub mod groups;
pub mod keyness;
pub mod laws;
mod lookup;
pub mod map;
mod miscount;
mod model;
pub mod neighbours;
pub mod new_documents;
pub mod norms;
pub mod overview;
pub mod pair;
pub mod passages;
pub mod plane;
pub mod query;
mod ranking;
mod scoring;
pub mod search;
pub mod sklearn_call;
pub mod stop_list;
pub mod tally;
pub mod terms;
#[cfg(test)]
mod tests;
pub mod trend;
pub mod vocabulary;
pub mod which;
pub mod working;

pub use model::Model;
pub use ranking::{ALL, Scored, sample};
