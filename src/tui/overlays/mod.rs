//! Screens that cover another until Esc closes them.

mod columns;
mod explain;
mod find;
mod glossary;
mod help;
mod load_notes;
mod option_fields;
mod options;
mod palette;
mod what_if;

pub use help::Help;
pub use load_notes::summary as load_summary;
pub use palette::{Palette, ScreenViews};

use crate::tui::input::Action;
use crate::tui::layout::Screen;

/// The overlay that a key opens.
pub fn new(action: Action) -> Option<Box<dyn Screen>> {
    Some(match action {
        Action::Explain | Action::Which => Box::new(explain::Explain::default()),
        Action::Columns => Box::new(columns::Columns::default()),
        Action::Find => Box::new(find::Find::default()),
        Action::Options => Box::new(options::Options),
        Action::LoadNotes => Box::new(load_notes::LoadNotes),
        Action::WhatIf => Box::new(what_if::WhatIf),
        _ => return None,
    })
}
