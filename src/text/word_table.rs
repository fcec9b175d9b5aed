//! A user's table of words, each with a label: a list of lemmas, or a dictionary of categories.

use crate::base::Strings;

/// The two columns that matter, as they are written. They are equally long, and no cell is blank.
#[derive(Clone, Debug, Default)]
pub struct WordTable {
    /// The words.
    pub words: Strings,
    /// What each word counts as: its lemma, or its category.
    pub labels: Strings,
    /// The guesses and the doubts of reading the file, as sentences.
    pub remarks: Vec<String>,
}
