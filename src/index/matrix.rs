//! Lays rows out as the two sparse matrices, on all threads.

use anyhow::{Result, anyhow};
use rayon::prelude::*;

use super::Counts;
use super::counter::Block;

/// For each term, the number of rows that hold it and the sum of its counts.
pub fn tally(blocks: &[&Block], terms: usize) -> Vec<(u64, u64)> {
    let share = blocks.len().div_ceil(rayon::current_num_threads().min(4)).max(1);
    let tally_share = |blocks: &[&Block]| {
        let mut tallies = vec![(0, 0); terms];
        for cell in blocks.iter().flat_map(|block| &block.cells) {
            let (df, total) = &mut tallies[cell.term() as usize];
            *df += 1;
            *total += u64::from(cell.count());
        }
        tallies
    };
    let add = |mut sum: Vec<(u64, u64)>, more: Vec<(u64, u64)>| {
        sum.iter_mut().zip(more).for_each(|(sum, more)| *sum = (sum.0 + more.0, sum.1 + more.1));
        sum
    };
    blocks.par_chunks(share).map(tally_share).reduce_with(add).unwrap_or_default()
}

/// The matrix stored by document.
pub fn by_doc(blocks: Vec<Block>, terms: usize) -> Result<Counts> {
    let mut starts = vec![0];
    let mut size = 0;
    for block in &blocks {
        starts.extend(block.row_ends.iter().map(|end| size + end));
        size += block.cells.len();
    }
    let (mut ids, mut counts) = (vec![0; size], vec![0; size]);
    let places = cut(&mut ids, &mut counts, blocks.iter().map(|block| block.cells.len()));
    blocks.into_par_iter().zip(places).for_each(|(block, (ids, counts))| {
        for ((id, count), cell) in ids.iter_mut().zip(counts).zip(block.cells) {
            (*id, *count) = (cell.term(), cell.count());
        }
    });
    Counts::try_new((starts.len() - 1, terms), starts, ids, counts).map_err(|(.., error)| anyhow!(error))
}

/// The same matrix stored by term. Each thread fills the posting lists of its own range of terms.
pub fn by_term(by_doc: &Counts, lengths: impl Iterator<Item = usize>) -> Result<Counts> {
    let mut starts = vec![0];
    starts.extend(lengths.scan(0, |sum, length| {
        *sum += length;
        Some(*sum)
    }));
    let (size, parts) = (by_doc.nnz(), rayon::current_num_threads().min(8));
    let mut bounds: Vec<usize> =
        (0..parts).map(|part| starts.partition_point(|&start| start < size * part / parts)).collect();
    bounds.push(by_doc.cols());

    let (mut docs, mut counts) = (vec![0; size], vec![0; size]);
    let places = cut(&mut docs, &mut counts, bounds.windows(2).map(|range| starts[range[1]] - starts[range[0]]));
    bounds.par_windows(2).zip(places).for_each(|(range, (docs, counts))| {
        let (first, end) = (range[0], range[1]);
        let mut next: Vec<usize> = starts[first..end].iter().map(|start| start - starts[first]).collect();
        for (row, doc) in by_doc.outer_iterator().zip(0..) {
            let skipped = row.indices().partition_point(|&term| (term as usize) < first);
            for (&term, &count) in row.indices()[skipped..].iter().zip(&row.data()[skipped..]) {
                let Some(place) = next.get_mut(term as usize - first) else { break };
                (docs[*place], counts[*place]) = (doc, count);
                *place += 1;
            }
        }
    });
    Counts::try_new_csc(by_doc.shape(), starts, docs, counts).map_err(|(.., error)| anyhow!(error))
}

/// Cuts two parallel arrays into consecutive pieces of the given lengths.
fn cut<'a>(
    mut ids: &'a mut [u32],
    mut counts: &'a mut [u32],
    lengths: impl Iterator<Item = usize>,
) -> Vec<(&'a mut [u32], &'a mut [u32])> {
    lengths.filter_map(|length| ids.split_off_mut(..length).zip(counts.split_off_mut(..length))).collect()
}
