//! Decodes a Parquet file on all threads.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use anyhow::{Result, anyhow, ensure};
use parquet::basic::Compression::{GZIP, SNAPPY, UNCOMPRESSED, ZSTD};
use parquet::basic::Type as PhysicalType;
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, Length, RowGroupReader, SerializedFileReader};
use parquet::schema::types::ColumnDescriptor;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::input::Input;
use super::parts::Part;
use super::row_labels::RowLabels;
use super::{column, size_check};
use crate::base::Cells;
use crate::corpus::size::binary_table_size;
use crate::input::files::budget::{Budget, TooLarge};
use crate::input::tables::batch::{MOST_COLUMNS, TooManyColumns};
use crate::input::worker::{PartSink, Request};

/// The levels that writers put between a list or a map and its values.
const LIST_LEVELS: [&str; 7] = [
    "list",
    "element",
    "item",
    "array",
    "bag",
    "array_element",
    "key_value",
];

/// What is known of a table once all its cells have been sent.
#[derive(Serialize, Deserialize)]
pub struct Summary {
    pub headings: Vec<String>,
    pub rows: usize,
    /// The columns in which some values have no text.
    pub left_out: Vec<String>,
    pub row_labels: Option<RowLabels>,
}

/// Sends each column's cells as [`Part`]s.
pub fn decode(request: Request, send: PartSink<'_>) -> Result<Summary> {
    let budget = Budget::new(request.max_size);
    let input = match request.path {
        Some(path) => Input::OnDisk(path),
        None => Input::InMemory(request.bytes.into()),
    };
    decode_file(input, &budget, send).map_err(|error| match error.downcast_ref::<ParquetError>() {
        Some(cause) => {
            anyhow!("damaged, cut short or no Parquet file ({cause}); download or save it again")
        }
        None => error,
    })
}

fn decode_file(input: Input, budget: &Budget, send: PartSink<'_>) -> Result<Summary> {
    let trusted_bytes = size_check::trusted_bytes(input.len());
    let file = SerializedFileReader::new(input)?;
    let columns = file.metadata().file_metadata().schema_descr().columns();
    ensure!(columns.len() <= MOST_COLUMNS, TooManyColumns);
    let mut groups = Vec::new();
    let mut rows = 0_u64;
    let mut values = 0_u64;
    let mut stated_sizes = vec![0_u64; columns.len()];
    for (number, group) in file.metadata().row_groups().iter().enumerate() {
        groups.push(RowGroup {
            reader: file.get_row_group(number)?,
            first_row: rows as usize,
        });
        rows = rows.saturating_add(group.num_rows().cast_unsigned());
        for (size, chunk) in stated_sizes.iter_mut().zip(group.columns()) {
            *size = size.saturating_add(chunk.uncompressed_size().cast_unsigned());
            if !is_vector(chunk.column_descr()) {
                values = values.saturating_add(chunk.num_values().cast_unsigned());
            }
        }
    }
    // Each cell and each value of a list is paid for with a byte at least, so a file of too many is refused unread.
    let cells = rows.saturating_mul(columns.len() as u64);
    budget.admit(binary_table_size(cells.max(values), rows as usize))?;

    // Any other fault that the measuring meets is left for the decoding to report.
    let is_too_large = || {
        let budget = budget.alone();
        let spend = |group: &RowGroup| size_check::spend_on_strings(&*group.reader, &budget);
        groups
            .iter()
            .try_for_each(spend)
            .is_err_and(|error| error.is::<TooLarge>())
    };
    let verdict = OnceLock::new();
    let send = &|part: &[u8]| {
        let is_refused = budget.spent() > trusted_bytes && *verdict.get_or_init(is_too_large);
        let limit = budget.limit();
        ensure!(!is_refused, TooLarge { limit });
        send(part)
    };
    let decode_chunk = |number: usize| {
        let column = number % columns.len();
        let group = &groups[number / columns.len()];
        let has_text = group.decode(column, stated_sizes[column], budget, send)?;
        Ok((!has_text).then_some(column))
    };
    // The bridge hands out the chunks in order, so that few parts have to wait for earlier ones.
    let chunks = (0..groups.len() * columns.len()).par_bridge();
    let left_out: Vec<Option<usize>> = chunks.map(decode_chunk).collect::<Result<_>>()?;
    let left_out: BTreeSet<usize> = left_out.into_iter().flatten().collect();
    Ok(Summary {
        headings: columns.iter().map(|column| name(column)).collect(),
        rows: rows as usize,
        row_labels: RowLabels::of(file.metadata().file_metadata()),
        left_out: left_out.iter().map(|&at| name(&columns[at])).collect(),
    })
}

struct RowGroup<'a> {
    reader: Box<dyn RowGroupReader + 'a>,
    first_row: usize,
}

impl RowGroup<'_> {
    /// Sends the cells of one column, and tells whether all of its values have a text.
    fn decode(
        &self,
        column: usize,
        stated_size: u64,
        budget: &Budget,
        send: PartSink<'_>,
    ) -> Result<bool> {
        let metadata = self.reader.metadata();
        let descriptor = metadata.column(column).column_descr();
        if is_vector(descriptor) {
            return Ok(false);
        }
        let codec = metadata.column(column).compression();
        ensure!(
            matches!(codec, UNCOMPRESSED | SNAPPY | GZIP(_) | ZSTD(_)),
            "packed in a way that is not read, such as Brotli or LZ4; save it again, with Snappy, zstd or gzip"
        );
        let mut rows = 0;
        let mut send_cells = |cells: Cells| {
            // Beside its text, a cell takes a byte or two.
            let room = Vec::with_capacity(cells.text_len() + 3 * cells.len());
            let part = Part {
                column,
                first_row: self.first_row + rows,
                cells,
                stated_size,
            };
            rows += part.cells.len();
            send(&postcard::to_extend(&part, room)?)
        };
        let values = self.reader.get_column_reader(column)?;
        let has_text = column::read(values, descriptor, budget, &mut send_cells)?;
        ensure!(
            rows as i64 == metadata.num_rows(),
            "the column {} has more or fewer rows than the others; save the file again",
            name(descriptor)
        );
        Ok(has_text)
    }
}

/// Whether a column holds lists of real numbers. An embedding is many times the size of its text.
fn is_vector(column: &ColumnDescriptor) -> bool {
    let is_real = matches!(
        column.physical_type(),
        PhysicalType::FLOAT | PhysicalType::DOUBLE
    );
    is_real && column.max_rep_level() > 0
}

/// A nested column is named as in JSON, such as `author.name`.
fn name(column: &ColumnDescriptor) -> String {
    let is_list = column.max_rep_level() > 0;
    let mut parts = Vec::new();
    for part in column.path().parts() {
        if parts.is_empty() || !(is_list && LIST_LEVELS.contains(&part.as_str())) {
            parts.push(part.trim());
        }
    }
    parts.join(".")
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use parquet::data_type::{ByteArray, ByteArrayType};
    use parquet::file::writer::SerializedFileWriter;
    use parquet::schema::parser::parse_message_type;

    use super::*;
    use crate::corpus::Size;

    #[test]
    fn a_file_that_repeats_a_long_string_is_refused_long_before_the_limit_is_filled() {
        let schema =
            parse_message_type("message table { required binary text (STRING); }").unwrap();
        let mut bytes = Vec::new();
        let mut file =
            SerializedFileWriter::new(&mut bytes, Arc::new(schema), Arc::default()).unwrap();
        let mut group = file.next_row_group().unwrap();
        let mut column = group.next_column().unwrap().unwrap();
        // 3,000 rows of 64 KB come to 188 MB.
        let values = vec![ByteArray::from(vec![b'a'; 64 << 10]); 3000];
        column
            .typed::<ByteArrayType>()
            .write_batch(&values, None, None)
            .unwrap();
        column.close().unwrap();
        group.close().unwrap();
        file.close().unwrap();

        let input = || Input::InMemory(bytes.clone().into());
        let budget = Budget::new(Size(180 << 20));
        let outcome = decode_file(input(), &budget, &|_| Ok(()));
        assert!(outcome.is_err_and(|error| error.is::<TooLarge>()));
        assert!(budget.spent() < 70 << 20);
        assert!(decode_file(input(), &Budget::new(Size(190 << 20)), &|_| Ok(())).is_ok());
    }
}
