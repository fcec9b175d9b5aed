//! What one word of a query matches, and how a query is cut into such words.

use std::ops::Range;

use super::{Part, Query, STAR, is_only_stars};
use crate::text::{Analyzer, Tokens};

/// Stands in for a star while the token rule cuts the query. Like a star it is one byte, so no offset moves.
const STAND_IN_LETTER: &str = "x";

/// A test for one running word.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// This word, after case and stems.
    Word(String),
    /// These pieces in their order, with any characters between them. The first starts the word and the last ends it.
    Wildcard(Vec<String>),
}

impl Pattern {
    /// The pattern for one word as it was typed.
    pub fn new(analyzer: &Analyzer, word: &str) -> Self {
        if word.contains(STAR) {
            // Part of a word has no stem.
            Self::Wildcard(
                word.split(STAR)
                    .map(|piece| analyzer.folded(piece))
                    .collect(),
            )
        } else {
            Self::Word(running_word(analyzer, word))
        }
    }

    /// The patterns of the words in a chunk of a query, without the punctuation around them.
    pub fn of_chunk(analyzer: &Analyzer, chunk: &str) -> Vec<Self> {
        let words = word_spans(analyzer, chunk)
            .into_iter()
            .map(|span| &chunk[span]);
        words
            .filter(|word| !is_only_stars(word))
            .map(|word| Self::new(analyzer, word))
            .collect()
    }

    pub fn matches(&self, word: &str) -> bool {
        match self {
            Self::Word(wanted) => wanted == word,
            Self::Wildcard(pieces) => matches_pieces(pieces, word),
        }
    }

    /// Whether it is a star by itself.
    pub fn matches_any_word(&self) -> bool {
        matches!(self, Self::Wildcard(pieces) if pieces.iter().all(String::is_empty))
    }
}

/// A spelling after case and stems.
pub fn running_word(analyzer: &Analyzer, spelling: &str) -> String {
    analyzer.stem(&analyzer.folded(spelling)).into_owned()
}

/// Taking each middle piece at its first occurrence leaves the most room for the rest, so nothing is tried twice.
fn matches_pieces(pieces: &[String], word: &str) -> bool {
    let [first, middle @ .., last] = pieces else {
        return false;
    };
    let between = word
        .strip_prefix(first.as_str())
        .and_then(|rest| rest.strip_suffix(last.as_str()));
    let Some(mut rest) = between else {
        return false;
    };
    for piece in middle {
        match rest.split_once(piece.as_str()) {
            Some((_, after)) => rest = after,
            None => return false,
        }
    }
    true
}

/// The phrases of which any may match. A single word is a phrase of one pattern.
pub fn phrases(analyzer: &Analyzer, query: &Query) -> Vec<Vec<Pattern>> {
    let mut phrases = Vec::new();
    for part in &query.parts {
        phrases.extend(phrases_of_part(analyzer, part));
    }
    phrases.retain(|phrase| !phrase.iter().all(Pattern::matches_any_word));
    phrases
}

/// Outside quotes, words that are written as one stay together: `well-known`, or a run of Chinese.
fn phrases_of_part(analyzer: &Analyzer, part: &Part) -> Vec<Vec<Pattern>> {
    let separates =
        |character: char| character.is_whitespace() || matches!(character, ',' | '，' | '、');
    let mut phrases = Vec::new();
    let mut phrase = Vec::new();
    let mut previous_end = 0;
    for span in word_spans(analyzer, &part.text) {
        if !part.is_quoted && part.text[previous_end..span.start].contains(separates) {
            phrases.push(std::mem::take(&mut phrase));
        }
        previous_end = span.end;
        phrase.push(Pattern::new(analyzer, &part.text[span]));
    }
    phrases.push(phrase);
    if !part.is_quoted {
        // In running text a host's name is several words, but a link to it is one.
        let chunks = part
            .text
            .split_whitespace()
            .map(|chunk| analyzer.folded(chunk));
        let hosts = chunks.filter(|chunk| analyzer.is_host(chunk));
        phrases.extend(hosts.map(|host| vec![Pattern::Word(host)]));
    }
    phrases
}

/// Where the words of a text are, if a star counts as a letter.
fn word_spans(analyzer: &Analyzer, text: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    if !text.contains(STAR) {
        analyzer.words(text, |span, _| spans.push(span));
        return spans;
    }
    let mut start = 0;
    for chunk in text.split_inclusive(char::is_whitespace) {
        let within_chunk = chunk_spans(analyzer, chunk.trim_end());
        spans.extend(
            within_chunk
                .into_iter()
                .map(|span| start + span.start..start + span.end),
        );
        start += chunk.len();
    }
    spans
}

/// Like [`word_spans`], for a text without white space.
fn chunk_spans(analyzer: &Analyzer, chunk: &str) -> Vec<Range<usize>> {
    if !chunk.contains(STAR) {
        return word_spans(analyzer, chunk);
    }
    // Nobody can say which letters a user's own pattern accepts, and scikit-learn's rule would drop a lone star.
    let options = analyzer.options();
    let is_one_word = options.token_pattern.is_some()
        || options.tokens == Some(Tokens::Whitespace)
        || is_only_stars(chunk);
    if is_one_word {
        return std::iter::once(0..chunk.len()).collect();
    }
    let mut spans: Vec<Range<usize>> = Vec::new();
    analyzer.words(&chunk.replace(STAR, STAND_IN_LETTER), |span, _| {
        // In an unspaced script the stand-in is cut off from the letters that it touches.
        match spans.last_mut() {
            Some(last)
                if last.end == span.start
                    && (chunk[..span.start].ends_with(STAR)
                        || chunk[span.start..].starts_with(STAR)) =>
            {
                last.end = span.end
            }
            _ => spans.push(span),
        }
    });
    spans
}

/// A count table's terms are not cut into words, so neither is the query: each phrase or chunk is one pattern.
pub fn table_patterns(analyzer: &Analyzer, query: &Query) -> Vec<Pattern> {
    let mut typed = Vec::new();
    for part in &query.parts {
        if part.is_quoted {
            typed.push(part.text.as_str());
        } else {
            typed.extend(part.text.split_whitespace());
        }
    }
    typed.retain(|word| !is_only_stars(word));
    typed
        .into_iter()
        .map(|word| Pattern::new(analyzer, word))
        .collect()
}
