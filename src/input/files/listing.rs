//! Lists one folder, and sorts its entries into those to read, to enter and to leave out.

use std::path::{Path, PathBuf};

use hashbrown::HashSet;
use walkdir::{DirEntry, WalkDir};

use super::found::{Found, name_of, prefixed_name, real_path};
use super::gitignore::IgnoreRules;
use super::globs::NameFilter;
use super::hidden::{is_hidden, is_lock_file};
use crate::corpus::{LoadNotes, NoteKind};

pub const NOT_A_FILE: &str = "a pipe, socket or device, not a file";

/// A folder that is still to be listed.
pub struct Folder {
    path: PathBuf,
    /// Its path without any links.
    pub real_path: PathBuf,
    /// What its entries' names begin with: nothing, or its own name and a slash.
    prefix: String,
    /// The rules of the folders above it.
    outer_rules: IgnoreRules,
}

impl Folder {
    pub fn root(path: &Path, prefix: String) -> Self {
        Self {
            path: path.to_owned(),
            real_path: real_path(path),
            prefix,
            outer_rules: IgnoreRules::default(),
        }
    }

    fn name(&self) -> String {
        match self.prefix.strip_suffix('/') {
            Some(name) => name.to_owned(),
            None => name_of(&self.path),
        }
    }
}

/// What one folder holds.
#[derive(Default)]
pub struct Listing {
    pub files: Vec<Found>,
    pub links: Vec<Found>,
    pub folders: Vec<Folder>,
    /// The real paths of what git ignores.
    pub ignored: Vec<PathBuf>,
    pub load_notes: LoadNotes,
}

impl Listing {
    fn skip(&mut self, name: String, cause: String) {
        self.load_notes.add(NoteKind::Skipped, name, cause);
    }
}

/// What decides about an entry. It never changes, so threads can share it.
pub struct Lister<'a> {
    pub filter: &'a NameFilter,
    pub obeys_gitignore: bool,
    /// The real paths of the files that have been taken already.
    pub taken: &'a HashSet<PathBuf>,
}

impl Lister<'_> {
    pub fn list(&self, folder: &Folder) -> Listing {
        let mut listing = Listing::default();
        let rules = if self.obeys_gitignore {
            folder.outer_rules.entering(&folder.path)
        } else {
            Ok(IgnoreRules::default())
        };
        let rules = match rules {
            Ok(rules) => rules,
            // Without the rules, any file of the folder might be a secret.
            Err(error) => {
                let cause =
                    format!("its .gitignore cannot be read ({error}); --no-ignore does without");
                listing.skip(folder.name(), cause);
                return listing;
            }
        };
        for entry in WalkDir::new(&folder.path).min_depth(1).max_depth(1) {
            match entry {
                Ok(entry) => self.add(entry, folder, &rules, &mut listing),
                Err(error) => {
                    let cause = error.io_error().map(ToString::to_string);
                    listing.skip(folder.name(), cause.unwrap_or_else(|| error.to_string()));
                }
            }
        }
        listing
    }

    fn add(&self, entry: DirEntry, folder: &Folder, rules: &IgnoreRules, listing: &mut Listing) {
        let kind = entry.file_type();
        let own_name = entry.file_name();
        let name = prefixed_name(&folder.prefix, own_name);
        if is_hidden(&entry) || is_lock_file(&name) || self.filter.excludes(&name) {
            return;
        }
        let real_path = || folder.real_path.join(own_name);
        if rules.ignores(entry.path(), kind.is_dir()) {
            if kind.is_dir() || self.filter.wants(&name) {
                listing.ignored.push(real_path());
            }
        } else if kind.is_dir() {
            listing.folders.push(Folder {
                real_path: real_path(),
                path: entry.into_path(),
                prefix: name + "/",
                outer_rules: rules.clone(),
            });
        } else if kind.is_symlink() {
            // It may lead to a folder, which --include does not have to match.
            let link = Found::in_folder(entry.into_path(), name);
            listing.links.push(link);
        } else if self.filter.wants(&name) {
            if !kind.is_file() {
                listing.skip(name, NOT_A_FILE.to_owned());
            } else if self.taken.is_empty() || !self.taken.contains(&real_path()) {
                let file = Found::in_folder(entry.into_path(), name);
                listing.files.push(file);
            }
        }
    }
}
