//! The commonest spelling of each stem, which readers are shown in its place.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::counter::LocalCounts;
use super::matrix_builder::UNCOUNTED;
use crate::base::Strings;

/// How often one thread met one spelling of a term.
struct Use<'a> {
    term: u32,
    spelling: &'a str,
    count: u64,
}

/// One spelling for each term. Of two that are equally common, the shorter wins, and then the first in order.
///
/// Each spelling has a local id of its own until the rows are renumbered, so no text is read again.
pub fn commonest(counted: &LocalCounts, final_ids: &[Vec<u32>]) -> Strings {
    let mut uses = Vec::new();
    for (thread, totals) in counted.totals().into_iter().enumerate() {
        let spellings = counted.lexicons[thread].spellings.iter();
        for ((spelling, count), &term) in spellings.zip(totals).zip(&final_ids[thread]) {
            if term != UNCOUNTED {
                uses.push(Use {
                    term,
                    spelling,
                    count,
                });
            }
        }
    }
    uses.par_sort_unstable_by_key(|found| (found.term, found.spelling));
    uses.dedup_by(|next, kept| {
        let is_same = next.term == kept.term && next.spelling == kept.spelling;
        if is_same {
            kept.count += next.count;
        }
        is_same
    });
    let preference = |found: &&Use<'_>| (Reverse(found.count), found.spelling.len());
    uses.chunk_by(|a, b| a.term == b.term)
        .filter_map(|of_term| of_term.iter().min_by_key(preference))
        .map(|found| found.spelling)
        .collect()
}
