//! Puts the cells of one row in the order of their ids.

use fearless_simd::{Level, dispatch, prelude::*, u32x16};

/// Stands for the id of a word that is not counted. It sorts after every real id.
pub const UNCOUNTED: u32 = u32::MAX;

/// The ids that one vector holds.
const LANES: usize = 16;

/// Up to this many cells, comparing every id with every other in vectors is quicker than sorting.
const LONGEST_RANKED: usize = 128;

/// An id above its count in one integer, which sorts faster than a pair does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PackedCell {
    bits: u64,
}

impl PackedCell {
    fn new(id: u32, count: u32) -> Self {
        Self {
            bits: u64::from(id) << u32::BITS | u64::from(count),
        }
    }

    pub fn id(self) -> u32 {
        (self.bits >> u32::BITS) as u32
    }

    pub fn count(self) -> u32 {
        self.bits as u32
    }
}

/// Replaces `sorted` with a row's cells, by rising id.
///
/// The cells of one id may have been added up, and cells that are [`UNCOUNTED`] may stand anywhere.
pub fn sort(ids: &[u32], counts: &[u32], sorted: &mut Vec<PackedCell>) {
    sorted.clear();
    if ids.len() <= LONGEST_RANKED {
        sorted.resize(ids.len(), PackedCell::new(UNCOUNTED, 0));
        dispatch!(Level::new(), simd => place_by_rank(simd, ids, counts, sorted));
    } else {
        let cells = ids.iter().zip(counts);
        sorted.extend(cells.map(|(&id, &count)| PackedCell::new(id, count)));
        sorted.sort_unstable();
    }
}

/// A cell's place is the number of lower ids. Cells of one id thus share a place, and leave those after it empty.
#[inline(always)]
fn place_by_rank<S: Simd>(simd: S, ids: &[u32], counts: &[u32], sorted: &mut [PackedCell]) {
    for (own_ids, own_counts) in ids.chunks(LANES).zip(counts.chunks(LANES)) {
        let own = u32x16::from_fn(simd, |lane| own_ids.get(lane).copied().unwrap_or(0));
        let mut ranks = u32x16::splat(simd, 0);
        for &other in ids {
            ranks = own.simd_gt(other).select(ranks + 1, ranks);
        }
        let cells = own_ids.iter().zip(own_counts);
        for ((&id, &count), &rank) in cells.zip(ranks.as_slice()) {
            let place = &mut sorted[rank as usize];
            *place = PackedCell::new(id, place.count().saturating_add(count));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn rows_of_every_length_come_out_in_order_with_all_their_counts() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut sorted = Vec::new();
        for length in 0..LONGEST_RANKED + 2 * LANES {
            // These ids repeat, lie on both sides of 2³¹, and include UNCOUNTED.
            let random_id = |_| random.u32(0..=85) * (UNCOUNTED / 85);
            let ids: Vec<u32> = (0..length).map(random_id).collect();
            let counts: Vec<u32> = (0..length).map(|_| random.u32(1..9)).collect();
            let mut expected = BTreeMap::new();
            for (&id, &count) in ids.iter().zip(&counts) {
                *expected.entry(id).or_insert(0) += count;
            }
            expected.remove(&UNCOUNTED);

            sort(&ids, &counts, &mut sorted);
            sorted.retain(|cell| cell.id() != UNCOUNTED);
            assert!(sorted.is_sorted());
            let mut found = BTreeMap::new();
            for cell in &sorted {
                *found.entry(cell.id()).or_insert(0) += cell.count();
            }
            assert_eq!(found, expected);
        }
    }
}
