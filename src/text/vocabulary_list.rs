//! The list of `--vocabulary`: terms, and lines with wildcards.

use hashbrown::{HashMap, HashSet};

use super::{Analyzer, STAR, Wildcard, WildcardMap, is_only_stars};

/// The terms that may stay.
#[derive(Default)]
pub struct VocabularyList {
    terms: HashSet<String>,
    /// The words and n-grams that have a wildcard.
    patterns: Vec<Vec<ListedWord>>,
    /// Each wildcard, with the place where it stands.
    wildcards: WildcardMap<Place>,
}

enum ListedWord {
    /// After case and stems.
    Exact(String),
    Wildcard,
}

/// A word of one of [`VocabularyList::patterns`].
#[derive(Clone, Copy, Default, PartialEq)]
struct Place {
    pattern: usize,
    word: usize,
}

impl VocabularyList {
    /// Passes each line through the analyzer.
    pub(super) fn new(analyzer: &Analyzer, text: &str) -> Self {
        let mut list = Self::default();
        for line in text.split(['\r', '\n']) {
            if line.contains(STAR) && !is_only_stars(line.trim()) {
                list.add_line_with_star(analyzer, line);
            } else {
                list.terms.extend(analyzer.listed_terms(line));
            }
        }
        list
    }

    /// Like a line without a star, it stands for n-grams if its words make some, and otherwise for each word.
    fn add_line_with_star(&mut self, analyzer: &Analyzer, line: &str) {
        let options = analyzer.options();
        if options.counts_characters() {
            return self.add_pattern(analyzer, &[line]);
        }
        // A host, or a count table's term, is one word however the token rule would cut it.
        self.add_pattern(analyzer, &[line.trim()]);
        let spans = analyzer.typed_words(line).into_iter();
        let mut words: Vec<&str> = spans.map(|span| &line[span]).collect();
        words.retain(|word| word.contains(STAR) || analyzer.word_term(word).is_some());
        let length = words.len().clamp(1, options.ngram_lengths().longest);
        for run in words.windows(length) {
            if !run.iter().all(|word| is_only_stars(word)) {
                self.add_pattern(analyzer, run);
            }
        }
    }

    fn add_pattern(&mut self, analyzer: &Analyzer, words: &[&str]) {
        let term_of = |word: &str| analyzer.stem(&analyzer.folded(word)).into_owned();
        if !words.iter().any(|word| word.contains(STAR)) {
            let terms: Vec<String> = words.iter().map(|word| term_of(word)).collect();
            self.terms.insert(terms.join(" "));
            return;
        }
        let mut pattern = Vec::new();
        for word in words {
            let Some(wildcard) = Wildcard::new(analyzer, word) else {
                pattern.push(ListedWord::Exact(term_of(word)));
                continue;
            };
            let place = Place {
                pattern: self.patterns.len(),
                word: pattern.len(),
            };
            self.wildcards.insert(wildcard, place);
            pattern.push(ListedWord::Wildcard);
        }
        self.patterns.push(pattern);
    }

    /// A test for the terms of some texts. Where words are merged, `unstemmed` are their words, and a wildcard keeps the stem
    /// of each one that it matches.
    pub(super) fn test<'a, 'w>(
        &'a self,
        analyzer: &'a Analyzer,
        unstemmed: impl Iterator<Item = &'w str>,
    ) -> impl Fn(&str) -> bool {
        let options = analyzer.options();
        let mut places_by_stem: HashMap<String, Vec<Place>> = HashMap::new();
        for word in unstemmed {
            for &place in self.wildcards.matching(word) {
                let stem = analyzer.stem(word).into_owned();
                places_by_stem.entry(stem).or_default().push(place);
            }
        }
        let has_stems = options.merges_words() && !options.counts_characters();
        let has_word_ngrams = options.has_ngrams() && !options.counts_characters();
        let places_of = move |word: &str| -> Vec<Place> {
            if has_stems {
                places_by_stem.get(word).cloned().unwrap_or_default()
            } else {
                self.wildcards.matching(word).copied().collect()
            }
        };
        move |term| {
            let is_listed = self.terms.contains(term);
            if is_listed || self.patterns.is_empty() {
                return is_listed;
            }
            let words: Vec<&str> = term.split(|next| has_word_ngrams && next == ' ').collect();
            let places: Vec<Vec<Place>> = words.iter().map(|word| places_of(word)).collect();
            let mut candidates = places.iter().flatten();
            candidates.any(|place| self.fits(place.pattern, &words, &places))
        }
    }

    /// Whether a term's words, whose wildcard matches are `places`, are those of a pattern.
    fn fits(&self, pattern: usize, words: &[&str], places: &[Vec<Place>]) -> bool {
        let listed = &self.patterns[pattern];
        let fits_at = |word: usize| match &listed[word] {
            ListedWord::Exact(exact) => exact == words[word],
            ListedWord::Wildcard => places[word].contains(&Place { pattern, word }),
        };
        listed.len() == words.len() && (0..words.len()).all(fits_at)
    }
}
