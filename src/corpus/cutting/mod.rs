//! Cuts texts into documents: lines, paragraphs, chapters or chunks.

pub mod cut;
mod named_groups;
pub mod split;
