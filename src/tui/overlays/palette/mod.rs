//! The command palette, which finds every screen, view, action, option, formula and glossary entry by name.

mod entries;
mod matching;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use self::entries::Entry;
use crate::answers::Answer;
use crate::tui::input::{Action, Command, Hint, Part};
use crate::tui::layout::{BORDER, ListPlacement, Reply, Screen, ScreenContext, rows};
use crate::tui::panes::{Motion, Panes, Table};
use crate::tui::state::Session;
use crate::weighting::Formula;

pub use self::entries::ScreenViews;

const ROWS: &str = "palette";
/// The longest name, key and meaning fit this width.
const WIDEST: u16 = 110;

pub struct Palette {
    entries: Vec<Entry>,
    /// The part of the formula whose alternatives are the only entries.
    part: Option<Part>,
    text: String,
    /// The entries that match the text, best first.
    found: Vec<Entry>,
    /// The row that the cursor is to go to, once.
    first_row: Option<usize>,
}

impl Palette {
    pub fn new(screens: &[ScreenViews], formula: Formula, part: Option<Part>) -> Self {
        let mut entries = entries::all(screens, formula);
        let mut first_row = None;
        if let Some(part) = part {
            entries.retain(
                |entry| matches!(entry.command, Command::Set(setting) if setting.part() == part),
            );
            first_row = entries.iter().position(|entry| entry.is_current);
        }
        Self {
            found: entries.clone(),
            entries,
            part,
            text: String::new(),
            first_row,
        }
    }
}

impl Screen for Palette {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let title = match self.part {
            Some(part) => format!("{} · ↑↓ and Enter choose, and » is in use", part.label()),
            None => "Type a name · ↑↓ and Enter choose, and Esc closes".into(),
        };
        let answer = Answer::new(context.model, self.found.clone())
            .text("name", "name", |_, entry| (&entry.name).into())
            .text("key", "key", |_, entry| (&entry.key).into())
            .text("meaning", "meaning", |_, entry| (&entry.meaning).into());
        let table = Table::of(title, answer)
            .show_all()
            .flag("name", |entry| entry.is_current)
            .prose("meaning")
            .remark(|_, entry| Some(entry.remark.clone()))
            .empty("Nothing has that name. To search the documents, press Esc and then f.");
        // It rises from the prompt, as far as its rows need.
        let height = (self.found.len().max(1) + BORDER) as u16;
        let [_, mut area] = rows(area, [Fill(1), Length(height)]);
        area.width = area.width.min(WIDEST);
        let placement = ListPlacement::new(ROWS, area)
            .headless(true)
            .about(&self.text);
        let pane = context.small_table(placement, table.build());
        if let Some(row) = self.first_row.take() {
            pane.shift(Motion::Rows(row as isize));
        }
    }

    fn hints(&self) -> Vec<Hint> {
        Vec::new()
    }

    fn act(&mut self, action: Action, _: &mut Session, panes: &mut Panes) -> Reply {
        if action != Action::Open {
            return Reply::Passed;
        }
        match panes.selected::<Entry>(ROWS) {
            Some(entry) => Reply::Run(entry.command.clone()),
            None => Reply::Refused("Nothing has that name. f searches the documents.".into()),
        }
    }

    fn typed(&mut self, _: usize, text: &str, _: bool, session: &mut Session) {
        self.text = text.into();
        let typed = matching::words(text);
        self.found.clone_from(&self.entries);
        self.found
            .retain(|entry| matching::of(entry, &typed).is_some());
        // Two screens may have a view of one name, and then the one on show comes first.
        let is_here = |entry: &Entry| matches!(entry.command, Command::View { tab, .. } if tab == session.place.tab);
        self.found
            .sort_by_cached_key(|entry| (matching::of(entry, &typed), !is_here(entry)));
    }
}
