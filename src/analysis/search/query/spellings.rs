//! Remembers an answer for each spelling, since folding and stemming cost far more than a lookup.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::text::{Analyzer, IdTable, InlineKey, Lookups};

/// So many words are looked up together, so that their cache misses overlap.
const BATCH: usize = 256;

/// What is known of each spelling that has been met. Each thread has a table of its own, so none waits for another.
pub struct SpellingCache<T> {
    tables: Vec<Mutex<Spellings<T>>>,
}

impl<T> SpellingCache<T> {
    pub fn new() -> Self {
        let tables = (0..rayon::current_num_threads()).map(|_| Mutex::new(Spellings::new()));
        Self {
            tables: tables.collect(),
        }
    }

    /// The calling thread's table, which is its own until the result is dropped.
    pub fn for_this_thread(&self) -> MutexGuard<'_, Spellings<T>> {
        let thread = rayon::current_thread_index().unwrap_or(0) % self.tables.len();
        self.tables[thread]
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives the range of each word in `text`, with what `compute` makes of its spelling.
    pub fn words(
        &self,
        analyzer: &Analyzer,
        text: &str,
        compute: impl Fn(&str) -> T,
        mut emit: impl FnMut(Range<usize>, &T),
    ) {
        let mut spellings = self.for_this_thread();
        let mut batch = std::mem::take(&mut spellings.spare_batch);
        analyzer.words(text, |span, spelling| {
            batch.add(span, spelling);
            if batch.words.len() == BATCH {
                spellings.answer(&mut batch, &compute, &mut emit);
            }
        });
        spellings.answer(&mut batch, &compute, &mut emit);
        spellings.spare_batch = batch;
    }
}

/// Words that wait to be looked up.
#[derive(Default)]
struct Batch {
    words: Vec<WaitingWord>,
    /// Their spellings, end to end.
    letters: String,
    lookups: Lookups,
}

struct WaitingWord {
    in_text: Range<usize>,
    in_letters: Range<usize>,
}

impl Batch {
    fn add(&mut self, in_text: Range<usize>, spelling: &str) {
        let start = self.letters.len();
        self.letters.push_str(spelling);
        self.words.push(WaitingWord {
            in_text,
            in_letters: start..self.letters.len(),
        });
    }
}

/// One thread's table.
pub struct Spellings<T> {
    ids: IdTable,
    /// By id.
    answers: Vec<T>,
    /// It only saves allocations.
    spare_batch: Batch,
}

impl<T> Spellings<T> {
    fn new() -> Self {
        Self {
            ids: IdTable::with_capacity(0),
            answers: Vec::new(),
            spare_batch: Batch::default(),
        }
    }

    /// What `compute` makes of a spelling, which it is asked only the first time.
    pub fn get(&mut self, spelling: &str, compute: impl Fn(&str) -> T) -> &T {
        let key = InlineKey::new(spelling.as_bytes(), 0..spelling.len());
        self.get_by_key(key, spelling, compute)
    }

    #[inline]
    fn get_by_key(&mut self, key: InlineKey, spelling: &str, compute: impl Fn(&str) -> T) -> &T {
        if let Some(id) = self.ids.get(key, || spelling.as_bytes()) {
            return &self.answers[id as usize];
        }
        self.ids
            .insert(key, spelling.as_bytes(), self.answers.len() as u32);
        self.answers.push_mut(compute(spelling))
    }

    /// Gives the answer for each word of a batch, and leaves that empty.
    fn answer(
        &mut self,
        batch: &mut Batch,
        compute: impl Fn(&str) -> T,
        mut emit: impl FnMut(Range<usize>, &T),
    ) {
        batch.letters.push_str(InlineKey::SLACK);
        let key =
            |word: &WaitingWord| InlineKey::new(batch.letters.as_bytes(), word.in_letters.clone());
        batch.lookups.keys.clear();
        batch.lookups.keys.extend(batch.words.iter().map(key));
        self.ids.fetch(&mut batch.lookups);
        for (word, &key) in batch.words.drain(..).zip(&batch.lookups.keys) {
            let spelling = &batch.letters[word.in_letters];
            emit(word.in_text, self.get_by_key(key, spelling, &compute));
        }
        batch.letters.clear();
    }
}
