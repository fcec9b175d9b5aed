//! Clustering by spherical k-means (Dhillon and Modha 2001).

pub(in crate::analysis) mod kmeans;

use std::cmp::Reverse;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use self::kmeans::{Coordinate, Method, Opening, Partition, Points};
use super::distinctive::{self, Profile};
use crate::analysis::phrases::{PhraseFinder, labels};
use crate::analysis::similarity::{neighbours, scoring};
use crate::analysis::{ALL, Model, top_k};
use crate::base::number::{counted, grouped};
use crate::base::{DocId, Id, Progress};
use crate::corpus::Grouping;
use crate::weighting::Norm;

const METHOD: Method = Method {
    opening: Opening::SpreadSeeds,
    tolerance: 1e-6,
};
/// The distinctive terms kept for each cluster.
const TERMS: usize = 50;
/// A first look at clusters has no more than fit a small screen.
const MOST_FIRST_CLUSTERS: usize = 8;
/// Above this many counts, ten starts of k-means take seconds, so a first look finds its centres in a sample.
const MANY_COUNTS: usize = 4_000_000;
/// About how many counts that sample has.
const SAMPLE_COUNTS: usize = 500_000;
/// Its size in documents is a multiple of this, which gives each of a first look's clusters more than a hundred.
const SMALLEST_SAMPLE: usize = 1_000;

/// What to look for, and how hard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Search {
    /// The number of clusters.
    pub count: usize,
    /// The number of fresh starts, of which the tightest wins.
    pub starts: usize,
    /// The same seed gives the same clusters.
    pub seed: u64,
    /// Finds the centres from only so many documents, and gives each of the others to the nearest.
    pub sample: Option<usize>,
}

impl Search {
    /// Unless the user says otherwise.
    pub const STARTS: usize = 10;

    /// The search for a first look at a corpus, when the user has named no number of clusters.
    pub fn suited_to(model: &Model) -> Self {
        let cells = model.index.cells();
        let docs = model.corpus.len();
        let sample = SAMPLE_COUNTS.saturating_mul(docs) / cells.max(1);
        let sample = sample
            .max(SMALLEST_SAMPLE)
            .next_multiple_of(SMALLEST_SAMPLE);
        Self {
            count: first_cluster_count(model),
            starts: Self::STARTS,
            seed: 0,
            sample: (cells > MANY_COUNTS && sample < docs).then_some(sample),
        }
    }

    /// What to say beside a result, if the centres were not found from all documents.
    pub fn caveat(&self) -> Option<String> {
        let size = grouped(self.sample? as u64);
        Some(format!("from a sample of {size}"))
    }
}

/// The rule of thumb for k-means, √(n/2), over the documents that have a direction.
fn first_cluster_count(model: &Model) -> usize {
    let has_weights =
        |&doc: &DocId| crate::analysis::similarity::neighbours::has_weights(model, doc);
    // With this many, the rule has reached the limit.
    let enough = 2 * MOST_FIRST_CLUSTERS.pow(2);
    let usable = model.corpus.docs().filter(has_weights).take(enough).count();
    let by_rule = (usable as f64 / 2.0).sqrt().round() as usize;
    by_rule.max(2).min(usable).max(1)
}

/// A document's place in a cluster.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Membership {
    pub cluster: u32,
    /// With the cluster's centre.
    pub cosine: f64,
}

/// A division of the corpus.
#[derive(Clone, Debug, PartialEq)]
pub struct Clustering {
    /// Largest first. None is empty.
    pub clusters: Vec<Profile>,
    /// For each cluster, its number and its leading labels.
    pub names: Vec<String>,
    /// By document. A zero vector is in no cluster.
    pub places: Vec<Option<Membership>>,
}

impl Clustering {
    /// The clusters as groups, under their names.
    pub fn grouping(&self) -> Grouping {
        let places = self.places.iter();
        let groups = places.map(|place| place.map(|member| member.cluster));
        Grouping::new("cluster", self.names.clone(), groups.collect())
    }
}

/// Spherical k-means. It goes by direction alone, so the model's norm makes no difference.
pub fn find(model: &Model, search: Search, progress: &Progress) -> Result<Clustering> {
    let model = &model.with_norm(Norm::L2);
    let docs = neighbours::docs_with_weights(model);
    let sample = top_k::seeded_sample(docs.clone(), search.sample.unwrap_or(ALL), search.seed);
    let space = Space::new(model);
    ensure!(
        search.count <= sample.len(),
        "{} with weights cannot fill {} clusters; ask for fewer",
        counted(sample.len(), "document"),
        search.count
    );
    let mut points = Points::new(space.dimensions, METHOD);
    for &doc in &sample {
        points.push(space.coordinates(model, doc));
    }
    let outcome = tightest(&points, search, progress)?;
    let sums = points.sums(&outcome.labels, search.count);

    // The documents outside the sample join the nearest centre.
    let cluster_of = |dots: &mut Vec<f64>, doc: &DocId| match sample.binary_search(doc) {
        Ok(point) => outcome.labels[point] as usize,
        Err(_) => {
            let row: Vec<Coordinate> = space.coordinates(model, *doc).collect();
            sums.nearest(&row, dots)
        }
    };
    let labels: Vec<usize> = docs
        .par_iter()
        .map_with(vec![0.0; search.count], cluster_of)
        .collect();
    let mut sets = vec![Vec::new(); search.count];
    for (&doc, label) in docs.iter().zip(labels) {
        sets[label].push(doc);
    }
    sets.sort_by_key(|set| (Reverse(set.len()), set.first().copied()));
    progress.check()?;
    let places = memberships(model, &sets);
    let clusters = distinctive::profiles(model, sets, TERMS, progress)?;
    let all_labels = PhraseFinder::new(model).label_profiles(&clusters, TERMS, progress)?;
    let names = (1..)
        .zip(&all_labels)
        .map(|(number, labels)| labels::numbered(number, labels));
    Ok(Clustering {
        names: names.collect(),
        clusters,
        places,
    })
}

/// Makes every start. Of equally tight ones the first wins, on any number of threads.
fn tightest(points: &Points, search: Search, progress: &Progress) -> Result<Partition> {
    let tighter = |first: Partition, second: Partition| {
        Ok(if second.tightness > first.tightness {
            second
        } else {
            first
        })
    };
    let outcomes = points.starts(search.count, search.starts, search.seed, progress)?;
    let tightest = outcomes.try_reduce_with(tighter);
    Ok(tightest.context("k-means needs at least one start")??)
}

/// Numbers the terms that more than one document has. The others add to no dot product.
struct Space {
    dimension_of: Vec<Option<u32>>,
    dimensions: usize,
}

impl Space {
    fn new(model: &Model) -> Self {
        let mut dimension_of = Vec::with_capacity(model.index.terms().len());
        let mut dimensions = 0;
        for term in model.index.terms() {
            let is_shared = model.index.docs_with(term) > 1;
            dimension_of.push(is_shared.then_some(dimensions as u32));
            dimensions += usize::from(is_shared);
        }
        Self {
            dimension_of,
            dimensions,
        }
    }

    /// A document's coordinates, under a model whose norm is L2.
    fn coordinates(&self, model: &Model, doc: DocId) -> impl Iterator<Item = Coordinate> {
        model.vector(doc).filter_map(|(term, weight)| {
            Some(Coordinate {
                dimension: self.dimension_of[term.index()]?,
                weight: weight as f32,
            })
        })
    }
}

/// For each document of the corpus, its place in one of the sets.
fn memberships(model: &Model, sets: &[Vec<DocId>]) -> Vec<Option<Membership>> {
    let zeros = || vec![0.0; model.index.terms().len()];
    let by_set: Vec<Vec<f64>> = sets
        .par_iter()
        .map_init(zeros, |sum, set| cosines(model, set, sum))
        .collect();
    let mut memberships = vec![None; model.corpus.len()];
    for (cluster, cosines) in by_set.into_iter().enumerate() {
        for (doc, cosine) in sets[cluster].iter().zip(cosines) {
            let cluster = cluster as u32;
            memberships[doc.index()] = Some(Membership { cluster, cosine });
        }
    }
    memberships
}

/// Each document's cosine with the sum of them all. `sum` has a 0 for each term, before and after.
fn cosines(model: &Model, docs: &[DocId], sum: &mut [f64]) -> Vec<f64> {
    for &doc in docs {
        for (term, weight) in model.vector(doc) {
            sum[term.index()] += weight;
        }
    }
    let dot = |&doc: &DocId| -> f64 {
        let products = model
            .vector(doc)
            .map(|(term, weight)| weight * sum[term.index()]);
        products.sum()
    };
    let dots: Vec<f64> = docs.par_iter().map(dot).collect();
    for &doc in docs {
        for term in model.index.row(doc).ids {
            sum[term.index()] = 0.0;
        }
    }
    // The dot products add up to the sum's dot product with itself.
    let length = dots.iter().sum::<f64>().sqrt();
    let cosine = |dot: f64| scoring::round_score(dot / length).min(1.0);
    dots.into_iter().map(cosine).collect()
}
