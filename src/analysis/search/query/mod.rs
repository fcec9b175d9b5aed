//! The query language: words, `"a phrase"` and `wild*cards`.
//!
//! A [`Query`] is only syntax, and knows no corpus. A [`Matcher`] finds it in the texts of a model, and
//! `search::WeightedQuery` ranks documents by it.

mod candidates;
mod matcher;
mod pattern;
mod phrases;
mod spellings;
#[cfg(test)]
mod tests;

use anyhow::{Result, ensure};
pub use candidates::DocCount;
pub use matcher::{Hit, Matcher};
pub(super) use pattern::Pattern;
pub(super) use spellings::SpellingCache;

/// Room for a long article that is used as a query.
pub const MAX_QUERY_BYTES: usize = 1_000_000;

/// Each wildcard is tried on every distinct word of the corpus, so their number multiplies the time.
const MAX_WILDCARDS: usize = 100;

/// Word processors and phones replace the straight quote with these.
const QUOTES: [char; 4] = ['"', '“', '”', '„'];

const STAR: char = '*';

/// What a user asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Query {
    text: String,
    parts: Vec<Part>,
}

/// A stretch of a query, inside or outside quotes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Part {
    text: String,
    is_quoted: bool,
}

impl Query {
    /// Reads a finished query.
    pub fn parse(text: &str) -> Result<Self> {
        ensure!(
            text.matches(QUOTES).count().is_multiple_of(2),
            "the query opens a quote and does not close it; write a phrase as \"two words\""
        );
        Self::parse_unfinished(text)
    }

    /// Reads a query that is still being typed, in which an open quote runs to the end.
    pub fn parse_unfinished(text: &str) -> Result<Self> {
        ensure!(
            text.len() <= MAX_QUERY_BYTES,
            "the query is longer than 1 MB; shorten it"
        );
        let mut parts = Vec::new();
        for (position, stretch) in text.split(QUOTES).enumerate() {
            if !stretch.trim().is_empty() {
                parts.push(Part {
                    text: stretch.trim().to_owned(),
                    is_quoted: position % 2 == 1,
                });
            }
        }
        let query = Self {
            text: text.trim().to_owned(),
            parts,
        };
        ensure!(
            query.wildcards().count() <= MAX_WILDCARDS,
            "the query has more than {MAX_WILDCARDS} wildcards; remove some of its stars"
        );
        Ok(query)
    }

    /// The query as it was typed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The words with a star in them, in phrases too. A star by itself is no wildcard, but a gap in a phrase.
    pub(super) fn wildcards(&self) -> impl Iterator<Item = &str> {
        self.chunks()
            .filter(|chunk| chunk.contains(STAR) && !is_only_stars(chunk))
    }

    /// The query without its quotes and wildcards.
    pub(super) fn without_wildcards(&self) -> String {
        if !self.text.contains(QUOTES) && !self.text.contains(STAR) {
            // A token pattern may depend on the white space, so ordinary text is left as it is.
            return self.text.clone();
        }
        let chunks: Vec<&str> = self
            .chunks()
            .filter(|chunk| !chunk.contains(STAR))
            .collect();
        chunks.join(" ")
    }

    /// The same query with only its quoted phrases.
    pub(super) fn phrases(&self) -> Self {
        let quoted = self.parts.iter().filter(|part| part.is_quoted);
        Self {
            text: self.text.clone(),
            parts: quoted.cloned().collect(),
        }
    }

    /// Whether there is nothing in it to look for.
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// What stands between white space and quotes.
    fn chunks(&self) -> impl Iterator<Item = &str> {
        self.parts
            .iter()
            .flat_map(|part| part.text.split_whitespace())
    }
}

fn is_only_stars(text: &str) -> bool {
    text.chars().all(|character| character == STAR)
}
