//! Finds the words that a corpus nearly always capitalises, for `--drop names`.

use hashbrown::{HashMap, HashSet};

use crate::base::number::percent;

/// A name is capitalised at least this many times in ten. That allows for a slip or an address in lower case, and
/// is far more than the words that often begin a sentence reach: "however" and "the" stay under a half.
const CAPITALISED_IN_TEN: u64 = 9;

/// Names are 2 to 5% of the words of English novels and speeches. In the German Declaration of Human Rights, a third
/// of the words pass for names.
const MOST_PLAUSIBLE_SHARE: f64 = 0.15;

/// How often one word is written either way.
#[derive(Default)]
struct Uses {
    capitalised: u64,
    all: u64,
}

/// The words that count as names.
#[derive(Default)]
pub struct Names {
    /// Folded, and in lower case.
    words: HashSet<String>,
    /// Their share of the running words.
    share: f64,
}

impl Names {
    /// The names among these spellings with their counts.
    pub fn find(spellings: HashMap<String, u64>, fold: impl Fn(&str) -> String) -> Self {
        let running_words: u64 = spellings.values().sum();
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
        let removed: u64 = words.values().map(|uses| uses.all).sum();
        Self {
            words: words.into_keys().collect(),
            share: removed as f64 / running_words.max(1) as f64,
        }
    }

    /// Names that were found earlier.
    pub fn listed(words: Vec<String>) -> Self {
        Self {
            words: words.into_iter().collect(),
            share: 0.0,
        }
    }

    pub fn sorted(&self) -> Vec<&str> {
        let mut words: Vec<&str> = self.words.iter().map(String::as_str).collect();
        words.sort_unstable();
        words
    }

    pub fn contains(&self, folded: &str) -> bool {
        !self.words.is_empty() && self.words.contains(&folded.to_lowercase())
    }

    /// Says so if there are too many for all of them to be names.
    pub fn warning(&self) -> Option<String> {
        (self.share > MOST_PLAUSIBLE_SHARE).then(|| {
            format!(
                "--drop names removed {} of the words. Where nouns have capitals, as in German or in headlines, \
                 it removes most nouns; list the names under --stop-words instead.",
                percent(self.share)
            )
        })
    }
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
