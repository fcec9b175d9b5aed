//! Files that appear whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// Whether anything, even a broken link, has this name.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// A complete file under a temporary name. If it is dropped, nothing is left.
pub struct NewFile {
    draft: NamedTempFile,
    path: PathBuf,
}

impl NewFile {
    /// Writes the file beside its final place.
    pub fn write(
        path: &Path,
        fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>,
    ) -> Result<Self> {
        let write = || {
            ensure!(
                path.metadata().ok().is_none_or(|there| there.is_file()),
                "it is not a regular file; choose another name"
            );
            let folder = path
                .parent()
                .filter(|folder| !folder.as_os_str().is_empty())
                .unwrap_or(Path::new("."));
            // A plain `File` gets the usual permissions, where a temporary one would be private.
            let draft = tempfile::Builder::new()
                .prefix(".tfidf-")
                .make_in(folder, |path| File::create_new(path))?;
            let mut out = BufWriter::with_capacity(1 << 16, draft.as_file());
            fill(&mut out)?;
            out.flush()?;
            drop(out);
            draft.as_file().sync_all()?;
            Ok(Self {
                draft,
                path: path.to_owned(),
            })
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }

    /// Gives the file its name.
    pub fn publish(self, overwrite: bool) -> Result<()> {
        let moved = if overwrite {
            self.draft.persist(&self.path)
        } else {
            self.draft.persist_noclobber(&self.path)
        };
        moved
            .map(drop)
            .map_err(io::Error::from)
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}
