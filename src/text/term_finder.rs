//! The one place where a text becomes terms, for the index, a query and the screen alike.
//!
//! Folding, filtering and stemming are slow, and most words have been seen before. So each spelling gets an id when
//! it is first met, goes through those steps just that once, and is afterwards only looked up:
//!
//! ```text
//! text         The   cats   saw   the   cat           lexicon
//!               │     │      │     │     │            id  text     role
//! word table    0     1      2     0     3            0   the      removed by --stop-words
//!                     └──┬───┴─────┬─────┘            1   cat      term
//! n-gram table       [1,2] → 4  [2,3] → 5             2   saw      term
//!                                                     3   cat      term
//!                                                     4   cat saw  term
//!                                                     5   saw cat  term
//! ```
//!
//! One term can thus have several ids, as `cat` has under `--stem`. The index joins them when it sorts the vocabulary.

use std::borrow::Cow;
use std::ops::Range;

use super::id_table::{IdTable, InlineKey, Lookups};
use super::{Analyzer, Lexicon, Ngrams, Role};
use crate::base::{Strings, prefetch_start};

/// Words are looked up this many at a time, so that their cache misses overlap. A batch and the table slots that it
/// fetches (256 × 64 bytes) still fit the processor's first cache.
const BATCH: usize = 256;

/// A word or an n-gram at one place in a text.
#[derive(Clone, Debug)]
pub struct Token<'a> {
    /// Where it is in the text as it was written.
    pub span: Range<usize>,
    /// Its spelling after folding and, unless it was removed, stemming.
    pub text: &'a str,
    /// Whether it is a term.
    pub role: Role,
}

/// A word or an n-gram of the lexicon at one place in a prepared text.
#[derive(Clone)]
pub struct Occurrence {
    /// Its place in the lexicon.
    pub id: u32,
    span: Range<usize>,
}

/// What [`TermFinder::occurrences`] gives.
pub enum Found<'a> {
    /// Some words and n-grams of the current text, in no fixed order.
    Batch(&'a Lexicon, &'a mut [Occurrence]),
    /// The current text has no more.
    EndOfText,
}

/// Consecutive words of one text, whose ids are looked up together.
#[derive(Default)]
struct WordBatch {
    words: Vec<Occurrence>,
    lookups: Lookups,
}

/// Turns texts into occurrences. Each thread has its own.
pub struct TermFinder<'a> {
    analyzer: &'a Analyzer,
    lengths: Ngrams,
    lexicon: Lexicon,
    word_ids: IdTable,
    /// By the ids of an n-gram's words, or by its characters.
    ngram_ids: IdTable,
    /// The kept words of the current batch, after those before it that an n-gram can start with.
    recent_ids: Vec<u32>,
    recent_spans: Vec<Range<usize>>,
    /// The rest only save allocations.
    spare_batches: Vec<WordBatch>,
    ngram_lookups: Lookups,
    spelling: String,
}

impl<'a> TermFinder<'a> {
    /// For about so many bytes of text. Growing later works, but leaves a trail of outgrown copies.
    pub fn new(analyzer: &'a Analyzer, bytes: usize) -> Self {
        let options = analyzer.options();
        // Heaps' law, fitted to English documentation and a dictionary, where 18 MB have up to 160,000 spellings and
        // a million pairs of words. It overstates a short text, whose words take four bytes or more.
        let words = (38.0 * (bytes as f64).sqrt()).min(bytes as f64 / 4.0) as usize;
        let ngrams = if options.counts_characters() {
            words
        } else if options.has_ngrams() {
            (1.5 * (bytes as f64).powf(0.8)) as usize
        } else {
            0
        };
        // The lexicon gets as much room as the tables have before they grow, at ten bytes a term.
        let room = (words + ngrams) * 4 / 3;
        Self {
            analyzer,
            lengths: options.ngram_lengths(),
            lexicon: Lexicon {
                texts: Strings::with_capacity(room, 10 * room),
                roles: Vec::with_capacity(room),
                ..Lexicon::default()
            },
            word_ids: IdTable::with_capacity(words),
            ngram_ids: IdTable::with_capacity(ngrams),
            recent_ids: Vec::new(),
            recent_spans: Vec::new(),
            spare_batches: Vec::new(),
            ngram_lookups: Lookups::default(),
            spelling: String::new(),
        }
    }

    /// Gives the words and n-grams of each text in turn, some hundreds at a time.
    pub fn occurrences(&mut self, texts: &[&str], emit: impl FnMut(Found<'_>)) {
        let analyzer = self.analyzer;
        let prepare = |position: usize| {
            if let Some(next) = texts.get(position + 1) {
                prefetch_start(next.as_bytes());
            }
            analyzer.prepare(texts[position]).text
        };
        self.find((0..texts.len()).map(prepare), emit);
    }

    /// Gives those of one text one by one, spelled out, in the order in which they end.
    pub(super) fn tokens(&mut self, text: &str, mut emit: impl FnMut(Token<'_>)) {
        let prepared = self.analyzer.prepare(text);
        self.find([Cow::Borrowed(&*prepared.text)], |found| {
            let Found::Batch(lexicon, batch) = found else {
                return;
            };
            batch.sort_by_key(|found| found.span.end);
            for found in batch {
                let span = prepared.written_span(found.span.clone());
                emit(Token {
                    // A run of folded characters may end within a written one.
                    span: text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end),
                    text: &lexicon.texts[found.id as usize],
                    role: lexicon.roles[found.id as usize],
                });
            }
        });
    }

    /// The number of ids that it has room for.
    pub fn capacity(&self) -> usize {
        self.lexicon.roles.capacity()
    }

    /// Everything that has been met.
    pub fn into_lexicon(self) -> Lexicon {
        self.lexicon
    }

    /// Folds, filters and stems a word, and gives it the next id.
    #[inline(never)]
    pub fn add_word(&mut self, word: &str) -> u32 {
        let options = self.analyzer.options();
        let filter = self.analyzer.fold_and_filter(word, &mut self.spelling);
        if options.counts_stems() {
            let replaced = self.analyzer.replaced(&self.spelling);
            self.lexicon.spellings.push(replaced);
        }
        match filter {
            Some(filter) => self.lexicon.push(&self.spelling, Role::Removed(filter)),
            None => {
                if options.merges_words() {
                    self.lexicon.unstemmed.push(&self.spelling);
                }
                let role = self.analyzer.role_of_kept_words();
                self.lexicon.push(&self.analyzer.stem(&self.spelling), role)
            }
        }
    }

    /// A text's last batch waits while the next text is scanned, which gives its slots the time to arrive.
    fn find<'t>(
        &mut self,
        prepared_texts: impl IntoIterator<Item = Cow<'t, str>>,
        mut emit: impl FnMut(Found<'_>),
    ) {
        let mut batch = self.spare_batches.pop().unwrap_or_default();
        let mut waiting_batch = self.spare_batches.pop().unwrap_or_default();
        let mut waiting_text: Option<Cow<'t, str>> = None;
        for text in prepared_texts {
            self.analyzer.spans(
                &text,
                #[inline(always)]
                |span| {
                    // The ids are filled in for a whole batch at once.
                    batch.words.push(Occurrence { id: 0, span });
                    if batch.words.len() == BATCH {
                        self.start_lookups(&text, &mut batch);
                        self.finish_text(waiting_text.take(), &mut waiting_batch, &mut emit);
                        self.finish_batch(&text, &mut batch, &mut emit);
                    }
                },
            );
            self.start_lookups(&text, &mut batch);
            self.finish_text(waiting_text.replace(text), &mut waiting_batch, &mut emit);
            std::mem::swap(&mut batch, &mut waiting_batch);
        }
        self.finish_text(waiting_text, &mut waiting_batch, &mut emit);
        self.spare_batches.extend([batch, waiting_batch]);
    }

    #[inline(never)]
    fn start_lookups(&self, text: &str, batch: &mut WordBatch) {
        let key = |word: &Occurrence| InlineKey::new(text.as_bytes(), word.span.clone());
        let keys = &mut batch.lookups.keys;
        keys.clear();
        keys.extend(batch.words.iter().map(key));
        if !self.analyzer.options().keep_case {
            InlineKey::make_ascii_lowercase(keys);
        }
        self.word_ids.fetch(&mut batch.lookups);
    }

    /// Finishes the last batch of a text, if one is waiting.
    #[inline(never)]
    fn finish_text(
        &mut self,
        text: Option<Cow<'_, str>>,
        batch: &mut WordBatch,
        emit: &mut impl FnMut(Found<'_>),
    ) {
        let Some(text) = text else { return };
        self.finish_batch(&text, batch, emit);
        self.recent_ids.clear();
        self.recent_spans.clear();
        emit(Found::EndOfText);
    }

    #[inline(never)]
    fn word_id(&mut self, key: InlineKey, word: &str) -> u32 {
        if let Some(id) = self.word_ids.get(key, || word.as_bytes()) {
            return id;
        }
        let id = self.add_word(word);
        self.word_ids.insert(key, word.as_bytes(), id);
        id
    }

    #[inline(never)]
    fn finish_batch(
        &mut self,
        text: &str,
        batch: &mut WordBatch,
        emit: &mut impl FnMut(Found<'_>),
    ) {
        let found = &mut batch.words;
        for (position, word) in found.iter_mut().enumerate() {
            word.id = match self.word_ids.get_at_once(&batch.lookups, position) {
                Some(id) => id,
                None => self.word_id(batch.lookups.keys[position], &text[word.span.clone()]),
            };
        }
        if self.analyzer.options().counts_characters() {
            self.emit_with_character_ngrams(found, emit);
        } else {
            if self.lengths.longest > 1 {
                self.add_word_ngrams(found);
            }
            emit(Found::Batch(&self.lexicon, found));
        }
        found.clear();
    }

    /// Adds to some words the longer runs that end with one of them.
    fn add_word_ngrams(&mut self, found: &mut Vec<Occurrence>) {
        let mut ids = std::mem::take(&mut self.recent_ids);
        let earlier = ids.len();
        for word in found.iter() {
            if !self.lexicon.roles[word.id as usize].is_removed() {
                ids.push(word.id);
                self.recent_spans.push(word.span.clone());
            }
        }
        let lengths = self.lengths;
        let runs = (earlier..ids.len()).flat_map(|last| lengths.word_runs(last));
        let runs: Vec<Range<usize>> = runs.collect();
        let keys = runs.iter().map(|run| InlineKey::of_ids(&ids, run.clone()));
        self.ngram_lookups.keys.clear();
        self.ngram_lookups.keys.extend(keys);
        self.ngram_ids.fetch(&mut self.ngram_lookups);
        // A third of all runs are new, and are spelled out from these texts.
        for &id in &ids {
            prefetch_start(self.lexicon.texts[id as usize].as_bytes());
        }

        for (position, run) in runs.into_iter().enumerate() {
            let span = self.recent_spans[run.start].start..self.recent_spans[run.end - 1].end;
            let key = self.ngram_lookups.keys[position];
            let words = &ids[run];
            let look_further = || self.ngram_ids.get(key, || bytemuck::cast_slice(words));
            let at_once = self.ngram_ids.get_at_once(&self.ngram_lookups, position);
            let id = match at_once.or_else(look_further) {
                Some(id) => id,
                None => self.add_word_ngram(key, words),
            };
            found.push(Occurrence { id, span });
        }
        let finished = ids.len().saturating_sub(lengths.longest - 1);
        ids.drain(..finished);
        self.recent_spans.drain(..finished);
        self.recent_ids = ids;
    }

    fn add_word_ngram(&mut self, key: InlineKey, words: &[u32]) -> u32 {
        if self.analyzer.options().counts_stems() {
            join_words(&self.lexicon.spellings, words, &mut self.spelling);
            self.lexicon.spellings.push(&self.spelling);
        }
        join_words(&self.lexicon.texts, words, &mut self.spelling);
        let length = words.len() as u8;
        let id = self.lexicon.push(&self.spelling, Role::Term { length });
        self.ngram_ids.insert(key, bytemuck::cast_slice(words), id);
        id
    }

    /// Gives these words, each after the runs of its characters.
    fn emit_with_character_ngrams(
        &mut self,
        words: &[Occurrence],
        emit: &mut impl FnMut(Found<'_>),
    ) {
        let mut found = Vec::with_capacity(BATCH);
        let mut padded = std::mem::take(&mut self.spelling);
        for word in words {
            if !self.lexicon.roles[word.id as usize].is_removed() {
                padded.clear();
                padded.extend([" ", &self.lexicon.texts[word.id as usize], " "]);
                let length = padded.len();
                padded.push_str(InlineKey::SLACK);
                // The leading space has no place in the text, and folding may have changed the word's length.
                let place = |at: usize| (word.span.start + at.saturating_sub(1)).min(word.span.end);
                self.lengths.character_runs(&padded[..length], |run| {
                    let span = place(run.start)..place(run.end);
                    let id = self.character_ngram_id(&padded, run);
                    found.push(Occurrence { id, span });
                    // One word can be as long as the whole text.
                    if found.len() >= BATCH {
                        emit(Found::Batch(&self.lexicon, &mut found));
                        found.clear();
                    }
                });
            }
            found.push(word.clone());
        }
        emit(Found::Batch(&self.lexicon, &mut found));
        self.spelling = padded;
    }

    #[inline]
    fn character_ngram_id(&mut self, text: &str, run: Range<usize>) -> u32 {
        let key = InlineKey::new(text.as_bytes(), run.clone());
        if let Some(id) = self.ngram_ids.get(key, || &text.as_bytes()[run.clone()]) {
            return id;
        }
        let ngram = &text[run];
        let length = ngram.chars().count() as u8;
        let id = self.lexicon.push(ngram, Role::Term { length });
        self.ngram_ids.insert(key, ngram.as_bytes(), id);
        id
    }
}

/// Replaces `joined` with the texts that have these ids, with a space between each two.
#[inline]
fn join_words(texts: &Strings, ids: &[u32], joined: &mut String) {
    joined.clear();
    for &id in ids {
        joined.push_str(&texts[id as usize]);
        joined.push(' ');
    }
    joined.pop();
}
