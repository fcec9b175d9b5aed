//! What a row of the palette or a clicked label does.

use super::Action;
use crate::tui::state::Tab;
use crate::weighting::{Idf, LogBase, Norm, Preset, Tf};

/// Keys step through alternatives, and a command can name one.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// What a key does.
    Act(Action),
    /// Goes to the view with this name, as its screen lists it.
    View {
        tab: Tab,
        name: String,
    },
    Set(Setting),
    /// Opens the palette on the alternatives for one part of the formula.
    Choose(Part),
    /// Changes the token option in this row of the options.
    TokenOption(usize),
    /// Shows a line of the glossary.
    Define(&'static str),
}

/// A part of the formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Preset,
    Norm,
    Tf,
    Idf,
    Base,
}

/// A value for one part of the formula.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Preset(Preset),
    Norm(Norm),
    Tf(Tf),
    Idf(Idf),
    Base(LogBase),
}

impl Part {
    /// The part whose alternatives a key steps through.
    pub fn changed_by(action: Action) -> Option<Self> {
        match action {
            Action::Preset(_) => Some(Self::Preset),
            Action::Norm(_) => Some(Self::Norm),
            Action::Tf(_) => Some(Self::Tf),
            Action::Idf(_) => Some(Self::Idf),
            Action::Base(_) => Some(Self::Base),
            _ => None,
        }
    }

    /// The action that steps through its alternatives.
    pub fn action(self) -> Action {
        match self {
            Self::Preset => Action::Preset(1),
            Self::Norm => Action::Norm(1),
            Self::Tf => Action::Tf(1),
            Self::Idf => Action::Idf(1),
            Self::Base => Action::Base(1),
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Preset => "Preset",
            Self::Norm => "Norm",
            Self::Tf => "TF",
            Self::Idf => "IDF",
            Self::Base => "Base",
        }
    }
}

impl Setting {
    pub fn part(self) -> Part {
        match self {
            Self::Preset(_) => Part::Preset,
            Self::Norm(_) => Part::Norm,
            Self::Tf(_) => Part::Tf,
            Self::Idf(_) => Part::Idf,
            Self::Base(_) => Part::Base,
        }
    }
}
