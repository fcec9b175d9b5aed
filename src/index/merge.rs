//! Joins the threads' lexicons into one sorted vocabulary.

use std::cmp::Ordering;

use rayon::prelude::*;

use super::matrix_builder::UNCOUNTED;
use crate::base::{Strings, first_16_bytes};
use crate::text::Lexicon;

/// The length that stands for every term longer than a key's prefix.
const LONG: u16 = 17;

/// Fewer keys than this are sorted before another thread has woken.
const FEWEST_TO_SHARE: usize = 4096;

/// All terms, and what became of each thread's ids.
pub struct Merged {
    /// In code-point order.
    pub terms: Strings,
    /// For each lexicon, the place in `terms` of each of its ids, or [`UNCOUNTED`].
    pub final_ids: Vec<Vec<u32>>,
}

/// An entry of a lexicon, with enough of its text to settle nearly every comparison without a cache miss.
struct SortKey {
    /// The first 16 bytes, which as big-endian numbers sort as the text does.
    prefix: [u64; 2],
    /// At most [`LONG`].
    length: u16,
    thread: u16,
    id: u32,
}

impl SortKey {
    fn new(lexicon: &Lexicon, thread: u16, id: usize) -> Self {
        let term = lexicon.texts[id].as_bytes();
        let halves: [u64; 2] = bytemuck::cast(first_16_bytes(term));
        Self {
            prefix: halves.map(u64::from_be),
            length: term.len().min(LONG.into()) as u16,
            thread,
            id: id as u32,
        }
    }

    fn text<'a>(&self, lexicons: &'a [Lexicon]) -> &'a str {
        &lexicons[usize::from(self.thread)].texts[self.id as usize]
    }

    #[inline]
    fn compare(&self, other: &Self, lexicons: &[Lexicon]) -> Ordering {
        let by_prefix = self.prefix_number().cmp(&other.prefix_number());
        by_prefix.then_with(|| {
            if self.length == LONG && other.length == LONG {
                self.text(lexicons).cmp(other.text(lexicons))
            } else {
                self.length.cmp(&other.length)
            }
        })
    }

    #[inline]
    fn prefix_number(&self) -> u128 {
        let [high, low] = self.prefix;
        u128::from(high) << u64::BITS | u128::from(low)
    }
}

/// Sorts the terms of all lexicons, and numbers them.
pub fn merge(lexicons: &[Lexicon]) -> Merged {
    let mut keys = Vec::with_capacity(lexicons.iter().map(|lexicon| lexicon.roles.len()).sum());
    for (lexicon, thread) in lexicons.iter().zip(0..) {
        let ids = (0..lexicon.roles.len()).into_par_iter();
        keys.par_extend(ids.map(|id| SortKey::new(lexicon, thread, id)));
    }
    keys.retain(|key| lexicons[usize::from(key.thread)].roles[key.id as usize].is_term());
    sort_by_prefix(&mut keys, rayon::current_num_threads());
    let same_prefix = keys.par_chunk_by_mut(|a, b| a.prefix == b.prefix);
    same_prefix.for_each(|keys| keys.sort_unstable_by(|a, b| a.compare(b, lexicons)));
    let (terms, final_ids) = rayon::join(|| spell(&keys, lexicons), || number(&keys, lexicons));
    Merged { terms, final_ids }
}

/// Sorts on so many threads. The standard sort has no branch on a comparison, and so beats rayon's.
fn sort_by_prefix(keys: &mut [SortKey], threads: usize) {
    if threads <= 1 || keys.len() < FEWEST_TO_SHARE {
        return keys.sort_unstable_by_key(SortKey::prefix_number);
    }
    let (lower, _, higher) =
        keys.select_nth_unstable_by_key(keys.len() / 2, SortKey::prefix_number);
    rayon::join(
        || sort_by_prefix(lower, threads.div_ceil(2)),
        || sort_by_prefix(higher, threads.div_ceil(2)),
    );
}

/// The sorted keys, in runs that stand for one term each.
fn by_term<'a>(
    keys: &'a [SortKey],
    lexicons: &'a [Lexicon],
) -> impl Iterator<Item = &'a [SortKey]> {
    keys.chunk_by(|a, b| a.compare(b, lexicons).is_eq())
}

fn spell(keys: &[SortKey], lexicons: &[Lexicon]) -> Strings {
    let bytes = keys.iter().map(|key| usize::from(key.length)).sum();
    let mut text = Vec::with_capacity(bytes);
    let mut ends = Vec::with_capacity(keys.len());
    for same_term in by_term(keys, lexicons) {
        let key = &same_term[0];
        if key.length == LONG {
            text.extend_from_slice(key.text(lexicons).as_bytes());
        } else {
            // A short term is all in its key, which spares a trip to its lexicon. A copy of fixed size is the quickest.
            let end = text.len() + usize::from(key.length);
            text.extend_from_slice(&key.prefix_number().to_be_bytes());
            text.truncate(end);
        }
        ends.push(text.len());
    }
    // Whole terms were copied, so this cannot fail.
    Strings::from_ends(String::from_utf8(text).unwrap_or_default(), ends)
}

fn number(keys: &[SortKey], lexicons: &[Lexicon]) -> Vec<Vec<u32>> {
    let mut final_ids: Vec<Vec<u32>> = lexicons
        .iter()
        .map(|lexicon| vec![UNCOUNTED; lexicon.roles.len()])
        .collect();
    for (same_term, term) in by_term(keys, lexicons).zip(0..) {
        for key in same_term {
            final_ids[usize::from(key.thread)][key.id as usize] = term;
        }
    }
    final_ids
}
