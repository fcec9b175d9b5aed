//! The options that shape terms.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::{Args, ValueEnum};
use frostem::Algorithm;
use regex::Regex;

use super::Ngrams;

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
    /// Runs of characters within words, as scikit-learn's char_wb
    Chars,
    /// Words, and also emoji, #tags and @names
    Tweets,
    /// The words within identifiers, cut at camelCase and underscores
    Code,
}

impl Tokens {
    /// Whether the rule knows links, HTML tags and character references.
    pub(super) fn reads_markup(self) -> bool {
        matches!(self, Self::Words | Self::Tweets)
    }
}

/// A kind of word that `--drop` removes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ValueEnum)]
pub enum WordKind {
    /// Words with digits and no letter
    Numbers,
    /// Words of two or more letters that the corpus nearly always capitalises
    Names,
    /// Lines that mail and posts quote, and the line that introduces them
    Quotes,
}

/// Everything that decides which terms a text has.
#[derive(Args, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[command(next_help_heading = "Tokens")]
pub struct TokenOptions {
    /// How text is cut into words (default: words)
    #[arg(long, value_name = "RULE")]
    pub tokens: Option<Tokens>,
    /// Take each match of this regular expression as a word
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true, value_parser = checked_pattern)]
    pub token_pattern: Option<String>,
    /// Do not lower-case words
    #[arg(long)]
    pub keep_case: bool,
    /// Remove accents, and Arabic and Hebrew vowel points
    #[arg(long)]
    pub strip_accents: bool,
    /// Count each word of this table as the word beside it, such as its lemma
    #[arg(long, value_name = "FILE")]
    pub replace: Option<PathBuf>,
    /// Drop words of fewer than N characters
    #[arg(long, value_name = "N")]
    pub min_length: Option<usize>,
    /// Drop a kind of word (repeatable)
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    pub drop: Vec<WordKind>,
    /// Drop the common words of a language, or the words in a file (repeatable)
    #[arg(long, value_name = "LANGUAGE|FILE")]
    pub stop_words: Vec<String>,
    /// Cut words to their Snowball stems
    #[arg(long, value_name = "LANGUAGE", value_parser = checked_language)]
    pub stem: Option<String>,
    /// Count runs of this many words, such as 2 or 1-3 (default: 1, or 3 characters under --tokens chars)
    #[arg(long, value_name = "MIN-MAX")]
    pub ngrams: Option<Ngrams>,
    /// Keep only the words in this file
    #[arg(long, value_name = "FILE")]
    pub vocabulary: Option<PathBuf>,
}

impl TokenOptions {
    /// The lengths of the runs that are terms: the user's, or else the token rule's own.
    pub fn ngram_lengths(&self) -> Ngrams {
        match (self.ngrams, self.tokens) {
            (Some(chosen), _) => chosen,
            (None, Some(Tokens::Chars)) => Ngrams::exactly(3),
            (None, _) => Ngrams::exactly(1),
        }
    }

    /// Whether terms are made of characters, and not of words.
    pub fn counts_characters(&self) -> bool {
        self.tokens == Some(Tokens::Chars)
    }

    /// Whether words that are spelled differently may count as one term.
    pub fn merges_words(&self) -> bool {
        self.stem.is_some() || self.replace.is_some()
    }

    /// Whether terms are stems, which a reader knows better by a spelling.
    pub fn counts_stems(&self) -> bool {
        self.stem.is_some() && !self.counts_characters()
    }

    /// Whether any term is something else than one word.
    pub fn has_ngrams(&self) -> bool {
        self.counts_characters() || self.ngram_lengths().longest > 1
    }
}

fn checked_pattern(pattern: &str) -> Result<String, regex::Error> {
    Regex::new(pattern)?;
    Ok(pattern.to_owned())
}

fn checked_language(language: &str) -> Result<String> {
    stemmer(language)?;
    Ok(language.to_owned())
}

/// The stemmer for a language.
pub(super) fn stemmer(language: &str) -> Result<Algorithm> {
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
