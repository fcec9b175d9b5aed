//! Layout: a screen's context, the sizing of panes, and the tables that several screens show.

pub mod concordance;
pub mod context;
mod document_columns;
pub mod feedback;
pub mod grids;
mod list_placement;
mod lists;
mod new_documents;
pub mod set_contexts;
pub mod sizing;
pub mod slope;
pub mod tables;
pub mod views;
