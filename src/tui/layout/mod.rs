//! What a screen arranges itself with: its context, and the tables that several screens show.

pub mod context;
pub mod grids;
mod lists;
pub mod sizing;
pub mod tables;
