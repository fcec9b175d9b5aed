//! The `Model`, and the computations on it. They return plain values, and format nothing.

pub mod describe;
pub mod formulas;
pub mod groups;
mod model;
pub mod phrases;
pub mod search;
pub mod similarity;
pub mod teaching;
#[cfg(test)]
mod tests;
mod top_k;
pub mod topics;
pub mod weights;

#[cfg(fuzzing)]
pub use model::file::fuzzing::model as fuzz_model;
pub use model::{FittedModel, Fitter, Model, SparseRows, new_documents};
pub use top_k::{ALL, Scored, sample};
