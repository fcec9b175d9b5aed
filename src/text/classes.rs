//! The part that each character plays under the `words` rule.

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

/// Looks up a character's class. Each page of 256 is worked out when a text first needs it.
#[inline]
pub fn class(character: char) -> Class {
    static PAGES: [OnceLock<Box<[Class; 256]>>; 0x1100] = [const { OnceLock::new() }; 0x1100];
    let code = u32::from(character);
    let page = PAGES[code as usize >> 8].get_or_init(|| {
        Box::new(std::array::from_fn(|low| {
            char::from_u32(code & !0xff | low as u32).map_or(Class::Separator, derive)
        }))
    });
    page[code as usize & 0xff]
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
        '\'' | '’' | '‘' | 'ʼ' | '＇' => Class::Apostrophe,
        '.' | ',' | '．' | '，' => Class::Point,
        // The zero-width space is invisible, but it is there to part words.
        '\u{200b}' => Class::Separator,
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
