//! Which documents belong together, when nobody has said?

mod kmeans;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use self::kmeans::Points;
use super::groups::{self, Profile};
use super::{Model, scoring};
use crate::base::number::counted;
use crate::base::{Cancelled, DocId, Id, Progress};
use crate::corpus::Grouping;
use crate::weighting::Norm;

/// The most numbers that one start may keep for its centres: 1 GB.
const LARGEST_CENTRES: usize = 1 << 28;
/// The distinctive terms kept for each cluster.
const TERMS: usize = 50;
/// A first look at clusters has no more than fit a small screen.
const MOST_FIRST_CLUSTERS: usize = 8;
/// Above this many counts, one start of k-means takes seconds, so a first look makes only two.
const MANY_COUNTS: usize = 10_000_000;

/// What to look for, and how hard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Search {
    /// The number of clusters.
    pub count: usize,
    /// The number of fresh starts, of which the tightest wins.
    pub starts: usize,
    /// The same seed gives the same clusters.
    pub seed: u64,
}

impl Search {
    /// Unless the user says otherwise.
    pub const STARTS: usize = 10;

    /// The search for a first look at a corpus, when the user has named no number of clusters.
    pub fn suited_to(model: &Model) -> Self {
        let is_large = model.index.cells() > MANY_COUNTS;
        Self {
            count: first_cluster_count(model),
            starts: if is_large { 2 } else { Self::STARTS },
            seed: 0,
        }
    }

    /// What to say beside a result, if this search tries less hard than the command does.
    pub fn caveat(&self) -> Option<String> {
        let note = format!(
            "from {} and not {}",
            counted(self.starts, "start"),
            Self::STARTS
        );
        (self.starts < Self::STARTS).then_some(note)
    }
}

/// The rule of thumb for k-means, √(n/2), over the documents that have a direction.
fn first_cluster_count(model: &Model) -> usize {
    let has_weights = |&doc: &DocId| model.weights.lengths(doc).l2 > 0.0;
    // With this many, the rule has reached the limit.
    let enough = 2 * MOST_FIRST_CLUSTERS.pow(2);
    let usable = model.corpus.docs().filter(has_weights).take(enough).count();
    let by_rule = (usable as f64 / 2.0).sqrt().round() as usize;
    by_rule.max(2).min(usable).max(1)
}

/// A division of the corpus.
#[derive(Clone, Debug, PartialEq)]
pub struct Clustering {
    /// Largest first. None is empty.
    pub clusters: Vec<Profile>,
    /// For each document, its cluster and its cosine with the centre. A zero vector has neither.
    pub places: Vec<Option<(u32, f64)>>,
}

impl Clustering {
    /// The clusters as groups, under their names.
    pub fn grouping(&self, model: &Model) -> Grouping {
        let names = (0..self.clusters.len() as u32).map(|cluster| self.name(model, cluster));
        let groups = self
            .places
            .iter()
            .map(|place| place.map(|(cluster, _)| cluster));
        Grouping::new("cluster", names.collect(), groups.collect())
    }

    /// A cluster's number and its leading terms.
    pub fn name(&self, model: &Model, cluster: u32) -> String {
        format!(
            "{} {}",
            cluster + 1,
            self.clusters[cluster as usize].words(model, 3).join(" ")
        )
        .trim_end()
        .to_owned()
    }
}

/// Spherical k-means. It goes by direction alone, so the model's norm makes no difference.
pub fn find(model: &Model, search: Search, progress: &Progress) -> Result<Clustering> {
    let model = &model.with_norm(Norm::L2);
    let points = Points::new(model);
    let available = counted(points.docs.len(), "document");
    ensure!(
        search.count <= points.docs.len(),
        "{available} with weights cannot fill {} clusters; ask for fewer",
        search.count
    );
    ensure!(
        search.count.saturating_mul(points.dimensions) <= LARGEST_CENTRES,
        "{} clusters of {} need too much memory; ask for fewer, or use --min-df or --max-terms",
        search.count,
        counted(points.dimensions, "term")
    );
    progress.begin("Clustering", search.starts);
    let run = |start: usize| {
        let outcome = points.cluster(
            model,
            search.count,
            search.seed.wrapping_mul(1 << 32).wrapping_add(start as u64),
            progress,
        )?;
        progress.advance(1).map(|()| outcome)
    };
    let starts = (0..search.starts).into_par_iter().with_max_len(1).map(run);
    let tightest = starts
        .try_reduce_with(|a, b| Ok::<_, Cancelled>(if b.tightness > a.tightness { b } else { a }));
    let labels = tightest
        .transpose()?
        .map(|outcome| outcome.labels)
        .unwrap_or_default();

    let mut sets = vec![Vec::new(); search.count];
    points
        .docs
        .iter()
        .zip(labels)
        .for_each(|(&doc, label)| sets[label as usize].push(doc));
    sets.sort_by_key(|set| (std::cmp::Reverse(set.len()), set.first().copied()));
    let mut places = vec![None; model.corpus.len()];
    let mut centre = vec![0.0; model.index.terms().len()];
    for (cluster, set) in (0..).zip(&sets) {
        set.iter()
            .zip(cosines(model, set, &mut centre))
            .for_each(|(&doc, cosine)| places[doc.index()] = Some((cluster, cosine)));
    }
    Ok(Clustering {
        clusters: groups::profiles(model, sets, TERMS, progress)?,
        places,
    })
}

/// Each document's cosine with the sum of them all. `centre` is zero before and after.
fn cosines(model: &Model, docs: &[DocId], centre: &mut [f64]) -> Vec<f64> {
    let cells = || docs.iter().flat_map(|&doc| model.vector(doc));
    cells().for_each(|(term, weight)| centre[term.index()] += weight);
    let dots: Vec<f64> = docs
        .par_iter()
        .map(|&doc| {
            model
                .vector(doc)
                .map(|(term, weight)| weight * centre[term.index()])
                .sum()
        })
        .collect();
    cells().for_each(|(term, _)| centre[term.index()] = 0.0);
    let length = dots.iter().sum::<f64>().sqrt();
    dots.into_iter()
        .map(|dot| scoring::round_score(dot / length).min(1.0))
        .collect()
}
