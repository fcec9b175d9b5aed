//! Counts terms on one thread, under ids of its own.
//!
//! Each spelling gets an id when it is first met, and is folded, filtered and stemmed just that once.
//! So `The` and `the` have two ids for one term until the vocabularies are merged.

use std::hash::BuildHasher;

use super::id_table::IdTable;
use crate::base::Strings;
use crate::text::{Analyzer, Fate, Ngrams};

/// A term and its count in one integer, which sorts by term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(u64);

impl Cell {
    pub fn new(term: u32, count: u32) -> Self {
        Self(u64::from(term) << 32 | u64::from(count))
    }

    pub fn term(self) -> u32 {
        (self.0 >> 32) as u32
    }

    pub fn count(self) -> u32 {
        self.0 as u32
    }
}

/// The rows of some consecutive documents.
#[derive(Default)]
pub struct Block {
    pub cells: Vec<Cell>,
    pub row_ends: Vec<usize>,
}

/// The terms that one thread has met.
#[derive(Default)]
pub struct LocalTerms {
    pub terms: Strings,
    /// False for a word that is filtered out, or that counts only as part of an n-gram.
    pub counted: Vec<bool>,
    /// Hashes, from which the distinct words that each filter removed are counted.
    pub too_short: Vec<u64>,
    pub stop_words: Vec<u64>,
    pub before_stemming: Vec<u64>,
    pub after_stemming: Vec<u64>,
}

pub struct Counter<'a> {
    analyzer: &'a Analyzer,
    words: IdTable,
    ngrams: IdTable,
    local: LocalTerms,
    passes_filters: Vec<bool>,
    /// By id, in the current document.
    counts: Vec<u32>,
    /// The first `distinct` of these are the ids of the current document.
    seen: Vec<u32>,
    distinct: usize,
    scratch: String,
}

impl<'a> Counter<'a> {
    pub fn new(analyzer: &'a Analyzer) -> Self {
        Self {
            analyzer,
            words: IdTable::default(),
            ngrams: IdTable::default(),
            local: LocalTerms::default(),
            passes_filters: Vec::new(),
            counts: Vec::new(),
            seen: vec![0],
            distinct: 0,
            scratch: String::new(),
        }
    }

    /// Adds a text's row to `block`.
    pub fn count(&mut self, text: &str, block: &mut Block) {
        let analyzer = self.analyzer;
        let ngrams = analyzer.options().ngrams;
        if ngrams == Ngrams::default() {
            analyzer.words(
                text,
                #[inline(always)]
                |text, span| {
                    let id =
                        self.words.get(text.as_bytes(), span.clone()).unwrap_or_else(|| self.new_word(&text[span]));
                    self.tally(id);
                },
            );
        } else {
            let mut recent = Vec::new();
            analyzer.words(text, |text, span| {
                let id = self.words.get(text.as_bytes(), span.clone()).unwrap_or_else(|| self.new_word(&text[span]));
                if self.passes_filters[id as usize] {
                    for run in ngrams.slide(&mut recent, id) {
                        let id = if run.len() == 1 { id } else { self.ngram(run) };
                        self.tally(id);
                    }
                }
            });
        }
        let ids = &self.seen[..std::mem::take(&mut self.distinct)];
        block.cells.extend(ids.iter().map(|&id| Cell::new(id, std::mem::take(&mut self.counts[id as usize]))));
        block.row_ends.push(block.cells.len());
    }

    /// Whether a term is new to a document is a coin toss, so this has no branch on it.
    #[inline(always)]
    fn tally(&mut self, id: u32) {
        let count = &mut self.counts[id as usize];
        self.seen[self.distinct] = id;
        self.distinct += usize::from(*count == 0);
        *count = count.saturating_add(1);
    }

    /// Gives a spelling its id.
    #[inline(never)]
    pub fn new_word(&mut self, word: &str) -> u32 {
        let hash = |word: &str| foldhash::quality::FixedState::default().hash_one(word);
        let fate = self.analyzer.sift(word, &mut self.scratch);
        let term = self.analyzer.stem(&self.scratch);
        match fate {
            Fate::TooShort => self.local.too_short.push(hash(&self.scratch)),
            Fate::StopWord => self.local.stop_words.push(hash(&self.scratch)),
            Fate::Kept if self.analyzer.options().stem.is_some() => {
                self.local.before_stemming.push(hash(&self.scratch));
                self.local.after_stemming.push(hash(&term));
            }
            Fate::Kept => {}
        }
        self.local.terms.push(&term);
        let id = self.new_id(fate == Fate::Kept, self.analyzer.options().ngrams.shortest == 1);
        self.words.insert(word.as_bytes(), id);
        id
    }

    fn ngram(&mut self, run: &[u32]) -> u32 {
        let key: &[u8] = bytemuck::cast_slice(run);
        self.ngrams.get(key, 0..key.len()).unwrap_or_else(|| {
            self.scratch.clear();
            self.scratch.extend(run.iter().flat_map(|&word| [" ", &self.local.terms[word as usize]]).skip(1));
            self.local.terms.push(&self.scratch);
            let id = self.new_id(true, true);
            self.ngrams.insert(key, id);
            id
        })
    }

    fn new_id(&mut self, passes_filters: bool, long_enough: bool) -> u32 {
        self.passes_filters.push(passes_filters);
        self.local.counted.push(passes_filters && long_enough);
        self.counts.push(0);
        self.seen.push(0);
        self.counts.len() as u32 - 1
    }

    pub fn finish(self) -> LocalTerms {
        self.local
    }
}
