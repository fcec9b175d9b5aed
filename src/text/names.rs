//! Finds the words that a corpus nearly always capitalises, for `--drop names`.

use hashbrown::{HashMap, HashSet};

/// A name is capitalised at least this many times in ten. That allows for a slip or an address in lower case, and
/// is far more than the words that often begin a sentence reach: "however" and "the" stay under a half.
const CAPITALISED_IN_TEN: u64 = 9;

/// How often one word is written either way.
#[derive(Default)]
struct Uses {
    capitalised: u64,
    all: u64,
}

/// The names among these spellings with their counts, folded and in lower case.
pub fn find(spellings: HashMap<String, u64>, fold: impl Fn(&str) -> String) -> HashSet<String> {
    let mut words: HashMap<String, Uses> = HashMap::new();
    for (spelling, count) in spellings {
        let word = fold(&spelling).to_lowercase();
        let uses = words.entry(word).or_default();
        uses.all += count;
        if is_capitalised(&spelling) {
            uses.capitalised += count;
        }
    }
    words.retain(|word, uses| {
        can_be_name(word) && 10 * uses.capitalised >= CAPITALISED_IN_TEN * uses.all
    });
    words.into_keys().collect()
}

fn is_capitalised(spelling: &str) -> bool {
    let first = spelling.chars().find(|next| next.is_alphanumeric());
    first.is_some_and(char::is_uppercase)
}

/// English always capitalises "I", and so "I'm" and "I'll" too.
fn can_be_name(word: &str) -> bool {
    let letters = word.chars().filter(|next| next.is_alphabetic()).count();
    letters >= 2 && !word.starts_with("i'") && !word.starts_with("i’")
}
