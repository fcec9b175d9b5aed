//! The inverted index: for each term, the posting list of the documents that hold it.

use std::ops::Range;
use std::thread;

use super::matrix_builder::TermTally;
use super::{Counts, Entries};
use crate::base::{DocId, Id, TermId};

/// Every thread reads all rows, so beyond this many the reading outweighs the writing that they share.
const MOST_THREADS: usize = 8;

/// With fewer cells than this, a thread takes longer to start than to do its share.
const CELLS_PER_THREAD: usize = 1 << 16;

/// All posting lists, one after another.
#[derive(Debug)]
pub struct Postings {
    /// Where each term's list starts, and where the last one ends.
    starts: Vec<usize>,
    docs: Vec<u32>,
    counts: Vec<u32>,
}

impl Postings {
    /// Transposes the matrix by document. Each thread fills the lists of its own range of terms.
    pub fn of(by_doc: &Counts, tallies: &[TermTally]) -> Self {
        let mut starts = Vec::with_capacity(tallies.len() + 1);
        let mut size = 0;
        for tally in tallies {
            starts.push(size);
            size += tally.docs as usize;
        }
        starts.push(size);

        let mut docs = vec![0; size];
        let mut counts = vec![0; size];
        let mut free_docs = docs.as_mut_slice();
        let mut free_counts = counts.as_mut_slice();
        let mut shares = Vec::new();
        for terms in equal_shares(&starts) {
            let cells = starts[terms.end] - starts[terms.start];
            shares.push(Share {
                first_term: terms.start,
                starts: &starts[terms],
                docs: free_docs.split_off_mut(..cells).unwrap_or_default(),
                counts: free_counts.split_off_mut(..cells).unwrap_or_default(),
            });
        }
        // These are not rayon's threads. Those may all be waiting for the result, and one that waits within rayon
        // takes on other work, which could ask for the postings again.
        thread::scope(|scope| {
            let own_share = shares.pop();
            for share in shares {
                scope.spawn(|| share.fill(by_doc));
            }
            if let Some(share) = own_share {
                share.fill(by_doc);
            }
        });
        Self {
            starts,
            docs,
            counts,
        }
    }

    /// A term's documents.
    #[inline]
    pub fn list(&self, term: TermId) -> Entries<'_, DocId> {
        let span = self.starts[term.index()]..self.starts[term.index() + 1];
        Entries {
            ids: bytemuck::cast_slice(&self.docs[span.clone()]),
            counts: &self.counts[span],
        }
    }
}

/// Ranges of terms with about as many cells each.
fn equal_shares(starts: &[usize]) -> Vec<Range<usize>> {
    let terms = starts.len() - 1;
    let cells = starts[terms];
    let threads = rayon::current_num_threads().min(MOST_THREADS);
    let shares = (cells / CELLS_PER_THREAD).clamp(1, threads);
    let first_term =
        |share: usize| starts[..terms].partition_point(|&start| start < cells * share / shares);
    (0..shares)
        .map(|share| first_term(share)..first_term(share + 1))
        .collect()
}

/// The posting lists of consecutive terms, still to be filled.
struct Share<'a> {
    first_term: usize,
    starts: &'a [usize],
    docs: &'a mut [u32],
    counts: &'a mut [u32],
}

impl Share<'_> {
    fn fill(self, by_doc: &Counts) {
        let offset = self.starts.first().copied().unwrap_or(0);
        let mut next_places: Vec<usize> = self.starts.iter().map(|start| start - offset).collect();
        for (row, doc) in by_doc.outer_iterator().zip(0..) {
            // Counting is done in vectors, and beats a search that the processor cannot predict.
            let is_earlier = |&term: &u32| u32::from(term < self.first_term as u32);
            let skipped = row.indices().iter().map(is_earlier).sum::<u32>() as usize;
            for (&term, &count) in row.indices()[skipped..].iter().zip(&row.data()[skipped..]) {
                let Some(place) = next_places.get_mut(term as usize - self.first_term) else {
                    break;
                };
                self.docs[*place] = doc;
                self.counts[*place] = count;
                *place += 1;
            }
        }
    }
}
