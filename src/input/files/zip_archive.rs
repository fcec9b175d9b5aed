//! A zip archive, as a folder of files.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;
use zip::ZipArchive;

/// The folder in which macOS keeps what its file system knows about each file.
const MACOS_METADATA: &str = "__MACOSX";

/// One file of an archive.
pub struct Member {
    /// Its path below the archive's root.
    pub name: String,
    archive: Arc<Mutex<ZipArchive<BufReader<File>>>>,
    index: usize,
}

/// Whether a path names the hidden file that Word and Excel keep beside a document while it is open.
pub fn is_lock_file(path: &str) -> bool {
    path.rsplit('/')
        .next()
        .is_some_and(|name| name.starts_with("~$"))
}

/// The files of an archive, without the hidden ones.
pub fn members(path: &Path, encoding: Option<&'static Encoding>) -> Result<Vec<Member>> {
    let file = BufReader::new(File::open(path)?);
    let archive =
        ZipArchive::new(file).context("a damaged zip archive; download or pack it again")?;
    let mut names = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index)?;
        let mut name = name_with_slashes(entry.name_raw(), &entry.name()?, encoding);
        // A backslash that was left in doubt ends a folder's name if the entry has no content.
        if name.ends_with('\\') && entry.size() == 0 {
            name.push('/');
        }
        names.push(name);
    }
    let archive = Arc::new(Mutex::new(archive));
    let mut members = Vec::new();
    for (index, name) in names.iter().enumerate() {
        let name = name.trim_start_matches("./").trim_start_matches('/');
        let is_folder = name.is_empty() || name.ends_with('/');
        let is_hidden = name
            .split('/')
            .any(|part| (part.starts_with('.') && part != "..") || part == MACOS_METADATA);
        if !is_folder && !is_hidden && !is_lock_file(name) {
            members.push(Member {
                name: name.to_owned(),
                archive: archive.clone(),
                index,
            });
        }
    }
    strip_root(&mut members);
    Ok(members)
}

/// An entry's name. Some programs for Windows write its separator, against the standard.
///
/// A name that is not UTF-8 is in code page 437 by the standard, which gives `standard_name`. East Asian Windows writes
/// its own encoding instead, the same as for text, in which a character's second byte may be that of a backslash.
fn name_with_slashes(
    bytes: &[u8],
    standard_name: &str,
    encoding: Option<&'static Encoding>,
) -> String {
    if let Ok(name) = str::from_utf8(bytes) {
        return name.replace('\\', "/");
    }
    let east_asian = encoding.filter(|it| it.is_ascii_compatible() && !it.is_single_byte());
    let decoded =
        east_asian.and_then(|it| it.decode_without_bom_handling_and_without_replacement(bytes));
    if let Some(name) = decoded {
        return name.replace('\\', "/");
    }
    let mut name = String::new();
    for character in standard_name.chars() {
        let is_separator = character == '\\' && !name.ends_with(|last: char| !last.is_ascii());
        name.push(if is_separator { '/' } else { character });
    }
    name
}

/// Packing a folder puts its name before every file's. Without it, the archive gives the names and groups that the folder did.
fn strip_root(members: &mut [Member]) {
    let Some((folder, _)) = members.first().and_then(|first| first.name.split_once('/')) else {
        return;
    };
    let root = format!("{folder}/");
    if members.iter().all(|member| member.name.starts_with(&root)) {
        for member in members {
            member.name.drain(..root.len());
        }
    }
}

impl Member {
    /// Hands the unpacked content to `consume`.
    pub fn read<T>(&self, consume: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
        let mut archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = archive.by_index_data(self.index)?;
        ensure!(
            !entry.encrypted(),
            "encrypted; unpack the archive with its password first"
        );
        ensure!(
            !entry.is_symlink(),
            "a link, which is not followed inside an archive"
        );
        let mut content = archive
            .by_index(self.index)
            .context("cannot be unpacked here; unpack the archive first")?;
        consume(&mut content)
    }
}

#[cfg(test)]
mod tests {
    use super::name_with_slashes;

    #[test]
    fn the_second_byte_of_a_character_is_no_separator() {
        // In Shift_JIS, 表 is 95 5C.
        let bytes = b"a\\\x95\\.txt";
        assert_eq!(name_with_slashes(bytes, "a\\ò\\.txt", None), "a/ò\\.txt");
        let japanese = Some(encoding_rs::SHIFT_JIS);
        assert_eq!(name_with_slashes(bytes, "", japanese), "a/表.txt");
        assert_eq!(name_with_slashes("表\\a".as_bytes(), "", japanese), "表/a");
    }
}
