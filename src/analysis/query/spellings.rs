//! Remembers an answer for each spelling, since folding and stemming cost far more than a lookup.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use hashbrown::HashMap;

use crate::text::Analyzer;

/// What is known of each spelling that has been met. Each thread has a table of its own, so none waits for another.
pub struct SpellingCache<T> {
    tables: Vec<Mutex<HashMap<String, T>>>,
}

impl<T> SpellingCache<T> {
    pub fn new() -> Self {
        let tables = (0..rayon::current_num_threads()).map(|_| Mutex::default());
        Self {
            tables: tables.collect(),
        }
    }

    /// The calling thread's table, which is its own until the result is dropped.
    pub fn for_this_thread(&self) -> Spellings<'_, T> {
        let thread = rayon::current_thread_index().unwrap_or(0) % self.tables.len();
        let table = self.tables[thread]
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        Spellings { table }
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
        analyzer.words(text, |span, spelling| {
            emit(span, spellings.get(spelling, &compute))
        });
    }
}

/// One thread's table.
pub struct Spellings<'a, T> {
    table: MutexGuard<'a, HashMap<String, T>>,
}

impl<T> Spellings<'_, T> {
    /// What `compute` makes of a spelling, which it is asked only the first time.
    pub fn get(&mut self, spelling: &str, compute: impl Fn(&str) -> T) -> &T {
        self.table
            .entry_ref(spelling)
            .or_insert_with(|| compute(spelling))
    }
}
