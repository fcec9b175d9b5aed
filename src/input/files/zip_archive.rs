//! A zip archive, as a folder of files.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;
use hashbrown::{HashMap, HashSet};
use zip::ZipArchive;

use super::gitignore::{self, IgnoreRules};
use super::hidden::{is_lock_file, is_maildir_subfolder};

/// The folder in which macOS keeps what its file system knows about each file.
const MACOS_METADATA: &str = "__MACOSX";
/// No more than this is unpacked of a `.gitignore`. Real ones have a few thousand bytes.
const LONGEST_GITIGNORE: u64 = 1 << 20;
/// No deeper folder is searched for one, since a name in an archive can have thousands of folders.
const DEEPEST_GITIGNORE: usize = 64;

/// One file of an archive.
pub struct Member {
    /// Its path below the archive's root.
    pub name: String,
    /// Whether a `.gitignore` in the archive leaves it out.
    pub is_ignored: bool,
    archive: Arc<Mutex<ZipArchive<BufReader<File>>>>,
    index: usize,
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
    let names: Vec<&str> = names
        .iter()
        .map(|name| name.trim_start_matches("./").trim_start_matches('/'))
        .collect();
    let folders: HashSet<&Path> = names
        .iter()
        .filter_map(|name| Some(Path::new(name.rsplit_once('/')?.0)))
        .collect();
    let mut members = Vec::new();
    let mut ignore_files = HashMap::new();
    for (index, name) in names.into_iter().enumerate() {
        let is_folder = name.is_empty() || name.ends_with('/');
        let member = Member {
            name: name.to_owned(),
            is_ignored: false,
            archive: archive.clone(),
            index,
        };
        if let (folder, gitignore::FILE_NAME) = name.rsplit_once('/').unwrap_or(("", name)) {
            ignore_files.insert(folder, member);
        } else if !is_folder && !is_hidden(name, &folders) && !is_lock_file(name) {
            members.push(member);
        }
    }
    mark_ignored(&mut members, &ignore_files);
    strip_root(&mut members);
    Ok(members)
}

/// Whether an entry, or a folder on the way to it, is hidden. `folders` are those of the archive.
fn is_hidden(name: &str, folders: &HashSet<&Path>) -> bool {
    Path::new(name).ancestors().any(|path| {
        let own_name = path.file_name().unwrap_or_default();
        let has_dot = own_name.as_encoded_bytes().starts_with(b".");
        own_name == MACOS_METADATA
            || (has_dot && !is_maildir_subfolder(path, |folder| folders.contains(folder)))
    })
}

/// `ignore_files` has each `.gitignore` under the name of its folder.
fn mark_ignored(members: &mut [Member], ignore_files: &HashMap<&str, Member>) {
    if ignore_files.is_empty() {
        return;
    }
    // By folder: the rules that hold in it, or none if all of it is left out.
    let mut known: HashMap<String, Option<IgnoreRules>> = HashMap::new();
    for member in members {
        let name = &member.name;
        let folders = name.match_indices('/').map(|(slash, _)| &name[..slash]);
        let mut rules = Some(IgnoreRules::default());
        for folder in std::iter::once("").chain(folders.take(DEEPEST_GITIGNORE)) {
            let Some(outer) = rules else { break };
            let enter = || match ignore_files.get(folder) {
                _ if outer.ignores(Path::new(folder), true) => None,
                // Without its rules, any file of the folder might be a secret.
                Some(file) => outer.with_file(Path::new(folder), file.rules().ok()?).ok(),
                None => Some(outer),
            };
            rules = known.entry_ref(folder).or_insert_with(enter).clone();
        }
        member.is_ignored = rules.is_none_or(|rules| rules.ignores(Path::new(name), false));
    }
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
    /// The content of a `.gitignore`.
    fn rules(&self) -> Result<Vec<u8>> {
        let mut content = Vec::new();
        self.read(|stream| Ok(stream.take(LONGEST_GITIGNORE).read_to_end(&mut content)?))?;
        ensure!((content.len() as u64) < LONGEST_GITIGNORE, "too long");
        Ok(content)
    }

    /// Whether any entry of its archive, hidden or not, has such a name.
    pub fn archive_has(&self, is_wanted: impl Fn(&str) -> bool) -> bool {
        let archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        let mut names = archive.file_names().flatten();
        names.any(|name| is_wanted(&name.replace('\\', "/")))
    }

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
    use super::*;
    use crate::input::documents::samples::package;

    #[test]
    fn each_gitignore_holds_in_and_below_its_folder() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let entries = [
            ("repo/a.key", ""),
            ("repo/build/.gitignore", "!1"),
            ("repo/build/1", ""),
            ("repo/sub/.gitignore", "!public.key\n/own\n"),
            ("repo/sub/b.key", ""),
            ("repo/sub/build/3", ""),
            ("repo/sub/own", ""),
            ("repo/sub/public.key", ""),
            ("repo/then/own", ""),
            ("repo/.gitignore", "*.key\r\n/build/\r\n"),
        ];
        // An archive may hold the folder, or only what is in it.
        for root in ["", "repo/"] {
            let entries = entries.map(|(name, content)| (&name[root.len()..], content));
            std::fs::write(&file, package(&entries)).unwrap();
            let mut kept = members(file.path(), None).unwrap();
            kept.retain(|member| !member.is_ignored);
            let names: Vec<&str> = kept.iter().map(|member| &*member.name).collect();
            assert_eq!(names, ["sub/build/3", "sub/public.key", "then/own"]);
        }
    }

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
