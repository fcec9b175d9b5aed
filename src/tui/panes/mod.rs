//! The five kinds of pane that every screen is made of: list, grid, reader, chart and note.

mod border;
mod chart;
mod column;
mod column_layout;
mod fit;
mod grid;
mod list;
mod list_drawing;
mod names;
mod note;
mod pane;
mod pane_set;
mod reader;
mod scroll;
mod shades;
mod table;
mod target;
pub mod theme;
mod view;
mod wrap;

pub use border::{Border, BorderKind, progress_text};
pub use column::{Column, ColumnKind};
pub use fit::{bar, clipped, excerpt, put, tail};
pub use grid::{Grid, GridAxis, GridPosition, GridTable, GridWindow};
pub use list::{List, Mark};
pub use names::{NameShortener, bare_name, short_name};
pub use note::{Note, emphasised};
pub use pane::{Content, Pane};
pub use pane_set::Panes;
pub use reader::{Marking, Reader, Sought};
pub use scroll::Motion;
pub use shades::Shades;
pub use table::{Builder, ContextColumn, Table};
pub use target::{Follow, Target};
pub use view::{Matcher, View, ViewOptions};
