//! The one table of keys, which drives dispatch, the footer, the help and the manual.

use crossterm::event::KeyCode::{
    self, BackTab, Backspace, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Up,
};
use crossterm::event::{KeyEvent, KeyModifiers};

use self::Key::{Control, Plain};
use crate::tui::panes::Motion;
use crate::tui::state::session::Tab;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Show(Tab),
    /// These cycle by so many places.
    Pane(isize),
    Document(isize),
    Norm(isize),
    Preset(isize),
    Tf(isize),
    Idf(isize),
    Base(isize),
    View(isize),
    More(isize),
    Move(Motion),
    Open,
    Back,
    Options,
    Filter,
    Find,
    Sort,
    Reverse,
    Measure,
    Pin,
    Explain,
    Which,
    WhatIf,
    Undo,
    Copy,
    Export,
    Reload,
    Report,
    Help,
    Close,
    Quit,
    Suspend,
}

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Plain(KeyCode),
    Control(char),
}

pub struct Binding {
    /// The keys as the help shows them.
    pub keys: &'static str,
    /// The key and the word that the footer shows.
    pub hint: (&'static str, &'static str),
    pub meaning: &'static str,
    actions: &'static [(Key, Action)],
}

const fn letter(letter: char) -> Key {
    Plain(Char(letter))
}

const fn bind(
    keys: &'static str,
    hint: (&'static str, &'static str),
    meaning: &'static str,
    actions: &'static [(Key, Action)],
) -> Binding {
    Binding {
        keys,
        hint,
        meaning,
        actions,
    }
}

#[rustfmt::skip]
pub const SECTIONS: [(&str, &[Binding]); 4] = [
    ("Move", &[
        bind("1-7", ("1-7", "screen"), "go to a screen", &[
            (letter('1'), Action::Show(Tab::Browse)), (letter('2'), Action::Show(Tab::Norms)),
            (letter('3'), Action::Show(Tab::Pair)), (letter('4'), Action::Show(Tab::Vocabulary)),
            (letter('5'), Action::Show(Tab::Matrix)), (letter('6'), Action::Show(Tab::Groups)),
            (letter('7'), Action::Show(Tab::Learn)),
        ]),
        bind("Tab S-Tab", ("Tab", "pane"), "next or previous pane", &[(Plain(KeyCode::Tab), Action::Pane(1)), (Plain(BackTab), Action::Pane(-1))]),
        bind("↑ ↓ k j", ("↑↓", "move"), "a row up or down", &[
            (Plain(Up), Action::Move(Motion::Rows(-1))), (letter('k'), Action::Move(Motion::Rows(-1))),
            (Plain(Down), Action::Move(Motion::Rows(1))), (letter('j'), Action::Move(Motion::Rows(1))),
        ]),
        bind("← → h l", ("←→", "step"), "pane, column or step", &[
            (Plain(Left), Action::Move(Motion::Columns(-1))), (letter('h'), Action::Move(Motion::Columns(-1))),
            (Plain(Right), Action::Move(Motion::Columns(1))), (letter('l'), Action::Move(Motion::Columns(1))),
        ]),
        bind("PgUp PgDn", ("", ""), "a page (half: ^U ^D)", &[
            (Plain(PageUp), Action::Move(Motion::HalfPages(-2))), (Control('u'), Action::Move(Motion::HalfPages(-1))),
            (Plain(PageDown), Action::Move(Motion::HalfPages(2))), (Control('d'), Action::Move(Motion::HalfPages(1))),
        ]),
        bind("Home End", ("", ""), "first or last (also g G)", &[
            (Plain(Home), Action::Move(Motion::First)), (letter('g'), Action::Move(Motion::First)),
            (Plain(End), Action::Move(Motion::Last)), (letter('G'), Action::Move(Motion::Last)),
        ]),
        bind("[ ]", ("[ ]", "document"), "previous or next document", &[(letter('['), Action::Document(-1)), (letter(']'), Action::Document(1))]),
        bind("Enter", ("Enter", "open"), "open this row", &[(Plain(Enter), Action::Open)]),
        bind("Backspace", ("⌫", "back"), "go back", &[(Plain(Backspace), Action::Back), (Control('h'), Action::Back)]),
    ]),
    ("Change the numbers", &[
        bind("n N", ("n", "norm"), "norm: raw, L1, L2", &[(letter('n'), Action::Norm(1)), (letter('N'), Action::Norm(-1))]),
        bind("p P", ("p", "preset"), "next or previous preset", &[(letter('p'), Action::Preset(1)), (letter('P'), Action::Preset(-1))]),
        bind("t T", ("t", "TF"), "TF formula", &[(letter('t'), Action::Tf(1)), (letter('T'), Action::Tf(-1))]),
        bind("i I", ("i", "IDF"), "IDF formula", &[(letter('i'), Action::Idf(1)), (letter('I'), Action::Idf(-1))]),
        bind("b B", ("b", "base"), "base of the logarithms", &[(letter('b'), Action::Base(1)), (letter('B'), Action::Base(-1))]),
        bind("o", ("o", "tokens"), "token options", &[(letter('o'), Action::Options)]),
        bind("w", ("w", "what if"), "what if (in memory only)", &[(letter('w'), Action::WhatIf)]),
        bind("u", ("u", "undo"), "undo a what-if", &[(letter('u'), Action::Undo)]),
    ]),
    ("Look closer", &[
        bind("/", ("/", "filter"), "filter this list", &[(letter('/'), Action::Filter)]),
        bind("s S", ("s", "sort"), "sort this list; reverse it", &[(letter('s'), Action::Sort), (letter('S'), Action::Reverse)]),
        bind("f", ("f", "find"), "find by a ranked query", &[(letter('f'), Action::Find)]),
        bind("e", ("e", "explain"), "explain this number", &[(letter('e'), Action::Explain)]),
        bind("=", ("=", "which formula?"), "which formula gave my number?", &[(letter('='), Action::Which)]),
        bind("Space", ("Space", "pin"), "pin a document, axis or group", &[(letter(' '), Action::Pin)]),
        bind("v V", ("v", "view"), "next or previous view", &[(letter('v'), Action::View(1)), (letter('V'), Action::View(-1))]),
        bind("m", ("m", "measure"), "what the Matrix cells show", &[(letter('m'), Action::Measure)]),
        bind("+ -", ("+ -", "clusters"), "more or fewer clusters, voters", &[(letter('+'), Action::More(1)), (letter('-'), Action::More(-1))]),
    ]),
    ("The rest", &[
        bind("y", ("y", "copy"), "copy this row", &[(letter('y'), Action::Copy)]),
        bind("x", ("x", "export"), "export this table", &[(letter('x'), Action::Export)]),
        bind("r", ("r", "reload"), "reload from disk", &[(letter('r'), Action::Reload)]),
        bind("!", ("!", "report"), "load report and settings", &[(letter('!'), Action::Report)]),
        bind("?", ("?", "help"), "help", &[(letter('?'), Action::Help)]),
        bind("Esc", ("Esc", "close"), "close, unfilter or cancel", &[(Plain(Esc), Action::Close)]),
        bind("q ^C", ("q", "quit"), "quit", &[(letter('q'), Action::Quit), (Control('c'), Action::Quit)]),
        bind("^Z", ("", ""), "suspend", &[(Control('z'), Action::Suspend)]),
    ]),
];

fn bindings() -> impl Iterator<Item = &'static Binding> {
    SECTIONS.into_iter().flat_map(|(_, bindings)| bindings)
}

/// What a key press means.
pub fn action(event: KeyEvent) -> Option<Action> {
    // Windows reports AltGr, which many keyboards need for brackets, as Control and Alt together.
    let pressed = match (
        event.code,
        event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT),
    ) {
        (Char(letter), KeyModifiers::CONTROL) => Control(letter),
        (code, _) => Plain(code),
    };
    bindings()
        .flat_map(|binding| binding.actions)
        .find(|&&(key, _)| key == pressed)
        .map(|&(_, action)| action)
}

/// An entry of the footer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub action: Action,
    pub key: &'static str,
    pub word: &'static str,
}

impl Action {
    pub fn hint(self) -> Hint {
        let binding =
            bindings().find(|binding| binding.actions.iter().any(|&(_, action)| action == self));
        let (key, word) = binding.map(|binding| binding.hint).unwrap_or_default();
        Hint {
            action: self,
            key,
            word,
        }
    }

    /// The hint with a word that suits one screen.
    pub fn called(self, word: &'static str) -> Hint {
        Hint {
            word,
            ..self.hint()
        }
    }
}
