//! The commonest spelling of each stem, which readers are shown in its place.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::counter::LocalCounts;
use super::matrix_builder::UNCOUNTED;
use crate::base::Strings;

/// How often one thread met one spelling of a term.
pub struct Use<'a> {
    pub term: u32,
    pub spelling: &'a str,
    pub count: u64,
}

/// One spelling for each term. Of two that are equally common, the shorter wins, and then the first in order.
///
/// Each spelling has a local id of its own until the rows are renumbered, so no text is read again.
pub fn commonest(counted: &LocalCounts, final_ids: &[Vec<u32>]) -> Strings {
    commonest_of(uses(counted, final_ids))
}

/// Every spelling that each thread met.
pub fn uses<'a>(counted: &'a LocalCounts, final_ids: &[Vec<u32>]) -> Vec<Use<'a>> {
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
    uses
}

/// [`commonest`], from the uses of every term.
pub fn commonest_of(mut uses: Vec<Use<'_>>) -> Strings {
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
