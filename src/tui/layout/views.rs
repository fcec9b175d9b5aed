//! A screen's views: the row that names them, and their list for the palette.
//!
//! Views are the variants of an enum that derives `ValueEnum`. A variant's comment is its meaning in the palette, in
//! at most 48 characters, and its aliases are the other names that people look for.

use clap::builder::PossibleValue;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{ScreenContext, rows};
use crate::base::Choice;
use crate::tui::panes::{Border, ViewButton, theme};

/// Every view of an enum.
pub fn listed<V: Choice>() -> Vec<PossibleValue> {
    V::all()
        .filter_map(|view| view.to_possible_value())
        .collect()
}

/// The view with this name, if the enum has one.
pub fn named<V: Choice>(name: &str) -> Option<V> {
    V::all().find(|view| view.name() == name)
}

/// A view's name for a reader, such as `Heat map` for `heat-map`.
pub fn label(name: &str) -> String {
    let mut label = name.replace('-', " ");
    if let Some(first) = label.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    label
}

impl ScreenContext<'_> {
    /// Names every view in the top row of `area`, and returns the rest of it.
    pub fn views<V: Choice>(&mut self, area: Rect, shown: V) -> Rect {
        let [strip, body] = rows(area, [Length(1), Fill(1)]);
        let mut line = Line::default();
        for view in V::all() {
            let name = view.name();
            let span = if view == shown {
                Span::styled(format!("[{}]", label(&name)), theme::KEY)
            } else {
                Span::styled(label(&name), theme::QUIET)
            };
            // A note starts with a blank column.
            let x = strip.x + 1 + line.width() as u16;
            let area = Rect::new(x, strip.y, span.width() as u16, strip.height);
            self.panes.view_buttons.push(ViewButton { area, name });
            line.extend([span, Span::raw("  ")]);
        }
        self.note("views", strip, Border::bare(), vec![line]);
        body
    }
}
