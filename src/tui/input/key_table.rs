//! The one table of keys, which drives dispatch, the footer, the help and the manual.
//!
//! To add a key, add its [`Action`] and one row here. A test then asks for its row in `docs/reference/explorer.md`.

use super::Action::{self, *};
use crate::tui::panes::Motion::{self, First, HalfPages, Last, Rows};
use crate::tui::state::Tab;

/// Bindings that the help shows under one heading.
pub struct Section {
    pub title: &'static str,
    pub bindings: &'static [Binding],
}

/// Keys that belong together, such as `n` and `N`. They make one row of the help and of the manual.
pub struct Binding {
    /// The keys' names, with spaces between them.
    pub keys: &'static str,
    /// One for each key.
    pub actions: &'static [Action],
    /// The keys as the help shows them.
    pub label: &'static str,
    /// At most 28 characters, so that two columns of help fit 80.
    pub meaning: &'static str,
    pub footer_key: &'static str,
    pub footer_word: &'static str,
}

const fn bind(keys: &'static str, actions: &'static [Action], meaning: &'static str) -> Binding {
    Binding {
        keys,
        actions,
        label: keys,
        meaning,
        footer_key: "",
        footer_word: "",
    }
}

impl Binding {
    const fn label(self, label: &'static str) -> Self {
        Self { label, ..self }
    }

    const fn footer(self, footer_key: &'static str, footer_word: &'static str) -> Self {
        Self {
            footer_key,
            footer_word,
            ..self
        }
    }
}

const SCREENS: &[Action] = &[
    Show(Tab::Browse),
    Show(Tab::Norms),
    Show(Tab::Pair),
    Show(Tab::Vocabulary),
    Show(Tab::Matrix),
    Show(Tab::Groups),
    Show(Tab::Learn),
    Show(Tab::Map),
];
const UP: Action = Move(Rows(-1));
const DOWN: Action = Move(Rows(1));
const LEFT: Action = Move(Motion::Columns(-1));
const RIGHT: Action = Move(Motion::Columns(1));
const PAGES: &[Action] = &[
    Move(HalfPages(-2)),
    Move(HalfPages(2)),
    Move(HalfPages(-1)),
    Move(HalfPages(1)),
];
const ENDS: &[Action] = &[Move(First), Move(Last), Move(First), Move(Last)];

/// In the order of the help and the manual.
#[rustfmt::skip]
pub const SECTIONS: [Section; 4] = [
    Section { title: "Move", bindings: &[
        bind(": ^P", &[Palette, Palette], "find anything by name").footer(":", "menu"),
        bind("1 2 3 4 5 6 7 8", SCREENS, "go to a screen").label("1-8").footer("1-8", "screen"),
        bind("Tab S-Tab", &[Pane(1), Pane(-1)], "next or previous pane").footer("Tab", "pane"),
        bind("↑ ↓ k j", &[UP, DOWN, UP, DOWN], "a row up or down").footer("↑↓", "move"),
        bind("← → h l", &[LEFT, RIGHT, LEFT, RIGHT], "pane, column or step").footer("←→", "step"),
        bind("PgUp PgDn ^U ^D", PAGES, "a page (half: ^U ^D)").label("PgUp PgDn"),
        bind("Home End g G", ENDS, "first or last (also g G)").label("Home End"),
        bind("[ ]", &[Document(-1), Document(1)], "previous or next document")
            .footer("[ ]", "document"),
        bind("Enter", &[Open], "open this row").footer("Enter", "open"),
        bind("⌫ ^H", &[Back, Back], "go back").label("Backspace").footer("⌫", "back"),
    ]},
    Section { title: "Change the numbers", bindings: &[
        bind("n N", &[Norm(1), Norm(-1)], "norm: raw, L1, L2").footer("n", "norm"),
        bind("p P", &[Preset(1), Preset(-1)], "next or previous preset").footer("p", "preset"),
        bind("t T", &[Tf(1), Tf(-1)], "TF formula").footer("t", "TF"),
        bind("i I", &[Idf(1), Idf(-1)], "IDF formula").footer("i", "IDF"),
        bind("b B", &[Base(1), Base(-1)], "base of the logarithms").footer("b", "base"),
        bind("< >", &[LengthPenalty(-1), LengthPenalty(1)], "pivoted slope; BM25's b")
            .footer("< >", "b"),
        bind("o", &[Options], "token options").footer("o", "tokens"),
        bind("c", &[Columns], "columns: group and select").footer("c", "columns"),
        bind("w", &[WhatIf], "what if (in memory only)").footer("w", "what if"),
        bind("C", &[OwnCorpus], "type a corpus for the lesson").footer("C", "own texts"),
        bind("d D", &[DropTerm, SaveDropped], "drop term; save stop list").footer("d", "drop"),
        bind("u", &[Undo], "undo an edit or a choice").footer("u", "undo"),
    ]},
    Section { title: "Look closer", bindings: &[
        bind("/", &[Filter], "filter this list").footer("/", "filter"),
        bind("s S", &[Sort, Reverse], "sort this list; reverse it").footer("s", "sort"),
        bind("f", &[Find], "find by a ranked query").footer("f", "find"),
        bind("e", &[Explain], "explain this number").footer("e", "explain"),
        bind("=", &[Which], "find my number's formula").footer("=", "which formula?"),
        bind("a", &[Answer], "the lesson's answer").footer("a", "answer"),
        bind("Space", &[Pin], "pin a document or a group").footer("Space", "pin"),
        bind("v V", &[View(1), View(-1)], "next or previous view").footer("v", "view"),
        bind("m", &[Measure], "pick a measure or a method").footer("m", "measure"),
        bind("+ -", &[More(1), More(-1)], "more or fewer; zoom the map").footer("+ -", "more"),
    ]},
    Section { title: "The rest", bindings: &[
        bind("y", &[Copy], "copy this row"),
        bind("x", &[Export], "export this table").footer("x", "export"),
        bind("r", &[Reload], "reload from disk").footer("r", "reload"),
        bind("!", &[LoadNotes], "load notes and settings"),
        bind("?", &[Help], "help").footer("?", "help"),
        bind("Esc", &[Close], "close, unfilter or cancel").footer("Esc", "close"),
        bind("q ^C", &[Quit, QuitAtOnce], "close or quit; quit at once").footer("q", "quit"),
        bind("^Z", &[Suspend], "suspend"),
    ]},
];
