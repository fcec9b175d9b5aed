//! Wildcards: words in which a star stands for any characters, as queries and `--vocabulary` write them.

use std::ops::Range;

use hashbrown::HashMap;

use super::{Analyzer, Tokens};

/// Stands for any characters of one word, or for none.
pub const STAR: char = '*';

/// Stands in for a star while the token rule cuts a text. Like a star it is one byte, so no offset moves.
const STAND_IN_LETTER: &str = "x";
/// In code, a small letter after `HTTP` would start a word at the P.
const STAND_IN_FOR_CODE: &str = "0";

/// A test for a word's folded spelling. Part of a word has no stem, so stems play no part.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Wildcard {
    /// What the word starts with.
    prefix: String,
    /// What stands between the stars, in order.
    middle: Vec<String>,
    /// What it ends with.
    suffix: String,
}

impl Wildcard {
    /// The wildcard that a typed word is, if it has a star.
    pub fn new(analyzer: &Analyzer, word: &str) -> Option<Self> {
        let (prefix, rest) = word.split_once(STAR)?;
        let (middle, suffix) = rest.rsplit_once(STAR).unwrap_or(("", rest));
        let middle = middle.split(STAR).filter(|piece| !piece.is_empty());
        Some(Self {
            prefix: analyzer.folded(prefix),
            middle: middle.map(|piece| analyzer.folded(piece)).collect(),
            suffix: analyzer.folded(suffix),
        })
    }

    /// Taking each middle piece at its first occurrence leaves the most room for the rest, so nothing is tried twice.
    pub fn matches(&self, folded: &str) -> bool {
        let between = folded
            .strip_prefix(self.prefix.as_str())
            .and_then(|rest| rest.strip_suffix(self.suffix.as_str()));
        let Some(mut rest) = between else {
            return false;
        };
        for piece in &self.middle {
            match rest.split_once(piece.as_str()) {
                Some((_, after)) => rest = after,
                None => return false,
            }
        }
        true
    }

    /// Whether it is a star by itself.
    pub fn matches_any_word(&self) -> bool {
        self.prefix.is_empty() && self.middle.is_empty() && self.suffix.is_empty()
    }
}

/// Wildcards that each carry a value. A word is tried only on those that start or end as it does, so thousands cost
/// little.
#[derive(Clone, Debug, Default)]
pub struct WildcardMap<T> {
    by_prefix: HashMap<String, Vec<(Wildcard, T)>>,
    /// Those that start with a star and do not end with one.
    by_suffix: HashMap<String, Vec<(Wildcard, T)>>,
    /// The longest key of each map, in bytes.
    longest_prefix: usize,
    longest_suffix: usize,
}

impl<T> WildcardMap<T> {
    pub fn insert(&mut self, wildcard: Wildcard, value: T) {
        let entries = if wildcard.prefix.is_empty() && !wildcard.suffix.is_empty() {
            self.longest_suffix = self.longest_suffix.max(wildcard.suffix.len());
            self.by_suffix.entry_ref(&wildcard.suffix).or_default()
        } else {
            self.longest_prefix = self.longest_prefix.max(wildcard.prefix.len());
            self.by_prefix.entry_ref(&wildcard.prefix).or_default()
        };
        entries.push((wildcard, value));
    }

    pub fn is_empty(&self) -> bool {
        self.by_prefix.is_empty() && self.by_suffix.is_empty()
    }

    /// The values of the wildcards that a folded word matches.
    pub fn matching<'a>(&'a self, folded: &'a str) -> impl Iterator<Item = &'a T> {
        let end = folded.len();
        let starting_alike = (0..=end.min(self.longest_prefix))
            .filter_map(|length| self.by_prefix.get(folded.get(..length)?));
        let ending_alike = (1..=end.min(self.longest_suffix))
            .filter_map(move |length| self.by_suffix.get(folded.get(end - length..)?));
        starting_alike
            .chain(ending_alike)
            .flatten()
            .filter(|(wildcard, _)| wildcard.matches(folded))
            .map(|(_, value)| value)
    }
}

/// Whether a text has nothing but stars.
pub fn is_only_stars(text: &str) -> bool {
    text.chars().all(|character| character == STAR)
}

impl Analyzer {
    /// Where the words of a typed text are, if a star counts as a letter.
    pub fn typed_words(&self, text: &str) -> Vec<Range<usize>> {
        let mut spans = Vec::new();
        if !text.contains(STAR) {
            self.words(text, |span, _| spans.push(span));
            return spans;
        }
        let mut start = 0;
        for chunk in text.split_inclusive(char::is_whitespace) {
            for span in self.typed_words_of_chunk(chunk.trim_end()) {
                spans.push(start + span.start..start + span.end);
            }
            start += chunk.len();
        }
        spans
    }

    /// Like [`Self::typed_words`], for a text without white space.
    fn typed_words_of_chunk(&self, chunk: &str) -> Vec<Range<usize>> {
        if !chunk.contains(STAR) {
            return self.typed_words(chunk);
        }
        // Nobody can say which letters a user's own pattern accepts, and scikit-learn's rule would drop a lone star.
        let options = self.options();
        let is_one_word = options.token_pattern.is_some()
            || options.tokens == Some(Tokens::Whitespace)
            || is_only_stars(chunk);
        if is_one_word {
            return std::iter::once(0..chunk.len()).collect();
        }
        let mut spans: Vec<Range<usize>> = Vec::new();
        let stand_in = match options.tokens {
            Some(Tokens::Code) => STAND_IN_FOR_CODE,
            _ => STAND_IN_LETTER,
        };
        self.words(&chunk.replace(STAR, stand_in), |span, _| {
            // In an unspaced script the stand-in is cut off from the letters that it touches.
            let touches_star =
                chunk[..span.start].ends_with(STAR) || chunk[span.start..].starts_with(STAR);
            match spans.last_mut() {
                Some(last) if last.end == span.start && touches_star => last.end = span.end,
                _ => spans.push(span),
            }
        });
        spans
    }
}
