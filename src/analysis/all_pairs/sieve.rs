//! Finds each document's shortlist.
//!
//! Rare terms go through posting lists. What the common terms can add is at most the product of two lengths
//! (Cauchy-Schwarz), which gives each pack a ceiling. A few likely neighbours set a bar, and only the packs whose
//! ceiling reaches it are completed. That waits until many queries want the same pack, so that it is read once.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use super::shortlist::Shortlist;
use super::targets::{Home, LANES, Lanes, Posting, Targets};
use crate::analysis::Model;
use crate::analysis::neighbours::NeighbourFilter;
use crate::base::{DocId, Id, prefetch};

/// The blocks whose sums are held at once, which fit the second-level cache. Tests need several tiles to be cheap.
const TILE: usize = if cfg!(test) { 4 } else { 512 };
const SLOTS: usize = TILE * LANES * LANES;
/// The visits to packs that may pile up before they are paid.
const BACKLOG: usize = if cfg!(test) { 64 } else { 1 << 16 };
/// So many queries read most of a pack's columns, which are then faster to fetch in order.
const CROWD: usize = 12;
/// The share of its ceiling that the common part of a likely neighbour is taken to reach.
const LIKELY: f32 = 0.4;
/// How many more likely neighbours are tried than are wanted, at the least.
const SPARE: usize = 3;
/// The most likely neighbours that are tried, which matters only when many tie.
const SCOUTS: usize = 128;

struct Query {
    /// Each common term's column and weight, filled up to a multiple of four.
    common: Vec<(u32, f32)>,
    shortlist: Shortlist,
}

/// One thread's working memory.
pub struct Sieve<'a> {
    targets: &'a Targets,
    queries: Vec<Query>,
    /// For each visit that a query owes to a pack, the members' sums over the rare terms.
    backlog: Vec<Lanes>,
    /// For each pack, the queries that wait for it, each with its place in the backlog.
    waiting: Vec<Vec<(u32, u32)>>,
    /// The rest is about the newest query. These sums go by slot, and are zero between tiles.
    sums: Vec<Lanes>,
    /// For each block, each pack's greatest sum.
    peaks: Vec<Lanes>,
    /// For each rare term, the postings still to come and its weight.
    rare: Vec<(&'a [Posting], f32)>,
    by_column: Vec<Lanes>,
}

impl<'a> Sieve<'a> {
    pub fn new(targets: &'a Targets) -> Self {
        let blocks = targets.bounds.len().min(TILE);
        Self {
            targets,
            queries: Vec::new(),
            waiting: vec![Vec::new(); targets.bounds.len() * LANES],
            backlog: Vec::with_capacity(2 * BACKLOG),
            sums: vec![Lanes::default(); TILE * LANES],
            peaks: vec![Lanes::default(); blocks],
            rare: Vec::new(),
            by_column: vec![Lanes::default(); targets.columns / LANES],
        }
    }

    /// For each document, those that may be its neighbours, unless too many tie to say.
    pub fn shortlists(
        &mut self,
        model: &Model,
        docs: &[DocId],
        wanted: NeighbourFilter<'_>,
    ) -> Vec<Option<Vec<DocId>>> {
        for &doc in docs {
            let mut query = self.begin(model, doc, wanted);
            for first in (0..self.targets.bounds.len()).step_by(TILE) {
                self.add_rare(first);
                dispatch!(Level::new(), simd => self.sift(simd, first, &mut query));
            }
            self.queries.push(query);
            if self.backlog.len() > BACKLOG {
                dispatch!(Level::new(), simd => self.complete(simd));
            }
        }
        dispatch!(Level::new(), simd => self.complete(simd));
        self.queries
            .drain(..)
            .map(|query| query.shortlist.finish())
            .collect()
    }

    fn begin(&mut self, model: &Model, doc: DocId, wanted: NeighbourFilter<'_>) -> Query {
        let mut common =
            Vec::with_capacity(model.index.row(doc).ids.len().min(self.targets.columns) + 4);
        self.rare.clear();
        self.by_column.fill(Lanes::default());
        for (term, weight) in model.vector(doc) {
            let weight = weight.abs() as f32;
            match self.targets.homes[term.index()] {
                Home::Rare { start, length } => self
                    .rare
                    .push((&self.targets.postings[start..][..length as usize], weight)),
                Home::Common(column) => {
                    common.push((column, weight));
                    self.by_column[column as usize / LANES].0[column as usize % LANES] = weight;
                }
                Home::Idle => {}
            }
        }
        prefetch(
            self.rare
                .iter()
                .filter_map(|(postings, _)| Some(postings.first()?.slot)),
        );
        let shortlist = Shortlist::new(doc, wanted, self.rare.len() + common.len());
        common.resize(common.len().next_multiple_of(4), (0, 0.0));
        Query { common, shortlist }
    }

    fn add_rare(&mut self, first_block: usize) {
        let is_last = first_block + TILE >= self.targets.bounds.len();
        let end = (first_block + TILE) * LANES * LANES;
        let sums: &mut [f32] = &mut bytemuck::cast_slice_mut(&mut self.sums)[..SLOTS];
        for (postings, weight) in &mut self.rare {
            let inside = if is_last {
                postings.len()
            } else {
                postings.partition_point(|posting| (posting.slot as usize) < end)
            };
            let weight = *weight;
            for posting in postings.split_off(..inside).unwrap_or_default() {
                sums[posting.slot as usize % SLOTS] += weight * posting.weight;
            }
        }
    }

    /// Sets the bar, queues the packs that could reach it, and clears the sums.
    #[inline(always)]
    fn sift<S: Simd>(&mut self, simd: S, first_block: usize, query: &mut Query) {
        let targets = self.targets;
        let bounds = &targets.bounds[first_block..targets.bounds.len().min(first_block + TILE)];
        let length = query
            .common
            .iter()
            .map(|&(_, weight)| weight * weight)
            .sum::<f32>()
            .sqrt();
        let mut likeliest = f32x16::splat(simd, 0.0);
        for ((sums, bound), peak) in self
            .sums
            .as_chunks::<LANES>()
            .0
            .iter()
            .zip(bounds)
            .zip(&mut self.peaks)
        {
            let mut most = load(simd, &sums[0].0);
            for sum in &sums[1..] {
                most = most.max(load(simd, &sum.0));
            }
            most.store_array(&mut peak.0);
            likeliest = likeliest.max(load(simd, &bound.0).mul_add(LIKELY * length, most));
        }
        // A pack reaches this floor in each of a few more lanes than there are neighbours to find.
        let mut likeliest: [u32; LANES] = bytemuck::cast(likeliest.to_array());
        let (_, floor, _) =
            likeliest.select_nth_unstable((LANES - SPARE).saturating_sub(query.shortlist.top));
        let floor = f32::from_bits(*floor).max(query.shortlist.bar);
        let likely = self.reaching(simd, bounds, LIKELY * length, floor);
        query
            .shortlist
            .expect(self.scout(simd, first_block, &likely[..likely.len().min(SCOUTS)]));

        for pack in self.reaching(simd, bounds, length, query.shortlist.bar) {
            let sums = self.members(pack);
            self.waiting[first_block * LANES + pack]
                .push((self.queries.len() as u32, self.backlog.len() as u32));
            self.backlog.push(Lanes(sums));
        }
        bytemuck::fill_zeroes(&mut self.sums[..bounds.len() * LANES]);
    }

    /// For each of these packs of the tile, a score that its likeliest member is sure to reach.
    #[inline(always)]
    fn scout<S: Simd>(&self, simd: S, first_block: usize, packs: &[usize]) -> Vec<f32> {
        let (mut scores, mut rows) = (
            Vec::with_capacity(packs.len()),
            Vec::with_capacity(packs.len()),
        );
        for &pack in packs {
            let peak = self.peaks[pack / LANES].0[pack % LANES];
            let member = load(simd, &self.members(pack))
                .simd_ge(peak)
                .to_bitmask()
                .trailing_zeros() as usize;
            scores.push(peak);
            rows.push(
                self.targets
                    .row((first_block * LANES + pack) * LANES + member),
            );
        }
        prefetch(
            rows.iter()
                .flat_map(|row| row.iter().step_by(2))
                .map(|halves| halves[0].into()),
        );
        for (score, row) in scores.iter_mut().zip(rows) {
            let mut common = f32x16::splat(simd, 0.0);
            for (halves, ours) in row.iter().zip(&self.by_column) {
                let theirs = halves.map(|half| f32::from_bits(u32::from(half) << 16));
                common = load(simd, &theirs).mul_add(load(simd, &ours.0), common);
            }
            *score += common.reduce_sum();
        }
        scores
    }

    /// The packs of the tile whose greatest sum, plus `length` times their bound, reaches `floor`.
    #[inline(always)]
    fn reaching<S: Simd>(&self, simd: S, bounds: &[Lanes], length: f32, floor: f32) -> Vec<usize> {
        let mut packs = Vec::with_capacity(256);
        // Four blocks share a mask, since each mask costs a mispredicted branch.
        for (four, (bounds, peaks)) in bounds.chunks(4).zip(self.peaks.chunks(4)).enumerate() {
            let mut lanes = 0;
            for (bound, peak) in bounds.iter().zip(peaks).rev() {
                let ceilings = load(simd, &bound.0).mul_add(length, load(simd, &peak.0));
                lanes = lanes << LANES | ceilings.simd_ge(floor).to_bitmask();
            }
            while lanes != 0 {
                packs.push(four * 4 * LANES + lanes.trailing_zeros() as usize);
                lanes &= lanes - 1;
            }
        }
        packs
    }

    /// The sums of a pack of the tile.
    #[inline(always)]
    fn members(&self, pack: usize) -> [f32; LANES] {
        let (block, mut sums) = (
            &self.sums.as_chunks::<LANES>().0[pack / LANES],
            [0.0; LANES],
        );
        for member in 0..LANES {
            sums[member] = block[member].0[pack % LANES];
        }
        sums
    }

    /// Adds the common terms for every query that waits, and offers the scores that reach its bar.
    #[inline(always)]
    fn complete<S: Simd>(&mut self, simd: S) {
        let targets = self.targets;
        for (pack, waiting) in self
            .waiting
            .iter_mut()
            .enumerate()
            .filter(|(_, waiting)| !waiting.is_empty())
        {
            let columns = &targets.dense[pack * targets.columns..][..targets.columns];
            prefetch(
                waiting
                    .iter()
                    .map(|&(_, at)| self.backlog[at as usize].0[0].to_bits()),
            );
            if waiting.len() >= CROWD {
                prefetch(columns.iter().map(|column| column.0[0].to_bits()));
            }
            for &(query, at) in &*waiting {
                let Query { common, shortlist } = &mut self.queries[query as usize];
                // Four sums side by side hide the latency of each.
                let mut parts = [f32x16::splat(simd, 0.0); 4];
                for terms in common.as_chunks::<4>().0 {
                    for part in 0..4 {
                        parts[part] = load(simd, &columns[terms[part].0 as usize].0)
                            .mul_add(terms[part].1, parts[part]);
                    }
                }
                let scores = (parts[0] + parts[1])
                    + (parts[2] + parts[3])
                    + load(simd, &self.backlog[at as usize].0);
                let mut reached = scores.simd_ge(shortlist.bar).to_bitmask();
                while reached != 0 {
                    let member = reached.trailing_zeros() as usize;
                    shortlist.offer(
                        targets.docs[pack * LANES + member],
                        scores.as_slice()[member],
                    );
                    reached &= reached - 1;
                }
            }
            waiting.clear();
        }
        self.backlog.clear();
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &[f32; LANES]) -> f32x16<S> {
    f32x16::load_array_ref(simd, lanes)
}
