//! Renders an answer's rows, as text in some format or into a frame.

use std::borrow::Borrow;
use std::io::{self, Write};

use rayon::prelude::*;

use super::{Format, Frame, FrameColumn, GuardedCells, TableWriter};
use crate::answers::{Answer, Kind};

/// Takes rows in batches, so that a large answer is never held whole on its way to a pipe.
pub struct AnswerWriter<'a, R> {
    answer: &'a Answer<R>,
    sink: Sink<'a>,
}

enum Sink<'a> {
    Text(Box<TableWriter<'a>>, Format),
    Frame(&'a mut Frame),
}

impl<'a, R: Sync + Send + 'static> AnswerWriter<'a, R> {
    pub fn to_text(answer: &'a Answer<R>, out: &'a mut dyn Write, format: Format) -> Self {
        let table = TableWriter::typed(out, format, &answer.fields(), None);
        let sink = Sink::Text(Box::new(table), format);
        Self { answer, sink }
    }

    pub fn to_frame(answer: &'a Answer<R>, frame: &'a mut Frame) -> Self {
        frame.fields = answer.fields();
        frame.columns = frame.fields.iter().map(FrameColumn::empty).collect();
        let sink = Sink::Frame(frame);
        Self { answer, sink }
    }

    /// Writes the rows that `rows_of` makes of each number in `0..count`. It runs on all threads, and the order holds.
    pub fn extend<I: IntoIterator<Item: Borrow<R>>>(
        &mut self,
        count: usize,
        rows_of: impl Fn(usize) -> I + Sync,
    ) -> io::Result<()> {
        let Answer { model, columns, .. } = self.answer;
        match &mut self.sink {
            Sink::Text(table, format) => table.extend(count, |index, formatted| {
                for row in rows_of(index) {
                    for column in columns {
                        // Moving a value takes as long as writing a short one, so most are only lent.
                        let value = column.value(model, row.borrow());
                        match column.field.kind {
                            kind @ (Kind::Excerpt | Kind::Mixed) => {
                                formatted.push_cell(&format.adapted(value, kind));
                            }
                            _ => formatted.push_cell(&value),
                        }
                    }
                    formatted.end_row();
                }
            }),
            Sink::Frame(frame) => {
                let empty = || frame.fields.iter().map(FrameColumn::empty).collect();
                let add_rows = |mut part: Vec<FrameColumn>, index| {
                    for row in rows_of(index) {
                        for (cells, column) in part.iter_mut().zip(columns) {
                            cells.push(column.value(model, row.borrow()));
                        }
                    }
                    part
                };
                let parts = (0..count).into_par_iter().fold(empty, add_rows);
                for part in parts.collect::<Vec<_>>() {
                    for (whole, cells) in frame.columns.iter_mut().zip(part) {
                        whole.append(cells);
                    }
                }
                Ok(())
            }
        }
    }

    pub fn finish(self) -> io::Result<GuardedCells> {
        match self.sink {
            Sink::Text(table, _) => table.finish(),
            Sink::Frame(..) => Ok(GuardedCells::default()),
        }
    }
}
