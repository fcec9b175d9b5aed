//! All-pairs similarity search: the exact nearest neighbours of many documents at once.
//!
//! Each query first gets a few *candidates*, among which its neighbours are sure to be. Those are then scored by
//! the usual f64 code, so the answer is that of [`DotProducts::nearest`] to the last bit.
//!
//! | File | Its part |
//! | --- | --- |
//! | `sieve` | Finds candidates in f32, with a margin for its own rounding. Start there. |
//! | `targets` | Lays the documents out for the sieve. |
//! | `rounds` | Takes many queries through the sieve on all threads, and scores their candidates. |
//! | `single_pass` | Finds candidates for a small share of the corpus, under several norms at once. |
//! | `shortlist` | Collects one query's candidates. |
//! | `ties` | Keeps copies and lines from one template out of the sieve, where thousands would tie. |
//! | `prefix_join` | Finds the pairs above a high cosine, in nearly linear time. |
//! | `sketch` | Rules out most of the pairs that the join meets. |
//! | `disjoint_sets` | Gathers pairs into sets. |
//! | `lanes` | The vectors of f32 that the sieve and the single pass work in. |

mod disjoint_sets;
mod lanes;
mod prefix_join;
mod rounds;
mod shortlist;
mod sieve;
mod single_pass;
mod sketch;
mod targets;
#[cfg(test)]
mod tests;
mod ties;

use std::ops::Range;

use anyhow::Result;
use rayon::prelude::*;

use self::disjoint_sets::DisjointSets;
use self::rounds::{BATCHES_PER_THREAD, FEWEST_FOR_SIEVE, Queries, Search, SetsByDoc, rank};
use super::neighbours::{self, Neighbour, NeighbourFilter};
use super::scoring::{DenseScorer, WeightedRow};
use crate::analysis::Model;
use crate::base::{DocId, Progress};
use crate::weighting::Norm;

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
        top: crate::analysis::ALL,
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
