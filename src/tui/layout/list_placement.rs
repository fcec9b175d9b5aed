//! The placement of a list: its area, and its tie to the selection.

use std::hash::Hash;

use ratatui::layout::Rect;

use crate::base::Id;
use crate::tui::panes::{BorderKind, Follow};
use crate::tui::state::fingerprint;

/// Where a list goes, and how it behaves.
#[derive(Clone, Copy)]
pub struct ListPlacement {
    pub(super) id: &'static str,
    pub(super) area: Rect,
    pub(super) border: BorderKind,
    pub(super) headless: bool,
    pub(super) follow: Follow,
    /// The index of the selected document or term.
    pub(super) selected: Option<usize>,
    pub(super) subject: u64,
}

impl ListPlacement {
    /// `id` tells the pane from the others of its screen.
    pub fn new(id: &'static str, area: Rect) -> Self {
        Self {
            id,
            area,
            border: BorderKind::Boxed,
            headless: false,
            follow: Follow::Nothing,
            selected: None,
            subject: 0,
        }
    }

    /// A list with no border is a strip for choosing, which `x` passes over.
    pub fn border(self, border: BorderKind) -> Self {
        Self { border, ..self }
    }

    /// Whether to leave out the row of headings.
    pub fn headless(self, headless: bool) -> Self {
        Self { headless, ..self }
    }

    /// Ties the cursor to the selection, which is this id now.
    pub fn following(self, follow: Follow, selected: Option<impl Id>) -> Self {
        Self {
            follow,
            selected: selected.map(Id::index),
            ..self
        }
    }

    /// What the rows are about. The cursor starts again at the top when that changes.
    pub fn about(self, subject: impl Hash) -> Self {
        Self {
            subject: fingerprint(subject),
            ..self
        }
    }
}
