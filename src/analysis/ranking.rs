//! Picks the best few, with ties in a fixed order.

use std::cmp::Ordering;

/// As a number of rows: no limit.
pub const ALL: usize = usize::MAX;

/// The `top` highest scores, best first and ties by id. Ids must arrive in rising order.
#[inline]
pub fn best(scored: impl Iterator<Item = (u32, f64)>, top: usize) -> Vec<(u32, f64)> {
    let (mut kept, mut bar) = (Vec::new(), f64::NEG_INFINITY);
    let room = top.saturating_mul(2).max(32);
    scored.for_each(|(id, score)| {
        if score > bar {
            kept.push((id, score));
            if kept.len() == room {
                bar = kept.select_nth_unstable_by(top, better_first).1.1;
                kept.truncate(top);
            }
        }
    });
    kept.sort_unstable_by(better_first);
    kept.truncate(top);
    kept
}

/// The order of every ranked list.
pub fn better_first(a: &(u32, f64), b: &(u32, f64)) -> Ordering {
    b.1.partial_cmp(&a.1).unwrap_or(Ordering::Equal).then(a.0.cmp(&b.0))
}

/// At most `size` of the ids, in their order and the same on every run.
pub fn sample(mut ids: Vec<u32>, size: usize) -> Vec<u32> {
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
