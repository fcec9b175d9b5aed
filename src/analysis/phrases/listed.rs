//! The phrases that a list has so far, which keep out their fragments, their wholes and their plurals.

use hashbrown::HashSet;

use super::PhraseFinder;
use super::candidates::Key;

/// A phrase is compared by the stems of its content words.
pub struct Listed<'a> {
    finder: &'a PhraseFinder,
    wholes: HashSet<Vec<String>>,
    /// Every stretch of those.
    fragments: HashSet<Vec<String>>,
}

impl<'a> Listed<'a> {
    pub fn new(finder: &'a PhraseFinder) -> Self {
        Self {
            finder,
            wholes: HashSet::new(),
            fragments: HashSet::new(),
        }
    }

    /// Adds a phrase, unless it is part of a listed one or has one as a part. Returns whether it was added.
    pub fn add(&mut self, key: &Key) -> bool {
        let stems = self.stems(key);
        if self.fragments.contains(&stems)
            || stretches(&stems).any(|part| self.wholes.contains(part))
        {
            return false;
        }
        self.fragments
            .extend(stretches(&stems).map(<[String]>::to_vec));
        self.wholes.insert(stems);
        true
    }

    /// Whether a listed phrase has one of this phrase's words.
    pub fn shares_word_with(&self, key: &Key) -> bool {
        self.stems(key)
            .chunks(1)
            .any(|word| self.fragments.contains(word))
    }

    fn stems(&self, key: &Key) -> Vec<String> {
        let stem = |term| self.finder.language.stem(self.finder.model.term(term));
        key.terms().map(stem).collect()
    }
}

fn stretches(stems: &[String]) -> impl Iterator<Item = &[String]> {
    (1..=stems.len()).flat_map(|length| stems.windows(length))
}
