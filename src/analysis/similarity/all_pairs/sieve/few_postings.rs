//! The sieve's short way, for a query whose rare terms have few postings, such as a log line.
//!
//! Steps 2 to 4 read every slot, so for all queries they take time with the square of the corpus. This reads only the
//! documents in the postings. That is enough whenever the best of them score more than common terms alone can give.

use fearless_simd::prelude::*;

use super::{Query, Sieve};
use crate::analysis::similarity::all_pairs::lanes::LANES;
use crate::analysis::similarity::all_pairs::targets::BLOCK;
use crate::base::prefetch_start;

/// A posting costs about as much here as this many slots do in steps 2 to 4.
const SLOTS_PER_POSTING: usize = 128;
/// Makes up for the bits that the high half of a weight lacks.
const HALF_WEIGHT_MARGIN: f32 = 1.01;

/// A document that shares a rare term with the query.
struct Match {
    pack: usize,
    member: usize,
    rare_part: f32,
    /// A little short of the true value, or 0 until it is worked out.
    common_part: f32,
}

impl Sieve<'_> {
    /// Fills the query's shortlist and returns true, or else at most raises its threshold.
    #[inline(always)]
    pub(super) fn search_few_postings<S: Simd>(&mut self, simd: S, query: &mut Query) -> bool {
        let targets = self.targets;
        let postings: usize = self.rare.iter().map(|term| term.postings.len()).sum();
        if postings * SLOTS_PER_POSTING >= targets.docs.len() {
            return false;
        }
        let mut matches = self.matches(postings);
        raise_threshold(query, &matches);
        matches.retain(|found| {
            let ceiling = found.rare_part + query.common_length * targets.common_length(found.pack);
            ceiling >= query.shortlist.threshold
        });
        for found in &matches {
            prefetch_start(targets.member_row(found.pack, found.member));
        }
        for found in &mut matches {
            let row = targets.member_row(found.pack, found.member);
            found.common_part = self.least_common_part(simd, row);
        }
        raise_threshold(query, &matches);

        // The first pack has the longest common parts, so it bounds the score of every document that was not read.
        if query.common_length * targets.common_length(0) >= query.shortlist.threshold {
            return false;
        }
        for found in matches {
            let ceiling = found.rare_part + HALF_WEIGHT_MARGIN * found.common_part;
            if ceiling >= query.shortlist.threshold {
                let columns = targets.pack_columns(found.pack);
                let mut score = found.rare_part;
                for term in &query.common {
                    score += term.weight * columns[term.column as usize].values[found.member];
                }
                let doc = targets.docs[found.pack * LANES + found.member];
                query.shortlist.offer(doc, score);
            }
        }
        true
    }

    /// Each document in the query's postings, once. The sums are zero again afterwards.
    fn matches(&mut self, postings: usize) -> Vec<Match> {
        let sums: &mut [f32] = bytemuck::cast_slice_mut(&mut self.sums);
        for term in &self.rare {
            for posting in term.postings {
                sums[posting.slot as usize] += term.weight * posting.weight;
            }
        }
        let mut matches = Vec::with_capacity(postings);
        for posting in self.rare.iter().flat_map(|term| term.postings) {
            let slot = posting.slot as usize;
            let rare_part = std::mem::take(&mut sums[slot]);
            if rare_part > 0.0 {
                matches.push(Match {
                    pack: slot / BLOCK * LANES + slot % LANES,
                    member: slot % BLOCK / LANES,
                    rare_part,
                    common_part: 0.0,
                });
            }
        }
        matches
    }
}

fn raise_threshold(query: &mut Query, matches: &[Match]) {
    let least_score = |found: &Match| found.rare_part + found.common_part;
    let mut scores: Vec<f32> = matches.iter().map(least_score).collect();
    query.shortlist.raise_threshold(&mut scores);
}
