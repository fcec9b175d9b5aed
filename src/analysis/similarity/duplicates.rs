//! Near-duplicate detection: sets of documents that high cosines link.

use std::cmp::Reverse;

use anyhow::Result;
use rayon::prelude::*;

use super::{all_pairs, scoring};
use crate::analysis::{Model, Scored};
use crate::base::{DocId, Id, Progress};

/// The cosine from which two documents count as near-duplicates, unless the user gives another.
pub const DEFAULT_COSINE: f64 = 0.9;

/// Two or more documents, each of which is a near-duplicate of at least one of the others.
#[derive(Clone, Debug, PartialEq)]
pub struct DuplicateSet {
    /// In document order, each with its cosine with the first. That can be under the threshold, where a chain of
    /// other members joins the two.
    pub members: Vec<Scored<DocId>>,
}

impl DuplicateSet {
    /// The members alone.
    pub fn docs(&self) -> Vec<DocId> {
        self.members.iter().map(|member| member.id).collect()
    }
}

/// Every set of documents that cosines of at least `min_cosine` link, largest first. No norm changes them.
pub fn find(model: &Model, min_cosine: f64, progress: &Progress) -> Result<Vec<DuplicateSet>> {
    let mut sets = all_pairs::linked_sets(model, min_cosine, progress)?;
    sets.sort_by_key(|docs| Reverse(docs.len()));
    let with_cosines = |docs: &Vec<DocId>| {
        let member = |&doc: &DocId| Scored {
            id: doc,
            score: scoring::cosine(model, docs[0], doc),
        };
        DuplicateSet {
            members: docs.iter().map(member).collect(),
        }
    };
    Ok(sets.par_iter().map(with_cosines).collect())
}

/// Every document but the later members of the sets that [`find`] gives, in order.
pub fn originals(model: &Model, min_cosine: f64, progress: &Progress) -> Result<Vec<DocId>> {
    let mut is_copy = vec![false; model.corpus.len()];
    for set in all_pairs::linked_sets(model, min_cosine, progress)? {
        for copy in &set[1..] {
            is_copy[copy.index()] = true;
        }
    }
    Ok(model
        .corpus
        .docs()
        .filter(|doc| !is_copy[doc.index()])
        .collect())
}

/// Parses a flag's least cosine.
pub fn parse_cosine(text: &str) -> Result<f64, &'static str> {
    match text.parse::<f64>() {
        Ok(cosine) if cosine > 0.0 && cosine <= 1.0 => Ok(cosine),
        _ => Err("give a cosine above 0 and up to 1, such as 0.9"),
    }
}
