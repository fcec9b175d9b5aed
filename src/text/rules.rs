//! The definition of each token rule, one character at a time.

use std::ops::Range;

use super::classes::{Class, class, is_python_word};
use super::{Tokens, escape_length, unspaced};

/// A built-in way to find words.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub tokens: Tokens,
    pub keep_case: bool,
}

impl Rule {
    /// Takes the word or separator at `start`, and returns where the next one begins.
    pub fn step(self, text: &str, start: usize, emit: &mut impl FnMut(Range<usize>)) -> usize {
        let rest = &text[start..];
        let Some(first) = rest.chars().next() else {
            return text.len();
        };
        let (length, is_word) = match (self.tokens, class(first)) {
            (Tokens::Words, Class::Letter | Class::Digit) => (word_length(rest), true),
            (Tokens::Words, Class::Unspaced) => {
                let end = start + run_length(rest, |next| unspaced::continues(class(next)));
                unspaced::segment(text, start..end, emit);
                return end;
            }
            (Tokens::Words, _) => (escape_length(rest), false),
            (Tokens::Sklearn, _) => {
                let length = self.sklearn_length(rest);
                (length, length > first.len_utf8())
            }
            (Tokens::Whitespace, _) => (
                run_length(rest, |next| !next.is_whitespace()),
                !first.is_whitespace(),
            ),
        };
        if is_word {
            emit(start..start + length);
        }
        start + length.max(first.len_utf8())
    }

    /// Python lower-cases `İ` to `i` and a combining dot, at which `\w` stops.
    fn sklearn_length(self, text: &str) -> usize {
        let mut previous = ' ';
        run_length(text, |next| {
            (std::mem::replace(&mut previous, next) != 'İ' || self.keep_case)
                && is_python_word(next)
        })
    }
}

fn run_length(text: &str, mut belongs: impl FnMut(char) -> bool) -> usize {
    text.find(|next| !belongs(next)).unwrap_or(text.len())
}

/// The length of the word that starts `text`, up to its last letter, digit or mark.
fn word_length(text: &str) -> usize {
    let mut end = 0;
    let mut last = Class::Separator;
    let mut joining = false;
    let mut rest = text.chars();
    while let Some(next) = rest.next() {
        let at = text.len() - rest.as_str().len();
        match (last, class(next)) {
            (_, kind @ (Class::Letter | Class::Digit)) if !joining || kind == last => {
                (end, last, joining) = (at, kind, false)
            }
            (_, Class::Mark) if !joining => end = at,
            (Class::Letter, Class::Apostrophe) | (Class::Digit, Class::Point) if !joining => {
                joining = true
            }
            (_, Class::Invisible) => {}
            // A colour may change inside a word, as it does in grep's output.
            _ if next == '\x1b' => match text[at - 1..].split_at(escape_length(&text[at - 1..])) {
                (code, after) if code.ends_with(['m', 'K']) => rest = after.chars(),
                _ => break,
            },
            _ => break,
        }
    }
    end
}
