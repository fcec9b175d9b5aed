//! Identifier splitting, for the `code` rule: `parseHTTPHeader` is `parse`, `HTTP` and `Header`.

use super::classes::{Class, class};

/// The length of the first word of the identifier that starts `text`. Digits stay with the letters before them.
pub fn word_length(text: &str) -> usize {
    // A literal such as `0xFFab` has no words in it.
    let is_literal = text.starts_with(|first: char| first.is_ascii_digit());
    let mut follows_small_letter = false;
    for (at, character) in text.char_indices() {
        match class(character) {
            Class::Letter => {
                let is_capital = character.is_uppercase();
                let rest = &text[at + character.len_utf8()..];
                let starts_word = is_capital && (follows_small_letter || continues_a_capital(rest));
                if starts_word && at > 0 && !is_literal {
                    return at;
                }
                follows_small_letter = character.is_lowercase();
            }
            Class::Digit | Class::Mark | Class::Invisible => {}
            _ => return at,
        }
    }
    text.len()
}

/// Whether the text after a capital makes a word with it. The endings of `URLs` and `IPv6` belong to the acronym.
fn continues_a_capital(rest: &str) -> bool {
    let mut rest = rest.chars();
    match (rest.next(), rest.next()) {
        (Some('s'), next) => next.is_some_and(char::is_lowercase),
        (Some('v'), Some('0'..='9')) => false,
        (next, _) => next.is_some_and(char::is_lowercase),
    }
}
