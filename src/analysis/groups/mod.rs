//! Groups of documents: distinctive terms, keyness, classification and clustering.

pub mod classify;
pub mod clusters;
pub mod distinctive;
pub mod keyness;
pub mod passages;
