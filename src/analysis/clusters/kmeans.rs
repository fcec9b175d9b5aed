//! One start of spherical k-means.
//!
//! The aim is the greatest sum of the lengths of the clusters' sums. Documents move one at a time to where they add
//! most (Hartigan's method). On sparse text that ends tighter than Lloyd's method, in which a document's own words
//! hold it where it is.

use crate::analysis::Model;
use crate::analysis::neighbours::DotProducts;
use crate::base::{Cancelled, DocId, Id, Progress};

/// Clusters whose dot products are taken at once.
const LANES: usize = 8;
const MOST_PASSES: usize = 100;
/// A pass that tightens by less than this share is the last.
const TOLERANCE: f64 = 1e-6;

/// Unit vectors, without the terms that only one document has: those add to no dot product.
pub struct Points {
    pub docs: Vec<DocId>,
    pub dimensions: usize,
    cells: Vec<(u32, f32)>,
    starts: Vec<usize>,
}

pub struct Outcome {
    pub labels: Vec<u32>,
    pub tightness: f64,
}

/// Each cluster's sum, stored so that a term's values for neighbouring clusters lie together.
struct Sums {
    values: Vec<[f32; LANES]>,
    dimensions: usize,
    squared_lengths: Vec<f64>,
    sizes: Vec<usize>,
}

impl Points {
    pub fn new(model: &Model) -> Self {
        let mut unused = 0..u32::MAX;
        let number = |term| {
            if model.index.docs_with(term) > 1 {
                unused.next()
            } else {
                None
            }
        };
        let numbers: Vec<Option<u32>> = model.index.terms().map(number).collect();
        let docs: Vec<DocId> = model
            .corpus
            .docs()
            .filter(|&doc| model.weights.lengths(doc).l2 > 0.0)
            .collect();
        let (mut cells, mut starts) = (Vec::with_capacity(model.index.cells()), vec![0]);
        for &doc in &docs {
            cells.extend(
                model
                    .vector(doc)
                    .filter_map(|(term, weight)| Some((numbers[term.index()]?, weight as f32))),
            );
            starts.push(cells.len());
        }
        Self {
            docs,
            dimensions: unused.start as usize,
            cells,
            starts,
        }
    }

    fn row(&self, point: usize) -> &[(u32, f32)] {
        &self.cells[self.starts[point]..self.starts[point + 1]]
    }

    pub fn cluster(
        &self,
        model: &Model,
        count: usize,
        seed: u64,
        progress: &Progress,
    ) -> Result<Outcome, Cancelled> {
        let mut labels = self.seed(model, count, seed, progress)?;
        let mut sums = Sums {
            values: vec![[0.0; LANES]; count.div_ceil(LANES) * self.dimensions],
            dimensions: self.dimensions,
            squared_lengths: vec![0.0; count],
            sizes: vec![0; count],
        };
        let mut dots = vec![0.0; count];
        for (point, &label) in labels.iter().enumerate() {
            sums.dots(self.row(point), &mut dots);
            sums.add(self.row(point), label as usize, dots[label as usize]);
        }
        for _ in 0..MOST_PASSES {
            let before = sums.tightness();
            for (point, label) in labels.iter_mut().enumerate() {
                progress.check()?;
                *label = sums.settle(self.row(point), *label as usize, &mut dots) as u32;
            }
            if sums.tightness() - before <= TOLERANCE * before {
                break;
            }
        }
        Ok(Outcome {
            labels,
            tightness: sums.tightness(),
        })
    }

    /// k-means++: each seed is drawn with odds that grow with its distance from the seeds before it.
    fn seed(
        &self,
        model: &Model,
        count: usize,
        seed: u64,
        progress: &Progress,
    ) -> Result<Vec<u32>, Cancelled> {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut labels, mut distances) = (vec![0; self.docs.len()], vec![2.0; self.docs.len()]);
        for label in 0..count as u32 {
            progress.check()?;
            let Some(chosen) = draw(&distances, random.f64()) else {
                break;
            };
            let dot_products = DotProducts::of(model, self.docs[chosen]);
            for ((&doc, nearest), distance) in self.docs.iter().zip(&mut labels).zip(&mut distances)
            {
                // Only a seed is at distance 0, so that a copy of one can still seed the next cluster.
                let to_seed = (1.0 - dot_products.score(model, doc)).max(1e-9);
                if to_seed < *distance {
                    (*nearest, *distance) = (label, to_seed);
                }
            }
            (labels[chosen], distances[chosen]) = (label, 0.0);
        }
        Ok(labels)
    }
}

/// The place at which this share of the odds has been passed. One with odds of 0 is never drawn.
fn draw(odds: &[f64], share: f64) -> Option<usize> {
    let (mut left, mut drawn) = (share * odds.iter().sum::<f64>(), None);
    for (place, odds) in odds.iter().enumerate().filter(|(_, odds)| **odds > 0.0) {
        (left, drawn) = (left - odds, Some(place));
        if left <= 0.0 {
            break;
        }
    }
    drawn
}

impl Sums {
    /// Moves a point to the cluster that it lengthens most. The last of a cluster stays, so none is ever empty.
    fn settle(&mut self, row: &[(u32, f32)], home: usize, dots: &mut [f64]) -> usize {
        if self.sizes[home] == 1 {
            return home;
        }
        self.dots(row, dots);
        let with_itself: f32 = row.iter().map(|&(_, weight)| weight * weight).sum();
        let with_rest = dots[home] - f64::from(with_itself);
        let without = (self.squared_lengths[home] - 2.0 * with_rest - 1.0).max(0.0);
        // The margin keeps rounding from passing a point back and forth.
        let mut best = (
            home,
            self.squared_lengths[home].sqrt() - without.sqrt() + 1e-6,
        );
        for (cluster, (&squared, &dot)) in self.squared_lengths.iter().zip(&*dots).enumerate() {
            let gain = (squared + 2.0 * dot + 1.0).sqrt() - squared.sqrt();
            if cluster != home && gain > best.1 {
                best = (cluster, gain);
            }
        }
        if best.0 != home {
            self.shift(row, home, -1.0);
            (self.squared_lengths[home], self.sizes[home]) = (without, self.sizes[home] - 1);
            self.add(row, best.0, dots[best.0]);
        }
        best.0
    }

    fn dots(&self, row: &[(u32, f32)], dots: &mut [f64]) {
        for (pack, dots) in dots.chunks_mut(LANES).enumerate() {
            let values = &self.values[pack * self.dimensions..][..self.dimensions];
            let mut sums = [0.0; LANES];
            for &(term, weight) in row {
                sums.iter_mut()
                    .zip(values[term as usize])
                    .for_each(|(sum, value)| *sum += weight * value);
            }
            dots.iter_mut()
                .zip(sums)
                .for_each(|(dot, sum)| *dot = sum.into());
        }
    }

    fn add(&mut self, row: &[(u32, f32)], cluster: usize, dot: f64) {
        self.shift(row, cluster, 1.0);
        self.squared_lengths[cluster] += 2.0 * dot + 1.0;
        self.sizes[cluster] += 1;
    }

    fn shift(&mut self, row: &[(u32, f32)], cluster: usize, sign: f32) {
        let values = &mut self.values[cluster / LANES * self.dimensions..];
        row.iter()
            .for_each(|&(term, weight)| values[term as usize][cluster % LANES] += sign * weight);
    }

    fn tightness(&self) -> f64 {
        self.squared_lengths
            .iter()
            .map(|squared| squared.sqrt())
            .sum()
    }
}
