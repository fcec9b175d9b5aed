//! Emoji, hashtags and mentions: the words that the `tweets` rule has besides those of `words`.

use icu_properties::CodePointSetData;
use icu_properties::props::{ExtendedPictographic, RegionalIndicator};
use unicode_segmentation::UnicodeSegmentation;

use super::classes::{Class, class};

const HASHES: [char; 2] = ['#', '＃'];
const AT_SIGNS: [char; 2] = ['@', '＠'];

/// Unicode counts these among the pictures, but in a text they are punctuation.
const LEGAL_SIGNS: [char; 3] = ['©', '®', '™'];

/// Makes a key of the digit before it, as in `1️⃣`.
const KEYCAP: char = '\u{20e3}';
/// They choose between a plain and a coloured drawing of one emoji.
const PRESENTATION_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

/// The length of the emoji, hashtag or mention that starts `text`, which follows `before`.
pub fn token_length(before: &str, text: &str) -> Option<usize> {
    emoji_length(text).or_else(|| tag_length(before, text))
}

/// Whether a word is a hashtag or a mention. Those are names, and have no stem.
pub fn is_tag(word: &str) -> bool {
    word.starts_with(HASHES) || word.starts_with(AT_SIGNS)
}

/// The one spelling of an emoji, if the word is one. A skin tone and the joiners within a family stay.
pub fn folded_emoji(word: &str) -> Option<String> {
    (emoji_length(word) == Some(word.len())).then(|| {
        let drawn = word.trim_end_matches(['\u{200c}', '\u{200d}']);
        drawn.replace(PRESENTATION_SELECTORS, "")
    })
}

fn emoji_length(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    let is_picture = CodePointSetData::new::<ExtendedPictographic>().contains(first)
        && !LEGAL_SIGNS.contains(&first);
    let is_flag = CodePointSetData::new::<RegionalIndicator>().contains(first);
    let is_key = (first.is_ascii_digit() || first == '#')
        && text[1..]
            .trim_start_matches(PRESENTATION_SELECTORS)
            .starts_with(KEYCAP);
    if is_picture || is_flag || is_key {
        text.graphemes(true).next().map(str::len)
    } else {
        None
    }
}

fn tag_length(before: &str, text: &str) -> Option<usize> {
    let is_hashtag = text.starts_with(HASHES);
    let name = text
        .strip_prefix(HASHES)
        .or_else(|| text.strip_prefix(AT_SIGNS))?;
    // After a word the sign is part of an address, as in `ann@example.org`, unless tags run on, as in `#sun#sea`.
    let before_word = before.trim_end_matches(is_spaced_word_character);
    if before_word.len() < before.len() && !is_tag(last_character(before_word)) {
        return None;
    }
    // A user's name is never in an unspaced script, in which the sentence goes on right after it.
    let belongs = |next: char| {
        is_spaced_word_character(next)
            || is_hashtag && matches!(class(next), Class::Unspaced | Class::Invisible)
    };
    let length = name.find(|next| !belongs(next)).unwrap_or(name.len());
    // `#1` is a number, and `@5` a time.
    let has_letter = name[..length].contains(char::is_alphabetic);
    has_letter.then_some(text.len() - name.len() + length)
}

fn last_character(text: &str) -> &str {
    &text[text.floor_char_boundary(text.len().saturating_sub(1))..]
}

fn is_spaced_word_character(character: char) -> bool {
    character == '_' || matches!(class(character), Class::Letter | Class::Digit | Class::Mark)
}
