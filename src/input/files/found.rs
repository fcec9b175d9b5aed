//! A file that was found, and how a path becomes its name.

use std::ffi::OsStr;
use std::fmt::Write;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::source::Source;
use super::zip_archive::Member;

/// A file to read.
pub struct Found {
    /// What is opened on the disk. For a member, that is its archive.
    pub path: PathBuf,
    /// It is boxed so that the files of a large folder take less memory to sort.
    pub member: Option<Box<Member>>,
    pub name: String,
    /// Whether the user named this very file, as opposed to its folder.
    pub named: bool,
}

impl Found {
    pub fn in_folder(path: PathBuf, name: String) -> Self {
        Self {
            path,
            member: None,
            name,
            named: false,
        }
    }

    pub fn source(&self) -> Source<'_> {
        self.member
            .as_deref()
            .map_or(Source::Path(&self.path), Source::Member)
    }
}

/// A path with slashes on every system. A byte that is not UTF-8 is written as `\xfe`, so that names stay distinct.
pub fn name_of(path: &Path) -> String {
    prefixed_name("", path.as_os_str())
}

/// The same after a prefix.
pub fn prefixed_name(prefix: &str, path: &OsStr) -> String {
    let mut name = String::with_capacity(prefix.len() + path.len());
    // Copying nothing is slow on some processors, as `Strings::push_parts` says.
    if !prefix.is_empty() {
        name.push_str(prefix);
    }
    for chunk in path.as_encoded_bytes().utf8_chunks() {
        if MAIN_SEPARATOR == '/' {
            name.push_str(chunk.valid());
        } else {
            name.push_str(&chunk.valid().replace(MAIN_SEPARATOR, "/"));
        }
        for byte in chunk.invalid() {
            // Writing to a string cannot fail.
            let _ = write!(name, "\\x{byte:02x}");
        }
    }
    name
}

pub fn real_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}
