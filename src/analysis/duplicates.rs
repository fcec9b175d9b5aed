//! Which documents are nearly copies of one another?

use anyhow::Result;

use super::neighbours::NeighbourFilter;
use super::{Model, all_pairs, groups};
use crate::base::{DocId, Id, Progress};
use crate::weighting::Norm;

/// The cosine from which two documents count as near-duplicates.
pub const COSINE: f64 = 0.9;

/// The sets of documents that such cosines link, largest first.
pub fn sets(model: &Model, progress: &Progress) -> Result<Vec<Vec<DocId>>> {
    let docs: Vec<DocId> = model.corpus.docs().collect();
    let mut parents = docs.clone();
    // Copies all lead to their first few, so a large set holds together without listing every pair.
    let wanted = NeighbourFilter {
        min_score: COSINE,
        ..NeighbourFilter::top(32)
    };
    all_pairs::for_each(
        &model.with_norm(Norm::L2),
        &docs,
        wanted,
        progress,
        |docs, lists| {
            for (&doc, list) in docs.iter().zip(lists) {
                for neighbour in list {
                    let (a, b) = (root(&mut parents, doc), root(&mut parents, neighbour.doc));
                    parents[a.max(b).index()] = a.min(b);
                }
            }
            Ok(())
        },
    )?;
    let mut sets = groups::members(
        docs.len(),
        docs.iter()
            .map(|&doc| Some(root(&mut parents, doc).index() as u32)),
    );
    sets.retain(|set| set.len() > 1);
    sets.sort_by_key(|set| std::cmp::Reverse(set.len()));
    Ok(sets)
}

fn root(parents: &mut [DocId], mut doc: DocId) -> DocId {
    while parents[doc.index()] != doc {
        parents[doc.index()] = parents[parents[doc.index()].index()];
        doc = parents[doc.index()];
    }
    doc
}
