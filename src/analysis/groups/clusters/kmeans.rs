//! One start of spherical k-means.
//!
//! The aim is *tightness*: the sum of the lengths of the clusters' sums, which is also the sum of each document's
//! cosine with its cluster's centre. Documents move one at a time to where they add most (Hartigan's method). On
//! sparse text that ends tighter than Lloyd's method, in which a document's own words hold it where it is.

use crate::analysis::Model;
use crate::analysis::similarity::neighbours::{DotProducts, WeightedRow};
use crate::analysis::similarity::scoring::{self, DenseScorer};
use crate::base::{Cancelled, DocId, Id, Progress};

/// Clusters whose dot products are taken at once: as many f32 as an AVX2 register holds.
const LANES: usize = 8;
/// A guard against endless passes. The tolerance usually ends a start long before.
const MOST_PASSES: usize = 100;
/// A pass that tightens by less than this share is the last.
const TOLERANCE: f64 = 1e-6;
/// A move must gain this much, which is some ten roundings of an f32, so that no point is passed back and forth.
const LEAST_GAIN: f64 = 1e-6;
/// The distance of a seed's copies from it. Only the seed itself is at 0, so a copy can still seed the next cluster.
const LEAST_DISTANCE: f64 = 1e-9;
/// The greatest that 1 − cosine can be.
const GREATEST_DISTANCE: f64 = 2.0;

/// One term of a unit vector.
#[derive(Clone, Copy)]
pub struct Coordinate {
    dimension: u32,
    weight: f32,
}

/// Numbers the terms that more than one document has. The others add to no dot product.
pub struct Space {
    dimension_of: Vec<Option<u32>>,
    pub dimensions: usize,
}

impl Space {
    pub fn new(model: &Model) -> Self {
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
    pub fn coordinates(&self, model: &Model, doc: DocId) -> impl Iterator<Item = Coordinate> {
        model.vector(doc).filter_map(|(term, weight)| {
            Some(Coordinate {
                dimension: self.dimension_of[term.index()]?,
                weight: weight as f32,
            })
        })
    }
}

/// The unit vectors of the documents to cluster.
pub struct Points<'a> {
    model: &'a Model,
    docs: &'a [DocId],
    dimensions: usize,
    coordinates: Vec<Coordinate>,
    /// Where each point's coordinates start, and where the last one's end.
    starts: Vec<usize>,
}

pub struct Partition {
    /// For each point, its cluster.
    pub labels: Vec<u32>,
    pub sums: Sums,
}

impl<'a> Points<'a> {
    pub fn new(model: &'a Model, space: &Space, docs: &'a [DocId]) -> Self {
        let cells = docs.iter().map(|&doc| model.index.row(doc).ids.len()).sum();
        let mut coordinates = Vec::with_capacity(cells);
        let mut starts = vec![0];
        for &doc in docs {
            coordinates.extend(space.coordinates(model, doc));
            starts.push(coordinates.len());
        }
        Self {
            model,
            docs,
            dimensions: space.dimensions,
            coordinates,
            starts,
        }
    }

    fn row(&self, point: usize) -> &[Coordinate] {
        &self.coordinates[self.starts[point]..self.starts[point + 1]]
    }

    pub fn cluster(
        &self,
        count: usize,
        seed: u64,
        progress: &Progress,
    ) -> Result<Partition, Cancelled> {
        let mut labels = self.first_labels(count, seed, progress)?;
        let mut sums = Sums::new(count, self.dimensions);
        let mut dots = vec![0.0; count];
        for (point, &label) in labels.iter().enumerate() {
            sums.dots(self.row(point), &mut dots);
            sums.add(self.row(point), label as usize, dots[label as usize]);
        }
        for _ in 0..MOST_PASSES {
            let before = sums.tightness();
            for (point, label) in labels.iter_mut().enumerate() {
                progress.check()?;
                *label = sums.reassign(self.row(point), *label as usize, &mut dots) as u32;
            }
            if sums.tightness() - before <= TOLERANCE * before {
                break;
            }
        }
        Ok(Partition { labels, sums })
    }

    /// k-means++: each seed is drawn with odds that grow with its distance from the seeds before it.
    fn first_labels(
        &self,
        count: usize,
        seed: u64,
        progress: &Progress,
    ) -> Result<Vec<u32>, Cancelled> {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut labels = vec![0; self.docs.len()];
        let mut distances = vec![GREATEST_DISTANCE; self.docs.len()];
        for label in 0..count as u32 {
            progress.check()?;
            let Some(chosen) = draw(&distances, random.f64()) else {
                break;
            };
            for (point, cosine) in self.cosines_with(self.docs[chosen]).into_iter().enumerate() {
                let distance = (1.0 - cosine).max(LEAST_DISTANCE);
                if distance < distances[point] {
                    labels[point] = label;
                    distances[point] = distance;
                }
            }
            labels[chosen] = label;
            distances[chosen] = 0.0;
        }
        Ok(labels)
    }

    /// Each point's cosine with a document.
    fn cosines_with(&self, doc: DocId) -> Vec<f64> {
        let model = self.model;
        // Posting lists cover the whole corpus, so for a sample it is quicker to read the rows.
        if self.docs.len() > model.corpus.len() / 2 {
            let dot_products = DotProducts::of(model, doc);
            return self
                .docs
                .iter()
                .map(|&other| dot_products.score(model, other))
                .collect();
        }
        let dots = DenseScorer::new(model).dots(model, &WeightedRow::of(model, doc), self.docs);
        let lengths = |doc| model.weights.lengths(doc);
        let cosine =
            |(&other, dot)| scoring::score(dot, lengths(doc), lengths(other), model.norm());
        self.docs.iter().zip(dots).map(cosine).collect()
    }
}

/// The position at which this share of the odds has been passed. One with odds of 0 is never drawn.
fn draw(odds: &[f64], share: f64) -> Option<usize> {
    let mut left = share * odds.iter().sum::<f64>();
    let mut drawn = None;
    for (position, &odds) in odds.iter().enumerate() {
        if odds > 0.0 {
            drawn = Some(position);
            left -= odds;
            if left <= 0.0 {
                break;
            }
        }
    }
    drawn
}

/// The sum of each cluster's points.
pub struct Sums {
    /// For each group of [`LANES`] clusters, every dimension, so that one term's values for them lie together.
    values: Vec<[f32; LANES]>,
    dimensions: usize,
    squared_lengths: Vec<f64>,
    sizes: Vec<usize>,
}

impl Sums {
    fn new(count: usize, dimensions: usize) -> Self {
        Self {
            values: vec![[0.0; LANES]; count.div_ceil(LANES) * dimensions],
            dimensions,
            squared_lengths: vec![0.0; count],
            sizes: vec![0; count],
        }
    }

    pub fn tightness(&self) -> f64 {
        self.squared_lengths
            .iter()
            .map(|squared| squared.sqrt())
            .sum()
    }

    /// The cluster whose centre has the highest cosine with a point. `dots` has room for every cluster.
    pub fn nearest(&self, row: &[Coordinate], dots: &mut [f64]) -> usize {
        self.dots(row, dots);
        let cosine = |cluster: &usize| dots[*cluster] / self.squared_lengths[*cluster].sqrt();
        (0..dots.len())
            .min_by(|a, b| cosine(b).total_cmp(&cosine(a)))
            .unwrap_or(0)
    }

    /// Moves a point to the cluster that it lengthens most. The last of a cluster stays, so none is ever empty.
    fn reassign(&mut self, row: &[Coordinate], current: usize, dots: &mut [f64]) -> usize {
        if self.sizes[current] == 1 {
            return current;
        }
        self.dots(row, dots);
        let with_itself: f32 = row.iter().map(|at| at.weight * at.weight).sum();
        let with_the_rest = dots[current] - f64::from(with_itself);
        // For a unit vector x, |s + x|² = |s|² + 2 s·x + 1.
        let squared_without = (self.squared_lengths[current] - 2.0 * with_the_rest - 1.0).max(0.0);
        let mut best = current;
        let mut best_gain =
            self.squared_lengths[current].sqrt() - squared_without.sqrt() + LEAST_GAIN;
        for (cluster, &squared) in self.squared_lengths.iter().enumerate() {
            let gain = (squared + 2.0 * dots[cluster] + 1.0).sqrt() - squared.sqrt();
            if cluster != current && gain > best_gain {
                best = cluster;
                best_gain = gain;
            }
        }
        if best != current {
            self.add_times(row, current, -1.0);
            self.squared_lengths[current] = squared_without;
            self.sizes[current] -= 1;
            self.add(row, best, dots[best]);
        }
        best
    }

    /// Fills `dots` with a point's dot product with each cluster's sum.
    fn dots(&self, row: &[Coordinate], dots: &mut [f64]) {
        for (group, dots) in dots.chunks_mut(LANES).enumerate() {
            let values = &self.values[group * self.dimensions..][..self.dimensions];
            let mut sums = [0.0; LANES];
            for at in row {
                for (sum, value) in sums.iter_mut().zip(values[at.dimension as usize]) {
                    *sum += at.weight * value;
                }
            }
            for (dot, sum) in dots.iter_mut().zip(sums) {
                *dot = sum.into();
            }
        }
    }

    /// Puts a point into a cluster, with whose sum it has this dot product.
    fn add(&mut self, row: &[Coordinate], cluster: usize, dot: f64) {
        self.add_times(row, cluster, 1.0);
        self.squared_lengths[cluster] += 2.0 * dot + 1.0;
        self.sizes[cluster] += 1;
    }

    fn add_times(&mut self, row: &[Coordinate], cluster: usize, factor: f32) {
        let values = &mut self.values[cluster / LANES * self.dimensions..];
        for at in row {
            values[at.dimension as usize][cluster % LANES] += factor * at.weight;
        }
    }
}
