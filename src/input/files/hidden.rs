//! The files and folders that are passed over without a word, on the disk and in an archive alike.

use std::path::Path;

use walkdir::DirEntry;

use crate::input::cache;

/// Whether an entry on the disk is no part of any corpus.
pub fn is_hidden(entry: &DirEntry) -> bool {
    (entry.is_hidden() && !is_maildir_subfolder(entry.path(), Path::is_dir))
        || (entry.file_type().is_dir() && entry.file_name() == cache::FOLDER_NAME)
}

/// A Maildir's subfolders have names such as `.Sent`. A copy may lack their empty folders, such as `new`.
pub fn is_maildir_subfolder(path: &Path, is_folder: impl Fn(&Path) -> bool) -> bool {
    is_folder(&path.join("cur"))
        && (is_folder(&path.join("new")) || is_folder(&path.with_file_name("cur")))
}

/// Whether a path names the hidden file that Word and Excel keep beside a document while it is open.
pub fn is_lock_file(path: &str) -> bool {
    let start = path.bytes().rposition(|byte| byte == b'/');
    path[start.map_or(0, |slash| slash + 1)..].starts_with("~$")
}
