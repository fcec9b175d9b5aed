//! Builds an index: count on every thread, merge, prune, and lay out the matrices.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, bail, ensure};
use rayon::prelude::*;

use super::counter::{Block, Cell, Counter, LocalTerms};
use super::merge::{self, UNCOUNTED};
use super::prune::Removed;
use super::{Entries, Filter, Index, PruneOptions, Shape, matrix};
use crate::base::{Cancelled, DocId, Progress, Strings};
use crate::corpus::{Corpus, CountTable};
use crate::text::{Analyzer, Ngrams};

/// Threads take documents in batches of about this many bytes.
const BATCH: usize = 128 << 10;

/// Blocks in document order, each with the thread whose ids it uses.
struct Counted {
    locals: Vec<LocalTerms>,
    blocks: Vec<(usize, Block)>,
}

impl Index {
    /// Counts the terms of a corpus. The result does not depend on the number of threads.
    pub fn build(corpus: &Corpus, analyzer: &Analyzer, pruning: &PruneOptions, progress: &Progress) -> Result<Self> {
        let table = corpus.counts.as_ref();
        let Counted { locals, mut blocks } = match table {
            Some(table) => take_counts(table, analyzer)?,
            None => count_texts(corpus, analyzer, progress)?,
        };
        progress.begin("Indexing", 4);
        let (mut terms, final_ids) = merge::vocabulary(&locals);
        let mut removed = removed_words(&locals);
        drop(locals);
        progress.advance(1)?;
        blocks.par_iter_mut().for_each(|(thread, block)| merge::renumber(block, &final_ids[*thread]));
        let mut blocks: Vec<Block> = blocks.into_iter().map(|(_, block)| block).collect();
        progress.advance(1)?;

        let mut tallies = matrix::tally(&blocks.iter().collect::<Vec<_>>(), terms.len());
        let mut given_df = table.map(|table| given_df(table, &final_ids[0], terms.len())).transpose()?.flatten();
        let corpus_size = table.and_then(|table| table.corpus_size).unwrap_or(corpus.len() as u64);
        if *pruning != PruneOptions::default() {
            let with_given =
                |df: &Vec<u64>| df.iter().zip(&tallies).map(|(&df, tally)| (df, tally.1)).collect::<Vec<_>>();
            let verdicts =
                pruning.verdicts(&terms, given_df.as_ref().map(with_given).as_ref().unwrap_or(&tallies), corpus_size);
            terms = remove(&terms, &verdicts, &mut blocks, &mut removed);
            tallies = survivors(tallies, &verdicts);
            given_df = given_df.map(|df| survivors(df, &verdicts));
        }
        let by_doc = matrix::by_doc(blocks, terms.len())?;
        progress.advance(1)?;
        let by_term = matrix::by_term(&by_doc, tallies.iter().map(|&(df, _)| df as usize))?;
        let shapes = corpus.docs().into_par_iter().map(|doc| Shape::of(Entries::of(&by_doc, doc).counts)).collect();
        let totals: Vec<u64> = tallies.iter().map(|&(_, total)| total).collect();
        Ok(Self { terms, by_doc, by_term, shapes, tokens: totals.iter().sum(), totals, given_df, corpus_size, removed })
    }
}

fn count_texts(corpus: &Corpus, analyzer: &Analyzer, progress: &Progress) -> Result<Counted, Cancelled> {
    let batches = batches(corpus);
    progress.begin("Counting", batches.len());
    let next = AtomicUsize::new(0);
    let work = |thread: usize| {
        // A regular expression is only fast on the thread that owns it.
        let analyzer = analyzer.clone();
        let (mut counter, mut scratch, mut done) = (Counter::new(&analyzer), Block::default(), Vec::new());
        while let Some(docs) = batches.get(next.fetch_add(1, Relaxed)) {
            docs.clone().for_each(|doc| counter.count(corpus.text(doc), &mut scratch));
            done.push((
                docs.start,
                thread,
                Block { cells: scratch.cells.clone(), row_ends: std::mem::take(&mut scratch.row_ends) },
            ));
            scratch.cells.clear();
            progress.advance(1)?;
        }
        Ok((counter.finish(), done))
    };
    let threads = rayon::current_num_threads().min(batches.len()).max(1);
    let (locals, done): (Vec<_>, Vec<_>) = (0..threads).into_par_iter().map(work).collect::<Result<_, Cancelled>>()?;
    let mut done: Vec<(DocId, usize, Block)> = done.into_iter().flatten().collect();
    done.sort_unstable_by_key(|&(first, ..)| first);
    Ok(Counted { locals, blocks: done.into_iter().map(|(_, thread, block)| (thread, block)).collect() })
}

fn batches(corpus: &Corpus) -> Vec<Range<DocId>> {
    let (mut batches, mut start, mut bytes) = (Vec::new(), 0, 0);
    for doc in corpus.docs() {
        bytes += corpus.size(doc) + 1;
        if bytes >= BATCH || doc + 1 == corpus.docs().end {
            batches.push(start..doc + 1);
            (start, bytes) = (doc + 1, 0);
        }
    }
    batches
}

/// Each row of the table is one word, whose local id is the row's number.
fn take_counts(table: &CountTable, analyzer: &Analyzer) -> Result<Counted> {
    ensure!(analyzer.options().ngrams == Ngrams::default(), "--ngrams needs text, and a count table has none");
    let mut counter = Counter::new(analyzer);
    for term in &table.terms {
        counter.new_word(term);
    }
    let mut block = Block::default();
    for column in &table.columns {
        block.cells.extend((0..).zip(column).filter(|&(_, &count)| count > 0).map(|(id, &count)| Cell::new(id, count)));
        block.row_ends.push(block.cells.len());
    }
    Ok(Counted { locals: vec![counter.finish()], blocks: vec![(0, block)] })
}

fn given_df(table: &CountTable, final_ids: &[u32], terms: usize) -> Result<Option<Vec<u64>>> {
    let Some(df) = &table.df else { return Ok(None) };
    let mut rows = vec![None; terms];
    for (row, &term) in final_ids.iter().enumerate().filter(|&(_, &term)| term != UNCOUNTED) {
        if let Some(earlier) = rows[term as usize].replace(row) {
            let (a, b) = (&table.terms[earlier], &table.terms[row]);
            bail!(
                "the rows {a} and {b} give one term, whose df is then unknown; merge them, or try --keep-case without --stem"
            );
        }
    }
    Ok(Some(rows.into_iter().flatten().map(|row| df[row]).collect()))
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
    removed.counts[Filter::Stem as usize] =
        distinct(|local| &local.before_stemming).saturating_sub(distinct(|local| &local.after_stemming));
    removed
}

/// Takes the condemned terms out of the rows, and returns those that are left.
fn remove(terms: &Strings, verdicts: &[Option<Filter>], blocks: &mut [Block], removed: &mut Removed) -> Strings {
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
    blocks.par_iter_mut().for_each(|block| merge::renumber(block, &final_ids));
    kept
}

fn survivors<T>(values: Vec<T>, verdicts: &[Option<Filter>]) -> Vec<T> {
    values.into_iter().zip(verdicts).filter(|(_, verdict)| verdict.is_none()).map(|(value, _)| value).collect()
}
