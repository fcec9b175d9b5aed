//! Character classes for the `words` rule.

use icu_properties::props::{
    DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup, Script,
};
use icu_properties::{CodePointMapData, CodePointSetData};
use std::sync::OnceLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Letter,
    Digit,
    /// A letter of a script that puts no spaces between words.
    Unspaced,
    /// Belongs to the character before it.
    Mark,
    /// Leaves no trace on the page, as a soft hyphen does.
    Invisible,
    /// Joins two letters.
    Apostrophe,
    /// Joins two digits.
    Point,
    Separator,
}

/// Classes are worked out for this many characters at a time, when a text first needs one of them.
const PAGE: usize = 256;
const PAGES: usize = (char::MAX as usize + 1) / PAGE;

/// Looks up a character's class.
#[inline]
pub fn class(character: char) -> Class {
    static CLASSES: [OnceLock<Box<[Class; PAGE]>>; PAGES] = [const { OnceLock::new() }; PAGES];
    let page = character as usize / PAGE;
    let classes = CLASSES[page].get_or_init(|| derive_page(page));
    classes[character as usize % PAGE]
}

fn derive_page(page: usize) -> Box<[Class; PAGE]> {
    Box::new(std::array::from_fn(|offset| {
        let code = (page * PAGE + offset) as u32;
        char::from_u32(code).map_or(Class::Separator, derive)
    }))
}

/// The length in bytes of the leading characters that belong.
#[inline]
pub fn run_length(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|next| !belongs(next)).unwrap_or(text.len())
}

/// Whether Python's `\w` matches, which leaves out combining marks.
pub fn is_python_word(character: char) -> bool {
    let group = GeneralCategoryGroup::Letter.union(GeneralCategoryGroup::Number);
    character == '_' || group.contains(CodePointMapData::<GeneralCategory>::new().get(character))
}

fn derive(character: char) -> Class {
    let category = CodePointMapData::<GeneralCategory>::new().get(character);
    let is_letter = GeneralCategoryGroup::Letter.contains(category)
        || category == GeneralCategory::LetterNumber;
    match character {
        '\'' | '’' | '‘' | 'ʼ' | '＇' | '׳' => Class::Apostrophe,
        '.' | ',' | '．' | '，' => Class::Point,
        // The zero-width space is invisible, but it is there to part words.
        '\u{200b}' => Class::Separator,
        // The Arabic tatweel only stretches a word to fill its line.
        '\u{640}' => Class::Invisible,
        // Unicode files Japanese length and half-width voicing signs under no script.
        'ー' | 'ｰ' | '〆' => Class::Unspaced,
        'ﾞ' | 'ﾟ' => Class::Mark,
        _ if CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character) => {
            Class::Invisible
        }
        _ if GeneralCategoryGroup::Mark.contains(category) => Class::Mark,
        _ if is_letter && is_unspaced(character) => Class::Unspaced,
        _ if is_letter => Class::Letter,
        _ if GeneralCategoryGroup::Number.contains(category) => Class::Digit,
        _ => Class::Separator,
    }
}

fn is_unspaced(character: char) -> bool {
    use Script as S;
    [
        S::Han,
        S::Hiragana,
        S::Katakana,
        S::Thai,
        S::Lao,
        S::Khmer,
        S::Myanmar,
    ]
    .contains(&CodePointMapData::<Script>::new().get(character))
}
