//! The choices that shape terms.

use std::fmt;
use std::str::FromStr;

use anyhow::anyhow;
use clap::{Args, ValueEnum};
use frostem::Algorithm;
use regex::Regex;

/// How text is cut into words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, ValueEnum)]
pub enum Tokens {
    /// Runs of letters, marks and digits, in any script
    #[default]
    Words,
    /// scikit-learn's default: two or more letters, digits or underscores
    Sklearn,
    /// Whatever stands between white space
    Whitespace,
}

/// Everything that decides which terms a text has.
#[derive(Args, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[command(next_help_heading = "Tokens")]
pub struct TokenOptions {
    /// How text is cut into words (default: words)
    #[arg(long, value_name = "RULE")]
    pub tokens: Option<Tokens>,
    /// Take each match of this regular expression as a word
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true, value_parser = |text: &str| Regex::new(text).map(|_| text.to_owned()))]
    pub token_pattern: Option<String>,
    /// Do not lower-case words
    #[arg(long)]
    pub keep_case: bool,
    /// Drop words of fewer than N characters
    #[arg(long, value_name = "N")]
    pub min_length: Option<usize>,
    /// Drop the common words of a language, or the words in a file
    #[arg(long, value_name = "LANGUAGE|FILE")]
    pub stop_words: Option<String>,
    /// Cut words to their Snowball stems
    #[arg(long, value_name = "LANGUAGE", value_parser = |text: &str| stemmer(text).map(|_| text.to_owned()))]
    pub stem: Option<String>,
    /// Count runs of this many words, such as 2 or 1-3
    #[arg(long, value_name = "MIN-MAX", default_value = "1")]
    pub ngrams: Ngrams,
}

/// The stemmer for a language.
pub(super) fn stemmer(language: &str) -> anyhow::Result<Algorithm> {
    Algorithm::from_name(language).map_err(|_| {
        let names: Vec<&str> = Algorithm::all()
            .iter()
            .map(|algorithm| algorithm.name())
            .collect();
        anyhow!(
            "--stem {language} is not a language with a stemmer; choose from {}",
            names.join(", ")
        )
    })
}

/// The lengths, in words, of the runs that count as terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ngrams {
    /// The fewest words in a term.
    pub shortest: usize,
    /// The most words in a term.
    pub longest: usize,
}

impl Ngrams {
    /// Each further length adds about one term per token, so a slip of the hand could exhaust memory.
    const LIMIT: usize = 8;

    /// Adds a word to the `recent` ones, and gives each wanted run that ends with it.
    pub fn slide<T>(self, recent: &mut Vec<T>, word: T) -> impl Iterator<Item = &[T]> {
        if recent.len() == self.longest {
            recent.remove(0);
        }
        recent.push(word);
        let recent = recent.as_slice();
        (self.shortest..recent.len() + 1).map(move |length| &recent[recent.len() - length..])
    }
}

impl Default for Ngrams {
    fn default() -> Self {
        Self {
            shortest: 1,
            longest: 1,
        }
    }
}

impl FromStr for Ngrams {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (shortest, longest) = text.split_once(['-', ',']).unwrap_or((text, text));
        match (shortest.trim().parse(), longest.trim().parse()) {
            (Ok(shortest), Ok(longest))
                if 1 <= shortest && shortest <= longest && longest <= Self::LIMIT =>
            {
                Ok(Self { shortest, longest })
            }
            _ => Err(format!(
                "give a length or a rising range between 1 and {}, such as 2 or 1-3",
                Self::LIMIT
            )),
        }
    }
}

impl fmt::Display for Ngrams {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.shortest == self.longest {
            write!(formatter, "{}", self.shortest)
        } else {
            write!(formatter, "{}-{}", self.shortest, self.longest)
        }
    }
}
