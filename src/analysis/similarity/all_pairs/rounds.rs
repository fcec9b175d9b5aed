//! Takes many queries through the sieve, in rounds that all threads share.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use rayon::prelude::*;

use super::shortlist;
use super::sieve::Sieve;
use super::targets::{self, Targets};
use crate::analysis::Model;
use crate::analysis::similarity::neighbours::{DotProducts, Neighbour, NeighbourFilter};
use crate::analysis::similarity::scoring::{DenseScorer, WeightedRow};
use crate::base::{DocId, Id, Progress};

/// The most queries that a thread takes at a time. They share each reading of a pack, and their shortlists must
/// stay in the cache meanwhile.
const LARGEST_BATCH: usize = 256;
/// Batches for each thread in a round, at the least, so that no thread waits long for the last one.
pub const BATCHES_PER_THREAD: usize = 4;
/// The same at the most, so that results begin to flow within a second or so.
const MOST_BATCHES_PER_THREAD: usize = 64;
/// The most neighbours that wait in memory to be handed over: 48 MB.
const MOST_WAITING: usize = 1 << 21;
/// Laying out the sieve costs about as much as this many queries do without it.
pub const FEWEST_FOR_SIEVE: usize = 16;

/// A query's neighbours among its candidates or, for want of those, in the whole corpus.
pub fn rank(
    model: &Model,
    filter: NeighbourFilter<'_>,
    query: &WeightedRow,
    candidates: Option<&[DocId]>,
    scorer: &mut DenseScorer,
) -> Vec<Neighbour> {
    let Some(candidates) = candidates else {
        return DotProducts::of_row(model, query.clone()).nearest(model, filter);
    };
    let dots = scorer.dots(model, query, candidates);
    filter.rank(model, query, &dots, |position| candidates[position])
}

/// The vectors whose neighbours are wanted.
#[derive(Clone, Copy)]
pub enum Queries<'a> {
    Docs(&'a [DocId]),
    Rows(&'a [WeightedRow]),
}

impl Queries<'_> {
    fn len(self) -> usize {
        match self {
            Self::Docs(docs) => docs.len(),
            Self::Rows(rows) => rows.len(),
        }
    }

    fn row(self, model: &Model, position: usize) -> WeightedRow {
        match self {
            Self::Docs(docs) => WeightedRow::of(model, docs[position]),
            Self::Rows(rows) => rows[position].clone(),
        }
    }

    /// For each term, whether it can add to a score: a query has it, and so has some other document.
    pub fn useful_terms(self, model: &Model) -> Vec<bool> {
        let mut is_useful = vec![false; model.index.terms().len()];
        match self {
            Self::Docs(docs) => {
                for &term in docs.iter().flat_map(|&doc| model.index.row(doc).ids) {
                    is_useful[term.index()] = true;
                }
                for term in model.index.terms() {
                    is_useful[term.index()] &= model.index.docs_with(term) > 1;
                }
            }
            Self::Rows(rows) => {
                for entry in rows.iter().flat_map(|row| &row.terms) {
                    is_useful[entry.term.index()] = true;
                }
            }
        }
        is_useful
    }
}

/// The sets that the join has found. A document's neighbours above the join's cosine are all in its own set.
pub struct SetsByDoc {
    sets: Vec<Vec<DocId>>,
    set_of: Vec<Option<u32>>,
}

impl SetsByDoc {
    pub fn new(model: &Model, sets: Vec<Vec<DocId>>) -> Self {
        let mut set_of = vec![None; model.corpus.len()];
        for (number, set) in sets.iter().enumerate() {
            for doc in set {
                set_of[doc.index()] = Some(number as u32);
            }
        }
        Self { sets, set_of }
    }

    /// The members of a document's set, unless they are too many to score one by one.
    fn candidates(&self, doc: DocId) -> Option<&[DocId]> {
        let set: &[DocId] = match self.set_of[doc.index()] {
            Some(number) => &self.sets[number as usize],
            None => &[],
        };
        (set.len() <= shortlist::LONGEST_LIST).then_some(set)
    }
}

/// One thread's working memory, made when it first needs it.
#[derive(Default)]
pub struct Scratch<'a> {
    sieve: Option<Sieve<'a>>,
    scorer: Option<DenseScorer>,
}

pub struct Search<'a> {
    model: &'a Model,
    queries: Queries<'a>,
    filter: NeighbourFilter<'a>,
    pub sets: Option<SetsByDoc>,
}

impl<'a> Search<'a> {
    pub fn new(model: &'a Model, queries: Queries<'a>, filter: NeighbourFilter<'a>) -> Self {
        Self {
            model,
            queries,
            filter,
            sets: None,
        }
    }

    /// Answers the queries in rounds. All threads share a round, and then its lists are handed over.
    pub fn run(
        &self,
        progress: &Progress,
        mut take: impl FnMut(Range<usize>, Vec<Vec<Neighbour>>) -> Result<()>,
    ) -> Result<()> {
        let count = self.queries.len();
        progress.begin("Comparing", count);
        let targets = self.targets();
        let threads = rayon::current_num_threads();
        let longest_list = self.filter.top.min(self.model.corpus.len()).max(1);
        let largest_round = MOST_BATCHES_PER_THREAD * LARGEST_BATCH * threads;
        let round_size = (MOST_WAITING / longest_list).clamp(threads, largest_round);
        let batch_size =
            (round_size.min(count) / (BATCHES_PER_THREAD * threads)).clamp(1, LARGEST_BATCH);
        let scratches: Vec<Mutex<Scratch<'_>>> = (0..threads).map(|_| Mutex::default()).collect();
        let answer = |batch: Range<usize>| {
            progress.check()?;
            let thread = rayon::current_thread_index().unwrap_or(0) % threads;
            let mut scratch = scratches[thread]
                .lock()
                .unwrap_or_else(PoisonError::into_inner);
            let lists = self.answer(batch, targets.as_ref(), &mut scratch);
            progress.advance(lists.len())?;
            Ok(lists)
        };
        for round in split(0..count, round_size) {
            let batches = split(round.clone(), batch_size).into_par_iter();
            let lists: Vec<Vec<Vec<Neighbour>>> =
                batches.with_max_len(1).map(answer).collect::<Result<_>>()?;
            take(round, lists.into_iter().flatten().collect())?;
        }
        Ok(())
    }

    /// The layout for the sieve, if enough queries need it and it can rule anything out.
    pub fn targets(&self) -> Option<Targets> {
        let is_selective =
            self.filter.top <= shortlist::LONGEST_LIST || self.filter.min_score > 0.0;
        let unanswered = (0..self.queries.len())
            .filter(|&position| self.known_candidates(position).is_none())
            .count();
        if !is_selective || unanswered < FEWEST_FOR_SIEVE {
            return None;
        }
        let mut docs = self.filter.admitted(self.model);
        if let Some(sets) = &self.sets {
            // A member of a small set can be the neighbour only of queries that the join has settled.
            docs.retain(|&doc| sets.candidates(doc).is_none());
        }
        let demand = targets::Demand {
            queries: unanswered,
            top: self.filter.top,
            is_useful: &self.queries.useful_terms(self.model),
        };
        Some(Targets::new(self.model, docs, demand))
    }

    /// A query's candidates, if the join has settled them.
    fn known_candidates(&self, position: usize) -> Option<&[DocId]> {
        match self.queries {
            Queries::Docs(docs) => self.sets.as_ref()?.candidates(docs[position]),
            Queries::Rows(_) => None,
        }
    }

    pub fn answer<'t>(
        &self,
        batch: Range<usize>,
        targets: Option<&'t Targets>,
        scratch: &mut Scratch<'t>,
    ) -> Vec<Vec<Neighbour>> {
        let model = self.model;
        let scorer = scratch
            .scorer
            .get_or_insert_with(|| DenseScorer::new(model));
        let mut rank = |query: &WeightedRow, candidates: Option<&[DocId]>| {
            rank(model, self.filter, query, candidates, scorer)
        };
        let mut lists = vec![Vec::new(); batch.len()];
        let mut open_lists = Vec::new();
        let mut open_queries = Vec::new();
        for (position, list) in batch.zip(&mut lists) {
            match self.known_candidates(position) {
                Some([]) => {}
                Some(candidates) => {
                    *list = rank(&self.queries.row(model, position), Some(candidates))
                }
                None => {
                    open_lists.push(list);
                    open_queries.push(self.queries.row(model, position));
                }
            }
        }
        let shortlists = match targets {
            Some(targets) => {
                let sieve = scratch.sieve.get_or_insert_with(|| Sieve::new(targets));
                sieve.candidates(&open_queries, model.norm(), self.filter)
            }
            None => vec![None; open_queries.len()],
        };
        for (position, query) in open_queries.iter().enumerate() {
            *open_lists[position] = rank(query, shortlists[position].as_deref());
        }
        lists
    }
}

/// Cuts a range into consecutive ones of at most `size`.
fn split(range: Range<usize>, size: usize) -> Vec<Range<usize>> {
    let end = range.end;
    range
        .step_by(size)
        .map(|start| start..end.min(start + size))
        .collect()
}
