//! The lexicon: the words and n-grams that have been met, each with its term.

use super::Filter;
use crate::base::Strings;

/// What becomes of a word or an n-gram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It is counted.
    Term {
        /// Its words, or under `--tokens chars` its characters.
        length: u8,
    },
    /// A word that passes the filters, but counts only through its n-grams.
    Part,
    /// A word that a filter removes.
    Removed(Filter),
}

impl Role {
    /// Whether it is counted.
    pub fn is_term(self) -> bool {
        matches!(self, Self::Term { .. })
    }

    /// Whether a filter removes it.
    pub fn is_removed(self) -> bool {
        matches!(self, Self::Removed(_))
    }
}

/// The words and n-grams that one thread has met, by id.
#[derive(Default)]
pub struct Lexicon {
    /// Each one's spelling after folding and, unless it was removed, stemming.
    pub texts: Strings,
    /// What becomes of each.
    pub roles: Vec<Role>,
    /// Under `--stem` or `--replace`, the kept words before both, from which one can tell how many they merged.
    pub unstemmed: Strings,
    /// If terms are stems, each one's spelling before stemming.
    pub spellings: Strings,
}

impl Lexicon {
    pub(super) fn push(&mut self, text: &str, role: Role) -> u32 {
        self.texts.push(text);
        self.roles.push(role);
        self.roles.len() as u32 - 1
    }
}
