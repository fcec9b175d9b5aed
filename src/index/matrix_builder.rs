//! The matrix by document while it is being made: appended to, and then renumbered in place.

use std::ops::Range;

use anyhow::{Result, anyhow};
use rayon::prelude::*;

use super::Counts;
pub use super::row_order::UNCOUNTED;
use super::row_order::{self, PackedCell};

/// Rows to a thread, where they need not go by batch: enough to make handing them out free.
const ROWS_PER_TASK: usize = 1024;

/// Rows of term ids with their counts.
#[derive(Default)]
pub struct MatrixBuilder {
    pub ids: Vec<u32>,
    pub counts: Vec<u32>,
    /// Where each row ends in `ids` and `counts`.
    ends: Vec<usize>,
}

/// New ids for some consecutive rows.
pub struct Renumbering<'a> {
    pub rows: Range<usize>,
    /// By old id. Without them, the rows are only put in order.
    pub new_ids: Option<&'a [u32]>,
}

/// How much of one term the rows have.
#[derive(Clone, Copy, Debug, Default)]
pub struct TermTally {
    /// The rows that hold it.
    pub docs: u32,
    /// The sum of its counts.
    pub total: u64,
}

impl MatrixBuilder {
    pub fn rows(&self) -> usize {
        self.ends.len()
    }

    /// Where each row lies in `ids` and `counts`.
    pub fn row_spans(&self) -> impl Iterator<Item = Range<usize>> {
        let starts = [0].iter().chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| start..end)
    }

    pub fn end_row(&mut self) {
        self.ends.push(self.ids.len());
    }

    /// Moves the rows of `more` to the end.
    pub fn append(&mut self, more: &mut Self) {
        let offset = self.ids.len();
        self.ends.extend(more.ends.iter().map(|end| offset + end));
        more.ends.clear();
        self.ids.append(&mut more.ids);
        self.counts.append(&mut more.counts);
    }

    /// Makes room at once, since growing step by step would hold two copies. Unused room costs nothing.
    pub fn reserve(&mut self, cells: usize) {
        // If the system refuses so much, the rows may still fit.
        let _ = self.ids.try_reserve_exact(cells);
        let _ = self.counts.try_reserve_exact(cells);
    }

    /// Gives all rows new ids, sorts each, drops what is [`UNCOUNTED`], and adds up the cells of one term.
    ///
    /// The renumberings must cover the rows, in order.
    pub fn renumber(&mut self, renumberings: Vec<Renumbering<'_>>) {
        let mut stretches = self.stretches(renumberings);
        stretches.par_iter_mut().for_each(Stretch::renumber);
        let kept: Vec<KeptCells> = stretches.into_iter().map(Stretch::into_kept).collect();

        // Each stretch has shrunk towards its own start, which leaves gaps to close.
        rayon::join(
            || close_gaps(&mut self.ids, &kept),
            || close_gaps(&mut self.counts, &kept),
        );
        let mut size = 0;
        for KeptCells { rows, cells } in kept {
            for end in &mut self.ends[rows] {
                *end += size;
            }
            size += cells.len();
        }
    }

    /// [`MatrixBuilder::renumber`] with the same new ids for every row.
    pub fn renumber_all(&mut self, new_ids: Option<&[u32]>) {
        let starts = (0..self.rows()).step_by(ROWS_PER_TASK);
        let renumberings = starts.map(|start| Renumbering {
            rows: start..self.rows().min(start + ROWS_PER_TASK),
            new_ids,
        });
        self.renumber(renumberings.collect());
    }

    /// Makes each of these rows, which are in rising order, a part of the row before it.
    pub fn join_to_previous(&mut self, rows: &[usize]) {
        if rows.is_empty() {
            return;
        }
        for &row in rows.iter().rev() {
            self.ends.remove(row - 1);
        }
        self.renumber_all(None);
    }

    fn stretches<'a>(&'a mut self, renumberings: Vec<Renumbering<'a>>) -> Vec<Stretch<'a>> {
        let mut ids = self.ids.as_mut_slice();
        let mut counts = self.counts.as_mut_slice();
        let mut ends = self.ends.as_mut_slice();
        let mut first_cell = 0;
        let mut stretches = Vec::new();
        for renumbering in renumberings {
            let own_ends = ends
                .split_off_mut(..renumbering.rows.len())
                .unwrap_or_default();
            let cells = own_ends.last().map_or(0, |end| end - first_cell);
            stretches.push(Stretch {
                renumbering,
                first_cell,
                ids: ids.split_off_mut(..cells).unwrap_or_default(),
                counts: counts.split_off_mut(..cells).unwrap_or_default(),
                ends: own_ends,
            });
            first_cell += cells;
        }
        stretches
    }

    /// A tally for each of so many terms.
    pub fn tally(&self, terms: usize) -> Vec<TermTally> {
        let count_docs = || {
            let mut docs = vec![0; terms];
            for &term in &self.ids {
                docs[term as usize] += 1;
            }
            docs
        };
        let add_counts = || {
            let mut totals = vec![0; terms];
            for (&term, &count) in self.ids.iter().zip(&self.counts) {
                totals[term as usize] += u64::from(count);
            }
            totals
        };
        let (docs, totals) = rayon::join(count_docs, add_counts);
        let pairs = docs.into_iter().zip(totals);
        pairs
            .map(|(docs, total)| TermTally { docs, total })
            .collect()
    }

    pub fn into_matrix(mut self, terms: usize) -> Result<Counts> {
        let shape = (self.rows(), terms);
        self.ends.insert(0, 0);
        Counts::try_new(shape, self.ends, self.ids, self.counts)
            .map_err(|(.., error)| anyhow!(error))
    }
}

fn close_gaps(values: &mut Vec<u32>, kept: &[KeptCells]) {
    let mut size = 0;
    for KeptCells { cells, .. } in kept {
        if cells.start != size {
            values.copy_within(cells.clone(), size);
        }
        size += cells.len();
    }
    values.truncate(size);
}

/// Consecutive rows, which one thread renumbers in place.
struct Stretch<'a> {
    renumbering: Renumbering<'a>,
    /// Where `ids` and `counts` start in the whole matrix.
    first_cell: usize,
    ids: &'a mut [u32],
    counts: &'a mut [u32],
    /// They count from the start of the matrix before renumbering, and from that of the stretch after it.
    ends: &'a mut [usize],
}

/// Where in the whole matrix a renumbered stretch has its cells.
struct KeptCells {
    rows: Range<usize>,
    cells: Range<usize>,
}

impl Stretch<'_> {
    fn renumber(&mut self) {
        if let Some(new_ids) = self.renumbering.new_ids {
            for id in self.ids.iter_mut() {
                *id = new_ids[*id as usize];
            }
        }
        let mut sorted = Vec::new();
        let mut start = 0;
        let mut kept = 0;
        for row in 0..self.ends.len() {
            let end = self.ends[row] - self.first_cell;
            row_order::sort(&self.ids[start..end], &self.counts[start..end], &mut sorted);
            kept = self.write_row(&sorted, kept);
            self.ends[row] = kept;
            start = end;
        }
    }

    /// Writes a sorted row from `start` on, and returns where it ends.
    fn write_row(&mut self, sorted: &[PackedCell], start: usize) -> usize {
        let mut end = start;
        let mut previous = UNCOUNTED;
        for cell in sorted.iter().filter(|cell| cell.id() != UNCOUNTED) {
            if cell.id() == previous {
                self.counts[end - 1] = self.counts[end - 1].saturating_add(cell.count());
            } else {
                self.ids[end] = cell.id();
                self.counts[end] = cell.count();
                end += 1;
            }
            previous = cell.id();
        }
        end
    }

    fn into_kept(self) -> KeptCells {
        let kept = self.ends.last().copied().unwrap_or(0);
        KeptCells {
            rows: self.renumbering.rows,
            cells: self.first_cell..self.first_cell + kept,
        }
    }
}
