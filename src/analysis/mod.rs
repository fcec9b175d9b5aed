//! One module per question. Each returns plain rows, and serves a screen and a command alike.

pub mod all_pairs;
pub mod classify;
pub mod clusters;
pub mod duplicates;
pub mod explain;
pub mod groups;
pub mod neighbours;
pub mod norms;
pub mod overview;
pub mod pair;
pub mod recipe;
pub mod search;
pub mod terms;
pub mod vocabulary;
pub mod which;
