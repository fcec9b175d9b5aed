//! A folder of Parquet parts, in which Spark, Hadoop and Dask also keep files that are no data.

use std::path::Path;

use anyhow::{Result, bail};
use hashbrown::HashSet;

use crate::input::files::found::{Found, real_path};
use crate::input::files::zip_archive::Member;
use crate::input::tables::TableFormat;

/// A table format in which only a log tells which rows of the Parquet files still count.
struct LoggedFormat {
    name: &'static str,
    /// The log's folder, and how the name of one of its files starts.
    folder: &'static str,
    file: &'static str,
}

const LOGGED_FORMATS: [LoggedFormat; 3] = [
    LoggedFormat {
        name: "a Delta table",
        folder: "_delta_log",
        file: "",
    },
    LoggedFormat {
        name: "a Hudi table",
        folder: ".hoodie",
        file: "",
    },
    LoggedFormat {
        name: "an Iceberg table",
        folder: "metadata",
        file: "snap-",
    },
];

impl LoggedFormat {
    /// The disk or the archive is asked, since the log may be hidden, or --include may have left it out of the files.
    fn has_log_in(&self, folder: &Path) -> bool {
        let mut entries = folder
            .join(self.folder)
            .read_dir()
            .into_iter()
            .flatten()
            .flatten();
        entries.any(|entry| entry.file_name().to_string_lossy().starts_with(self.file))
    }

    fn has_log_beside(&self, member: &Member) -> bool {
        let start = format!("/{}/{}", self.folder, self.file);
        member.archive_has(|name| format!("/{name}").contains(&start))
    }
}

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

/// Fails if some parts belong to a Delta, Hudi or Iceberg table.
pub fn ensure_no_log(parts: &[&Found]) -> Result<()> {
    let mut seen = HashSet::new();
    for part in parts {
        let is_archived = part.member.is_some();
        let place = part
            .path
            .parent()
            .filter(|_| !is_archived)
            .unwrap_or(&part.path);
        if !seen.insert(place) {
            continue;
        }
        let real_place = real_path(place);
        for format in &LOGGED_FORMATS {
            let table = match &part.member {
                Some(member) => format.has_log_beside(member).then_some(place),
                None => real_place
                    .ancestors()
                    .find(|folder| format.has_log_in(folder)),
            };
            if let Some(table) = table {
                bail!(
                    "{} holds {}, whose parts still have the rows that {} says were deleted or replaced; \
                     export the table as one Parquet or CSV file",
                    table.display(),
                    format.name,
                    format.folder
                );
            }
        }
    }
    Ok(())
}
