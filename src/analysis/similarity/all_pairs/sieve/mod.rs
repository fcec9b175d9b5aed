//! The sieve: top-k search with MaxScore pruning (Turtle and Flood 1995), and with upper bounds for groups of
//! documents as in block-max indexes (Ding and Suel 2011). It finds candidates without working out most scores.
//!
//! A score has two parts. The *rare* terms have short posting lists, which are cheap to walk. The *common* terms
//! would take nearly all the time, but add little: at most the product of the two vectors' lengths over those terms
//! (Cauchy-Schwarz). So the rare part is summed for every document, and the common part only where it could matter.
//!
//! The targets are sorted by their length over the common terms, longest first, and grouped on three levels:
//!
//! ```text
//!            pack 0  pack 1      pack 15
//!          ┌───────┬───────┬───┬───────┐  ┐
//! member 0 │ doc 0 │ doc 16│ … │doc 240│  │  A pack is a column here: 16 documents of nearly one length.
//! member 1 │ doc 1 │ doc 17│ … │doc 241│  │  A block is 16 packs. Its sums lie in memory row by row, so
//!    …     │   …   │   …   │   │   …   │  │  each lane of a vector is another pack, and the maximum of
//! member 15│ doc 15│ doc 31│ … │doc 255│  │  the rows is the peak of every pack at once. A document's
//!          └───────┴───────┴───┴───────┘  ┘  position in that order is its slot.
//!            peak    peak        peak
//!
//!          ┌─────────┬─────────┬───┬───────────┐┌───────────┬───
//!          │ block 0 │ block 1 │ … │ block 511 ││ block 512 │ …   A tile is as many blocks as fit the cache.
//!          └─────────┴─────────┴───┴───────────┘└───────────┴───
//!           tile 0                               tile 1
//! ```
//!
//! For each query and each tile:
//!
//! 1. Walk the postings of the query's rare terms, and add their products to the slots.
//! 2. Find each pack's peak. No member can score more than the pack's *ceiling*: its peak, plus its greatest common
//!    length times the query's.
//! 3. Score the best member of the most promising packs. These *probes* give a threshold that the query's last
//!    neighbour is sure to reach.
//! 4. Queue a *visit* to each pack whose ceiling reaches the threshold. Most do not.
//!
//! The visits of many queries are then made together, pack by pack, so that a pack's common weights are read from
//! memory once. A visit completes the scores of all 16 members, and offers them to the query's shortlist.
//!
//! A query with very few postings first tries the shorter way in [`few_postings`].

mod few_postings;

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use super::lanes::{LANES, Lanes, load, take_lowest_bit};
use super::shortlist::Shortlist;
use super::targets::{BLOCK, HalfLanes, Posting, Targets, TermStorage};
use crate::analysis::similarity::neighbours::NeighbourFilter;
use crate::analysis::similarity::scoring::WeightedRow;
use crate::base::{DocId, Id, prefetch, prefetch_start};
use crate::weighting::Norm;

/// The blocks in a tile. Its sums take 512 KB, which fits a second-level cache.
const TILE_BLOCKS: usize = 512;
/// The documents in a tile. It is a power of two, so a slot's place in its tile needs no bounds check.
pub const TILE: usize = TILE_BLOCKS * BLOCK;
/// The visits that may wait. Their sums take 4 MB; more would share no more readings than they lose to cache misses.
const MOST_WAITING_VISITS: usize = 1 << 16;
/// So many queries together read most of a pack's columns, which are then faster to fetch in order.
const VISITS_TO_PREFETCH: usize = 12;
/// To choose the probes, a pack's common part is guessed to be this share of its bound. The value is tuned on the
/// benchmark's corpora: with less, short documents are probed badly, and with more, long ones. It changes no result.
const LIKELY_SHARE: f32 = 0.4;
/// Probes beyond the number of neighbours: one for the query's own document, and two for bad guesses.
const SPARE_PROBES: usize = 3;
/// The most probes in a tile, which matters only when many packs tie.
const MOST_PROBES: usize = 128;
/// Sums that a visit keeps side by side, because a multiply-add takes four cycles to give its result.
const PARTIAL_SUMS: usize = 4;
/// Blocks whose packs share one 64-bit mask, since each mask costs a mispredicted branch.
const BLOCKS_PER_MASK: usize = 64 / LANES;

#[derive(Clone, Copy, Default)]
struct CommonTerm {
    column: u32,
    weight: f32,
}

struct RareTerm<'a> {
    /// Those in the tiles still to come.
    postings: &'a [Posting],
    weight: f32,
}

/// What is kept of a query until its visits are made.
struct Query {
    /// Filled up with zeros to a multiple of [`PARTIAL_SUMS`].
    common: Vec<CommonTerm>,
    common_length: f32,
    shortlist: Shortlist,
}

#[derive(Clone, Copy)]
struct Visit {
    /// A position in [`Sieve::queries`].
    query: u32,
    /// A position in [`Sieve::visit_sums`].
    sums: u32,
}

/// One thread's working memory.
pub struct Sieve<'a> {
    targets: &'a Targets,
    queries: Vec<Query>,
    /// For each pack, the visits that wait for it.
    visits: Vec<Vec<Visit>>,
    /// For each waiting visit, the members' sums over the rare terms.
    visit_sums: Vec<Lanes>,

    // The rest is about the newest query and one tile.
    rare: Vec<RareTerm<'a>>,
    /// The query's weight in every column.
    by_column: Vec<Lanes>,
    /// The sums over the rare terms, by slot in the tile, or in the corpus for `few_postings`. They are zero between uses.
    sums: Vec<Lanes>,
    /// For each block, each pack's greatest sum.
    peaks: Vec<Lanes>,
}

/// One tile of the targets. Its packs are numbered from 0.
#[derive(Clone, Copy)]
struct Tile<'a> {
    first_pack: usize,
    /// For each block, each pack's greatest length over the common terms.
    common_lengths: &'a [Lanes],
}

impl<'a> Sieve<'a> {
    pub fn new(targets: &'a Targets) -> Self {
        Self {
            targets,
            queries: Vec::new(),
            visits: vec![Vec::new(); targets.blocks() * LANES],
            visit_sums: Vec::with_capacity(2 * MOST_WAITING_VISITS),
            rare: Vec::new(),
            by_column: vec![Lanes::default(); targets.columns / LANES],
            sums: bytemuck::zeroed_vec(targets.blocks().max(TILE_BLOCKS) * LANES),
            peaks: vec![Lanes::default(); targets.blocks().min(TILE_BLOCKS)],
        }
    }

    /// For each row, the documents that may be its neighbours in rising order, unless there are too many.
    pub fn candidates(
        &mut self,
        rows: &[WeightedRow],
        norm: Norm,
        filter: NeighbourFilter<'_>,
    ) -> Vec<Option<Vec<DocId>>> {
        let targets = self.targets;
        let level = Level::new();
        for row in rows {
            let mut query = self.start_query(row, norm, filter);
            if !dispatch!(level, simd => self.search_few_postings(simd, &mut query)) {
                let tiles = targets.common_lengths.chunks(TILE_BLOCKS);
                for (number, common_lengths) in tiles.enumerate() {
                    let tile = Tile {
                        first_pack: number * TILE_BLOCKS * LANES,
                        common_lengths,
                    };
                    self.sum_rare_terms(tile);
                    dispatch!(level, simd => self.queue_visits(simd, tile, &mut query));
                }
            }
            self.queries.push(query);
            if self.visit_sums.len() > MOST_WAITING_VISITS {
                dispatch!(level, simd => self.make_visits(simd));
            }
        }
        dispatch!(level, simd => self.make_visits(simd));

        let mut lists = Vec::with_capacity(rows.len());
        for (query, row) in self.queries.drain(..).zip(rows) {
            lists.push(targets.deferred.complete(query.shortlist, row));
        }
        lists
    }

    /// Parts a row's terms into rare and common.
    fn start_query(&mut self, row: &WeightedRow, norm: Norm, filter: NeighbourFilter<'_>) -> Query {
        let targets = self.targets;
        let divisor = row.lengths.divisor(norm);
        let mut common = Vec::with_capacity(row.terms.len().min(targets.columns) + PARTIAL_SUMS);
        let by_column: &mut [f32] = bytemuck::cast_slice_mut(&mut self.by_column);
        by_column.fill(0.0);
        self.rare.clear();
        for entry in &row.terms {
            let weight = (entry.tfidf / divisor).abs() as f32;
            match targets.storage[entry.term.index()] {
                TermStorage::Rare { start, length } => {
                    let postings = &targets.postings[start..][..length as usize];
                    if let Some(first) = postings.first() {
                        prefetch(first);
                    }
                    self.rare.push(RareTerm { postings, weight });
                }
                TermStorage::Common { column } => {
                    common.push(CommonTerm { column, weight });
                    by_column[column as usize] = weight;
                }
                TermStorage::Unused => {}
            }
        }
        let squares: f32 = common.iter().map(|term| term.weight * term.weight).sum();
        common.resize(
            common.len().next_multiple_of(PARTIAL_SUMS),
            CommonTerm::default(),
        );
        Query {
            common,
            common_length: squares.sqrt(),
            shortlist: Shortlist::new(row, filter, targets.corpus_size),
        }
    }

    /// Step 1.
    fn sum_rare_terms(&mut self, tile: Tile<'_>) {
        let end_slot = tile.first_pack * LANES + TILE;
        let is_last_tile = end_slot >= self.targets.docs.len();
        let sums: &mut [f32] = &mut bytemuck::cast_slice_mut(&mut self.sums)[..TILE];
        for term in &mut self.rare {
            let inside = if is_last_tile {
                term.postings.len()
            } else {
                term.postings
                    .partition_point(|posting| (posting.slot as usize) < end_slot)
            };
            let (postings, later) = term.postings.split_at(inside);
            term.postings = later;
            let weight = term.weight;
            for posting in postings {
                sums[posting.slot as usize % TILE] += weight * posting.weight;
            }
        }
    }

    /// Steps 2 to 4, after which the sums are zero again.
    #[inline(always)]
    fn queue_visits<S: Simd>(&mut self, simd: S, tile: Tile<'_>, query: &mut Query) {
        let likely_length = LIKELY_SHARE * query.common_length;
        let best_guesses = self.find_peaks(simd, tile, likely_length);
        let least_guess = least_guess_to_probe(best_guesses, query.shortlist.top);
        let least_guess = least_guess.max(query.shortlist.threshold);
        let mut promising = self.packs_reaching(simd, tile, likely_length, least_guess);
        promising.truncate(MOST_PROBES);
        let mut probes = self.probe(simd, tile, &promising);
        query.shortlist.raise_threshold(&mut probes);

        let threshold = query.shortlist.threshold;
        for pack in self.packs_reaching(simd, tile, query.common_length, threshold) {
            self.visits[tile.first_pack + pack].push(Visit {
                query: self.queries.len() as u32,
                sums: self.visit_sums.len() as u32,
            });
            self.visit_sums.push(self.pack_sums(pack));
        }
        bytemuck::fill_zeroes(&mut self.sums[..tile.common_lengths.len() * LANES]);
    }

    /// Step 2. It also gives, for each lane, the best guess at a score among the packs in that lane.
    #[inline(always)]
    fn find_peaks<S: Simd>(&mut self, simd: S, tile: Tile<'_>, likely_length: f32) -> [f32; LANES] {
        let mut best_guesses = f32x16::splat(simd, 0.0);
        let (blocks, _) = self.sums.as_chunks::<LANES>();
        for (block, common_lengths) in tile.common_lengths.iter().enumerate() {
            let members = &blocks[block];
            let mut peaks = load(simd, &members[0]);
            for member in &members[1..] {
                peaks = peaks.max(load(simd, member));
            }
            peaks.store_array(&mut self.peaks[block].values);
            let guesses = load(simd, common_lengths).mul_add(likely_length, peaks);
            best_guesses = best_guesses.max(guesses);
        }
        best_guesses.to_array()
    }

    /// The packs of the tile whose peak, plus their common length times `length`, reaches `threshold`.
    #[inline(always)]
    fn packs_reaching<S: Simd>(
        &self,
        simd: S,
        tile: Tile<'_>,
        length: f32,
        threshold: f32,
    ) -> Vec<usize> {
        let mut packs = Vec::with_capacity(BLOCK);
        let all_lengths = tile.common_lengths.chunks(BLOCKS_PER_MASK);
        let mut first_pack = 0;
        for (common_lengths, peaks) in all_lengths.zip(self.peaks.chunks(BLOCKS_PER_MASK)) {
            let mut mask = 0;
            for (common_lengths, peaks) in common_lengths.iter().zip(peaks).rev() {
                let ceilings = load(simd, common_lengths).mul_add(length, load(simd, peaks));
                mask = (mask << LANES) | ceilings.simd_ge(threshold).to_bitmask();
            }
            while let Some(lane) = take_lowest_bit(&mut mask) {
                packs.push(first_pack + lane);
            }
            first_pack += BLOCKS_PER_MASK * LANES;
        }
        packs
    }

    /// Step 3: for each of these packs of the tile, a score that the member at its peak is sure to reach.
    #[inline(always)]
    fn probe<S: Simd>(&self, simd: S, tile: Tile<'_>, packs: &[usize]) -> Vec<f32> {
        let mut scores = Vec::with_capacity(packs.len());
        let mut rows: Vec<&[HalfLanes]> = Vec::with_capacity(packs.len());
        for &pack in packs {
            let peak = self.peaks[pack / LANES].values[pack % LANES];
            let at_peak = load(simd, &self.pack_sums(pack)).simd_ge(peak).to_bitmask();
            let member = at_peak.trailing_zeros() as usize;
            scores.push(peak);
            let row = self.targets.member_row(tile.first_pack + pack, member);
            prefetch_start(row);
            rows.push(row);
        }
        for (score, row) in scores.iter_mut().zip(rows) {
            *score += self.least_common_part(simd, row);
        }
        scores
    }

    /// The common part of the newest query's score with one document, from the high halves of that one's weights.
    #[inline(always)]
    fn least_common_part<S: Simd>(&self, simd: S, row: &[HalfLanes]) -> f32 {
        let mut common = f32x16::splat(simd, 0.0);
        for (halves, ours) in row.iter().zip(&self.by_column) {
            let values = halves.map(|half| f32::from_bits(u32::from(half) << 16));
            common = load(simd, &Lanes { values }).mul_add(load(simd, ours), common);
        }
        common.reduce_sum()
    }

    /// The sums of the members of one pack of the tile.
    #[inline(always)]
    fn pack_sums(&self, pack: usize) -> Lanes {
        let (blocks, _) = self.sums.as_chunks::<LANES>();
        let mut sums = Lanes::default();
        for (sum, member) in sums.values.iter_mut().zip(&blocks[pack / LANES]) {
            *sum = member.values[pack % LANES];
        }
        sums
    }

    /// Makes every waiting visit, and offers each query the scores that reach its threshold.
    #[inline(always)]
    fn make_visits<S: Simd>(&mut self, simd: S) {
        let targets = self.targets;
        for (pack, visits) in self.visits.iter_mut().enumerate() {
            if visits.is_empty() {
                continue;
            }
            let columns = targets.pack_columns(pack);
            for visit in visits.iter() {
                prefetch(&self.visit_sums[visit.sums as usize]);
            }
            if visits.len() >= VISITS_TO_PREFETCH {
                for column in columns {
                    prefetch(column);
                }
            }
            for visit in visits.iter() {
                let query = &mut self.queries[visit.query as usize];
                let rare_parts = load(simd, &self.visit_sums[visit.sums as usize]);
                let scores = common_parts(simd, &query.common, columns) + rare_parts;
                let mut reached = scores.simd_ge(query.shortlist.threshold).to_bitmask();
                while let Some(member) = take_lowest_bit(&mut reached) {
                    let doc = targets.docs[pack * LANES + member];
                    query.shortlist.offer(doc, scores.as_slice()[member]);
                }
            }
            visits.clear();
        }
        self.visit_sums.clear();
    }
}

/// A guess that enough packs reach to give `top` good probes, given the best guess in each lane.
#[inline(always)]
fn least_guess_to_probe(best_guesses: [f32; LANES], top: usize) -> f32 {
    let lanes_wanted = top.saturating_add(SPARE_PROBES).min(LANES);
    let position = LANES - lanes_wanted;
    // No guess is negative, so they sort as their bits do.
    let mut bits = best_guesses.map(f32::to_bits);
    bits.select_nth_unstable(position);
    f32::from_bits(bits[position])
}

/// The common part of a query's score with each member of a pack.
#[inline(always)]
fn common_parts<S: Simd>(simd: S, terms: &[CommonTerm], columns: &[Lanes]) -> f32x16<S> {
    let mut sums = [f32x16::splat(simd, 0.0); PARTIAL_SUMS];
    let (groups, _) = terms.as_chunks::<PARTIAL_SUMS>();
    for group in groups {
        for (sum, term) in sums.iter_mut().zip(group) {
            *sum = load(simd, &columns[term.column as usize]).mul_add(term.weight, *sum);
        }
    }
    (sums[0] + sums[1]) + (sums[2] + sums[3])
}
