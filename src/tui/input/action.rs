//! Actions: the meanings that keys can have.

use crate::tui::panes::Motion;
use crate::tui::state::Tab;

/// The screen on show gets each action first, and `app::actions` handles the ones that it passes on.
/// A number says by how many places to step or cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Palette,
    Show(Tab),
    Pane(isize),
    Document(isize),
    Norm(isize),
    Preset(isize),
    Tf(isize),
    Idf(isize),
    Base(isize),
    View(isize),
    More(isize),
    LengthPenalty(isize),
    Move(Motion),
    Open,
    Back,
    Options,
    Columns,
    Filter,
    Find,
    Sort,
    Reverse,
    Measure,
    Pin,
    Explain,
    Which,
    WhatIf,
    DropTerm,
    SaveDropped,
    OwnCorpus,
    Answer,
    Undo,
    Copy,
    Export,
    Reload,
    LoadNotes,
    Help,
    Close,
    /// Closes an overlay first, and asks before typed texts are lost.
    Quit,
    QuitAtOnce,
    Suspend,
}
