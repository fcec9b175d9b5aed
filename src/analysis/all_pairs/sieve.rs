//! Finds each document's shortlist.
//!
//! Rare terms go through posting lists. What the common terms can add is at most the product of two lengths
//! (Cauchy-Schwarz), so their dense columns are read only for packs where that could reach the bar.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use super::shortlist::Shortlist;
use super::targets::{Home, LANES, Lanes, Targets};
use crate::analysis::Model;
use crate::analysis::neighbours::Wanted;
use crate::base::DocId;

/// The most packs in a tile. Their sums fit the first-level cache.
const TILE: usize = 256;
/// The dense columns of a tile should fit the second-level cache.
const TILE_BYTES: usize = 768 << 10;
/// Packs whose sums are taken side by side, to hide the latency of each.
const ABREAST: usize = 4;

struct Query {
    doc: DocId,
    /// For each rare term, its next posting and its weight here.
    rare: Vec<(usize, f32)>,
    /// For each common term, its column and its weight here.
    common: Vec<(u32, f32)>,
    common_length: f32,
    shortlist: Shortlist,
}

pub fn run(targets: &Targets, model: &Model, docs: &[DocId], wanted: Wanted<'_>) -> Vec<Option<Vec<DocId>>> {
    let mut queries: Vec<Query> = docs.iter().map(|&doc| Query::new(targets, model, doc, wanted)).collect();
    let mut sums = Box::new([Lanes::default(); TILE]);
    let tile = (TILE_BYTES / size_of::<Lanes>() / targets.columns.max(1)).clamp(16, TILE);
    let packs = targets.bounds.len();
    for start in (0..packs).step_by(tile) {
        let tile = start..packs.min(start + tile);
        for query in &mut queries {
            query.add_rare(targets, tile.clone(), &mut sums);
            dispatch!(Level::new(), simd => query.add_common(simd, targets, tile.clone(), &mut sums));
        }
    }
    queries.into_iter().map(|query| query.shortlist.finish()).collect()
}

impl Query {
    fn new(targets: &Targets, model: &Model, doc: DocId, wanted: Wanted<'_>) -> Self {
        let (mut rare, mut common, mut squares) = (Vec::new(), Vec::new(), 0.0);
        for (term, weight) in model.vector(doc) {
            match targets.homes[term as usize] {
                Home::Rare(start) => rare.push((start, weight.abs() as f32)),
                Home::Common(column) => {
                    common.push((column, weight.abs() as f32));
                    squares += weight * weight;
                }
                Home::Idle => {}
            }
        }
        let shortlist = Shortlist::new(wanted.top, wanted.min_score, rare.len() + common.len());
        Self { doc, rare, common, common_length: squares.sqrt() as f32, shortlist }
    }

    fn add_rare(&mut self, targets: &Targets, tile: Range<usize>, sums: &mut [Lanes; TILE]) {
        let (first, end) = ((tile.start * LANES) as u32, (tile.end * LANES) as u32);
        for (next, weight) in &mut self.rare {
            let weight = *weight;
            let inside = targets.postings[*next..].iter().take_while(|posting| posting.place < end);
            *next += inside.fold(0, |taken, posting| {
                let place = (posting.place - first) as usize;
                sums[place / LANES % TILE].0[place % LANES] += weight * posting.weight;
                taken + 1
            });
        }
    }

    /// Completes the promising sums, offers those that reach the bar, and leaves `sums` at zero.
    #[inline(always)]
    fn add_common<S: Simd>(&mut self, simd: S, targets: &Targets, tile: Range<usize>, sums: &mut [Lanes; TILE]) {
        let load = |lanes: &Lanes| f32x16::load_array_ref(simd, &lanes.0);
        let mut promising = [0_u16; TILE];
        let mut count = 0;
        let (bar, length) = (self.shortlist.bar, self.common_length);
        for (pack, (sum, bound)) in sums.iter().zip(&targets.bounds[tile.clone()]).enumerate() {
            promising[count % TILE] = pack as u16;
            count += usize::from(load(sum).simd_ge(bar - length * bound).any_true());
        }
        for packs in promising[..count].chunks(ABREAST) {
            let pack = |at: usize| usize::from(packs[at.min(packs.len() - 1)]);
            let columns = |at: usize| &targets.dense[(tile.start + pack(at)) * targets.columns..][..targets.columns];
            let columns = [columns(0), columns(1), columns(2), columns(3)];
            let mut scores = [load(&sums[pack(0)]), load(&sums[pack(1)]), load(&sums[pack(2)]), load(&sums[pack(3)])];
            for &(column, weight) in &self.common {
                for (score, columns) in scores.iter_mut().zip(columns) {
                    *score = load(&columns[column as usize]).mul_add(weight, *score);
                }
            }
            for (&pack, scores) in packs.iter().zip(scores) {
                let reached = scores.simd_ge(self.shortlist.bar).to_bitmask();
                if reached != 0 {
                    self.offer(&targets.docs[(tile.start + usize::from(pack)) * LANES..], scores.as_slice(), reached);
                }
            }
        }
        for sum in &mut sums[..tile.len()] {
            f32x16::splat(simd, 0.0).store_array(&mut sum.0);
        }
    }

    #[inline(never)]
    fn offer(&mut self, docs: &[DocId], scores: &[f32], mut lanes: u64) {
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            if docs[lane] != self.doc {
                self.shortlist.offer(docs[lane], scores[lane]);
            }
            lanes &= lanes - 1;
        }
    }
}
