//! Top-k selection, with ties in a fixed order.

use std::cmp::Ordering;

/// As a number of rows: no limit.
pub const ALL: usize = usize::MAX;

/// A collector holds at least this many items before it drops the worst, so that a small `top` does not make it
/// select after every other offer.
const SMALLEST_BUFFER: usize = 32;

/// One row of a ranked list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scored<I> {
    /// A document, a term, or a position in a list of the caller's.
    pub id: I,
    /// Higher is better.
    pub score: f64,
}

/// Collects the highest scores. Ids must arrive in rising order, so that a later tie always loses.
pub struct TopCollector<I> {
    kept: Vec<Scored<I>>,
    top: usize,
    /// More than `top` items have scored at least this.
    threshold: f64,
}

impl<I: Copy + Ord> TopCollector<I> {
    pub fn new(top: usize) -> Self {
        Self {
            kept: Vec::new(),
            top,
            threshold: f64::NEG_INFINITY,
        }
    }

    /// Keeps an item for as long as it may be among the best.
    #[inline]
    pub fn offer(&mut self, id: I, score: f64) {
        if score > self.threshold {
            self.kept.push(Scored { id, score });
            // Halving a full buffer takes constant time for each item, which a heap would not.
            if self.kept.len() == self.top.saturating_mul(2).max(SMALLEST_BUFFER) {
                self.kept.select_nth_unstable_by(self.top, better_first);
                self.threshold = self.kept[self.top].score;
                self.kept.truncate(self.top);
            }
        }
    }

    /// The score that later items must beat.
    #[inline]
    pub fn threshold(&self) -> f64 {
        self.threshold
    }

    /// Best first, and ties by id.
    pub fn finish(mut self) -> Vec<Scored<I>> {
        self.kept.sort_unstable_by(better_first);
        self.kept.truncate(self.top);
        self.kept
    }
}

/// The `top` highest scores, best first and ties by id. Ids must arrive in rising order.
pub fn best<I: Copy + Ord>(scores: impl Iterator<Item = (I, f64)>, top: usize) -> Vec<Scored<I>> {
    let mut collector = TopCollector::new(top);
    for (id, score) in scores {
        collector.offer(id, score);
    }
    collector.finish()
}

/// The order of every ranked list.
pub fn better_first<I: Ord>(a: &Scored<I>, b: &Scored<I>) -> Ordering {
    let by_score = b.score.partial_cmp(&a.score).unwrap_or(Ordering::Equal);
    by_score.then(a.id.cmp(&b.id))
}

/// The rank, from 1, that each of a few items has among `all`, which includes them.
///
/// Sorting everything would be slow. It is enough to count the items in each gap between the listed ones.
pub fn ranks_among<I: Copy + Ord>(
    listed: &[Scored<I>],
    all: impl Iterator<Item = Scored<I>>,
) -> Vec<usize> {
    let mut sorted = listed.to_vec();
    sorted.sort_unstable_by(better_first);
    // A gap ends with its listed item.
    let gap_of =
        |item: &Scored<I>| sorted.partition_point(|other| better_first(other, item).is_lt());
    let mut counts = vec![0; sorted.len() + 1];
    for item in all {
        counts[gap_of(&item)] += 1;
    }
    let mut so_far = 0;
    for count in &mut counts {
        so_far += *count;
        *count = so_far;
    }
    listed.iter().map(|item| counts[gap_of(item)]).collect()
}

/// At most `size` of the ids, in their order and the same on every run.
pub fn sample<I: Ord>(ids: Vec<I>, size: usize) -> Vec<I> {
    seeded_sample(ids, size, 0)
}

/// At most `size` of the ids, in their order and the same for the same seed.
pub fn seeded_sample<I: Ord>(mut ids: Vec<I>, size: usize, seed: u64) -> Vec<I> {
    if ids.len() > size {
        // The first steps of a Fisher-Yates shuffle. Drawing a u32 gives the same on every platform.
        let mut random = fastrand::Rng::with_seed(seed);
        for position in 0..size {
            let other = random.u32(position as u32..ids.len() as u32);
            ids.swap(position, other as usize);
        }
        ids.truncate(size);
        ids.sort_unstable();
    }
    ids
}
