//! Topics: clusters of passages, found by spherical k-means over their content words.
//!
//! Each passage has one topic, and a document is a mixture of the topics of its passages.

mod passages;
mod shares;
mod space;
pub mod stability;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use self::passages::Passage;
pub use self::shares::{DocShare, GroupShares};
use self::space::Space;
use super::groups::clusters::kmeans::{Method, Opening, Partition, Points, Sums};
use super::phrases::PhraseFinder;
use super::phrases::labels::{self, Label};
use super::{Model, top_k};
use crate::base::number::{counted, grouped};
use crate::base::{Cancelled, DocId, Progress, TermId};

/// Unless the user says otherwise.
pub const DEFAULT_COUNT: usize = 10;

/// Above this many counts, the centres are found in a sample of about that size.
const SAMPLE_COUNTS: usize = 2_000_000;
/// The starts of k-means together get about this many coordinates, within the limits below.
const COORDINATES_OF_ALL_STARTS: usize = 1_500_000;
const FEWEST_STARTS: usize = 4;
const MOST_STARTS: usize = 10;
/// Passes beyond this tolerance move only passages that lie between two topics.
const METHOD: Method = Method {
    opening: Opening::RandomPartition,
    tolerance: 2e-4,
};
/// The terms from which a topic's labels are made.
const CANDIDATE_TERMS: usize = 40;

/// One theme of the corpus.
#[derive(Clone, Debug, PartialEq)]
pub struct Topic {
    /// Of the words of all passages that have a topic.
    pub share: f64,
    /// For the terms whose mean weight in its passages most exceeds that in the others.
    pub labels: Vec<Label>,
    /// From 0 to 1: how far its passages are found together from other seeds.
    pub stability: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    pub doc: DocId,
    /// Its bytes in the document's text.
    pub span: Range<usize>,
    /// The sum of its counts, which is never 0.
    pub words: u64,
    /// An index in [`Topics::topics`].
    pub topic: usize,
    /// With the topic's centre.
    pub cosine: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Topics {
    /// Largest first.
    pub topics: Vec<Topic>,
    /// In the order of the corpus. A passage without a content word has no topic, and is not here.
    pub passages: Vec<Assignment>,
    /// How many other seeds the stabilities rest on.
    pub other_seeds: usize,
    /// The number of passages in which the centres were found, if those are not all.
    pub sample: Option<usize>,
    /// Which function words were left out, and whether the centres come from a sample.
    pub remarks: Vec<String>,
}

impl Topic {
    /// All its labels on one line.
    pub fn terms(&self) -> String {
        labels::joined(&self.labels, self.labels.len())
    }
}

impl Topics {
    /// A topic's number and its leading labels.
    pub fn name(&self, topic: usize) -> String {
        labels::numbered(topic + 1, &self.topics[topic].labels)
    }
}

/// Finds `count` topics, or one for each passage if there are fewer of those.
pub fn find(model: &Model, count: usize, seed: u64, progress: &Progress) -> Result<Topics> {
    let finder = PhraseFinder::new(model);
    let passages = passages::cut(model, count, progress)?;
    let sample = sample_of(model, &passages, count, seed);
    let sampled: Vec<&Passage> = sample.iter().map(|&index| &passages[index]).collect();
    let space = Space::new(model, &sampled, &finder.language().content_terms(model));

    let mut points = Points::new(space.terms.len(), METHOD);
    // For each point, the index of its passage.
    let mut clustered = Vec::new();
    let mut vector = Vec::new();
    for &index in &sample {
        if space.unit_vector(&passages[index], &mut vector) {
            points.push(vector.iter().copied());
            clustered.push(index);
        }
    }
    ensure!(
        !clustered.is_empty(),
        "no passage has a content word with a weight above 0, so there are no topics"
    );
    let count = count.min(clustered.len());
    let starts =
        (COORDINATES_OF_ALL_STARTS / points.coordinates().max(1)).clamp(FEWEST_STARTS, MOST_STARTS);
    let mut partitions: Vec<Partition> = points
        .starts(count, starts, seed, progress)?
        .collect::<Result<_, _>>()?;
    partitions.sort_by(|a, b| b.tightness.total_cmp(&a.tightness));
    let (tightest, others) = partitions
        .split_first()
        .context("k-means needs at least one start")?;
    let others: Vec<&[u32]> = others.iter().map(|other| &other.labels[..]).collect();
    let stabilities = stability::of(&tightest.labels, &others, count);
    let sums = points.sums(&tightest.labels, count);

    let mut known = vec![None; passages.len()];
    for (&index, &label) in clustered.iter().zip(&tightest.labels) {
        known[index] = Some(label);
    }
    let mut assignments = assign(model, &passages, &known, &space, &sums);
    progress.check()?;
    let mut topics = describe(&finder, &assignments, &space, &sums, &stabilities, progress)?;
    put_largest_first(&mut topics, &mut assignments);

    let mut remarks = vec![finder.language().remark()];
    if sample.len() < passages.len() {
        remarks.push(format!(
            "The topics were found in a sample of {} of the {}, and each other passage was given to the nearest.",
            grouped(sample.len() as u64),
            counted(passages.len(), "passage")
        ));
    }
    Ok(Topics {
        topics,
        passages: assignments,
        other_seeds: others.len(),
        sample: (sample.len() < passages.len()).then_some(sample.len()),
        remarks,
    })
}

/// The indices of the passages in which the centres are found: all, unless the corpus is large.
fn sample_of(model: &Model, passages: &[Passage], topics: usize, seed: u64) -> Vec<usize> {
    /// However many topics there are, the sample has so many passages for each.
    const LEAST_FOR_A_TOPIC: usize = 50;
    let counts: usize = passages
        .iter()
        .map(|passage| passage.row(model).ids.len())
        .sum();
    let size = SAMPLE_COUNTS.saturating_mul(passages.len()) / counts.max(1);
    let size = size.max(topics.saturating_mul(LEAST_FOR_A_TOPIC));
    top_k::seeded_sample((0..passages.len()).collect(), size, seed)
}

/// Gives each passage its `known` cluster, or else the nearest. One that shares no term with any gets none.
fn assign(
    model: &Model,
    passages: &[Passage],
    known: &[Option<u32>],
    space: &Space<'_>,
    sums: &Sums,
) -> Vec<Assignment> {
    let assignment = |(vector, cosines): &mut (Vec<_>, Vec<f64>),
                      (passage, known): (&Passage, &Option<u32>)| {
        if !space.unit_vector(passage, vector) {
            return None;
        }
        let nearest = sums.nearest(vector, cosines);
        let topic = match known {
            Some(label) => *label as usize,
            None => Some(nearest).filter(|&nearest| cosines[nearest] > 0.0)?,
        };
        let counts = passage.row(model).counts;
        Some(Assignment {
            doc: passage.doc,
            span: passage.span.clone(),
            words: counts.iter().map(|&count| u64::from(count)).sum(),
            topic,
            cosine: cosines[topic].min(1.0),
        })
    };
    let buffers = (Vec::new(), vec![0.0; sums.sizes().len()]);
    passages
        .par_iter()
        .zip(known)
        .map_with(buffers, assignment)
        .flatten_iter()
        .collect()
}

/// The share and the labels of each cluster.
fn describe(
    finder: &PhraseFinder,
    assignments: &[Assignment],
    space: &Space<'_>,
    sums: &Sums,
    stabilities: &[f64],
    progress: &Progress,
) -> Result<Vec<Topic>, Cancelled> {
    let count = stabilities.len();
    let mut words = vec![0; count];
    let mut texts = vec![Vec::new(); count];
    for passage in assignments {
        words[passage.topic] += passage.words;
        texts[passage.topic].push(&finder.model().corpus.text(passage.doc)[passage.span.clone()]);
    }
    let shares = shares::as_shares(&words);
    let total = |dimension| (0..count).map(|topic| sums.value(topic, dimension)).sum();
    let totals: Vec<f64> = (0..space.terms.len()).map(total).collect();
    let topic = |topic: usize| {
        let terms = leading_terms(topic, space, sums, &totals);
        Ok(Topic {
            share: shares[topic],
            labels: finder.labels(&terms, texts[topic].iter().copied(), count, progress)?,
            stability: stabilities[topic],
        })
    };
    (0..count).into_par_iter().map(topic).collect()
}

/// The terms whose mean weight in a cluster most exceeds that outside. `totals` has each one's sum over all clusters.
fn leading_terms(cluster: usize, space: &Space<'_>, sums: &Sums, totals: &[f64]) -> Vec<TermId> {
    let inside = sums.sizes()[cluster];
    let outside = (sums.sizes().iter().sum::<usize>() - inside).max(1);
    let lead = |(dimension, &term): (usize, &TermId)| {
        let sum = sums.value(cluster, dimension);
        let mean_outside = (totals[dimension] - sum) / outside as f64;
        (term, sum / inside as f64 - mean_outside)
    };
    let leads = space.terms.iter().enumerate().map(lead);
    let best = top_k::best(leads.filter(|&(_, lead)| lead > 0.0), CANDIDATE_TERMS);
    best.iter().map(|scored| scored.id).collect()
}

/// Of equally large topics, the one that the corpus has first comes first.
fn put_largest_first(topics: &mut Vec<Topic>, assignments: &mut [Assignment]) {
    let mut first_passages = vec![0; topics.len()];
    for (index, passage) in assignments.iter().enumerate().rev() {
        first_passages[passage.topic] = index;
    }
    let mut order: Vec<usize> = (0..topics.len()).collect();
    // The bits of numbers that are not negative have the same order as the numbers.
    order.sort_by_key(|&old| (Reverse(topics[old].share.to_bits()), first_passages[old]));
    let mut new_indices = vec![0; topics.len()];
    for (new, &old) in order.iter().enumerate() {
        new_indices[old] = new;
    }
    for passage in assignments {
        passage.topic = new_indices[passage.topic];
    }
    *topics = order.iter().map(|&old| topics[old].clone()).collect();
}
