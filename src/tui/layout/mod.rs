//! Layout: a screen's context, the sizing of panes, and the tables that several screens show.

mod concordance;
mod context;
mod document_columns;
pub mod feedback;
mod grids;
mod list_placement;
mod lists;
mod new_documents;
pub mod set_contexts;
mod sizing;
pub mod slope;
pub mod tables;
pub mod views;

pub use concordance::{CONTEXTS, Concordance, HIT_TEXT, NamedSet, Subject};
pub use context::{
    ReaderText, Reply, Screen, ScreenContext, columns, is_tall, is_wide, rows, sentence, waiting,
};
pub use grids::{GridCell, GridPlacement, PlacedGrid, Side};
pub use list_placement::ListPlacement;
pub use set_contexts::SetContexts;
pub use sizing::{BORDER, CorpusSizes, Need, fitted_columns, fitted_rows};
