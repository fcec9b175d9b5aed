//! Remembers an answer for each spelling, since folding and stemming cost far more than a lookup.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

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

    /// Gives the range of each word in `text`, with what `compute` makes of its spelling.
    pub fn words(
        &self,
        analyzer: &Analyzer,
        text: &str,
        compute: impl Fn(&str) -> T,
        mut emit: impl FnMut(Range<usize>, &T),
    ) {
        let thread = rayon::current_thread_index().unwrap_or(0) % self.tables.len();
        let mut table = self.tables[thread]
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        analyzer.words(text, |span, spelling| {
            let known = table
                .entry_ref(spelling)
                .or_insert_with(|| compute(spelling));
            emit(span, known);
        });
    }
}
