//! Builds an index: count on every thread, merge, prune, and lay out the matrices.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail, ensure};
use rayon::prelude::*;

use super::counter::{Counter, LocalTerms};
use super::prune::Removed;
use super::rows::{self, MatrixBuilder, UNCOUNTED};
use super::{Collection, DocStats, Entries, Filter, Index, PruneOptions, merge};
use crate::base::{Cancelled, DocId, Id, Progress, Strings, TermId};
use crate::corpus::{Corpus, CountTable};
use crate::text::{Analyzer, Ngrams};

/// Threads take documents in batches of about this many bytes.
const BATCH: usize = 128 << 10;

/// Rows in document order, under ids that are still each thread's own.
#[derive(Default)]
struct Counted {
    rows: MatrixBuilder,
    /// The rows of each batch, and the thread that counted them.
    batches: Vec<(Range<usize>, usize)>,
    /// By their first document, the batches that finished before their turn.
    early: BTreeMap<usize, (Range<usize>, usize, MatrixBuilder)>,
}

impl Counted {
    /// Takes a batch's rows, and leaves `rows` empty.
    fn add(&mut self, docs: Range<usize>, thread: usize, rows: &mut MatrixBuilder) {
        if docs.start != self.batches.last().map_or(0, |(last, _)| last.end) {
            self.early
                .insert(docs.start, (docs, thread, std::mem::take(rows)));
            return;
        }
        self.rows.append(rows);
        let mut next = self.batches.push_mut((docs, thread)).0.end;
        while let Some((docs, thread, mut rows)) = self.early.remove(&next) {
            self.rows.append(&mut rows);
            next = self.batches.push_mut((docs, thread)).0.end;
        }
    }

    fn renumber<'a>(&mut self, final_ids: impl Fn(usize) -> &'a [u32]) {
        self.rows.renumber(
            &self
                .batches
                .iter()
                .map(|(docs, thread)| (docs.clone(), final_ids(*thread)))
                .collect::<Vec<_>>(),
        );
    }
}

impl Index {
    /// Counts the terms of a corpus. The result does not depend on the number of threads.
    pub fn build(
        corpus: &Corpus,
        analyzer: &Analyzer,
        pruning: &PruneOptions,
        progress: &Progress,
    ) -> Result<Self> {
        let table = corpus.counts.as_ref();
        let (locals, mut counted) = match table {
            Some(table) => take_counts(table, analyzer)?,
            None => count_texts(corpus, analyzer, progress)?,
        };
        progress.begin("Indexing", 4);
        let (mut terms, final_ids) = merge::vocabulary(&locals);
        let mut removed = removed_words(&locals);
        drop(locals);
        progress.advance(1)?;
        counted.renumber(|thread| &final_ids[thread]);
        progress.advance(1)?;

        let mut tallies = counted.rows.tally(terms.len());
        let mut given_df = table
            .map(|table| given_df(table, &final_ids[0], terms.len()))
            .transpose()?
            .flatten();
        let corpus_size = table
            .and_then(|table| table.corpus_size)
            .unwrap_or(corpus.len() as u64);
        if *pruning != PruneOptions::default() {
            let with_given = |df: &Vec<u64>| {
                df.iter()
                    .zip(&tallies)
                    .map(|(&df, tally)| (df, tally.1))
                    .collect::<Vec<_>>()
            };
            let verdicts = pruning.verdicts(
                &terms,
                given_df
                    .as_ref()
                    .map(with_given)
                    .as_ref()
                    .unwrap_or(&tallies),
                corpus_size,
            );
            terms = remove(&terms, &verdicts, &mut counted, &mut removed);
            tallies = survivors(tallies, &verdicts);
            given_df = given_df.map(|df| survivors(df, &verdicts));
        }
        let by_doc = counted.rows.into_matrix(terms.len())?;
        progress.advance(1)?;
        // The allocator would sit on what counting has freed, and add the second matrix on top.
        mimalloc::collect(true);
        let by_term = rows::transpose(&by_doc, tallies.iter().map(|&(df, _)| df as usize))?;
        let doc_stats: Vec<DocStats> = corpus
            .docs()
            .into_par_iter()
            .map(|doc| DocStats::of(Entries::<TermId>::of(&by_doc, doc).counts))
            .collect();
        let totals: Vec<u64> = tallies.iter().map(|&(_, total)| total).collect();
        let is_given = table.is_some_and(|table| table.df.is_some() || table.corpus_size.is_some());
        let collection = Collection::of(&doc_stats, is_given.then_some(corpus_size));
        Ok(Self {
            terms,
            by_doc,
            by_term,
            doc_stats,
            tokens: totals.iter().sum(),
            totals,
            given_df,
            collection,
            removed,
        })
    }
}

fn count_texts(
    corpus: &Corpus,
    analyzer: &Analyzer,
    progress: &Progress,
) -> Result<(Vec<LocalTerms>, Counted), Cancelled> {
    let (batches, bytes) = batches(corpus);
    progress.begin("Counting", batches.len());
    let (ngrams, mut counted) = (analyzer.options().ngrams, Counted::default());
    // Short documents come to a cell for every nine bytes or so.
    counted
        .rows
        .reserve(bytes / 7 * (ngrams.longest - ngrams.shortest + 1));
    let (next, counted) = (AtomicUsize::new(0), Mutex::new(counted));
    let threads = rayon::current_num_threads().min(batches.len()).max(1);
    let work = |thread: usize| {
        // A regular expression is only fast on the thread that owns it.
        let analyzer = analyzer.clone();
        let (mut counter, mut rows) = (
            Counter::new(&analyzer, bytes / threads),
            MatrixBuilder::default(),
        );
        while let Some(docs) = batches.get(next.fetch_add(1, Relaxed)) {
            docs.clone()
                .for_each(|doc| counter.count(corpus.text(DocId::new(doc)), &mut rows));
            counted.lock().unwrap_or_else(PoisonError::into_inner).add(
                docs.clone(),
                thread,
                &mut rows,
            );
            progress.advance(1)?;
        }
        Ok(counter.finish())
    };
    let locals = (0..threads)
        .into_par_iter()
        .map(work)
        .collect::<Result<_, Cancelled>>()?;
    Ok((
        locals,
        counted.into_inner().unwrap_or_else(PoisonError::into_inner),
    ))
}

/// The documents of each batch, and the bytes in all.
fn batches(corpus: &Corpus) -> (Vec<Range<usize>>, usize) {
    let (mut batches, mut start, mut bytes, mut batched) = (Vec::new(), 0, 0, 0);
    for end in 1..=corpus.len() {
        bytes += corpus.size(DocId::new(end - 1)) + 1;
        if bytes - batched >= BATCH || end == corpus.len() {
            batches.push(start..end);
            (start, batched) = (end, bytes);
        }
    }
    (batches, bytes)
}

/// Each row of the table is one word, whose local id is the row's number.
fn take_counts(table: &CountTable, analyzer: &Analyzer) -> Result<(Vec<LocalTerms>, Counted)> {
    ensure!(
        analyzer.options().ngrams == Ngrams::default(),
        "--ngrams needs text, and a count table has none"
    );
    let mut counter = Counter::new(analyzer, 0);
    for term in &table.terms {
        counter.new_word(term);
    }
    let (mut rows, mut counted) = (MatrixBuilder::default(), Counted::default());
    for column in &table.columns {
        for (id, &count) in (0..).zip(column).filter(|&(_, &count)| count > 0) {
            rows.ids.push(id);
            rows.counts.push(count);
        }
        rows.end_row();
    }
    counted.add(0..table.columns.len(), 0, &mut rows);
    Ok((vec![counter.finish()], counted))
}

fn given_df(table: &CountTable, final_ids: &[u32], terms: usize) -> Result<Option<Vec<u64>>> {
    let Some(df) = &table.df else { return Ok(None) };
    let mut rows = vec![None; terms];
    for (row, &term) in final_ids
        .iter()
        .enumerate()
        .filter(|&(_, &term)| term != UNCOUNTED)
    {
        if let Some(earlier) = rows[term as usize].replace(row) {
            let (a, b) = (&table.terms[earlier], &table.terms[row]);
            bail!(
                "the rows {a} and {b} give one term, whose df is then unknown; merge them, or try --keep-case without --stem"
            );
        }
    }
    Ok(Some(
        rows.into_iter().flatten().map(|row| df[row]).collect(),
    ))
}

fn removed_words(locals: &[LocalTerms]) -> Removed {
    let distinct = |hashes: fn(&LocalTerms) -> &Vec<u64>| {
        let mut all: Vec<u64> = locals.iter().flat_map(hashes).copied().collect();
        all.par_sort_unstable();
        all.dedup();
        all.len()
    };
    let mut removed = Removed::default();
    removed.counts[Filter::MinLength as usize] = distinct(|local| &local.too_short);
    removed.counts[Filter::StopWords as usize] = distinct(|local| &local.stop_words);
    removed.counts[Filter::Stem as usize] = distinct(|local| &local.before_stemming)
        .saturating_sub(distinct(|local| &local.after_stemming));
    removed
}

/// Takes the condemned terms out of the rows, and returns those that are left.
fn remove(
    terms: &Strings,
    verdicts: &[Option<Filter>],
    counted: &mut Counted,
    removed: &mut Removed,
) -> Strings {
    let mut kept = Strings::default();
    let mut final_ids = vec![UNCOUNTED; terms.len()];
    for ((term, verdict), id) in terms.iter().zip(verdicts).zip(&mut final_ids) {
        if let Some(filter) = *verdict {
            removed.terms.push(term);
            removed.filters.push(filter);
            removed.counts[filter as usize] += 1;
        } else {
            *id = kept.len() as u32;
            kept.push(term);
        }
    }
    counted.renumber(|_| &final_ids);
    kept
}

fn survivors<T>(values: Vec<T>, verdicts: &[Option<Filter>]) -> Vec<T> {
    values
        .into_iter()
        .zip(verdicts)
        .filter(|(_, verdict)| verdict.is_none())
        .map(|(value, _)| value)
        .collect()
}
