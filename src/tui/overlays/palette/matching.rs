//! How well a typed text matches an entry of the palette.

use super::entries::Entry;

/// No name is longer, so the rest of a paste is not looked at.
const LONGEST_TEXT: usize = 80;
/// A shorter word is too easily taken for another.
const SHORTEST_INEXACT_WORD: usize = 4;

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    WholeName,
    StartOfName,
    StartOfAlias,
    WordsOfNames,
    /// As `stemming` has for `stem`, and `keynes` for `keyness`.
    OtherEndingOrTypo,
    WordsOfMeaning,
}

/// A text's words in lower case.
pub fn words(text: &str) -> Vec<String> {
    let text = text[..text.floor_char_boundary(LONGEST_TEXT)].to_lowercase();
    let words = text.split(|character: char| !character.is_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

/// `typed` comes from [`words`].
pub fn of(entry: &Entry, typed: &[String]) -> Option<Match> {
    let names: Vec<Vec<String>> = [&entry.name]
        .into_iter()
        .chain(&entry.aliases)
        .map(|name| words(name))
        .collect();
    // Without the gaps, `stopwords` is `stop words`, and `tsne` is `t-SNE`.
    let joined: Vec<String> = names.iter().map(|name| name.concat()).collect();
    let text = typed.concat();
    let name_words = names.concat();
    let all_words = [names.concat(), words(&entry.meaning), words(&entry.remark)].concat();
    let each_starts = |known: &[String]| {
        typed
            .iter()
            .all(|word| known.iter().any(|known| known.starts_with(word)))
    };
    let is_near_a_name = |word: &String| {
        name_words
            .iter()
            .chain(&joined)
            .any(|known| is_near(word, known))
    };
    if joined.contains(&text) {
        Some(Match::WholeName)
    } else if joined[0].starts_with(&text) {
        Some(Match::StartOfName)
    } else if joined.iter().any(|alias| alias.starts_with(&text)) {
        Some(Match::StartOfAlias)
    } else if each_starts(&name_words) {
        Some(Match::WordsOfNames)
    } else if typed.iter().all(is_near_a_name) {
        Some(Match::OtherEndingOrTypo)
    } else {
        each_starts(&all_words).then_some(Match::WordsOfMeaning)
    }
}

fn is_near(typed: &str, known: &str) -> bool {
    let is_long = typed.len().min(known.len()) >= SHORTEST_INEXACT_WORD;
    let has_one_typo =
        typed.len() > SHORTEST_INEXACT_WORD && strsim::osa_distance(typed, known) == 1;
    known.starts_with(typed) || is_long && (typed.starts_with(known) || has_one_typo)
}
