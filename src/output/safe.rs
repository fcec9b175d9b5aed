//! Escaping for terminals, which keeps users' text from acting as control sequences.

use std::borrow::Cow;

/// Whether a character could move the cursor, start a command or turn the line around.
pub fn is_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text on one line, with a visible stand-in for each unsafe character.
pub fn safe(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) || !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let stand_in = |character: char| match character {
        _ if !is_unsafe(character) => character,
        _ if character.is_whitespace() => ' ',
        // Unicode has a picture for each of the first 32.
        '\0'..' ' => {
            char::from_u32(0x2400 + u32::from(character)).unwrap_or(char::REPLACEMENT_CHARACTER)
        }
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.chars().map(stand_in).collect()
}

/// At most `most` characters. The cut is in the middle, since the end of a name often tells it from others.
pub fn shortened(text: &str, most: usize) -> Cow<'_, str> {
    if text.chars().nth(most).is_none() {
        return Cow::Borrowed(text);
    }
    let kept_at_start = most / 2;
    let kept_at_end = most.saturating_sub(kept_at_start + 1);
    let start: usize = text.chars().take(kept_at_start).map(char::len_utf8).sum();
    let from_end = text.chars().rev().take(kept_at_end);
    let end: usize = from_end.map(char::len_utf8).sum();
    format!("{}…{}", &text[..start], &text[text.len() - end..]).into()
}
