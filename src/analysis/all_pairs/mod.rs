//! The exact neighbours of many documents at once.
//!
//! Each query first gets a few *candidates*, among which its neighbours are sure to be. Those are then scored by
//! the usual f64 code, so the answer is that of [`DotProducts::nearest`] to the last bit.
//!
//! | File | Its part |
//! | --- | --- |
//! | `sieve` | Finds candidates in f32, with a margin for its own rounding. Start there. |
//! | `targets` | Lays the documents out for the sieve. |
//! | `single_pass` | Finds them for a small share of the corpus, under several norms at once. |
//! | `shortlist` | Collects one query's candidates. |
//! | `ties` | Keeps copies and lines from one template out of the sieve, where thousands would tie. |
//! | `prefix_join` | Finds the pairs above a high cosine, in nearly linear time. |
//! | `sketch` | Rules out most of the pairs that the join meets. |
//! | `disjoint_sets` | Gathers pairs into sets. |
//! | `lanes` | The vectors of f32 that the sieve and the single pass work in. |

mod disjoint_sets;
mod lanes;
mod prefix_join;
mod shortlist;
mod sieve;
mod single_pass;
mod sketch;
mod targets;
#[cfg(test)]
mod tests;
mod ties;

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use rayon::prelude::*;

use self::disjoint_sets::DisjointSets;
use self::sieve::Sieve;
use self::targets::Targets;
use super::Model;
use super::neighbours::{self, DotProducts, Neighbour, NeighbourFilter};
use super::scoring::{DenseScorer, WeightedRow};
use crate::base::{DocId, Id, Progress};
use crate::weighting::Norm;

/// The most queries that a thread takes at a time. They share each reading of a pack, and their shortlists must
/// stay in the cache meanwhile.
const LARGEST_BATCH: usize = 256;
/// Batches for each thread in a round, at the least, so that no thread waits long for the last one.
const BATCHES_PER_THREAD: usize = 4;
/// The same at the most, so that results begin to flow within a second or so.
const MOST_BATCHES_PER_THREAD: usize = 64;
/// The most neighbours that wait in memory to be handed over: 48 MB.
const MOST_WAITING: usize = 1 << 21;
/// Laying out the sieve costs about as much as this many queries do without it.
const FEWEST_FOR_SIEVE: usize = 16;
/// Laying out the sieve for one norm costs about what it saves, against a single pass, on this many queries.
const QUERIES_PER_LAYOUT: usize = 5000;
/// From this cosine a prefix holds at most half of a vector's squared length, and the join beats the sieve.
const HIGH_COSINE: f64 = 0.7;
/// The join and the sieve lay out the whole corpus, which pays if at least one document in so many is a query.
const LARGE_SHARE: usize = 8;

/// Hands over the neighbours that `docs` have in [`Model::reference`], in order, some documents at a time.
pub fn for_each(
    model: &Model,
    docs: &[DocId],
    filter: NeighbourFilter<'_>,
    progress: &Progress,
    mut take: impl FnMut(&[DocId], Vec<Vec<Neighbour>>) -> Result<()>,
) -> Result<()> {
    let take = |_, docs: &[DocId], lists| take(docs, lists);
    for_each_under(model, &[model.norm()], docs, filter, progress, take)
}

/// The same under each of some distinct norms, which may share the work.
pub fn for_each_under(
    model: &Model,
    norms: &[Norm],
    docs: &[DocId],
    filter: NeighbourFilter<'_>,
    progress: &Progress,
    mut take: impl FnMut(Norm, &[DocId], Vec<Vec<Neighbour>>) -> Result<()>,
) -> Result<()> {
    if suits_single_pass(model, norms, docs, filter) {
        return search_in_single_pass(model, norms, docs, filter, progress, take);
    }
    for &norm in norms {
        let take = |docs: &[DocId], lists| take(norm, docs, lists);
        search_with_sieve(&model.with_norm(norm), docs, filter, progress, take)?;
    }
    Ok(())
}

fn search_in_single_pass(
    model: &Model,
    norms: &[Norm],
    docs: &[DocId],
    filter: NeighbourFilter<'_>,
    progress: &Progress,
    mut take: impl FnMut(Norm, &[DocId], Vec<Vec<Neighbour>>) -> Result<()>,
) -> Result<()> {
    let reference = model.reference();
    let rows = rows_of(model, docs);
    let is_useful = Queries::Rows(&rows).useful_terms(reference);
    let candidates =
        single_pass::candidates(reference, norms, &rows, &is_useful, filter, progress)?;
    for (position, &norm) in norms.iter().enumerate() {
        let reference = &reference.with_norm(norm);
        let rank = |scorer: &mut DenseScorer, query: usize| {
            progress.check()?;
            let candidates = candidates[query][position].as_deref();
            Ok(rank(reference, filter, &rows[query], candidates, scorer))
        };
        // Each part of the work makes a scorer, which is as large as the vocabulary.
        let part_size = rows.len() / (BATCHES_PER_THREAD * rayon::current_num_threads());
        let queries = (0..rows.len()).into_par_iter().with_min_len(part_size);
        let lists = queries.map_init(|| DenseScorer::new(reference), rank);
        take(norm, docs, lists.collect::<Result<_>>()?)?;
    }
    Ok(())
}

/// Whether the queries are few, both in all and beside the documents that may be their neighbours.
fn suits_single_pass(
    model: &Model,
    norms: &[Norm],
    docs: &[DocId],
    filter: NeighbourFilter<'_>,
) -> bool {
    (FEWEST_FOR_SIEVE..=QUERIES_PER_LAYOUT * norms.len()).contains(&docs.len())
        && filter.top <= shortlist::LONGEST_LIST
        && docs.len() * LARGE_SHARE < filter.admitted(model.reference()).len()
}

fn rows_of(model: &Model, docs: &[DocId]) -> Vec<WeightedRow> {
    let row = |&doc: &DocId| WeightedRow::of(model, doc);
    docs.par_iter().map(row).collect()
}

/// A query's neighbours among its candidates or, for want of those, in the whole corpus.
fn rank(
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

/// Searches under the model's own norm. If only near-duplicates are wanted, the join goes first.
fn search_with_sieve(
    model: &Model,
    docs: &[DocId],
    filter: NeighbourFilter<'_>,
    progress: &Progress,
    mut take: impl FnMut(&[DocId], Vec<Vec<Neighbour>>) -> Result<()>,
) -> Result<()> {
    if model.is_new() {
        let rows = rows_of(model, docs);
        let take = |positions: Range<usize>, lists| take(&docs[positions], lists);
        return for_each_row(model.reference(), &rows, filter, progress, take);
    }
    let wants_near_duplicates = model.norm() == Norm::L2
        && filter.min_score >= HIGH_COSINE
        && docs.len() * LARGE_SHARE >= model.corpus.len();
    let mut search = Search::new(model, Queries::Docs(docs), filter);
    if wants_near_duplicates
        && let Some(sets) = prefix_join::link(model, filter.min_score, progress)?
    {
        search.sets = Some(SetsByDoc::new(model, sets.into_sets()));
    }
    search.run(progress, |positions, lists| take(&docs[positions], lists))
}

/// Hands over the neighbours, within the corpus, of rows from outside it: in order, some rows at a time.
fn for_each_row(
    model: &Model,
    rows: &[WeightedRow],
    filter: NeighbourFilter<'_>,
    progress: &Progress,
    take: impl FnMut(Range<usize>, Vec<Vec<Neighbour>>) -> Result<()>,
) -> Result<()> {
    Search::new(model, Queries::Rows(rows), filter).run(progress, take)
}

/// The sets of two or more documents that cosines of at least `min_cosine` link, in document order.
pub fn linked_sets(model: &Model, min_cosine: f64, progress: &Progress) -> Result<Vec<Vec<DocId>>> {
    let sets = match prefix_join::link(model, min_cosine, progress)? {
        Some(sets) => sets,
        None => link_by_sieve(model, min_cosine, progress)?,
    };
    Ok(sets.into_sets())
}

/// Links each document with all its neighbours above a cosine. Copies are searched for only once.
fn link_by_sieve(model: &Model, min_cosine: f64, progress: &Progress) -> Result<DisjointSets> {
    let model = &model.with_norm(Norm::L2);
    let sets = DisjointSets::new(model.corpus.len());
    let originals = prefix_join::link_copies(model, min_cosine, &sets);
    let among = neighbours::mask(model, &originals);
    let filter = NeighbourFilter {
        top: super::ALL,
        min_score: min_cosine,
        among: Some(&among),
    };
    Search::new(model, Queries::Docs(&originals), filter).run(progress, |positions, lists| {
        for (&doc, list) in originals[positions].iter().zip(lists) {
            for neighbour in list {
                sets.link(doc, neighbour.doc);
            }
        }
        Ok(())
    })?;
    Ok(sets)
}

/// The vectors whose neighbours are wanted.
#[derive(Clone, Copy)]
enum Queries<'a> {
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
    fn useful_terms(self, model: &Model) -> Vec<bool> {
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
struct SetsByDoc {
    sets: Vec<Vec<DocId>>,
    set_of: Vec<Option<u32>>,
}

impl SetsByDoc {
    fn new(model: &Model, sets: Vec<Vec<DocId>>) -> Self {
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
struct Scratch<'a> {
    sieve: Option<Sieve<'a>>,
    scorer: Option<DenseScorer>,
}

struct Search<'a> {
    model: &'a Model,
    queries: Queries<'a>,
    filter: NeighbourFilter<'a>,
    sets: Option<SetsByDoc>,
}

impl<'a> Search<'a> {
    fn new(model: &'a Model, queries: Queries<'a>, filter: NeighbourFilter<'a>) -> Self {
        Self {
            model,
            queries,
            filter,
            sets: None,
        }
    }

    /// Answers the queries in rounds. All threads share a round, and then its lists are handed over.
    fn run(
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
    fn targets(&self) -> Option<Targets> {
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

    fn answer<'t>(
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
