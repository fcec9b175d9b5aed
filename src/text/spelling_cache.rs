//! Remembers an answer for each spelling, since folding and stemming cost far more than a lookup.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Analyzer;
use super::id_table::{IdTable, InlineKey, Lookups};

/// So many words are looked up together, so that their cache misses overlap.
const BATCH: usize = 256;

/// What is known of each spelling that has been met. Each thread has a table of its own, so none waits for another.
pub struct SpellingCache<T> {
    tables: Vec<Mutex<Spellings<T>>>,
}

impl<T> Default for SpellingCache<T> {
    fn default() -> Self {
        let tables = (0..rayon::current_num_threads()).map(|_| Mutex::new(Spellings::new()));
        Self {
            tables: tables.collect(),
        }
    }
}

impl<T> SpellingCache<T> {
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
        let prepared = analyzer.prepare(text);
        let mut emit = |span, answer: &T| emit(prepared.written_span(span), answer);
        let mut spellings = self.for_this_thread();
        let mut batch = std::mem::take(&mut spellings.spare_batch);
        analyzer.spans(&prepared.text, |span| {
            batch.spans.push(span);
            if batch.spans.len() == BATCH {
                spellings.answer(&prepared.text, &mut batch, &compute, &mut emit);
            }
        });
        spellings.answer(&prepared.text, &mut batch, &compute, &mut emit);
        spellings.spare_batch = batch;
    }
}

/// Words of one text that wait to be looked up.
#[derive(Default)]
struct Batch {
    spans: Vec<Range<usize>>,
    lookups: Lookups,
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
        let id = self.id(spelling, compute);
        &self.answers[id as usize]
    }

    fn id(&mut self, spelling: &str, compute: impl Fn(&str) -> T) -> u32 {
        let key = InlineKey::new(spelling.as_bytes(), 0..spelling.len());
        if let Some(id) = self.ids.get(key, || spelling.as_bytes()) {
            return id;
        }
        let id = self.answers.len() as u32;
        self.ids.insert(key, spelling.as_bytes(), id);
        self.answers.push(compute(spelling));
        id
    }

    /// Gives the answer for each word of a batch, and leaves that empty.
    #[inline(never)]
    fn answer(
        &mut self,
        text: &str,
        batch: &mut Batch,
        compute: impl Fn(&str) -> T,
        mut emit: impl FnMut(Range<usize>, &T),
    ) {
        let key = |span: &Range<usize>| InlineKey::new(text.as_bytes(), span.clone());
        batch.lookups.keys.clear();
        batch.lookups.keys.extend(batch.spans.iter().map(key));
        self.ids.fetch(&mut batch.lookups);
        for (position, span) in batch.spans.drain(..).enumerate() {
            let id = match self.ids.get_at_once(&batch.lookups, position) {
                Some(id) => id,
                None => self.id(&text[span.clone()], &compute),
            };
            emit(span, &self.answers[id as usize]);
        }
    }
}
