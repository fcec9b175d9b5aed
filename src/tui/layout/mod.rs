//! Layout: a screen's context, the sizing of panes, and the tables that several screens show.

mod concordance;
mod context;
pub mod feedback;
mod lists;
mod new_documents;
mod readers;
mod set_contexts;
mod sizing;
pub mod slope;
pub mod tables;
pub mod views;

pub use concordance::{CONTEXTS, Concordance, HIT_TEXT, NamedSet, Subject};
pub use context::{Reply, Screen, ScreenContext, sentence, waiting};
pub use lists::ListPlacement;
pub use readers::ReaderText;
pub use set_contexts::SetContexts;
pub use sizing::{
    BORDER, CorpusSizes, Need, columns, fitted_columns, fitted_rows, is_tall, is_wide, rows,
};
