//! The counts and weights of terms, by document and in the whole vocabulary.

pub mod stop_list;
pub mod terms;
pub mod vocabulary;
