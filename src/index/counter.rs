//! Counts terms on one thread, under ids of its own.
//!
//! Each spelling gets an id when it is first met, and is folded, filtered and stemmed just that once.
//! So `The` and `the` have two ids for one term until the vocabularies are merged.

use std::hash::BuildHasher;
use std::ops::Range;

use super::id_table::{IdTable, InlineKey};
use super::rows::MatrixBuilder;
use crate::base::{Strings, prefetch};
use crate::text::{Analyzer, Fate, Ngrams};

/// Words are looked up this many at a time, so that their cache misses overlap.
const PENDING: usize = 256;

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
    /// The last few words, which the next n-grams start with.
    recent: Vec<u32>,
    /// These three only save allocations.
    pending: Vec<(InlineKey, Range<usize>)>,
    ids: Vec<u32>,
    scratch: String,
}

impl<'a> Counter<'a> {
    /// For about so many bytes of text. Growing later works, but leaves a trail of outgrown copies.
    pub fn new(analyzer: &'a Analyzer, bytes: usize) -> Self {
        // Heaps' law, with the constants of ordinary prose.
        let words = (30.0 * (bytes as f64).sqrt()) as usize;
        let ngrams = if analyzer.options().ngrams == Ngrams::default() {
            0
        } else {
            (1.5 * (bytes as f64).powf(0.8)) as usize
        };
        let room = 2 * (words + ngrams);
        let mut seen = Vec::with_capacity(room);
        seen.push(0);
        Self {
            analyzer,
            words: IdTable::new(words * 3 / 2),
            ngrams: IdTable::new(ngrams),
            local: LocalTerms {
                terms: Strings::with_capacity(room, 10 * room),
                ..LocalTerms::default()
            },
            passes_filters: Vec::new(),
            counts: Vec::with_capacity(room),
            seen,
            distinct: 0,
            recent: Vec::new(),
            pending: Vec::new(),
            ids: Vec::new(),
            scratch: String::new(),
        }
    }

    /// Adds a text's row.
    pub fn count(&mut self, text: &str, rows: &mut MatrixBuilder) {
        let analyzer = self.analyzer;
        let text = &*analyzer.prepare(text);
        let mut words = std::mem::take(&mut self.pending);
        analyzer.spans(
            text,
            #[inline(always)]
            |span| {
                words.push((InlineKey::new(text.as_bytes(), span.clone()), span));
                if words.len() == PENDING {
                    self.count_words(text, &mut words);
                }
            },
        );
        self.count_words(text, &mut words);
        self.pending = words;
        self.recent.clear();
        let ids = &self.seen[..std::mem::take(&mut self.distinct)];
        rows.ids.extend_from_slice(ids);
        rows.counts.extend(
            ids.iter()
                .map(|&id| std::mem::take(&mut self.counts[id as usize])),
        );
        rows.end_row();
    }

    #[inline(never)]
    fn count_words(&mut self, text: &str, words: &mut Vec<(InlineKey, Range<usize>)>) {
        self.words.fetch(words.iter().map(|word| word.0));
        let mut ids = std::mem::take(&mut self.ids);
        ids.extend(words.drain(..).map(|(key, span)| {
            self.words
                .get(key, || &text.as_bytes()[span.clone()])
                .unwrap_or_else(|| self.new_word(&text[span]))
        }));
        if self.analyzer.options().ngrams != Ngrams::default() {
            self.add_ngrams(&mut ids);
        }
        ids.drain(..).for_each(|id| self.tally(id));
        self.ids = ids;
    }

    /// Adds to the ids of some words those of the longer runs that end with them.
    fn add_ngrams(&mut self, ids: &mut Vec<u32>) {
        let (mut members, mut runs) = (
            Vec::with_capacity(4 * ids.len()),
            Vec::with_capacity(2 * ids.len()),
        );
        for &id in ids.iter().filter(|&&id| self.passes_filters[id as usize]) {
            for run in self
                .analyzer
                .options()
                .ngrams
                .slide(&mut self.recent, id)
                .filter(|run| run.len() > 1)
            {
                runs.push(members.len()..members.len() + run.len());
                members.extend_from_slice(run);
            }
        }
        let bytes: &[u8] = bytemuck::cast_slice(&members);
        let key = |run: &Range<usize>| {
            InlineKey::new(
                bytes,
                size_of::<u32>() * run.start..size_of::<u32>() * run.end,
            )
        };
        self.ngrams.fetch(runs.iter().map(key));
        prefetch(
            ids.iter()
                .filter_map(|&id| self.local.terms[id as usize].bytes().next().map(u32::from)),
        );
        for run in runs {
            let (key, run) = (key(&run), &members[run]);
            ids.push(
                self.ngrams
                    .get(key, || bytemuck::cast_slice(run))
                    .unwrap_or_else(|| self.new_ngram(run)),
            );
        }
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
        let id = self.new_id(
            fate == Fate::Kept,
            self.analyzer.options().ngrams.shortest == 1,
        );
        self.words.insert(word.as_bytes(), id);
        id
    }

    fn new_ngram(&mut self, run: &[u32]) -> u32 {
        self.scratch.clear();
        for &word in run {
            self.scratch.extend([" ", &self.local.terms[word as usize]]);
        }
        self.local.terms.push(&self.scratch[1..]);
        let id = self.new_id(true, true);
        self.ngrams.insert(bytemuck::cast_slice(run), id);
        id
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
