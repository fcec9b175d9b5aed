//! The cells of a Parquet file on their way from the worker.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::Cells;
use crate::corpus::Size;

/// Consecutive cells of one column.
#[derive(Serialize, Deserialize)]
pub struct Part {
    pub column: usize,
    /// The row of the first cell, from 0.
    pub first_row: usize,
    pub cells: Cells,
    /// The bytes that the file says the whole column has when it is unpacked.
    pub stated_size: u64,
}

/// Puts parts in order. Several threads decode row groups side by side, so some parts come before their turn.
pub struct ReceivedColumns {
    columns: Vec<ReceivedColumn>,
    /// A stated size can lie, so all columns together get no more room in advance than a load may fill.
    room_left: u64,
}

#[derive(Default)]
struct ReceivedColumn {
    cells: Cells,
    /// By their first row.
    early: BTreeMap<usize, Cells>,
}

impl ReceivedColumns {
    pub fn new(limit: Size) -> Self {
        Self {
            columns: Vec::new(),
            room_left: limit.bytes(),
        }
    }

    /// Takes a part with at least one cell.
    pub fn add(&mut self, part: Part) {
        if part.column >= self.columns.len() {
            self.columns.resize_with(part.column + 1, Default::default);
        }
        let column = &mut self.columns[part.column];
        if part.first_row == 0 {
            // A column that grew by doubling would be copied again and again.
            let room = part.stated_size.min(self.room_left);
            self.room_left -= room;
            column.cells.reserve(room as usize);
        }
        column.early.insert(part.first_row, part.cells);
        while let Some(next) = column.early.remove(&column.cells.len()) {
            column.cells.append(&next);
        }
    }

    pub fn into_cells(self) -> Vec<Cells> {
        let columns = self.columns.into_iter();
        columns.map(|column| column.cells).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_that_come_in_any_order_give_the_rows_in_theirs() {
        let part = |column, first_row, cells: &[&str]| Part {
            column,
            first_row,
            cells: cells.iter().collect(),
            stated_size: u64::MAX,
        };
        let mut columns = ReceivedColumns::new(Size(100));
        columns.add(part(1, 3, &["d"]));
        columns.add(part(1, 2, &[""]));
        columns.add(part(0, 0, &["x", "y", "z", ""]));
        columns.add(part(1, 0, &["a", "b"]));
        let columns = columns.into_cells();
        assert!(columns[0].iter().eq(["x", "y", "z", ""]));
        assert!(columns[1].iter().eq(["a", "b", "", "d"]));
    }
}
