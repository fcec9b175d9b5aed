//! Token filters: the steps that can make the vocabulary smaller.

/// A step that removes or merges terms. Those up to `Stem` work on words, and the rest on counted terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filter {
    /// `--replace`, which merges terms
    Replace,
    /// `--min-length`
    MinLength,
    /// `--drop numbers`
    Numbers,
    /// `--drop names`
    Names,
    /// `--stop-words`
    StopWords,
    /// `--stem`, which merges terms
    Stem,
    /// `--vocabulary`
    Vocabulary,
    /// `--drop-term`
    DropTerm,
    /// `--min-df`
    MinDf,
    /// `--max-df`
    MaxDf,
    /// `--max-terms`
    MaxTerms,
    /// `--model`, whose vocabulary lacks the term
    Model,
}

impl Filter {
    /// Every filter, in the order in which they run.
    pub const ALL: [Self; 12] = [
        Self::Replace,
        Self::MinLength,
        Self::Numbers,
        Self::Names,
        Self::StopWords,
        Self::Stem,
        Self::Vocabulary,
        Self::DropTerm,
        Self::MinDf,
        Self::MaxDf,
        Self::MaxTerms,
        Self::Model,
    ];

    /// Whether it makes one term of several words, and so loses no occurrence.
    pub fn merges(self) -> bool {
        matches!(self, Self::Replace | Self::Stem)
    }

    /// The name by which users know it.
    pub fn flag(self) -> &'static str {
        match self {
            Self::Replace => "--replace",
            Self::MinLength => "--min-length",
            Self::Numbers => "--drop numbers",
            Self::Names => "--drop names",
            Self::StopWords => "--stop-words",
            Self::Stem => "--stem",
            Self::Vocabulary => "--vocabulary",
            Self::DropTerm => "--drop-term",
            Self::MinDf => "--min-df",
            Self::MaxDf => "--max-df",
            Self::MaxTerms => "--max-terms",
            Self::Model => "--model",
        }
    }
}
