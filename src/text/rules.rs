//! The definition of each token rule, one character at a time.

use std::ops::Range;

use super::classes::{Class, class, is_python_word, run_length};
use super::{
    TokenOptions, Tokens, WordKind, escape_length, identifiers, languages, links, tags, tweets,
    unspaced,
};

/// The options that decide where a word ends and how it is spelled.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub tokens: Tokens,
    pub keep_case: bool,
    pub strip_accents: bool,
    /// `--token-pattern` finds the words, and `tokens` only folds them.
    pub has_pattern: bool,
    pub drops_quotes: bool,
}

impl Rule {
    pub fn new(options: &TokenOptions) -> Self {
        Self {
            tokens: options.tokens.unwrap_or_default(),
            keep_case: options.keep_case,
            strip_accents: options.strip_accents,
            has_pattern: options.token_pattern.is_some(),
            drops_quotes: options.drop.contains(&WordKind::Quotes),
        }
    }

    /// Takes the word or separator at `start`, and returns where the next one begins.
    pub fn step(self, text: &str, start: usize, emit: &mut impl FnMut(Range<usize>)) -> usize {
        let rest = &text[start..];
        let Some(first) = rest.chars().next() else {
            return text.len();
        };
        if self.tokens == Tokens::Tweets
            && let Some(length) = tweets::token_length(&text[..start], rest)
        {
            emit(start..start + length);
            return start + length;
        }
        let piece = match (self.tokens, class(first)) {
            (Tokens::Words | Tokens::Tweets, Class::Letter | Class::Digit) => word_or_link(rest),
            (Tokens::Code, Class::Letter | Class::Digit) => {
                LeadingPart::word(identifiers::word_length(rest))
            }
            (Tokens::Words | Tokens::Tweets | Tokens::Code, Class::Unspaced) => {
                return unspaced::segment(text, start, emit);
            }
            (Tokens::Words | Tokens::Tweets, _) if first == '<' => {
                LeadingPart::gap(tags::tag_length(rest).unwrap_or(0))
            }
            (Tokens::Words | Tokens::Tweets | Tokens::Code, _) => {
                LeadingPart::gap(escape_length(rest))
            }
            (Tokens::Sklearn, _) => self.sklearn_word(rest),
            (Tokens::Whitespace, _) => {
                LeadingPart::word(run_length(rest, |next| !next.is_whitespace()))
            }
            (Tokens::Chars, _) => {
                LeadingPart::word(run_length(rest, |next| !is_python_space(next)))
            }
        };
        if !piece.word.is_empty() {
            emit(start + piece.word.start..start + piece.word.end);
        }
        start + piece.length.max(first.len_utf8())
    }

    /// Two or more of what Python's `\w` matches.
    fn sklearn_word(self, text: &str) -> LeadingPart {
        let mut length = 0;
        let mut characters = 0;
        for next in text.chars() {
            if is_python_word(next) {
                characters += 1;
            } else if !(self.strip_accents && characters > 0 && languages::is_accent(next)) {
                break;
            }
            length += next.len_utf8();
            // Python lower-cases `İ` to `i` and a combining dot, at which `\w` stops.
            if next == 'İ' && !self.keep_case && !self.strip_accents {
                break;
            }
        }
        if characters >= 2 {
            LeadingPart::word(length)
        } else {
            LeadingPart::gap(length)
        }
    }
}

/// The start of a text, as far as one step takes it.
struct LeadingPart {
    length: usize,
    /// The part that is a word. It is empty if there is none.
    word: Range<usize>,
}

impl LeadingPart {
    fn word(length: usize) -> Self {
        Self {
            length,
            word: 0..length,
        }
    }

    fn gap(length: usize) -> Self {
        Self { length, word: 0..0 }
    }
}

/// Python's `split` also takes the four ASCII information separators for white space.
fn is_python_space(character: char) -> bool {
    character.is_whitespace() || ('\x1c'..='\x1f').contains(&character)
}

/// What the `words` rule makes of a text that starts with a letter or digit.
fn word_or_link(text: &str) -> LeadingPart {
    if let Some(length) = languages::elided_length(text) {
        return LeadingPart::word(length);
    }
    let length = word_length(text);
    if !text[length..].starts_with([':', '.']) {
        return LeadingPart::word(length);
    }
    if let Some(scheme_start) = links::glued_scheme_start(text, length) {
        return LeadingPart::word(scheme_start);
    }
    match links::link_at_start(text, length) {
        Some(link) => LeadingPart {
            length: link.end,
            word: link.host,
        },
        None => LeadingPart::word(length),
    }
}

/// The length of the word that starts `text`, up to its last letter, digit or mark.
fn word_length(text: &str) -> usize {
    let mut end = 0;
    // The class of the last letter or digit.
    let mut last = Class::Separator;
    // After an apostrophe or a point, the word goes on only with another of that class.
    let mut joining = false;
    let mut rest = text.chars();
    while let Some(next) = rest.next() {
        let after = text.len() - rest.as_str().len();
        match class(next) {
            kind @ (Class::Letter | Class::Digit) if !joining || kind == last => {
                end = after;
                last = kind;
                joining = false;
            }
            Class::Mark if !joining => end = after,
            Class::Apostrophe if last == Class::Letter && !joining => joining = true,
            Class::Point if last == Class::Digit && !joining => joining = true,
            Class::Invisible => {}
            _ if languages::is_gershayim(next)
                && !joining
                && languages::is_within_acronym(&text[..end], rest.as_str()) => {}
            // A colour may change inside a word, as it does in grep's output.
            _ if next == '\x1b' => match after_colour_code(&text[after - 1..]) {
                Some(after_code) => rest = after_code.chars(),
                None => break,
            },
            _ => break,
        }
    }
    end
}

fn after_colour_code(text: &str) -> Option<&str> {
    let (code, after) = text.split_at(escape_length(text));
    code.ends_with(['m', 'K']).then_some(after)
}
