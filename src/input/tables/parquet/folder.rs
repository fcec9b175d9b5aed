//! A folder of Parquet parts, in which Spark, Hadoop and Dask also keep files that are no data.

use std::path::Path;

use anyhow::{Result, bail};
use hashbrown::HashSet;

use crate::input::files::found::Found;
use crate::input::tables::TableFormat;

const DELTA_LOG: &str = "_delta_log";

/// Whether a file is in a folder such as `_temporary`, which readers of Parquet pass over. `_year=2024` is a partition.
pub fn is_in_work_folder(file: &Found) -> bool {
    let mut folders = file.name.split('/').rev().skip(1);
    !file.named && folders.any(|name| name.starts_with('_') && !name.contains('='))
}

/// Whether a file is a Parquet file that was found in a folder, and is data.
pub fn is_part(file: &Found) -> bool {
    !file.named
        && TableFormat::of(&file.source().extension()) == Some(TableFormat::Parquet)
        && !is_in_work_folder(file)
}

/// Fails if some parts belong to a Delta table, where only the log tells which of them still count.
pub fn ensure_no_delta_table(parts: &[&Found], files: &[Found]) -> Result<()> {
    let mut seen = HashSet::new();
    for part in parts {
        // The disk is asked, since --include may have left the log out of the files.
        let mut folders = part.path.ancestors().take_while(|&path| seen.insert(path));
        if let Some(table) = folders.find(|path| path.join(DELTA_LOG).is_dir()) {
            return refuse_delta_table(table);
        }
    }
    let is_archived_log =
        |file: &&Found| file.member.is_some() && file.name.split('/').any(|name| name == DELTA_LOG);
    match files.iter().find(is_archived_log) {
        Some(log) => refuse_delta_table(&log.path),
        None => Ok(()),
    }
}

fn refuse_delta_table(path: &Path) -> Result<()> {
    bail!(
        "{} holds a Delta table, whose parts still have the rows that {DELTA_LOG} says were deleted or replaced; \
         export the table as one Parquet or CSV file",
        path.display()
    )
}
