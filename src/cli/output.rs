//! The value of `--format`: rows in some format, or a figure.

use std::io::{self, IsTerminal};

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::output::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Rows(Format),
    Figure,
}

impl Output {
    /// The format of any rows that are written.
    pub(super) fn row_format(chosen: Option<Self>) -> Format {
        match chosen {
            Some(Self::Rows(format)) => format,
            _ if io::stdout().is_terminal() => Format::Table,
            _ => Format::Tsv,
        }
    }
}

impl ValueEnum for Output {
    fn value_variants<'a>() -> &'a [Self] {
        &[
            Self::Rows(Format::Table),
            Self::Rows(Format::Csv),
            Self::Rows(Format::Tsv),
            Self::Rows(Format::Json),
            Self::Rows(Format::Markdown),
            Self::Rows(Format::Latex),
            Self::Figure,
        ]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Self::Rows(format) => format.to_possible_value(),
            Self::Figure => Some(PossibleValue::new("svg").help("A figure for a slide or a paper")),
        }
    }
}
