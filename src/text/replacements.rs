//! The table of `--replace`: lemmas and synonyms, ready for lookup.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::fold::fold;
use super::rules::Rule;
use super::{Analyzer, WordTable};
use crate::base::Strings;
use crate::base::number::counted;

/// What each listed word counts as. A list of lemmas has up to a million rows, so no row has an allocation of its own.
#[derive(Default)]
pub struct Replacements {
    /// As it was read, since another token rule folds it in another way.
    pub table: Arc<WordTable>,
    /// Both are folded, and in the order of the table's rows.
    words: Strings,
    replacements: Strings,
    /// The first row of each word.
    rows: HashTable<usize>,
    hasher: RandomState,
    warnings: Vec<String>,
}

impl Replacements {
    /// Passes both columns through the analyzer's token rule.
    pub(super) fn new(analyzer: &Analyzer, table: Arc<WordTable>) -> Self {
        let rule = Rule::new(analyzer.options());
        let (words, replacements) = rayon::join(
            || folded(rule, &table.words),
            || folded(rule, &table.labels),
        );
        let hasher = RandomState::default();
        let hash_of = |&row: &usize| hasher.hash_one(&words[row]);
        let mut rows = HashTable::with_capacity(words.len());
        let mut contradicting = Vec::new();
        let mut unmatchable = Vec::new();
        for (row, word) in words.iter().enumerate() {
            match rows.entry(hash_of(&row), |&other| &words[other] == word, hash_of) {
                Entry::Vacant(place) => {
                    place.insert(row);
                    if !is_one_word(analyzer, word) {
                        unmatchable.push(word);
                    }
                }
                Entry::Occupied(first) if replacements[*first.get()] != replacements[row] => {
                    contradicting.push(word);
                }
                Entry::Occupied(_) => {}
            }
        }

        let mut warnings = table.remarks.clone();
        if let Some(example) = contradicting.first() {
            warnings.push(format!(
                "--replace: the first row for a word holds, which overrules {}, such as one for {example}. \
                 If the lemmas come first, add the header lemma, word.",
                counted(contradicting.len(), "row")
            ));
        }
        if let Some(example) = unmatchable.first() {
            warnings.push(format!(
                "--replace takes single words, and so no text can match {}, such as the one for {example}.",
                counted(unmatchable.len(), "row")
            ));
        }
        Self {
            table,
            words,
            replacements,
            rows,
            hasher,
            warnings,
        }
    }

    /// What a folded word counts as, which is itself unless it is listed. A replacement is not replaced again.
    #[inline]
    pub fn apply<'a>(&'a self, folded: &'a str) -> &'a str {
        if self.rows.is_empty() {
            return folded;
        }
        let hash = self.hasher.hash_one(folded);
        let row = self.rows.find(hash, |&row| &self.words[row] == folded);
        row.map_or(folded, |&row| &self.replacements[row])
    }

    /// What reading the table guessed, and which of its rows have no effect.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

fn folded(rule: Rule, column: &Strings) -> Strings {
    let mut all = Strings::with_capacity(column.len(), column.lengths().sum());
    let mut word = String::new();
    for cell in column.iter() {
        fold(rule, cell, &mut word);
        all.push(&word);
    }
    all
}

fn is_one_word(analyzer: &Analyzer, folded: &str) -> bool {
    // Nearly every row is settled here, and cutting a word costs more than all the rest.
    if folded.chars().all(char::is_alphanumeric) || analyzer.is_host(folded) {
        return true;
    }
    let mut is_whole = false;
    analyzer.words(folded, |_, word| is_whole |= word == folded);
    is_whole
}
