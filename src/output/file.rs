//! Files that appear whole or not at all.
//!
//! A file has no name while it is written, so the system frees it however the process ends. When it is complete it
//! gets a temporary name beside its destination, and is at once renamed.

use std::fs::{File, Metadata};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempPath;

/// Linux gives up on a chain of links at the same length.
const MOST_LINKS: usize = 40;

/// Whether anything, even a broken link, has this name.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Fails if the name is taken, unless `force` allows replacing what has it.
pub fn ensure_free(path: &Path, force: bool) -> io::Result<()> {
    if force || !is_taken(path) {
        return Ok(());
    }
    let message = format!("{} exists; pass --force to replace it", path.display());
    Err(io::Error::new(io::ErrorKind::AlreadyExists, message))
}

/// Writes a file whole or not at all. It replaces another only with `force`.
pub fn write_file(path: &Path, bytes: &[u8], force: bool) -> Result<()> {
    ensure_free(path, force)?;
    NewFile::write(path, |out| Ok(out.write_all(bytes)?))?.publish(force)
}

/// A complete file without a name. If it is dropped, nothing is left.
pub struct NewFile {
    draft: File,
    /// As the user gave it, for messages.
    path: PathBuf,
    /// Where that path's links lead.
    destination: PathBuf,
}

impl NewFile {
    /// Has `fill` write the file, on the disk where it will stay.
    pub fn write(
        path: &Path,
        fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>,
    ) -> Result<Self> {
        let write = || {
            // Renaming over a device or a pipe would destroy it.
            let is_special = path.metadata().is_ok_and(|existing| !existing.is_file());
            ensure!(!is_special, "it is not a regular file; choose another name");
            let destination = follow_links(path)?;
            let draft = tempfile::tempfile_in(folder_of(&destination))?;
            let mut out = BufWriter::with_capacity(1 << 16, &draft);
            fill(&mut out)?;
            out.flush()?;
            drop(out);
            draft.sync_all()?;
            Ok(Self {
                draft,
                path: path.to_owned(),
                destination,
            })
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }

    /// Gives the file its name. One that it replaces hands down its owner and its permissions.
    pub fn publish(self, overwrite: bool) -> Result<()> {
        let publish = || -> io::Result<()> {
            let replaced = self.destination.metadata().ok();
            let named = self
                .link(replaced.as_ref())
                .or_else(|_| self.copy(replaced.as_ref()))?;
            if overwrite {
                Ok(named.persist(&self.destination)?)
            } else {
                Ok(named.persist_noclobber(&self.destination)?)
            }
        };
        publish().with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// Gives the draft itself a temporary name, which takes no time.
    #[cfg(target_os = "linux")]
    fn link(&self, replaced: Option<&Metadata>) -> io::Result<TempPath> {
        use std::os::fd::AsRawFd;

        use rustix::fs::{AtFlags, CWD, linkat};

        inherit_access(&self.draft, replaced)?;
        let draft = format!("/proc/self/fd/{}", self.draft.as_raw_fd());
        let link = |name: &Path| Ok(linkat(CWD, &draft, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
        Ok(self.make_beside(link)?.into_temp_path())
    }

    #[cfg(not(target_os = "linux"))]
    fn link(&self, _: Option<&Metadata>) -> io::Result<TempPath> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Copies the draft to a temporary name, for systems that cannot name an open file.
    fn copy(&self, replaced: Option<&Metadata>) -> io::Result<TempPath> {
        // A plain `File` gets the usual permissions, where a temporary one would be private.
        let copy = self.make_beside(|name| File::create_new(name))?;
        inherit_access(copy.as_file(), replaced)?;
        let mut draft = &self.draft;
        draft.rewind()?;
        io::copy(&mut draft, &mut copy.as_file())?;
        copy.as_file().sync_all()?;
        Ok(copy.into_temp_path())
    }

    /// Has `make` create something under an unused, hidden name in the destination's folder.
    fn make_beside<T>(
        &self,
        make: impl FnMut(&Path) -> io::Result<T>,
    ) -> io::Result<tempfile::NamedTempFile<T>> {
        tempfile::Builder::new()
            .prefix(".tfidf-")
            .make_in(folder_of(&self.destination), make)
    }
}

/// Keeps a private file private.
fn inherit_access(file: &File, replaced: Option<&Metadata>) -> io::Result<()> {
    let Some(replaced) = replaced else {
        return Ok(());
    };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, but anybody may choose among their own groups.
        let _ = fchown(file, Some(replaced.uid()), None);
        let _ = fchown(file, None, Some(replaced.gid()));
    }
    file.set_permissions(replaced.permissions())
}

/// Where a chain of links ends. Unlike `canonicalize`, it also works when nothing is there yet.
fn follow_links(path: &Path) -> Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else {
            return Ok(path);
        };
        path = folder_of(&path).join(target);
    }
    bail!("it is a loop of links; choose another name")
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    fn draft(path: &Path) -> NewFile {
        NewFile::write(path, |out| Ok(out.write_all(b"new")?)).unwrap()
    }

    #[test]
    fn nothing_is_on_disk_until_the_file_is_published() {
        let folder = tempfile::tempdir().unwrap();
        let file = draft(&folder.path().join("a"));
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
        file.publish(false).unwrap();
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn links_stay_links_and_a_private_file_stays_private() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::write(path("private"), "old").unwrap();
        fs::set_permissions(path("private"), PermissionsExt::from_mode(0o600)).unwrap();
        symlink("private", path("near")).unwrap();
        symlink("near", path("far")).unwrap();
        symlink("absent", path("broken")).unwrap();

        let copy = draft(&path("far"))
            .copy(path("private").metadata().ok().as_ref())
            .unwrap();
        draft(&path("far")).publish(true).unwrap();
        draft(&path("broken")).publish(true).unwrap();

        assert!(
            path("far").is_symlink() && path("near").is_symlink() && path("broken").is_symlink()
        );
        assert_eq!(fs::read(path("absent")).unwrap(), b"new");
        for written in [path("private"), copy.to_path_buf()] {
            assert_eq!(fs::read(&written).unwrap(), b"new");
            assert_eq!(
                written.metadata().unwrap().permissions().mode() & 0o777,
                0o600
            );
        }
    }
}
