//! Counts the terms of a corpus on all threads.
//!
//! Threads share nothing while they count. Each numbers the words that it meets in a [`Lexicon`] of its own, and
//! writes rows under those local ids. Afterwards the lexicons are merged by sorting, and the rows are renumbered,
//! so the result depends on neither thread count nor hash order.
//!
//! ```text
//! batches    │ docs 0-40 │ docs 41-97 │ doc 98 │ …        each thread takes the next that is free
//!                 │            │           │
//!              thread A     thread B    thread A
//!                 ▼            ▼           ▼
//! rows       │ A's ids   │ B's ids    │ A's ids│ …        always in the order of the documents
//!
//! lexicon A   0 fox  1 red  2 fox ─┐    vocabulary        A: 0→0  1→2  2→0
//! lexicon B   0 red  1 hen ────────┴─►  fox hen red  ─►   B: 0→2  1→1
//! ```
//!
//! A lexicon has an id for each spelling, so A has "fox" twice if it has met "Fox" and "fox".

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::batches::{self, Batch};
use super::matrix_builder::{MatrixBuilder, Renumbering};
use crate::base::{Cancelled, Progress};
use crate::corpus::{Corpus, CountTable};
use crate::text::{Analyzer, Found, Lexicon, Occurrence, TermFinder, WordKind};

/// Short documents come to a cell for every nine bytes or so, and longer ones to fewer.
const BYTES_PER_CELL: usize = 7;

/// A corpus's counts, under ids that are still each thread's own.
pub struct LocalCounts {
    /// One for each thread.
    pub lexicons: Vec<Lexicon>,
    rows: OrderedRows,
    /// The rows that go on with the document of the row before.
    continued_rows: Vec<usize>,
}

impl LocalCounts {
    /// Counts the texts, or takes the counts of a count table.
    pub fn of(corpus: &Corpus, analyzer: &Analyzer, progress: &Progress) -> Result<Self> {
        match &corpus.counts {
            Some(table) => take_counts(table, analyzer),
            None => Ok(count_texts(corpus, analyzer, progress)?),
        }
    }

    /// For each thread, the count of each of its ids in the whole corpus.
    pub fn totals(&self) -> Vec<Vec<u64>> {
        let zeros = |lexicon: &Lexicon| vec![0; lexicon.roles.len()];
        let mut totals: Vec<Vec<u64>> = self.lexicons.iter().map(zeros).collect();
        let matrix = &self.rows.matrix;
        let mut rows = matrix.row_spans();
        for batch in &self.rows.batches {
            let totals = &mut totals[batch.thread];
            for row in rows.by_ref().take(batch.rows.len()) {
                for (&id, &count) in matrix.ids[row.clone()].iter().zip(&matrix.counts[row]) {
                    totals[id as usize] += u64::from(count);
                }
            }
        }
        totals
    }

    /// One row for each document, where `final_ids[thread][local id]` is a term's id.
    pub fn into_rows(self, final_ids: &[Vec<u32>]) -> MatrixBuilder {
        drop(self.lexicons);
        let mut rows = self.rows.matrix;
        let batches = self.rows.batches.into_iter();
        let renumberings = batches.map(|batch| Renumbering {
            rows: batch.rows,
            new_ids: Some(&final_ids[batch.thread]),
        });
        rows.renumber(renumberings.collect());
        rows.join_to_previous(&self.continued_rows);
        rows
    }
}

/// Puts the rows of all threads in the order of their batches.
#[derive(Default)]
struct OrderedRows {
    matrix: MatrixBuilder,
    batches: Vec<PlacedBatch>,
    /// By their number, the batches that finished before their turn.
    early: BTreeMap<usize, EarlyBatch>,
    /// The emptied rows of early batches, whose memory is used again.
    spare: Vec<MatrixBuilder>,
}

struct PlacedBatch {
    rows: Range<usize>,
    thread: usize,
}

struct EarlyBatch {
    rows: MatrixBuilder,
    thread: usize,
}

impl OrderedRows {
    /// Takes the rows of the batch with this number, and leaves `rows` empty.
    fn add(&mut self, number: usize, thread: usize, rows: &mut MatrixBuilder) {
        if number != self.batches.len() {
            let rows = std::mem::replace(rows, self.spare.pop().unwrap_or_default());
            self.early.insert(number, EarlyBatch { rows, thread });
            return;
        }
        self.place(thread, rows);
        while let Some(mut next) = self.early.remove(&self.batches.len()) {
            self.place(next.thread, &mut next.rows);
            self.spare.push(next.rows);
        }
    }

    fn place(&mut self, thread: usize, rows: &mut MatrixBuilder) {
        let start = self.matrix.rows();
        self.matrix.append(rows);
        let rows = start..self.matrix.rows();
        self.batches.push(PlacedBatch { rows, thread });
    }
}

fn count_texts(
    corpus: &Corpus,
    analyzer: &Analyzer,
    progress: &Progress,
) -> Result<LocalCounts, Cancelled> {
    let bytes: usize = corpus.docs().map(|doc| corpus.size(doc)).sum();
    let batches = batches::plan(corpus, analyzer.options(), bytes);
    progress.begin("Counting", batches.len());
    let threads = rayon::current_num_threads().min(batches.len()).max(1);

    let mut ordered = OrderedRows::default();
    ordered.matrix.reserve(expected_cells(analyzer, bytes));
    let ordered = Mutex::new(ordered);
    let next_batch = AtomicUsize::new(0);
    let count_batches = |thread: usize| {
        // A regular expression is only fast on the thread that owns it.
        let analyzer = analyzer.clone();
        let mut counter = Counter::new(&analyzer, bytes / threads);
        loop {
            let number = next_batch.fetch_add(1, Relaxed);
            let Some(batch) = batches.get(number) else {
                return Ok(counter.finder.into_lexicon());
            };
            let texts: Vec<&str> = batch.texts(corpus).collect();
            counter.count(&texts);
            let mut ordered = ordered.lock().unwrap_or_else(PoisonError::into_inner);
            ordered.add(number, thread, &mut counter.rows);
            progress.advance(1)?;
        }
    };
    let lexicons = (0..threads).into_par_iter().map(count_batches);
    let lexicons = lexicons.collect::<Result<_, Cancelled>>()?;
    let rows = ordered.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(LocalCounts {
        lexicons,
        continued_rows: continued_rows(&batches, &rows.batches),
        rows,
    })
}

fn continued_rows(batches: &[Batch], placed: &[PlacedBatch]) -> Vec<usize> {
    let pairs = batches.iter().zip(placed);
    pairs
        .filter(|(batch, _)| batch.continues_document())
        .map(|(_, placed)| placed.rows.start)
        .collect()
}

/// The cells to reserve for the matrix. It errs high, because growing the matrix would copy it.
fn expected_cells(analyzer: &Analyzer, bytes: usize) -> usize {
    let options = analyzer.options();
    let lengths = options.ngram_lengths();
    let for_each_length = if options.counts_characters() {
        bytes + bytes / BYTES_PER_CELL
    } else {
        bytes / BYTES_PER_CELL
    };
    for_each_length * (lengths.longest - lengths.shortest + 1)
}

/// Each row of the table is one word, whose local id is the row's number.
fn take_counts(table: &CountTable, analyzer: &Analyzer) -> Result<LocalCounts> {
    let options = analyzer.options();
    for (flag, is_given) in [
        ("--tokens chars", options.counts_characters()),
        ("--ngrams", options.has_ngrams()),
        ("--drop names", options.drop.contains(&WordKind::Names)),
        ("--drop quotes", options.drop.contains(&WordKind::Quotes)),
    ] {
        ensure!(!is_given, "{flag} needs text, and a count table has none");
    }
    let mut finder = TermFinder::new(analyzer, 0);
    for term in table.terms.iter() {
        finder.add_word(term);
    }
    let mut table_rows = MatrixBuilder::default();
    for column in &table.columns {
        for entry in column {
            table_rows.ids.push(entry.row);
            table_rows.counts.push(entry.count);
        }
        table_rows.end_row();
    }
    let mut rows = OrderedRows::default();
    rows.place(0, &mut table_rows);
    Ok(LocalCounts {
        lexicons: vec![finder.into_lexicon()],
        rows,
        continued_rows: Vec::new(),
    })
}

/// One thread's share of the counting.
struct Counter<'a> {
    finder: TermFinder<'a>,
    rows: MatrixBuilder,
    /// By local id, in the current text. They are all 0 between texts.
    counts: Vec<u32>,
    /// The distinct ids of the current text, followed by spare room that [`tally`] writes into.
    seen: Vec<u32>,
}

impl<'a> Counter<'a> {
    fn new(analyzer: &'a Analyzer, bytes: usize) -> Self {
        let finder = TermFinder::new(analyzer, bytes);
        Self {
            counts: Vec::with_capacity(finder.capacity()),
            finder,
            rows: MatrixBuilder::default(),
            seen: Vec::new(),
        }
    }

    /// Adds a row for each text.
    fn count(&mut self, texts: &[&str]) {
        let mut distinct = 0;
        self.finder.occurrences(texts, |found| match found {
            Found::Batch(lexicon, batch) => {
                self.counts.resize(lexicon.roles.len(), 0);
                if self.seen.len() < distinct + batch.len() {
                    self.seen.resize(distinct + batch.len(), 0);
                }
                distinct = tally(batch, &mut self.counts, &mut self.seen, distinct);
            }
            Found::EndOfText => {
                move_to_row(&self.seen[..distinct], &mut self.counts, &mut self.rows);
                distinct = 0;
            }
        });
    }
}

/// Makes a row of these ids, and sets their counts back to 0.
fn move_to_row(ids: &[u32], counts: &mut [u32], rows: &mut MatrixBuilder) {
    rows.ids.extend_from_slice(ids);
    let start = rows.counts.len();
    rows.counts.resize(start + ids.len(), 0);
    for (cell, &id) in rows.counts[start..].iter_mut().zip(ids) {
        *cell = std::mem::take(&mut counts[id as usize]);
    }
    rows.end_row();
}

/// Counts a batch, and returns the new number of distinct ids at the start of `seen`.
fn tally(batch: &[Occurrence], counts: &mut [u32], seen: &mut [u32], mut distinct: usize) -> usize {
    for found in batch {
        let count = &mut counts[found.id as usize];
        // Whether a word is new to a text is a coin toss, on which a branch would be slow. So every id is written,
        // and the next one overwrites it unless it was new.
        seen[distinct] = found.id;
        distinct += usize::from(*count == 0);
        *count = count.saturating_add(1);
    }
    distinct
}
