//! Formats a long output on all threads, and hands it on in order.

use std::io;

use rayon::prelude::*;

/// About this many bytes are formatted between two writes: enough to keep the threads busy, and few enough to
/// stay in their caches.
const ROUND_BYTES: usize = 512 << 10;
/// The items in the first round. One item can be a whole document's terms, so it starts small.
const FIRST_ROUND: usize = 16;

/// Has `fill` add the items `0..count` to parts that `new_part` makes, and gives the parts to `take` in order.
///
/// `take` returns the bytes in its part, from which the size of the next round follows.
pub fn format_in_order<Part: Send>(
    count: usize,
    new_part: impl Fn() -> Part + Sync + Send,
    fill: impl Fn(usize, &mut Part) + Sync + Send,
    mut take: impl FnMut(Part) -> io::Result<usize>,
) -> io::Result<()> {
    let mut start = 0;
    let mut round = FIRST_ROUND;
    while start < count {
        let end = count.min(start + round);
        let add_item = |mut part, item| {
            fill(item, &mut part);
            part
        };
        let parts: Vec<Part> = (start..end)
            .into_par_iter()
            .fold(&new_part, add_item)
            .collect();
        let mut bytes = 0;
        for part in parts {
            bytes += take(part)?;
        }
        start = end;
        round = if bytes < ROUND_BYTES {
            round * 2
        } else {
            round.div_ceil(2)
        };
    }
    Ok(())
}
