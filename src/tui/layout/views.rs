//! The row that names a screen's views, between which `v` moves.

use std::fmt::Debug;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::context::{ScreenContext, rows};
use crate::base::Choice;
use crate::tui::panes::{Border, theme};

impl ScreenContext<'_> {
    /// Names every view in the top row of `area`, and returns the rest of it.
    pub fn views<V: Choice + Debug>(&mut self, area: Rect, shown: V) -> Rect {
        let [strip, body] = rows(area, [Length(1), Fill(1)]);
        let label = |view: V| {
            if view == shown {
                Span::styled(format!("[{view:?}]  "), theme::KEY)
            } else {
                Span::styled(format!("{view:?}  "), theme::QUIET)
            }
        };
        let line: Line<'static> = V::all().map(label).collect();
        self.note("views", strip, Border::bare(), vec![line]);
        body
    }
}
