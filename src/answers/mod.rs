//! Typed tables: one for each answer that a command prints.
//!
//! Each file says once which columns an answer has, and what is said beside its rows. The commands, the explorer's
//! lists and exports, and the report only render that.

mod answer;
mod column;

pub mod classify;
pub mod clusters;
pub mod collocates;
pub mod columns;
pub mod compare;
pub mod contexts;
pub mod docs;
pub mod duplicates;
pub mod evaluate;
pub mod explain;
pub mod groups;
pub mod info;
pub mod keyness;
pub mod laws;
pub mod map;
pub mod norms;
pub mod phrases;
pub mod search;
pub mod similar;
pub mod terms;
pub mod topics;
pub mod trend;
mod variants;
pub mod vocab;
pub mod which;
pub mod why;

pub use answer::{Answer, remark_on_documents};
pub use column::{Column, Field, Kind};
