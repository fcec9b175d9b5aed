//! The words that each filter removed, kept so that a user can be told why a term is missing.

use hashbrown::{HashMap, HashSet};

use crate::base::Strings;
use crate::text::{Analyzer, Filter, Lexicon, Role};

#[derive(Debug, Default)]
pub struct Removed {
    /// The terms that were counted and then taken out, sorted.
    terms: Strings,
    /// One for each of `terms`.
    filters: Vec<Filter>,
    /// The distinct words or terms that each filter removed.
    counts: HashMap<Filter, usize>,
    /// The distinct words before `--replace` and `--stem`.
    unstemmed: Strings,
}

impl Removed {
    /// Starts from the words that never were counted, and those that stemming merged.
    pub fn of_words(lexicons: &[Lexicon], analyzer: &Analyzer) -> Self {
        let mut removed_words = HashMap::new();
        for lexicon in lexicons {
            for (id, &role) in lexicon.roles.iter().enumerate() {
                if let Role::Removed(filter) = role {
                    removed_words.insert(&lexicon.texts[id], filter);
                }
            }
        }
        let mut removed = Self::default();
        for filter in removed_words.into_values() {
            *removed.counts.entry(filter).or_default() += 1;
        }
        if analyzer.options().merges_words() {
            removed.record_merging(lexicons, analyzer);
        }
        removed
    }

    /// Keeps the words before replacing and stemming, and counts how many fewer there are after each.
    fn record_merging(&mut self, lexicons: &[Lexicon], analyzer: &Analyzer) {
        let word_role = analyzer.role_of_kept_words();
        let words = lexicons.iter().flat_map(|lexicon| lexicon.unstemmed.iter());
        let stems = lexicons
            .iter()
            .flat_map(|lexicon| lexicon.texts.iter().zip(&lexicon.roles))
            .filter(|&(_, &role)| role == word_role)
            .map(|(stem, _)| stem);
        let (words, stems): (HashSet<&str>, HashSet<&str>) =
            rayon::join(|| words.collect(), || stems.collect());
        let mut replaced_count = words.len();
        if analyzer.options().replace.is_some() {
            let replaced = words.iter().map(|word| analyzer.replaced(word));
            replaced_count = replaced.collect::<HashSet<&str>>().len();
        }
        self.counts
            .insert(Filter::Replace, words.len() - replaced_count);
        self.counts
            .insert(Filter::Stem, replaced_count - stems.len());
        for word in words {
            self.unstemmed.push(word);
        }
    }

    pub fn unstemmed(&self) -> impl Iterator<Item = &str> {
        self.unstemmed.iter()
    }

    /// Records a term, which must sort after those recorded before.
    pub fn push(&mut self, term: &str, filter: Filter) {
        self.terms.push(term);
        self.filters.push(filter);
        *self.counts.entry(filter).or_default() += 1;
    }

    pub fn count(&self, filter: Filter) -> usize {
        self.counts.get(&filter).copied().unwrap_or(0)
    }

    pub fn filter_of(&self, term: &str) -> Option<Filter> {
        self.terms.search(term).map(|at| self.filters[at])
    }

    /// The terms that one filter took out after counting, sorted.
    pub fn terms(&self, filter: Filter) -> impl Iterator<Item = &str> {
        let all = self.terms.iter().zip(&self.filters);
        all.filter(move |&(_, &other)| other == filter)
            .map(|(term, _)| term)
    }
}
