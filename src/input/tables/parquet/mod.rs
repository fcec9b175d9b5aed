//! Parquet files. A worker decodes one, and hands over its cells in parts while it goes on with the next.

mod column;
mod decode;
pub mod folder;
mod input;
mod parts;
mod row_labels;
mod size_check;
mod value;

use std::sync::{Mutex, PoisonError};

use anyhow::Result;

use self::decode::Summary;
use self::parts::{Part, ReceivedColumns};
use super::batch::Batch;
use super::table::Table;
use crate::base::Cells;
use crate::corpus::notes::Examples;
use crate::corpus::size::binary_table_size;
use crate::input::files::reader::Reader;
use crate::input::files::source::Source;
use crate::input::worker::Task;

pub const TASK: Task = Task {
    name: "parquet",
    run: |request, send| Ok(postcard::to_stdvec(&decode::decode(request, send)?)?),
    is_harmless: |_| false,
};

pub fn read(source: Source<'_>, reader: &Reader) -> Result<Table> {
    let columns = Mutex::new(ReceivedColumns::new(reader.budget.limit()));
    let receive = |bytes: &[u8]| {
        let part: Part = postcard::from_bytes(bytes)?;
        reader.budget.spend(part.cells.text_len() as u64)?;
        let mut columns = columns.lock().unwrap_or_else(PoisonError::into_inner);
        columns.add(part);
        Ok(())
    };
    let answer = reader.contained_in_parts(&TASK, source, &receive)?;
    let summary: Summary = postcard::from_bytes(&answer)?;
    let columns = columns.into_inner().unwrap_or_else(PoisonError::into_inner);
    let mut headings = summary.headings;
    let mut batch = Batch {
        columns: columns.into_cells(),
        rows: summary.rows,
    };
    let text_len = batch.columns.iter().map(Cells::text_len).sum::<usize>() as u64;
    let unpaid = binary_table_size(text_len, batch.rows) - text_len;
    reader.budget.spend(unpaid)?;
    if let Some(labels) = summary.row_labels {
        batch.widen(headings.len())?;
        batch.columns.push(labels.cells(batch.rows));
        headings.push(labels.name);
    }
    let mut table = Table::new(headings, batch);
    if !summary.left_out.is_empty() {
        table.notes.warn(format!(
            "some values in {} are vectors, binary data or of another type without a text, and are read as blank",
            Examples::from_iter(&summary.left_out)
        ));
    }
    Ok(table)
}
