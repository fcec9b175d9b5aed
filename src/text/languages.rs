//! Rules for languages that need more of the `words` rule than letters and apostrophes.

use super::classes::{Class, class};

/// French and Italian articles, pronouns and particles that lose their vowel before another.
const ELIDED: [&str; 29] = [
    "agl", "all", "c", "coll", "d", "dagl", "dall", "degl", "dell", "gl", "j", "jusqu", "l",
    "lorsqu", "m", "n", "negl", "nell", "puisqu", "qu", "quell", "quest", "quoiqu", "s", "sugl",
    "sull", "t", "un", "v",
];

/// The length of the longest of [`ELIDED`].
const LONGEST_ELIDED: usize = 6;

/// Elision happens only before these, which keeps the English `all's` and `c'mon` whole.
const VOWELS_AND_H: &str = "aeiouyhàáâäæèéêëìíîïòóôöœùúûü";

/// The length of the elided word that starts `word`, such as the `l` of `l'école`.
pub fn elided_length(word: &str) -> Option<usize> {
    let mut first_bytes = word.bytes().take(LONGEST_ELIDED + 1);
    let length = first_bytes.position(|byte| !byte.is_ascii_alphabetic())?;
    let (elided, rest) = word.split_at(length);
    let mut rest = rest.chars();
    if class(rest.next()?) != Class::Apostrophe {
        return None;
    }
    let next = rest.next()?.to_lowercase().next()?;
    let is_elided = ELIDED
        .iter()
        .any(|known| known.eq_ignore_ascii_case(elided));
    (is_elided && VOWELS_AND_H.contains(next)).then_some(length)
}

/// The sign that marks a Hebrew acronym, as in `צה״ל`.
pub const GERSHAYIM: char = '״';

/// Whether a character is the gershayim, or a quotation mark that keyboards put in its place.
pub fn is_gershayim(character: char) -> bool {
    matches!(character, GERSHAYIM | '"' | '”' | '“')
}

/// Whether a gershayim between these two texts is inside a Hebrew acronym.
pub fn is_within_acronym(before: &str, after: &str) -> bool {
    let is_hebrew_letter = |character: char| ('א'..='ת').contains(&character);
    let before = before.trim_end_matches(|character| class(character) == Class::Mark);
    before.ends_with(is_hebrew_letter) && after.starts_with(is_hebrew_letter)
}

/// The letters of Thai and Lao that NFKC takes apart, each after its parts. Keyboards and dictionaries have them whole.
const SPLIT_LETTERS: [(&str, &str); 2] =
    [("\u{e4d}\u{e32}", "\u{e33}"), ("\u{ecd}\u{eb2}", "\u{eb3}")];

/// Puts the vowel `ำ` and its Lao twin together again, so that a term is spelled, and cut, as the text is.
pub fn join_thai_and_lao_letters(word: &mut String) {
    for (parts, letter) in SPLIT_LETTERS {
        if word.contains(parts) {
            *word = word.replace(parts, letter);
        }
    }
}

/// Whether `--strip-accents` removes a combining mark.
///
/// The marks of Indic scripts, Thai and Japanese stay, because they are vowels and consonants, which no writer omits.
pub fn is_accent(character: char) -> bool {
    let in_block = matches!(
        character,
        '\u{300}'..='\u{36f}' | '\u{1ab0}'..='\u{1aff}' | '\u{1dc0}'..='\u{1dff}' // Latin, Greek and Cyrillic
        | '\u{591}'..='\u{5c7}' // Hebrew
        | '\u{610}'..='\u{6ff}' | '\u{8ca}'..='\u{8ff}' // Arabic
    );
    in_block && class(character) == Class::Mark
}
