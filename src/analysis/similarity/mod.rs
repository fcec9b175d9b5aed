//! Similarity of documents: dot products, nearest neighbours, near-duplicates and the map.

pub mod all_pairs;
pub mod duplicates;
pub mod map;
pub mod neighbours;
pub mod pair;
pub mod scoring;
