//! Collocates: the terms near a query's hits, scored by logDice (Rychlý 2008).

use std::ops::Range;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::concordance;
use super::query::Hit;
use crate::analysis::similarity::scoring;
use crate::analysis::{Model, top_k};
use crate::base::{DocId, Id, Progress, TermId};
use crate::text::SpellingCache;

/// The words on each side of a hit whose terms count as its collocates, unless the user says otherwise.
pub const DEFAULT_WINDOW: usize = 5;

/// Why hits have no collocates.
pub const NONE_NEAR: &str = "No term stands near it.";

/// The logDice of two words that always occur together. Rychlý chose it so that most scores are positive.
const HIGHEST_LOG_DICE: f64 = 14.0;

/// The hits whose documents are read between two looks at the progress.
const HITS_PER_BATCH: usize = 1 << 16;

/// A term that occurs near a query's hits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collocate {
    pub term: TermId,
    /// f(xy): how often it stands in the window of a hit.
    pub count: u64,
    /// 14 + log₂(2·f(xy) / (f(x) + f(y)))
    pub log_dice: f64,
}

/// Counts the terms within a window of running words on each side of hits.
pub struct CollocateCounter<'a> {
    model: &'a Model,
    window: usize,
    terms: SpellingCache<Option<TermId>>,
    /// f(x)
    hits: u64,
    /// f(xy), by term.
    counts: Vec<u64>,
}

/// A running word of a document.
struct Word {
    start: usize,
    /// None if a filter dropped it. It still takes a place in the window.
    term: Option<TermId>,
}

/// A term at one place, with the number of windows that cover that place.
struct Covered {
    term: TermId,
    windows: u64,
}

impl<'a> CollocateCounter<'a> {
    /// Fails if there is no text, or if the terms are not words.
    pub fn new(model: &'a Model, window: usize) -> Result<Self> {
        concordance::ensure_text(model)?;
        ensure!(
            model.analyzer.words_are_terms(),
            "collocates are single words, which these options do not count; use --ngrams 1, and not --tokens chars"
        );
        Ok(Self {
            model,
            window,
            terms: SpellingCache::default(),
            hits: 0,
            counts: vec![0; model.index.terms().len()],
        })
    }

    /// Counts the terms near hits, which are in the corpus's order.
    pub fn add(&mut self, hits: &[Hit], progress: &Progress) -> Result<()> {
        self.hits += hits.len() as u64;
        for batch in hits.chunks(HITS_PER_BATCH) {
            progress.check()?;
            let by_doc = batch.par_chunk_by(|a, b| a.doc == b.doc);
            let covered: Vec<Covered> = by_doc.flat_map_iter(|hits| self.covered(hits)).collect();
            for Covered { term, windows } in covered {
                self.counts[term.index()] += windows;
            }
        }
        Ok(())
    }

    /// The terms in the windows of one document's hits.
    fn covered(&self, hits: &[Hit]) -> Vec<Covered> {
        let words = self.words(hits[0].doc);
        // Noting only where each window opens and closes makes the time independent of its width.
        let mut changes = vec![0_i64; words.len() + 1];
        for hit in hits {
            for window in self.windows(&words, hit) {
                changes[window.start] += 1;
                changes[window.end] -= 1;
            }
        }
        let mut covered = Vec::new();
        let mut open_windows = 0;
        for (word, change) in words.iter().zip(changes) {
            open_windows += change;
            if let Some(term) = word.term
                && open_windows > 0
            {
                covered.push(Covered {
                    term,
                    windows: open_windows as u64,
                });
            }
        }
        covered
    }

    /// The positions of the words to the left and to the right of a hit.
    fn windows(&self, words: &[Word], hit: &Hit) -> [Range<usize>; 2] {
        let first = words.partition_point(|word| word.start < hit.span.start);
        let after = words.partition_point(|word| word.start < hit.span.end);
        [
            first.saturating_sub(self.window)..first,
            after..words.len().min(after.saturating_add(self.window)),
        ]
    }

    fn words(&self, doc: DocId) -> Vec<Word> {
        let model = self.model;
        let term_of = |spelling: &str| model.index.find(&model.analyzer.word_term(spelling)?);
        let mut words = Vec::new();
        let text = model.corpus.text(doc);
        let add = |span: Range<usize>, &term: &_| {
            words.push(Word {
                start: span.start,
                term,
            })
        };
        self.terms.words(&model.analyzer, text, term_of, add);
        words
    }

    /// The terms with the highest logDice.
    pub fn best(&self, top: usize) -> Vec<Collocate> {
        let index = &self.model.index;
        let log_dice = |term: TermId| {
            let dice =
                2.0 * self.counts[term.index()] as f64 / (self.hits + index.total(term)) as f64;
            scoring::round_score(HIGHEST_LOG_DICE + dice.log2())
        };
        let seen = index.terms().filter(|term| self.counts[term.index()] > 0);
        let best = top_k::best(seen.map(|term| (term, log_dice(term))), top).into_iter();
        best.map(|scored| Collocate {
            term: scored.id,
            count: self.counts[scored.id.index()],
            log_dice: scored.score,
        })
        .collect()
    }

    pub fn hits(&self) -> u64 {
        self.hits
    }
}
