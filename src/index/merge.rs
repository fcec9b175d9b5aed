//! Joins the threads' vocabularies into one sorted list.

use rayon::prelude::*;

use super::counter::LocalTerms;
use super::id_table::padded;
use super::rows::UNCOUNTED;
use crate::base::Strings;

/// A local term, with enough of its text to settle nearly every comparison on the spot.
struct SortKey {
    prefix: (u64, u64),
    /// Capped at one more than the prefix holds.
    length: u16,
    thread: u16,
    id: u32,
}

const LONG: u16 = 17;

/// The sorted vocabulary, and for each thread the final id of each of its own.
pub fn vocabulary(locals: &[LocalTerms]) -> (Strings, Vec<Vec<u32>>) {
    let mut keys = Vec::with_capacity(locals.iter().map(|local| local.terms.len()).sum());
    for (local, thread) in locals.iter().zip(0..) {
        keys.par_extend((0..local.terms.len()).into_par_iter().map(|id| {
            let term = local.terms[id].as_bytes();
            let prefix = u128::from_be_bytes(padded(term));
            let length = term.len().min(LONG.into()) as u16;
            SortKey {
                prefix: ((prefix >> 64) as u64, prefix as u64),
                length,
                thread,
                id: id as u32,
            }
        }));
    }
    keys.retain(|key| locals[key.thread as usize].counted[key.id as usize]);
    let text = |key: &SortKey| &locals[key.thread as usize].terms[key.id as usize];
    let order = |a: &SortKey, b: &SortKey| {
        let by_prefix = (a.prefix, a.length).cmp(&(b.prefix, b.length));
        if by_prefix.is_eq() && a.length == LONG {
            text(a).cmp(text(b))
        } else {
            by_prefix
        }
    };
    keys.par_sort_unstable_by(order);

    let same_terms = || keys.chunk_by(|a, b| order(a, b).is_eq());
    let number = || {
        let mut final_ids: Vec<Vec<u32>> = locals
            .iter()
            .map(|local| vec![UNCOUNTED; local.terms.len()])
            .collect();
        for (same, id) in same_terms().zip(0..) {
            same.iter()
                .for_each(|key| final_ids[key.thread as usize][key.id as usize] = id);
        }
        final_ids
    };
    let spell = || {
        let mut terms = Strings::with_capacity(
            keys.len(),
            keys.iter().map(|key| usize::from(key.length)).sum(),
        );
        for key in same_terms().map(|same| &same[0]) {
            // A short term is all in its key, which spares a trip to its thread's list.
            let prefix = (u128::from(key.prefix.0) << 64 | u128::from(key.prefix.1)).to_be_bytes();
            terms.push(
                prefix
                    .get(..key.length.into())
                    .and_then(|short| str::from_utf8(short).ok())
                    .unwrap_or_else(|| text(key)),
            );
        }
        terms
    };
    rayon::join(spell, number)
}
