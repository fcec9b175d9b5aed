//! Renders an answer's rows, as text in some format or into a frame.

use std::borrow::Borrow;
use std::io::{self, Write};

use rayon::prelude::*;

use super::{Format, GuardedCells, TableWriter};
use crate::answers::{Answer, Column, Field, Kind};
use crate::base::Value;

/// A data frame: all that a command would print, held in memory for a program.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub fields: Vec<Field>,
    /// Each row has an exact value for each column.
    pub rows: Vec<Vec<Value<'static>>>,
    /// Warnings and caveats, and why there are no rows if there are none.
    pub remarks: Vec<String>,
    /// What the rows come to.
    pub summary: Option<String>,
    /// The SVG that was asked for in place of rows.
    pub figure: Option<String>,
}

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
                let cells = |row: I::Item| {
                    let cell = |column: &Column<R>| column.value(model, row.borrow()).into_owned();
                    columns.iter().map(cell).collect::<Vec<_>>()
                };
                let indices = (0..count).into_par_iter();
                frame.rows.par_extend(
                    indices.flat_map_iter(|index| rows_of(index).into_iter().map(cells)),
                );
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
