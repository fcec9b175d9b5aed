//! Spherical k-means on sparse unit vectors.
//!
//! The aim is *tightness*: the sum of the lengths of the clusters' sums, which is also the sum of each document's
//! cosine with its cluster's centre. Documents move one at a time to where they add most (Hartigan's method). On
//! sparse text that ends tighter than Lloyd's method, in which a document's own words hold it where it is.

use anyhow::{Result, ensure};
use rayon::prelude::*;

use crate::base::number::counted;
use crate::base::{Cancelled, Progress};

/// The most numbers that one start may keep for its centres: 1 GB.
const LARGEST_CENTRES: usize = 1 << 28;
/// Clusters whose dot products are taken at once: as many f32 as an AVX2 register holds.
const LANES: usize = 8;
/// A guard against endless passes. The tolerance usually ends a start long before.
const MOST_PASSES: usize = 100;
/// A move must gain this much, which is some ten roundings of an f32, so that no point is passed back and forth.
const LEAST_GAIN: f64 = 1e-6;
/// The distance of a seed's copies from it. Only the seed itself is at 0, so a copy can still seed the next cluster.
const LEAST_DISTANCE: f64 = 1e-9;
/// The greatest that 1 − cosine can be.
const GREATEST_DISTANCE: f64 = 2.0;

/// One term of a unit vector.
#[derive(Clone, Copy)]
pub struct Coordinate {
    pub dimension: u32,
    pub weight: f32,
}

/// How a start begins and ends.
#[derive(Clone, Copy)]
pub struct Method {
    pub opening: Opening,
    /// A pass that tightens by less than this share is the last.
    pub tolerance: f64,
}

#[derive(Clone, Copy)]
pub enum Opening {
    /// k-means++, which also finds small clusters.
    SpreadSeeds,
    /// Equal clusters at random, from which different seeds more often end alike.
    RandomPartition,
}

/// The unit vectors to cluster. A vector may leave out the terms that no other has.
pub struct Points {
    dimensions: usize,
    method: Method,
    coordinates: Vec<Coordinate>,
    /// Where each point's coordinates start, and where the last one's end.
    starts: Vec<usize>,
}

/// What one start ends with.
pub struct Partition {
    /// For each point, its cluster.
    pub labels: Vec<u32>,
    pub tightness: f64,
}

impl Points {
    pub fn new(dimensions: usize, method: Method) -> Self {
        Self {
            dimensions,
            method,
            coordinates: Vec::new(),
            starts: vec![0],
        }
    }

    pub fn push(&mut self, vector: impl Iterator<Item = Coordinate>) {
        self.coordinates.extend(vector);
        self.starts.push(self.coordinates.len());
    }

    /// The number of all points' coordinates.
    pub fn coordinates(&self) -> usize {
        self.coordinates.len()
    }

    fn len(&self) -> usize {
        self.starts.len() - 1
    }

    fn row(&self, point: usize) -> &[Coordinate] {
        &self.coordinates[self.starts[point]..self.starts[point + 1]]
    }

    /// Clusters the points anew for each of so many starts. There must be at least `count` points.
    pub fn starts(
        &self,
        count: usize,
        starts: usize,
        seed: u64,
        progress: &Progress,
    ) -> Result<impl ParallelIterator<Item = Result<Partition, Cancelled>>> {
        ensure!(
            count.saturating_mul(self.dimensions) <= LARGEST_CENTRES,
            "{count} clusters of {} need too much memory; ask for fewer, or use --min-df or --max-terms",
            counted(self.dimensions, "term")
        );
        progress.begin("Clustering", starts);
        let run = move |start: usize| {
            // The user's seed is the high half, so that the next seed shares no start with this one.
            let seed = seed.wrapping_mul(1 << 32).wrapping_add(start as u64);
            let partition = self.cluster(count, seed, progress)?;
            progress.advance(1)?;
            Ok(partition)
        };
        Ok((0..starts).into_par_iter().with_max_len(1).map(run))
    }

    /// The sums of the points under these labels.
    pub fn sums(&self, labels: &[u32], count: usize) -> Sums {
        let mut sums = Sums::new(count, self.dimensions);
        let mut dots = vec![0.0; count];
        for (point, &label) in labels.iter().enumerate() {
            sums.dots(self.row(point), &mut dots);
            sums.add(self.row(point), label as usize, dots[label as usize]);
        }
        sums
    }

    fn cluster(
        &self,
        count: usize,
        seed: u64,
        progress: &Progress,
    ) -> Result<Partition, Cancelled> {
        let mut labels = match self.method.opening {
            Opening::SpreadSeeds => self.spread_seeds(count, seed, progress)?,
            Opening::RandomPartition => self.random_partition(count, seed),
        };
        let mut sums = self.sums(&labels, count);
        let mut dots = vec![0.0; count];
        for _ in 0..MOST_PASSES {
            let before = sums.tightness();
            for (point, label) in labels.iter_mut().enumerate() {
                progress.check()?;
                *label = sums.reassign(self.row(point), *label as usize, &mut dots) as u32;
            }
            if sums.tightness() - before <= self.method.tolerance * before {
                break;
            }
        }
        Ok(Partition {
            labels,
            tightness: sums.tightness(),
        })
    }

    fn random_partition(&self, count: usize, seed: u64) -> Vec<u32> {
        let mut labels: Vec<u32> = (0..count as u32).cycle().take(self.len()).collect();
        // A Fisher-Yates shuffle. Drawing a u32 gives the same on every platform.
        let mut random = fastrand::Rng::with_seed(seed);
        for position in 1..labels.len() {
            labels.swap(position, random.u32(..=position as u32) as usize);
        }
        labels
    }

    /// k-means++: each seed is drawn with odds that grow with its distance from the seeds before it.
    fn spread_seeds(
        &self,
        count: usize,
        seed: u64,
        progress: &Progress,
    ) -> Result<Vec<u32>, Cancelled> {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut labels = vec![0; self.len()];
        let mut distances = vec![GREATEST_DISTANCE; self.len()];
        for label in 0..count as u32 {
            progress.check()?;
            let Some(chosen) = draw(&distances, random.f64()) else {
                break;
            };
            for (point, cosine) in self.cosines_with(chosen).enumerate() {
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

    /// Each point's cosine with one of them.
    fn cosines_with(&self, chosen: usize) -> impl Iterator<Item = f64> {
        let mut dense = vec![0.0; self.dimensions];
        for at in self.row(chosen) {
            dense[at.dimension as usize] = at.weight;
        }
        (0..self.len()).map(move |point| {
            let products = self
                .row(point)
                .iter()
                .map(|at| at.weight * dense[at.dimension as usize]);
            f64::from(products.sum::<f32>())
        })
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
    /// For each dimension, every group of [`LANES`] clusters, so that one term's values lie together.
    values: Vec<[f32; LANES]>,
    groups: usize,
    squared_lengths: Vec<f64>,
    sizes: Vec<usize>,
}

impl Sums {
    fn new(count: usize, dimensions: usize) -> Self {
        Self {
            values: vec![[0.0; LANES]; count.div_ceil(LANES) * dimensions],
            groups: count.div_ceil(LANES),
            squared_lengths: vec![0.0; count],
            sizes: vec![0; count],
        }
    }

    /// The number of points in each cluster.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    /// One coordinate of a cluster's sum.
    pub fn value(&self, cluster: usize, dimension: usize) -> f64 {
        self.values[dimension * self.groups + cluster / LANES][cluster % LANES].into()
    }

    fn tightness(&self) -> f64 {
        self.squared_lengths
            .iter()
            .map(|squared| squared.sqrt())
            .sum()
    }

    /// Fills `cosines` with a point's cosine with each centre, and returns the cluster of the highest.
    pub fn nearest(&self, row: &[Coordinate], cosines: &mut [f64]) -> usize {
        self.dots(row, cosines);
        for (cosine, squared_length) in cosines.iter_mut().zip(&self.squared_lengths) {
            *cosine /= squared_length.sqrt();
        }
        let higher_first = |&a: &usize, &b: &usize| cosines[b].total_cmp(&cosines[a]);
        (0..cosines.len()).min_by(higher_first).unwrap_or(0)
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
            let mut sums = [0.0; LANES];
            for at in row {
                let values = &self.values[at.dimension as usize * self.groups + group];
                for lane in 0..LANES {
                    sums[lane] += at.weight * values[lane];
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
        for at in row {
            let values = &mut self.values[at.dimension as usize * self.groups + cluster / LANES];
            values[cluster % LANES] += factor * at.weight;
        }
    }
}
