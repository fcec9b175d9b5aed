//! The one table of keys, which drives dispatch, the footer, the help and the manual.
//!
//! To add a key, add its [`Action`] and one [`Binding`] here. A test then asks for its row in `docs/reference/explorer.md`.

use crossterm::event::KeyCode;

use super::action::Action;
use super::binding::{Binding, Section, control, letter, special};
use crate::tui::panes::Motion;
use crate::tui::state::session::Tab;

/// In the order of the help and the manual.
pub const SECTIONS: [Section; 4] = [
    Section {
        title: "Move",
        bindings: MOVE,
    },
    Section {
        title: "Change the numbers",
        bindings: CHANGE,
    },
    Section {
        title: "Look closer",
        bindings: INSPECT,
    },
    Section {
        title: "The rest",
        bindings: OTHER,
    },
];

const MOVE: &[Binding] = &[
    Binding {
        label: ": ^P",
        meaning: "find anything by name",
        footer_key: ":",
        footer_word: "menu",
        keys: &[letter(':', Action::Palette), control('p', Action::Palette)],
    },
    Binding {
        label: "1-8",
        meaning: "go to a screen",
        footer_key: "1-8",
        footer_word: "screen",
        keys: &[
            letter('1', Action::Show(Tab::Browse)),
            letter('2', Action::Show(Tab::Norms)),
            letter('3', Action::Show(Tab::Pair)),
            letter('4', Action::Show(Tab::Vocabulary)),
            letter('5', Action::Show(Tab::Matrix)),
            letter('6', Action::Show(Tab::Groups)),
            letter('7', Action::Show(Tab::Learn)),
            letter('8', Action::Show(Tab::Map)),
        ],
    },
    Binding {
        label: "Tab S-Tab",
        meaning: "next or previous pane",
        footer_key: "Tab",
        footer_word: "pane",
        keys: &[
            special(KeyCode::Tab, Action::Pane(1)),
            special(KeyCode::BackTab, Action::Pane(-1)),
        ],
    },
    Binding {
        label: "↑ ↓ k j",
        meaning: "a row up or down",
        footer_key: "↑↓",
        footer_word: "move",
        keys: &[
            special(KeyCode::Up, Action::Move(Motion::Rows(-1))),
            letter('k', Action::Move(Motion::Rows(-1))),
            special(KeyCode::Down, Action::Move(Motion::Rows(1))),
            letter('j', Action::Move(Motion::Rows(1))),
        ],
    },
    Binding {
        label: "← → h l",
        meaning: "pane, column or step",
        footer_key: "←→",
        footer_word: "step",
        keys: &[
            special(KeyCode::Left, Action::Move(Motion::Columns(-1))),
            letter('h', Action::Move(Motion::Columns(-1))),
            special(KeyCode::Right, Action::Move(Motion::Columns(1))),
            letter('l', Action::Move(Motion::Columns(1))),
        ],
    },
    Binding {
        label: "PgUp PgDn",
        meaning: "a page (half: ^U ^D)",
        footer_key: "",
        footer_word: "",
        keys: &[
            special(KeyCode::PageUp, Action::Move(Motion::HalfPages(-2))),
            control('u', Action::Move(Motion::HalfPages(-1))),
            special(KeyCode::PageDown, Action::Move(Motion::HalfPages(2))),
            control('d', Action::Move(Motion::HalfPages(1))),
        ],
    },
    Binding {
        label: "Home End",
        meaning: "first or last (also g G)",
        footer_key: "",
        footer_word: "",
        keys: &[
            special(KeyCode::Home, Action::Move(Motion::First)),
            letter('g', Action::Move(Motion::First)),
            special(KeyCode::End, Action::Move(Motion::Last)),
            letter('G', Action::Move(Motion::Last)),
        ],
    },
    Binding {
        label: "[ ]",
        meaning: "previous or next document",
        footer_key: "[ ]",
        footer_word: "document",
        keys: &[
            letter('[', Action::Document(-1)),
            letter(']', Action::Document(1)),
        ],
    },
    Binding {
        label: "Enter",
        meaning: "open this row",
        footer_key: "Enter",
        footer_word: "open",
        keys: &[special(KeyCode::Enter, Action::Open)],
    },
    Binding {
        label: "Backspace",
        meaning: "go back",
        footer_key: "⌫",
        footer_word: "back",
        keys: &[
            special(KeyCode::Backspace, Action::Back),
            control('h', Action::Back),
        ],
    },
];

const CHANGE: &[Binding] = &[
    Binding {
        label: "n N",
        meaning: "norm: raw, L1, L2",
        footer_key: "n",
        footer_word: "norm",
        keys: &[letter('n', Action::Norm(1)), letter('N', Action::Norm(-1))],
    },
    Binding {
        label: "p P",
        meaning: "next or previous preset",
        footer_key: "p",
        footer_word: "preset",
        keys: &[
            letter('p', Action::Preset(1)),
            letter('P', Action::Preset(-1)),
        ],
    },
    Binding {
        label: "t T",
        meaning: "TF formula",
        footer_key: "t",
        footer_word: "TF",
        keys: &[letter('t', Action::Tf(1)), letter('T', Action::Tf(-1))],
    },
    Binding {
        label: "i I",
        meaning: "IDF formula",
        footer_key: "i",
        footer_word: "IDF",
        keys: &[letter('i', Action::Idf(1)), letter('I', Action::Idf(-1))],
    },
    Binding {
        label: "b B",
        meaning: "base of the logarithms",
        footer_key: "b",
        footer_word: "base",
        keys: &[letter('b', Action::Base(1)), letter('B', Action::Base(-1))],
    },
    Binding {
        label: "< >",
        meaning: "pivoted slope; BM25's b",
        footer_key: "< >",
        footer_word: "b",
        keys: &[
            letter('<', Action::LengthPenalty(-1)),
            letter('>', Action::LengthPenalty(1)),
        ],
    },
    Binding {
        label: "o",
        meaning: "token options",
        footer_key: "o",
        footer_word: "tokens",
        keys: &[letter('o', Action::Options)],
    },
    Binding {
        label: "c",
        meaning: "columns: group and select",
        footer_key: "c",
        footer_word: "columns",
        keys: &[letter('c', Action::Columns)],
    },
    Binding {
        label: "w",
        meaning: "what if (in memory only)",
        footer_key: "w",
        footer_word: "what if",
        keys: &[letter('w', Action::WhatIf)],
    },
    Binding {
        label: "C",
        meaning: "type a corpus for the lesson",
        footer_key: "C",
        footer_word: "own texts",
        keys: &[letter('C', Action::OwnCorpus)],
    },
    Binding {
        label: "d D",
        meaning: "drop term; save stop list",
        footer_key: "d",
        footer_word: "drop",
        keys: &[
            letter('d', Action::DropTerm),
            letter('D', Action::SaveDropped),
        ],
    },
    Binding {
        label: "u",
        meaning: "undo an edit or a choice",
        footer_key: "u",
        footer_word: "undo",
        keys: &[letter('u', Action::Undo)],
    },
];

const INSPECT: &[Binding] = &[
    Binding {
        label: "/",
        meaning: "filter this list",
        footer_key: "/",
        footer_word: "filter",
        keys: &[letter('/', Action::Filter)],
    },
    Binding {
        label: "s S",
        meaning: "sort this list; reverse it",
        footer_key: "s",
        footer_word: "sort",
        keys: &[letter('s', Action::Sort), letter('S', Action::Reverse)],
    },
    Binding {
        label: "f",
        meaning: "find by a ranked query",
        footer_key: "f",
        footer_word: "find",
        keys: &[letter('f', Action::Find)],
    },
    Binding {
        label: "e",
        meaning: "explain this number",
        footer_key: "e",
        footer_word: "explain",
        keys: &[letter('e', Action::Explain)],
    },
    Binding {
        label: "=",
        meaning: "find my number's formula",
        footer_key: "=",
        footer_word: "which formula?",
        keys: &[letter('=', Action::Which)],
    },
    Binding {
        label: "a",
        meaning: "the lesson's answer",
        footer_key: "a",
        footer_word: "answer",
        keys: &[letter('a', Action::Answer)],
    },
    Binding {
        label: "Space",
        meaning: "pin a document or a group",
        footer_key: "Space",
        footer_word: "pin",
        keys: &[letter(' ', Action::Pin)],
    },
    Binding {
        label: "v V",
        meaning: "next or previous view",
        footer_key: "v",
        footer_word: "view",
        keys: &[letter('v', Action::View(1)), letter('V', Action::View(-1))],
    },
    Binding {
        label: "m",
        meaning: "pick a measure or a method",
        footer_key: "m",
        footer_word: "measure",
        keys: &[letter('m', Action::Measure)],
    },
    Binding {
        label: "+ -",
        meaning: "more or fewer; zoom the map",
        footer_key: "+ -",
        footer_word: "clusters",
        keys: &[letter('+', Action::More(1)), letter('-', Action::More(-1))],
    },
];

const OTHER: &[Binding] = &[
    Binding {
        label: "y",
        meaning: "copy this row",
        footer_key: "y",
        footer_word: "copy",
        keys: &[letter('y', Action::Copy)],
    },
    Binding {
        label: "x",
        meaning: "export this table",
        footer_key: "x",
        footer_word: "export",
        keys: &[letter('x', Action::Export)],
    },
    Binding {
        label: "r",
        meaning: "reload from disk",
        footer_key: "r",
        footer_word: "reload",
        keys: &[letter('r', Action::Reload)],
    },
    Binding {
        label: "!",
        meaning: "load notes and settings",
        footer_key: "!",
        footer_word: "notes",
        keys: &[letter('!', Action::LoadNotes)],
    },
    Binding {
        label: "?",
        meaning: "help",
        footer_key: "?",
        footer_word: "help",
        keys: &[letter('?', Action::Help)],
    },
    Binding {
        label: "Esc",
        meaning: "close, unfilter or cancel",
        footer_key: "Esc",
        footer_word: "close",
        keys: &[special(KeyCode::Esc, Action::Close)],
    },
    Binding {
        label: "q ^C",
        meaning: "close or quit; quit at once",
        footer_key: "q",
        footer_word: "quit",
        keys: &[letter('q', Action::Quit), control('c', Action::QuitAtOnce)],
    },
    Binding {
        label: "^Z",
        meaning: "suspend",
        footer_key: "",
        footer_word: "",
        keys: &[control('z', Action::Suspend)],
    },
];
