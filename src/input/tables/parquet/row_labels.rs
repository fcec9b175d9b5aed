//! Row labels that pandas keeps in a file's metadata and not in a column, because they count in equal steps.

use parquet::file::metadata::FileMetaData;
use serde::{Deserialize, Serialize};

use crate::base::Cells;

/// Such as the ids 101, 102, 103 after `set_index("id")`.
#[derive(Serialize, Deserialize)]
pub struct RowLabels {
    pub name: String,
    start: i64,
    stop: i64,
    step: i64,
}

impl RowLabels {
    /// Labels without a name are only pandas' way of having none, and are left out. So are those that do not fit the
    /// number of rows: a program that filters or joins a table keeps the metadata of the one that it began with.
    pub fn of(file: &FileMetaData) -> Option<Self> {
        let entries = file.key_value_metadata()?;
        let entry = entries.iter().find(|entry| entry.key == "pandas")?;
        let description: serde_json::Value = serde_json::from_str(entry.value.as_ref()?).ok()?;
        let labels = Self::deserialize(description.pointer("/index_columns/0")?).ok()?;
        let distance = labels.stop.abs_diff(labels.start);
        let count = (labels.step != 0).then(|| distance.div_ceil(labels.step.unsigned_abs()))?;
        (count == file.num_rows().cast_unsigned()).then_some(labels)
    }

    pub fn cells(&self, rows: usize) -> Cells {
        let label = |row: usize| i128::from(self.start) + row as i128 * i128::from(self.step);
        (0..rows).map(|row| label(row).to_string()).collect()
    }
}
