//! Picks the best few, with ties in a fixed order.

use std::cmp::Ordering;

/// As a number of rows: no limit.
pub const ALL: usize = usize::MAX;

/// The highest scores so far. Ids must arrive in rising order.
pub struct Best<I> {
    kept: Vec<(I, f64)>,
    top: usize,
    bar: f64,
}

impl<I: Copy + Ord> Best<I> {
    pub fn new(top: usize) -> Self {
        Self {
            kept: Vec::new(),
            top,
            bar: f64::NEG_INFINITY,
        }
    }

    /// Returns the score that later ones must beat.
    #[inline]
    pub fn offer(&mut self, id: I, score: f64) -> f64 {
        if score > self.bar {
            self.kept.push((id, score));
            if self.kept.len() == self.top.saturating_mul(2).max(32) {
                self.bar = self.kept.select_nth_unstable_by(self.top, better_first).1.1;
                self.kept.truncate(self.top);
            }
        }
        self.bar
    }

    /// Best first, and ties by id.
    pub fn finish(mut self) -> Vec<(I, f64)> {
        self.kept.sort_unstable_by(better_first);
        self.kept.truncate(self.top);
        self.kept
    }
}

/// The `top` highest scores, best first and ties by id. Ids must arrive in rising order.
pub fn best<I: Copy + Ord>(scored: impl Iterator<Item = (I, f64)>, top: usize) -> Vec<(I, f64)> {
    let mut best = Best::new(top);
    for (id, score) in scored {
        best.offer(id, score);
    }
    best.finish()
}

/// The order of every ranked list.
pub fn better_first<I: Ord>(a: &(I, f64), b: &(I, f64)) -> Ordering {
    b.1.partial_cmp(&a.1)
        .unwrap_or(Ordering::Equal)
        .then(a.0.cmp(&b.0))
}

/// At most `size` of the ids, in their order and the same on every run.
pub fn sample<I: Ord>(mut ids: Vec<I>, size: usize) -> Vec<I> {
    if ids.len() > size {
        let mut random = fastrand::Rng::with_seed(0);
        for at in 0..size {
            let other = random.u32(at as u32..ids.len() as u32);
            ids.swap(at, other as usize);
        }
        ids.truncate(size);
        ids.sort_unstable();
    }
    ids
}
