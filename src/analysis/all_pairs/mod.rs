//! The exact neighbours of many documents at once.
//!
//! A sieve in f32 finds each document's few possible neighbours, with a margin for its own rounding. Those are then
//! scored by the usual f64 kernel, so the answer is that of [`nearest`] to the last bit.

mod shortlist;
mod sieve;
mod targets;

use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use rayon::prelude::*;

use self::sieve::Sieve;
use self::targets::Targets;
use super::Model;
use super::neighbours::{Neighbour, NeighbourFilter, nearest};
use super::scoring::Dense;
use crate::base::{DocId, Progress};

/// Documents that a thread takes at a time.
const BATCH: usize = 256;
/// For fewer documents than this, laying out the sieve costs more than it saves.
const FEW: usize = 16;
/// The most neighbours that wait in memory to be handed over.
const HELD: usize = 1 << 21;

/// One thread's working memory, made when it first needs it.
type Desk<'a> = (Option<Sieve<'a>>, Dense);

/// Hands over the neighbours of `docs`, in order, a stretch of documents at a time.
pub fn for_each(
    model: &Model,
    docs: &[DocId],
    wanted: NeighbourFilter<'_>,
    progress: &Progress,
    mut take: impl FnMut(&[DocId], Vec<Vec<Neighbour>>) -> Result<()>,
) -> Result<()> {
    progress.begin("Comparing", docs.len());
    let selective = wanted.top <= shortlist::LONGEST || wanted.min_score > 0.0;
    let targets = (selective && docs.len() >= FEW).then(|| Targets::new(model, wanted, docs.len()));
    let threads = rayon::current_num_threads();
    let stretch =
        (HELD / wanted.top.clamp(1, model.corpus.len())).clamp(threads, 64 * BATCH * threads);
    let batch = (stretch.min(docs.len()) / (4 * threads)).clamp(1, BATCH);
    let desks: Vec<Mutex<Option<Desk<'_>>>> = (0..threads).map(|_| Mutex::default()).collect();
    for docs in docs.chunks(stretch) {
        let batches = docs.par_chunks(batch).with_max_len(1).map(|docs| {
            progress.check()?;
            let mut desk = desks[rayon::current_thread_index().unwrap_or(0) % threads]
                .lock()
                .unwrap_or_else(PoisonError::into_inner);
            let (sieve, dense) =
                desk.get_or_insert_with(|| (targets.as_ref().map(Sieve::new), Dense::new(model)));
            let shortlists = sieve.as_mut().map_or_else(
                || vec![None; docs.len()],
                |sieve| sieve.shortlists(model, docs, wanted),
            );
            let lists = docs
                .iter()
                .zip(shortlists)
                .map(|(&doc, shortlist)| finish(model, dense, doc, shortlist, wanted))
                .collect();
            progress.advance(docs.len()).map(|()| lists)
        });
        let lists: Vec<Vec<Vec<Neighbour>>> = batches.collect::<Result<_, _>>()?;
        take(docs, lists.into_iter().flatten().collect())?;
    }
    Ok(())
}

/// Scores a shortlist exactly. Without one, every document is scored.
fn finish(
    model: &Model,
    dense: &mut Dense,
    doc: DocId,
    shortlist: Option<Vec<DocId>>,
    wanted: NeighbourFilter<'_>,
) -> Vec<Neighbour> {
    let Some(mut others) = shortlist else {
        return nearest(model, doc, wanted);
    };
    others.sort_unstable();
    let dots = dense.dots(model, doc, &others);
    let dot = |other| others.binary_search(&other).map_or(0.0, |at| dots[at]);
    wanted.rank(
        model,
        doc,
        others.iter().copied().zip(dots.iter().copied()),
        dot,
    )
}
