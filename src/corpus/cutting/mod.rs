//! Cuts texts into documents: lines, paragraphs, chapters or chunks.

pub mod cut;
pub mod split;
