//! The cache of `--cache`: what the parsers made of each file, kept on the disk for later loads.
//!
//! An entry's name is a hash of all that a parser's result depends on, so an entry is never out of date. It ends in a
//! checksum, so a damaged or half-written one is only missing. That is why runs can share a cache without locks.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, SystemTime};

use blake3::{Hash, Hasher, OUT_LEN};
use tempfile::NamedTempFile;

use super::worker::{Request, Task};
use crate::corpus::CorpusOptions;

/// The entries have a folder of their own inside the one that the user names, which may hold anything else.
pub const FOLDER_NAME: &str = "parsed.tfidf-cache";

const ENVIRONMENT_VARIABLE: &str = "TFIDF_CACHE";
/// A hash of the parsers' source and of their libraries' versions, from `build.rs`.
const PARSERS_VERSION: &str = env!("TFIDF_PARSERS_VERSION");

const MOST_BYTES: u64 = 1 << 30;
const LONGEST_UNUSED: Duration = Duration::from_secs(30 * 24 * 60 * 60);
/// Even the smallest file takes this much of a disk.
const BLOCK_BYTES: u64 = 4096;
/// The coarsest file systems round a file's time by this much.
const CLOCK_STEP: Duration = Duration::from_secs(2);

/// A cache, for the length of one load. No failure of it is a failure of the load.
pub struct Cache {
    folder: PathBuf,
    /// Whether the folder exists and is the user's alone. Otherwise it is neither read nor written.
    is_private: bool,
    opened: SystemTime,
    has_grown: AtomicBool,
    first_error: OnceLock<io::Error>,
}

/// Stands for one file under one parser with its options.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    hash: Hash,
}

impl Key {
    pub fn of(task: &Task, request: &Request) -> Self {
        // A new field of a request does not compile until it is part of the key.
        let Request {
            argument,
            bytes,
            path: _,
            max_size,
            encoding,
        } = request;
        let encoding = encoding.map_or("", |encoding| encoding.name());
        let mut hasher = Hasher::new();
        for part in [
            PARSERS_VERSION.as_bytes(),
            task.name.as_bytes(),
            argument.as_bytes(),
            &max_size.bytes().to_le_bytes(),
            encoding.as_bytes(),
            bytes,
        ] {
            hasher.update(&(part.len() as u64).to_le_bytes());
            hasher.update(part);
        }
        Self {
            hash: hasher.finalize(),
        }
    }

    /// The key goes in too, so that an entry is of no use under another's name.
    fn checksum(self, result: &[u8]) -> [u8; OUT_LEN] {
        blake3::keyed_hash(self.hash.as_bytes(), result).into()
    }
}

impl Cache {
    /// The cache that the options name, or else the environment.
    pub fn chosen_by(options: &CorpusOptions) -> Option<Self> {
        let from_environment = || std::env::var_os(ENVIRONMENT_VARIABLE).map(PathBuf::from);
        let parent = options.cache.clone().or_else(from_environment)?;
        (!parent.as_os_str().is_empty()).then(|| Self::open(&parent))
    }

    fn open(parent: &Path) -> Self {
        let folder = parent.join(FOLDER_NAME);
        let error = make_private_folder(&folder).err();
        Self {
            folder,
            is_private: error.is_none(),
            opened: SystemTime::now(),
            has_grown: AtomicBool::new(false),
            first_error: error.map(OnceLock::from).unwrap_or_default(),
        }
    }

    fn path(&self, key: Key) -> PathBuf {
        self.folder.join(key.hash.to_hex().as_str())
    }

    /// The result that was kept under this key, if it is whole.
    pub fn get(&self, key: Key) -> Option<Vec<u8>> {
        if !self.is_private {
            return None;
        }
        // Windows sets the time only of a file that is open for writing.
        let file = File::options().read(true).write(true).open(self.path(key));
        let mut file = file.ok()?;
        let mut result = Vec::new();
        file.read_to_end(&mut result).ok()?;
        let checksum = result.split_off(result.len().checked_sub(OUT_LEN)?);
        if checksum != key.checksum(&result) {
            return None;
        }
        // An entry's time is that of its last use. Without it, the entry is only removed sooner.
        let _ = file.set_modified(SystemTime::now());
        Some(result)
    }

    /// Keeps a result. After one failure, such as a full disk, no more are tried.
    pub fn put(&self, key: Key, result: &[u8]) {
        if self.first_error.get().is_some() {
            return;
        }
        self.has_grown.store(true, Relaxed);
        if let Err(error) = self.write(key, result) {
            self.first_error.get_or_init(|| error);
        }
    }

    fn write(&self, key: Key, result: &[u8]) -> io::Result<()> {
        // Only its owner can read a temporary file.
        let mut file = NamedTempFile::new_in(&self.folder)?;
        file.write_all(result)?;
        file.write_all(&key.checksum(result))?;
        file.persist(self.path(key))?;
        Ok(())
    }

    /// Trims the cache if the load added to it, and says so if something could not be kept.
    pub fn close(&self) -> Option<String> {
        if self.has_grown.load(Relaxed) {
            self.trim(MOST_BYTES);
        }
        let cause = self.first_error.get()?.kind();
        Some(format!(
            "the cache {} cannot be written ({cause}), so files are parsed again; give --cache another folder",
            self.folder.display()
        ))
    }

    /// Removes the entries that are too old, and the least recently used ones beyond `most_bytes`.
    ///
    /// Those of this load stay, or a corpus above the limit would push itself out every time.
    fn trim(&self, most_bytes: u64) {
        let listing = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut entries: Vec<Entry> = listing.filter_map(Entry::of).collect();
        entries.sort_unstable_by_key(|entry| entry.last_use);
        let mut total: u64 = entries.iter().map(|entry| entry.bytes).sum();
        for entry in entries {
            let unused = self.opened.duration_since(entry.last_use);
            let unused = unused.unwrap_or_default();
            if unused <= CLOCK_STEP || (unused <= LONGEST_UNUSED && total <= most_bytes) {
                break;
            }
            // Another run may have removed it already.
            let _ = fs::remove_file(entry.path);
            total -= entry.bytes;
        }
    }
}

/// A file in the cache's folder.
struct Entry {
    path: PathBuf,
    bytes: u64,
    last_use: SystemTime,
}

impl Entry {
    fn of(file: fs::DirEntry) -> Option<Self> {
        let metadata = file.metadata().ok()?;
        Some(Self {
            path: file.path(),
            bytes: metadata.len().next_multiple_of(BLOCK_BYTES),
            last_use: metadata.modified().ok()?,
        })
    }
}

/// On Windows a folder takes the permissions of the one that holds it.
fn make_private_folder(folder: &Path) -> io::Result<()> {
    #[cfg(unix)]
    use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
    #[cfg(unix)]
    const OWNER_ONLY: u32 = 0o700;

    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    builder.mode(OWNER_ONLY);
    builder.recursive(true).create(folder)?;
    // Through a link, trimming would remove files that are no entries.
    if folder.is_symlink() {
        return Err(io::ErrorKind::NotADirectory.into());
    }
    // This fails if the folder belongs to another user, who could put any text into it.
    #[cfg(unix)]
    fs::set_permissions(folder, fs::Permissions::from_mode(OWNER_ONLY))?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::Size;
    use crate::input::WORKER_TASKS;

    const DAY: Duration = Duration::from_secs(24 * 60 * 60);

    fn key(bytes: &str) -> Key {
        Key::of(&WORKER_TASKS[0], &Request::of("html", bytes))
    }

    #[test]
    fn all_that_a_parser_is_given_goes_into_the_key() {
        let changes: [fn(&mut Request); 4] = [
            |request| request.argument.push('x'),
            |request| request.bytes[0] += 1,
            |request| request.max_size = Size(1),
            |request| request.encoding = Some(encoding_rs::GBK),
        ];
        for change in changes {
            let mut changed = Request::of("html", "fox");
            change(&mut changed);
            assert_ne!(Key::of(&WORKER_TASKS[0], &changed), key("fox"));
        }
        let request = Request::of("html", "fox");
        assert_ne!(Key::of(&WORKER_TASKS[1], &request), key("fox"));
    }

    #[test]
    fn an_entry_that_is_cut_changed_or_renamed_is_missing() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::open(folder.path());
        cache.put(key("a"), b"red fox");
        assert_eq!(cache.get(key("a")).unwrap(), b"red fox");
        let path = cache.path(key("a"));
        let whole = fs::read(&path).unwrap();
        fs::write(cache.path(key("b")), &whole).unwrap();
        assert_eq!(cache.get(key("b")), None);
        for position in 0..whole.len() {
            let mut changed = whole.clone();
            changed[position] ^= 1;
            for damaged in [&changed, &whole[..position]] {
                fs::write(&path, damaged).unwrap();
                assert_eq!(cache.get(key("a")), None);
            }
        }
    }

    #[test]
    fn trimming_takes_the_least_recently_used_and_spares_this_load() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::open(folder.path());
        let days_unused = [("a", 50), ("b", 40), ("c", 3), ("d", 2), ("e", 0)];
        for (name, days) in days_unused {
            cache.put(key(name), b"text");
            let file = File::options().write(true).open(cache.path(key(name)));
            let last_use = cache.opened - DAY * days;
            file.unwrap().set_modified(last_use).unwrap();
        }
        cache.get(key("a")).unwrap();
        for (blocks, expected) in [(9, "acde"), (3, "ade"), (0, "ae")] {
            cache.trim(blocks * BLOCK_BYTES);
            let names = days_unused.iter().map(|&(name, _)| name);
            let kept = names.filter(|name| cache.path(key(name)).exists());
            assert_eq!(kept.collect::<String>(), expected);
        }
    }

    #[test]
    fn a_cache_that_is_deleted_during_a_load_only_says_so() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::open(folder.path());
        drop(folder);
        cache.put(key("a"), b"text");
        assert_eq!(cache.get(key("a")), None);
        assert!(cache.close().unwrap().contains("cannot be written"));
    }
}
