//! Help: what the screen below shows, every key, and a glossary.

use clap::ValueEnum;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::glossary::GLOSSARY;
use crate::base::Choice;
use crate::tui::input::{Action, Binding, Hint, SECTIONS, keys};
use crate::tui::layout::{Reply, Screen, ScreenContext, columns, is_tall, rows};
use crate::tui::panes::{Border, BorderKind, Motion, Note, Panes, emphasised, theme};
use crate::tui::state::Session;

/// Two columns of keys fill this many cells, and so does the glossary's longest line.
const PAGE_WIDTH: u16 = 80;

/// What holds for every screen. It follows the screen's own text where there is room.
const FRAME: &str = "\
The `header` gives the formula of every number below it, and what the norm divides the selected document by. \
The pane with the `heavy border` takes the keys.";

/// What the first help of a session starts with.
const PURPOSE: &str = "\
`TF-IDF` finds the words that make each document special, and so which documents are alike. A word weighs much if its \
count `c` is high (TF), and if `df`, the number of the `N` documents that have it, is low (IDF). `7` teaches it.";

/// On a small terminal these take turns.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum HelpPage {
    ThisScreen,
    AllKeys,
    Glossary,
}

pub struct Help {
    /// What the screen below says of itself, and its keys.
    about: String,
    hints: Vec<Hint>,
    page: HelpPage,
    shows_every_page: bool,
}

impl Help {
    pub fn new(about: &str, hints: Vec<Hint>, is_first: bool) -> Self {
        let about = if is_first {
            format!("{PURPOSE}\n{about}")
        } else {
            about.to_owned()
        };
        Self {
            about,
            hints,
            page: HelpPage::ThisScreen,
            shows_every_page: false,
        }
    }

    /// Places the text about the screen above `keys`, and returns the room that is left for those.
    fn place_about(&self, context: &mut ScreenContext<'_>, area: Rect, key_rows: usize) -> Rect {
        let border = Border::titled("What this screen shows");
        let beside_keys = area.height.saturating_sub(key_rows as u16 + 2);
        let room = beside_keys.max(area.height / 3);
        let most = Rect {
            height: room,
            ..area
        };
        let mut paragraphs = spaced_if_room(format!("{}\n{FRAME}", self.about).trim(), most);
        if Note::new(paragraphs.clone(), border.kind.inner(most), None).overflows() {
            paragraphs = spaced_if_room(&self.about, most);
        }
        let wanted = Note::new(paragraphs.clone(), border.kind.inner(area), None).height() + 2;
        let height = if self.shows_every_page {
            room
        } else {
            wanted.min(room)
        };
        let [about, rest] = rows(area, [Length(height), Fill(1)]);
        context.note("about", about, border, paragraphs);
        rest
    }

    /// The screen's own keys, and then as many of the others as fit.
    fn first_keys(&self, count: usize) -> Vec<HelpEntry> {
        let mut actions = vec![Action::Palette];
        actions.extend(self.hints.iter().map(|hint| hint.action));
        actions.extend([Action::Close, Action::Quit]);
        let first = actions.into_iter().filter_map(Action::binding);
        let mut entries: Vec<HelpEntry> = Vec::new();
        for binding in first.chain(keys::bindings()) {
            if entries.iter().all(|entry| entry.label != binding.label) {
                entries.push(self.entry_here(binding));
            }
        }
        entries.truncate(count);
        entries
    }

    /// A screen may have a word of its own for what a key does there.
    fn entry_here(&self, binding: &Binding) -> HelpEntry {
        let is_renamed =
            |hint: &&Hint| hint.key == binding.footer_key && hint.word != binding.footer_word;
        match self.hints.iter().find(is_renamed) {
            Some(hint) => HelpEntry {
                label: binding.label,
                text: hint.word,
            },
            None => HelpEntry::of(binding),
        }
    }
}

impl Screen for Help {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        self.shows_every_page = is_tall(area) && area.width >= 2 * PAGE_WIDTH - 10;
        if self.shows_every_page {
            let [left, right] = columns(area, [Length(PAGE_WIDTH), Fill(1)]);
            let rest = self.place_about(context, left, with_headings().len().div_ceil(2));
            place_all_keys(context, rest);
            place_glossary(context, right);
            return;
        }
        match self.page {
            HelpPage::ThisScreen => {
                let rest = self.place_about(context, area, self.hints.len().div_ceil(2).min(3));
                let entries = self.first_keys(2 * usize::from(rest.height.saturating_sub(2)));
                let border = Border {
                    remark: "v shows every key, and then a glossary".into(),
                    ..Border::titled("Keys")
                };
                context.note("keys", rest, border, side_by_side(&entries, rest.width));
            }
            HelpPage::AllKeys => place_all_keys(context, area),
            HelpPage::Glossary => place_glossary(context, area),
        }
    }

    fn hints(&self) -> Vec<Hint> {
        if self.shows_every_page {
            return Vec::new();
        }
        vec![Action::View(1).called(match self.page {
            HelpPage::ThisScreen => "all keys",
            HelpPage::AllKeys => "glossary",
            HelpPage::Glossary => "this screen",
        })]
    }

    fn act(&mut self, action: Action, _: &mut Session, _: &mut Panes) -> Reply {
        match action {
            Action::View(steps) | Action::Move(Motion::Columns(steps))
                if !self.shows_every_page =>
            {
                self.page = self.page.cycled(steps);
                Reply::Taken
            }
            _ => Reply::Passed,
        }
    }
}

/// A key and its meaning, or without a label, a heading.
#[derive(Clone, Copy)]
struct HelpEntry {
    label: &'static str,
    text: &'static str,
}

impl HelpEntry {
    fn of(binding: &Binding) -> Self {
        Self {
            label: binding.label,
            text: binding.meaning,
        }
    }

    fn line(self, label_width: usize) -> Line<'static> {
        if self.label.is_empty() {
            return Span::styled(self.text, theme::STRONG).into();
        }
        let label = Span::styled(format!("{:label_width$} ", self.label), theme::KEY);
        vec![label, self.text.into()].into()
    }
}

fn with_headings() -> Vec<HelpEntry> {
    let mut entries = Vec::new();
    for section in SECTIONS {
        entries.push(HelpEntry {
            label: "",
            text: section.title,
        });
        entries.extend(section.bindings.iter().map(HelpEntry::of));
    }
    entries
}

/// Where rows are short, the headings go first and then the box.
fn place_all_keys(context: &mut ScreenContext<'_>, area: Rect) {
    let boxed_room = 2 * usize::from(area.height.saturating_sub(2));
    let mut entries = with_headings();
    if entries.len() > boxed_room {
        entries.retain(|entry| !entry.label.is_empty());
    }
    let kind = match entries.len().saturating_sub(boxed_room).div_ceil(2) {
        1 => BorderKind::Ruled,
        2 => BorderKind::Bare,
        // Either they fit, or they must scroll, which only a box can say.
        _ => BorderKind::Boxed,
    };
    let border = Border {
        kind,
        ..Border::titled("All keys")
    };
    context.note("all keys", area, border, side_by_side(&entries, area.width));
}

fn place_glossary(context: &mut ScreenContext<'_>, area: Rect) {
    let paragraphs = spaced_if_room(GLOSSARY, area);
    context.note("glossary", area, Border::titled("Glossary"), paragraphs);
}

/// A text's paragraphs, with blank lines between them if a box of this size has room for those.
fn spaced_if_room(text: &str, area: Rect) -> Vec<Line<'static>> {
    let compact: Vec<Line<'static>> = text
        .lines()
        .map(|line| emphasised(line, theme::KEY))
        .collect();
    let with_gap = |paragraph: &Line<'static>| [Line::default(), paragraph.clone()];
    let spaced: Vec<Line<'static>> = compact.iter().flat_map(with_gap).skip(1).collect();
    if Note::new(spaced.clone(), BorderKind::Boxed.inner(area), None).overflows() {
        compact
    } else {
        spaced
    }
}

/// The entries in two columns, or in one if a box of this width is too narrow.
fn side_by_side(entries: &[HelpEntry], width: u16) -> Vec<Line<'static>> {
    let (left, right) = entries.split_at(entries.len().div_ceil(2));
    let mut lines = aligned(left);
    let right = aligned(right);
    let widest = |lines: &[Line<'_>]| lines.iter().map(Line::width).max().unwrap_or(0);
    // The box and its padding take two cells on each side.
    let room = usize::from(width).saturating_sub(4);
    let Some(spare) = room.checked_sub(widest(&lines) + 1 + widest(&right)) else {
        return aligned(entries);
    };
    let right_start = widest(&lines) + 1 + spare / 2;
    for (line, beside) in lines.iter_mut().zip(right) {
        line.push_span(" ".repeat(right_start - line.width()));
        line.extend(beside);
    }
    lines
}

fn aligned(entries: &[HelpEntry]) -> Vec<Line<'static>> {
    let label_width = entries.iter().map(|entry| entry.label.width()).max();
    let line = |entry: &HelpEntry| entry.line(label_width.unwrap_or(0));
    entries.iter().map(line).collect()
}
