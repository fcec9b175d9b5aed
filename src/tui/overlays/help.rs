//! Every key, from the key table.

use ratatui::layout::Constraint::Fill;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::tui::input::binding::Binding;
use crate::tui::input::key_table::SECTIONS;
use crate::tui::input::keys::{Action, Hint};
use crate::tui::layout::context::{Screen, ScreenContext, columns, is_wide};
use crate::tui::panes::theme;
use crate::tui::panes::{Border, emphasised};
use crate::tui::state::session::Tab;

const GUIDE: &str = "\
`1 Browse` shows a document's terms, its neighbours and its text. The nearest nine are numbered in the list.
`2 Norms` sets raw, L1 and L2 side by side. Arrows say how many places a neighbour has moved since raw.
`3 Pair` takes a score apart into the terms that two documents share.
`4 Vocabulary` lists every term, with its documents and its contexts.
`5 Matrix` is the table of all weights, or the heat map of all scores.
`6 Groups` says what sets folders, labels or the filtered documents apart, and finds clusters and near-duplicates.
`7 Learn` is a lesson in TF-IDF on this corpus.
`A score` is the dot product of the vectors on screen. Under L2 that is the cosine. Under raw, long documents win. \
Under L1, concentrated ones do.
`c` is a term's count in a document and `L` the document's length. `N` is the number of documents and `df` the number \
that hold the term.";

pub struct Help;

impl Screen for Help {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let [left, right, guide] = columns(
            area,
            [Fill(10), Fill(10), Fill(if is_wide(area) { 13 } else { 0 })],
        );
        for ((id, area), sections) in [("keys", left), ("more keys", right)]
            .into_iter()
            .zip(SECTIONS.chunks(2))
        {
            let width = sections
                .iter()
                .flat_map(|section| section.bindings)
                .map(|binding| binding.label.width())
                .max()
                .unwrap_or(0);
            let line = |binding: &Binding| {
                Line::from(vec![
                    Span::styled(format!("{:width$} ", binding.label), theme::KEY),
                    binding.meaning.into(),
                ])
            };
            let mut lines: Vec<Line<'static>> = sections[0].bindings.iter().map(line).collect();
            lines.extend([
                Line::default(),
                Line::styled(sections[1].title, theme::STRONG),
            ]);
            lines.extend(sections[1].bindings.iter().map(line));
            context.note(id, area, Border::titled(sections[0].title), lines);
        }
        if !guide.is_empty() {
            let paragraphs = GUIDE
                .lines()
                .flat_map(|line| [Line::default(), emphasised(line, theme::KEY)])
                .skip(1);
            context.note(
                "guide",
                guide,
                Border::titled("What you are looking at"),
                paragraphs.collect(),
            );
        }
    }

    fn hints(&self) -> Vec<Hint> {
        vec![Action::Show(Tab::Browse).hint()]
    }
}
