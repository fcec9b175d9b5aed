//! Finds a set of phrases in a text, in one pass over its words.

use std::ops::Range;

use hashbrown::HashMap;

use super::pattern::Pattern;
use crate::text::{Analyzer, SpellingCache, Wildcard, WildcardMap};

/// A pattern's place among the distinct patterns of a query.
type PatternId = usize;

/// A place in [`PhraseSet::nodes`].
type NodeId = usize;
const ROOT: NodeId = 0;

/// Phrases of one or more words, ready to be looked for.
///
/// They form a trie, so that a thousand phrases which start with `not` cost one lookup of the next word.
pub struct PhraseSet {
    phrases: Vec<Vec<Pattern>>,
    nodes: Vec<Node>,
    edges: HashMap<(NodeId, PatternId), NodeId>,
    words: HashMap<String, PatternId>,
    /// The [`length_bit`] of each of those words.
    word_lengths: u64,
    wildcard_ids: HashMap<Wildcard, PatternId>,
    /// The same, arranged for matching.
    wildcards: WildcardMap<PatternId>,
    /// The patterns that each spelling matches, which for most is none.
    matched: SpellingCache<Box<[PatternId]>>,
}

/// The first words of one or more phrases.
#[derive(Clone, Copy, Default)]
struct Node {
    /// The phrase that ends here.
    phrase: Option<usize>,
    has_children: bool,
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
    pub fn new(phrases: Vec<Vec<Pattern>>) -> Self {
        let mut set = Self {
            phrases: Vec::new(),
            nodes: vec![Node::default()],
            edges: HashMap::new(),
            words: HashMap::new(),
            word_lengths: 0,
            wildcard_ids: HashMap::new(),
            wildcards: WildcardMap::default(),
            matched: SpellingCache::default(),
        };
        for phrase in phrases {
            set.add(phrase);
        }
        set
    }

    /// Adds a phrase unless it is there, and gives its place in [`Self::phrases`]. No text may have been read yet.
    pub fn add(&mut self, phrase: Vec<Pattern>) -> usize {
        let mut node = ROOT;
        for pattern in &phrase {
            let pattern = self.add_pattern(pattern);
            self.nodes[node].has_children = true;
            node = *self
                .edges
                .entry((node, pattern))
                .or_insert(self.nodes.len());
            if node == self.nodes.len() {
                self.nodes.push(Node::default());
            }
        }
        let place = *self.nodes[node].phrase.get_or_insert(self.phrases.len());
        if place == self.phrases.len() {
            self.phrases.push(phrase);
        }
        place
    }

    fn add_pattern(&mut self, pattern: &Pattern) -> PatternId {
        let next = self.words.len() + self.wildcard_ids.len();
        match pattern {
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
        }
    }

    pub fn phrases(&self) -> &[Vec<Pattern>] {
        &self.phrases
    }

    /// Every match in a text, in the order of their starts. Matches may overlap.
    pub fn find(&self, analyzer: &Analyzer, text: &str) -> Vec<PhraseMatch> {
        let matched = self.matched_words(analyzer, text);
        let mut matches = Vec::new();
        // The nodes that the words so far lead to, and those that one more word leads to.
        let mut reached = Vec::new();
        let mut next = Vec::new();
        for (start, first) in matched.words.iter().enumerate() {
            reached.clear();
            reached.push(ROOT);
            for (distance, word) in matched.words[start..].iter().enumerate() {
                if reached.is_empty() || word.position != first.position + distance {
                    break;
                }
                for node in reached.drain(..) {
                    for &pattern in matched.patterns_of(word) {
                        let Some(&child) = self.edges.get(&(node, pattern)) else {
                            continue;
                        };
                        if let Some(phrase) = self.nodes[child].phrase {
                            let span = first.span.start..word.span.end;
                            matches.push(PhraseMatch { phrase, span });
                        }
                        if self.nodes[child].has_children {
                            next.push(child);
                        }
                    }
                }
                std::mem::swap(&mut reached, &mut next);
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
        let keeps_lengths = self.wildcards.is_empty() && !analyzer.options().merges_words();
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

    /// Folding never changes the length of ASCII letters and digits. So without merging and wildcards, most words are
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
}
