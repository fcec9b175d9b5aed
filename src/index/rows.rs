//! The matrix by document while it is being made: appended to, renumbered in place, and then transposed.

use std::ops::Range;

use anyhow::{Result, anyhow};
use rayon::prelude::*;

use super::Counts;

/// Stands for the id of a word that is not counted.
pub const UNCOUNTED: u32 = u32::MAX;

/// Rows of term ids with their counts.
#[derive(Clone, Default)]
pub struct MatrixBuilder {
    pub ids: Vec<u32>,
    pub counts: Vec<u32>,
    ends: Vec<usize>,
}

impl MatrixBuilder {
    pub fn end_row(&mut self) {
        self.ends.push(self.ids.len());
    }

    /// Moves the rows of `more` to the end.
    pub fn append(&mut self, more: &mut Self) {
        self.ends
            .extend(more.ends.drain(..).map(|end| self.ids.len() + end));
        self.ids.append(&mut more.ids);
        self.counts.append(&mut more.counts);
    }

    /// Makes room at once, if there is any: growing step by step would hold two copies. Unused room costs nothing.
    pub fn reserve(&mut self, cells: usize) {
        let _ = (
            self.ids.try_reserve_exact(cells),
            self.counts.try_reserve_exact(cells),
        );
    }

    /// Gives each stretch of rows its final ids, sorts every row, and adds up the spellings of one term.
    pub fn renumber(&mut self, stretches: &[(Range<usize>, &[u32])]) {
        let start = |row: usize| row.checked_sub(1).map_or(0, |before| self.ends[before]);
        let spans: Vec<Range<usize>> = stretches
            .iter()
            .map(|(rows, _)| start(rows.start)..start(rows.end))
            .collect();
        let cells = cut(&mut self.ids, spans.iter().map(Range::len))
            .into_par_iter()
            .zip(cut(&mut self.counts, spans.iter().map(Range::len)));
        let ends = cut(&mut self.ends, stretches.iter().map(|(rows, _)| rows.len()));
        let work = cells.zip(ends).zip(stretches).zip(&spans);
        let kept: Vec<usize> = work
            .map(|((((ids, counts), ends), stretch), span)| {
                renumber(ids, counts, (span.start, ends), stretch.1)
            })
            .collect();

        let mut size = 0;
        for (((rows, _), span), kept) in stretches.iter().zip(spans).zip(kept) {
            self.ids.copy_within(span.start..span.start + kept, size);
            self.counts.copy_within(span.start..span.start + kept, size);
            self.ends[rows.clone()]
                .iter_mut()
                .for_each(|end| *end += size);
            size += kept;
        }
        self.ids.truncate(size);
        self.counts.truncate(size);
    }

    /// For each term, the number of rows that hold it and the sum of its counts.
    pub fn tally(&self, terms: usize) -> Vec<(u64, u64)> {
        let df = || {
            let mut df = vec![0_u32; terms];
            self.ids.iter().for_each(|&term| df[term as usize] += 1);
            df
        };
        let totals = || {
            let mut totals = vec![0; terms];
            self.ids
                .iter()
                .zip(&self.counts)
                .for_each(|(&term, &count)| totals[term as usize] += u64::from(count));
            totals
        };
        let (df, totals) = rayon::join(df, totals);
        df.into_iter().map(u64::from).zip(totals).collect()
    }

    pub fn into_matrix(mut self, terms: usize) -> Result<Counts> {
        self.ends.insert(0, 0);
        Counts::try_new(
            (self.ends.len() - 1, terms),
            self.ends,
            self.ids,
            self.counts,
        )
        .map_err(|(.., error)| anyhow!(error))
    }
}

/// Returns the number of cells that are left. `ends` count from `offset` before, and from 0 after.
fn renumber(
    ids: &mut [u32],
    counts: &mut [u32],
    (offset, ends): (usize, &mut [usize]),
    final_ids: &[u32],
) -> usize {
    ids.iter_mut().for_each(|id| *id = final_ids[*id as usize]);
    let (mut row, mut start, mut kept) = (Vec::new(), 0, 0);
    for end in ends {
        // A term and its count in one integer sort faster than a pair does.
        row.extend(
            (start..*end - offset).map(|at| u64::from(ids[at]) << 32 | u64::from(counts[at])),
        );
        row.sort_unstable();
        let mut previous = UNCOUNTED;
        for (term, count) in row
            .drain(..)
            .map(|cell| ((cell >> 32) as u32, cell as u32))
            .take_while(|cell| cell.0 != UNCOUNTED)
        {
            if std::mem::replace(&mut previous, term) == term {
                counts[kept - 1] = counts[kept - 1].saturating_add(count);
            } else {
                (ids[kept], counts[kept]) = (term, count);
                kept += 1;
            }
        }
        start = std::mem::replace(end, kept) - offset;
    }
    kept
}

/// The same matrix stored by term. Each thread fills the posting lists of its own range of terms.
pub fn transpose(by_doc: &Counts, lengths: impl Iterator<Item = usize>) -> Result<Counts> {
    let mut starts = vec![0];
    starts.extend(lengths.scan(0, |sum, length| {
        *sum += length;
        Some(*sum)
    }));
    let (size, parts) = (by_doc.nnz(), rayon::current_num_threads().min(8));
    let mut bounds: Vec<usize> = (0..parts)
        .map(|part| starts.partition_point(|&start| start < size * part / parts))
        .collect();
    bounds.push(by_doc.cols());

    let (mut docs, mut counts) = (vec![0; size], vec![0; size]);
    let sizes = || {
        bounds
            .windows(2)
            .map(|range| starts[range[1]] - starts[range[0]])
    };
    let places = cut(&mut docs, sizes())
        .into_par_iter()
        .zip(cut(&mut counts, sizes()));
    bounds
        .par_windows(2)
        .zip(places)
        .for_each(|(range, (docs, counts))| {
            let (first, end) = (range[0], range[1]);
            let mut next: Vec<usize> = starts[first..end]
                .iter()
                .map(|start| start - starts[first])
                .collect();
            for (row, doc) in by_doc.outer_iterator().zip(0..) {
                // Counting is done in vectors, and beats a search that the processor cannot predict.
                let skipped = row
                    .indices()
                    .iter()
                    .map(|&term| u32::from(term < first as u32))
                    .sum::<u32>() as usize;
                for (&term, &count) in row.indices()[skipped..].iter().zip(&row.data()[skipped..]) {
                    let Some(place) = next.get_mut(term as usize - first) else {
                        break;
                    };
                    (docs[*place], counts[*place]) = (doc, count);
                    *place += 1;
                }
            }
        });
    Counts::try_new_csc(by_doc.shape(), starts, docs, counts).map_err(|(.., error)| anyhow!(error))
}

/// Cuts a slice into consecutive pieces of the given lengths.
fn cut<T>(mut whole: &mut [T], lengths: impl Iterator<Item = usize>) -> Vec<&mut [T]> {
    lengths
        .filter_map(|length| whole.split_off_mut(..length))
        .collect()
}
