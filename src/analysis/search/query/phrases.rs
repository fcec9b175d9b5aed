//! Finds a set of phrases in a text, in one pass over its words.

use std::ops::Range;

use anyhow::{Result, ensure};
use hashbrown::HashMap;

use super::pattern::Pattern;
use super::spellings::SpellingCache;
use crate::text::{Analyzer, Wildcard, WildcardMap};

/// At worst, every word of every phrase is compared at every word of the corpus. Single words are only looked up.
const MAX_WORDS_IN_PHRASES: usize = 2000;

/// A pattern's place among the distinct patterns of a query.
type PatternId = usize;

/// Phrases of one or more words, ready to be looked for.
pub struct PhraseSet {
    phrases: Vec<Vec<Pattern>>,
    /// Each phrase as the ids of its patterns.
    phrase_ids: Vec<Vec<PatternId>>,
    /// For each pattern, the phrases that start with it.
    starting_with: Vec<Vec<usize>>,
    words: HashMap<String, PatternId>,
    /// The [`length_bit`] of each of those words.
    word_lengths: u64,
    wildcard_ids: HashMap<Wildcard, PatternId>,
    /// The same, arranged for matching.
    wildcards: WildcardMap<PatternId>,
    /// The patterns that each spelling matches, which for most is none.
    matched: SpellingCache<Box<[PatternId]>>,
}

/// A word of a text that matches a pattern.
struct MatchedWord {
    /// How many words come before it.
    position: usize,
    span: Range<usize>,
    /// Where its patterns are in [`MatchedWords::patterns`].
    patterns: Range<usize>,
}

/// The words of one text that match a pattern, in order.
#[derive(Default)]
struct MatchedWords {
    words: Vec<MatchedWord>,
    patterns: Vec<PatternId>,
}

/// One phrase at one place in a text.
pub struct PhraseMatch {
    /// Its place in [`PhraseSet::phrases`].
    pub phrase: usize,
    pub span: Range<usize>,
}

impl PhraseSet {
    pub fn new(phrases: Vec<Vec<Pattern>>) -> Result<Self> {
        let lengths = phrases.iter().map(Vec::len);
        ensure!(
            lengths.filter(|&length| length > 1).sum::<usize>() <= MAX_WORDS_IN_PHRASES,
            "the query's phrases have more than {MAX_WORDS_IN_PHRASES} words; shorten them"
        );
        let mut set = Self {
            phrases: Vec::new(),
            phrase_ids: Vec::new(),
            starting_with: Vec::new(),
            words: HashMap::new(),
            word_lengths: 0,
            wildcard_ids: HashMap::new(),
            wildcards: WildcardMap::default(),
            matched: SpellingCache::new(),
        };
        for phrase in phrases {
            set.add_phrase(phrase);
        }
        Ok(set)
    }

    fn add_phrase(&mut self, phrase: Vec<Pattern>) {
        let mut ids = Vec::new();
        for pattern in &phrase {
            ids.push(self.add_pattern(pattern));
        }
        let Some(&first) = ids.first() else { return };
        let is_repeated = self.starting_with[first]
            .iter()
            .any(|&earlier| self.phrase_ids[earlier] == ids);
        if !is_repeated {
            self.starting_with[first].push(self.phrases.len());
            self.phrases.push(phrase);
            self.phrase_ids.push(ids);
        }
    }

    fn add_pattern(&mut self, pattern: &Pattern) -> PatternId {
        let next = self.starting_with.len();
        let id = match pattern {
            Pattern::Word(word) => {
                self.word_lengths |= length_bit(word);
                *self.words.entry_ref(word).or_insert(next)
            }
            Pattern::Wildcard(wildcard) => {
                let id = *self.wildcard_ids.entry(wildcard.clone()).or_insert(next);
                if id == next {
                    self.wildcards.insert(wildcard.clone(), id);
                }
                id
            }
        };
        if id == next {
            self.starting_with.push(Vec::new());
        }
        id
    }

    /// The distinct phrases.
    pub fn phrases(&self) -> &[Vec<Pattern>] {
        &self.phrases
    }

    /// Every match in a text, in the order of their starts. Matches may overlap.
    pub fn find(&self, analyzer: &Analyzer, text: &str) -> Vec<PhraseMatch> {
        let matched = self.matched_words(analyzer, text);
        let mut matches = Vec::new();
        for (start, word) in matched.words.iter().enumerate() {
            for &pattern in matched.patterns_of(word) {
                for &phrase in &self.starting_with[pattern] {
                    if let Some(span) = matched.span_of(&self.phrase_ids[phrase], start) {
                        matches.push(PhraseMatch { phrase, span });
                    }
                }
            }
        }
        matches
    }

    /// The bytes of every match in a text.
    pub fn spans(&self, analyzer: &Analyzer, text: &str) -> Vec<Range<usize>> {
        let matches = self.find(analyzer, text).into_iter();
        matches.map(|found| found.span).collect()
    }

    fn matched_words(&self, analyzer: &Analyzer, text: &str) -> MatchedWords {
        let mut matched = MatchedWords::default();
        let mut position = 0;
        let compute = |spelling: &str| self.patterns_matching(analyzer, spelling);
        let keeps_lengths = self.wildcards.is_empty() && analyzer.options().stem.is_none();
        let mut spellings = self.matched.for_this_thread();
        analyzer.words(text, |span, spelling| {
            if !keeps_lengths || self.may_match_by_length(spelling) {
                let patterns = spellings.get(spelling, compute);
                if !patterns.is_empty() {
                    matched.push(position, span, patterns);
                }
            }
            position += 1;
        });
        matched
    }

    /// Folding never changes the length of ASCII letters and digits. So without stems and wildcards, most words are
    /// ruled out by their length, and never looked up.
    fn may_match_by_length(&self, spelling: &str) -> bool {
        self.word_lengths & length_bit(spelling) != 0
            || !spelling.bytes().all(|byte| byte.is_ascii_alphanumeric())
    }

    fn patterns_matching(&self, analyzer: &Analyzer, spelling: &str) -> Box<[PatternId]> {
        let folded = analyzer.folded(spelling);
        let exact = self.words.get(&*analyzer.stem(&folded));
        let wildcards = self.wildcards.matching(&folded);
        exact.into_iter().chain(wildcards).copied().collect()
    }
}

/// A bit that stands for a word's length in bytes. Very long words share the last.
fn length_bit(word: &str) -> u64 {
    1 << word.len().min(u64::BITS as usize - 1)
}

impl MatchedWords {
    fn push(&mut self, position: usize, span: Range<usize>, patterns: &[PatternId]) {
        let start = self.patterns.len();
        self.patterns.extend_from_slice(patterns);
        self.words.push(MatchedWord {
            position,
            span,
            patterns: start..self.patterns.len(),
        });
    }

    fn patterns_of(&self, word: &MatchedWord) -> &[PatternId] {
        &self.patterns[word.patterns.clone()]
    }

    /// The bytes of a phrase, if it begins at the matched word with this index.
    fn span_of(&self, phrase: &[PatternId], start: usize) -> Option<Range<usize>> {
        let words = self.words.get(start..start + phrase.len())?;
        let first = words.first()?;
        let last = words.last()?;
        let are_adjacent = last.position - first.position + 1 == phrase.len();
        let mut pairs = words.iter().zip(phrase);
        let is_match =
            are_adjacent && pairs.all(|(word, pattern)| self.patterns_of(word).contains(pattern));
        is_match.then_some(first.span.start..last.span.end)
    }
}
