//! Builds an index: count on every thread, merge, prune, and lay out the matrix.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail, ensure};
use rayon::prelude::*;

use super::counter::LocalCounts;
use super::matrix_builder::UNCOUNTED;
use super::merge::{Merged, merge};
use super::removed::Removed;
use super::unseen::UnseenCounts;
use super::vocabulary::Vocabulary;
use super::{Collection, Counts, DocStats, Entries, Index, PruneOptions, spellings};
use crate::base::{DocId, IdRange, Progress};
use crate::corpus::{Corpus, CountTable, Size};
use crate::text::Analyzer;

impl Index {
    /// Counts the terms of a corpus. The result does not depend on the number of threads.
    ///
    /// Under `--drop names`, the analyzer learns from the corpus which words those are.
    pub fn build(
        corpus: &Corpus,
        analyzer: &mut Analyzer,
        pruning: &PruneOptions,
        progress: &Progress,
    ) -> Result<Self> {
        let texts = corpus.par_texts();
        analyzer.learn_names(texts, progress)?;
        let counted = LocalCounts::of(corpus, analyzer, progress)?;
        progress.begin("Indexing", 3);
        let Merged { terms, final_ids } = merge(&counted.lexicons);
        let mut removed = Removed::of_words(&counted.lexicons, analyzer);
        let has_stems = analyzer.options().counts_stems();
        let words = has_stems.then(|| spellings::commonest(&counted, &final_ids));
        progress.advance(1)?;
        let mut rows = counted.into_rows(&final_ids);
        progress.advance(1)?;

        let table = corpus.counts.as_ref();
        let mut vocabulary = Vocabulary {
            tallies: rows.tally(terms.len()),
            given_df: match table {
                Some(table) => given_df(table, &final_ids[0], terms.len())?,
                None => None,
            },
            terms,
            words,
        };
        let stated_size = table.and_then(|table| table.corpus_size);
        let size = stated_size.unwrap_or(corpus.len() as u64);
        if *pruning != PruneOptions::default() || analyzer.options().vocabulary.is_some() {
            let filters = pruning.filters(&vocabulary, analyzer, removed.unstemmed(), size);
            vocabulary = vocabulary.without(&filters, &mut rows, &mut removed);
        }
        progress.advance(1)?;

        let by_doc = rows.into_matrix(vocabulary.terms.len())?;
        let doc_stats = doc_stats(&by_doc);
        let is_size_given = stated_size.is_some() || vocabulary.given_df.is_some();
        Ok(Self {
            collection: Collection::of(&doc_stats, is_size_given.then_some(size)),
            tokens: doc_stats.iter().map(|doc| doc.tokens).sum(),
            terms: Arc::new(vocabulary.terms),
            words: vocabulary.words.map(Arc::new),
            tallies: vocabulary.tallies,
            given_df: vocabulary.given_df,
            by_doc,
            by_term: OnceLock::new(),
            doc_stats,
            removed: Arc::new(removed),
            unseen: UnseenCounts::default(),
        })
    }
}

/// Refuses n-grams that spell out more than `max_size`, before any memory is spent on them.
pub fn ensure_ngrams_fit(corpus: &Corpus, analyzer: &Analyzer, max_size: Size) -> Result<()> {
    let Size(limit) = max_size;
    if !analyzer.options().has_ngrams() {
        return Ok(());
    }
    let bytes: u64 = corpus.docs().map(|doc| corpus.size(doc) as u64).sum();
    if bytes.saturating_mul(analyzer.most_growth()) <= limit {
        return Ok(());
    }
    let spelled = AtomicU64::new(0);
    corpus.docs().into_par_iter().try_for_each(|doc| {
        let size = analyzer.spelled_size(corpus.text(doc));
        ensure!(
            spelled.fetch_add(size, Relaxed) + size <= limit,
            "--ngrams {} spells out more text than --max-size {max_size} allows; count shorter runs, or raise --max-size",
            analyzer.options().ngram_lengths()
        );
        Ok(())
    })
}

pub(super) fn doc_stats(by_doc: &Counts) -> Vec<DocStats> {
    IdRange::<DocId>::first(by_doc.rows())
        .into_par_iter()
        .map(|doc| DocStats::of(Entries::row(by_doc, doc).counts))
        .collect()
}

/// The table's column of df, in the order of the vocabulary.
fn given_df(table: &CountTable, final_ids: &[u32], terms: usize) -> Result<Option<Vec<u64>>> {
    let Some(df) = &table.df else {
        return Ok(None);
    };
    let mut row_of_term = vec![None; terms];
    for (row, &term) in final_ids.iter().enumerate() {
        if term == UNCOUNTED {
            continue;
        }
        if let Some(earlier) = row_of_term[term as usize].replace(row) {
            bail!(
                "the rows {} and {} give one term, whose df is then unknown; merge them, or try --keep-case without --stem",
                &table.terms[earlier],
                &table.terms[row]
            );
        }
    }
    let rows = row_of_term.into_iter().flatten();
    Ok(Some(rows.map(|row| df[row]).collect()))
}
