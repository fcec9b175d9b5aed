//! Finds the files that the paths stand for.

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use hashbrown::HashSet;
use rayon::prelude::*;
use walkdir::WalkDir;

use super::found::{Found, name_of, real_path};
use super::gitignore;
use super::globs::NameFilter;
use super::hidden::is_hidden;
use super::listing::{Folder, Lister, Listing, NOT_A_FILE};
use super::zip_archive;
use crate::base::number::counted;
use crate::corpus::Topic;
use crate::corpus::{CorpusOptions, LoadNotes, NoteKind};

const FILE_SEEN: &str = "a second way to a file that is already loaded";
const FOLDER_SEEN: &str = "a second way to a folder that is already loaded";

/// Every file once, in natural order.
pub fn files(options: &CorpusOptions, load_notes: &mut LoadNotes) -> Result<Vec<Found>> {
    let mut walk = Walk {
        filter: NameFilter::new(options)?,
        files: Vec::new(),
        links: VecDeque::new(),
        obeys_gitignore: !options.no_ignore,
        ignored: HashSet::new(),
        ignored_members: 0,
        folders: HashSet::new(),
        single_files: HashSet::new(),
        load_notes,
    };
    let prefix_for = |path: &Path| match options.paths.len() {
        1 => String::new(),
        _ => format!("{}/", name_of(path).trim_end_matches('/')),
    };
    // Folders wait for the files, so that a file which is both named and in a folder counts as named.
    let mut folders = Vec::new();
    for path in &options.paths {
        let name = name_of(path);
        if name != "-"
            && fs::metadata(path)
                .with_context(|| format!("cannot open {name}"))?
                .is_dir()
        {
            folders.push(path);
        } else if path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
        {
            walk.archive(path, &prefix_for(path), options)
                .context(name)?;
        } else {
            walk.single_file(Found {
                named: true,
                ..Found::in_folder(path.clone(), name)
            });
        }
    }
    for folder in folders {
        walk.folder(folder, prefix_for(folder));
    }
    // Links wait until the end, so that a file which is also reached directly keeps its own name.
    while let Some(link) = walk.links.pop_front() {
        walk.follow(link);
    }
    walk.report_ignored();
    // The sort is stable, so that members of an archive with one name are numbered in its order.
    walk.files.par_sort_by(by_name);
    number_repeated_names(&mut walk.files);
    Ok(walk.files)
}

fn by_name(a: &Found, b: &Found) -> Ordering {
    // Paths mostly differ near their ends, and the natural comparison is slow to get there.
    let pairs = a.name.bytes().zip(b.name.bytes());
    let shared = pairs.take_while(|(a, b)| a == b).count();
    let start = memchr::memrchr(b'/', &a.name.as_bytes()[..shared]).map_or(0, |slash| slash + 1);
    alphanumeric_sort::compare_str(&a.name[start..], &b.name[start..])
        .then_with(|| a.name.cmp(&b.name))
        .then_with(|| a.path.cmp(&b.path))
}

/// An archive can hold one name twice, and a name can be spelled like another's escapes.
fn number_repeated_names(sorted: &mut [Found]) {
    if sorted.array_windows().all(|[a, b]| a.name != b.name) {
        return;
    }
    let mut taken = HashSet::new();
    let mut repeats = 1;
    for file in sorted {
        let name = file.name.clone();
        while !taken.insert(file.name.clone()) {
            repeats += 1;
            file.name = format!("{name}#{repeats}");
        }
    }
}

struct Walk<'a> {
    filter: NameFilter,
    files: Vec<Found>,
    links: VecDeque<Found>,
    obeys_gitignore: bool,
    /// The real paths of the files and folders that git ignores, without what is in those folders.
    ignored: HashSet<PathBuf>,
    /// How many files of archives git ignores.
    ignored_members: usize,
    /// The real paths of the folders walked, and of the files that were taken outside of them.
    folders: HashSet<PathBuf>,
    single_files: HashSet<PathBuf>,
    load_notes: &'a mut LoadNotes,
}

impl Walk<'_> {
    /// Goes down level by level, and lists the folders of a level on all threads.
    fn folder(&mut self, root: &Path, prefix: String) {
        let lister = Lister {
            filter: &self.filter,
            obeys_gitignore: self.obeys_gitignore,
            taken: &self.single_files,
        };
        let mut links = Vec::new();
        let mut level = vec![Folder::root(root, prefix)];
        while !level.is_empty() {
            level.retain(|folder| self.folders.insert(folder.real_path.clone()));
            let listings = level.par_drain(..).map(|folder| lister.list(&folder));
            for listing in listings.collect::<Vec<Listing>>() {
                self.files.extend(listing.files);
                self.ignored.extend(listing.ignored);
                self.load_notes.notes.extend(listing.load_notes.notes);
                links.extend(listing.links);
                level.extend(listing.folders);
            }
        }
        links.sort_by(by_name);
        self.links.extend(links);
    }

    /// Counts the ignored files, apart from those that were named as well.
    fn report_ignored(&mut self) {
        let is_left_out = |entry: &walkdir::DirEntry| {
            let path = entry.path();
            !is_hidden(entry) && !self.folders.contains(path) && !self.single_files.contains(path)
        };
        let count_files = |path: &PathBuf| {
            let entries = WalkDir::new(path).follow_root_links(false).into_iter();
            let left_out = entries.filter_entry(is_left_out).flatten();
            left_out.filter(|entry| !entry.file_type().is_dir()).count()
        };
        let count = self.ignored_members + self.ignored.iter().map(count_files).sum::<usize>();
        if count > 0 {
            let files = counted(count, "file");
            let detail = format!("it leaves out {files}; --no-ignore reads everything");
            self.load_notes.add_about(
                Topic::Gitignore,
                NoteKind::Warning,
                gitignore::FILE_NAME,
                detail,
            );
        }
    }

    fn archive(&mut self, path: &Path, prefix: &str, options: &CorpusOptions) -> Result<()> {
        if !self.single_files.insert(real_path(path)) {
            self.skip(&name_of(path), FILE_SEEN);
            return Ok(());
        }
        for member in zip_archive::members(path, options.encoding)? {
            let name = [prefix, &member.name].concat();
            if !self.filter.wants(&name) {
                continue;
            }
            if self.obeys_gitignore && member.is_ignored {
                self.ignored_members += 1;
            } else {
                self.files.push(Found {
                    member: Some(Box::new(member)),
                    ..Found::in_folder(path.to_owned(), name)
                });
            }
        }
        Ok(())
    }

    fn follow(&mut self, link: Found) {
        match fs::canonicalize(&link.path) {
            Ok(target) if target.ancestors().any(|path| self.ignored.contains(path)) => {
                self.skip(
                    &link.name,
                    "a link to what git ignores; --no-ignore reads it",
                );
            }
            Ok(target) if target.is_dir() => self.follow_to_folder(&link, &target),
            _ if !self.filter.wants(&link.name) => {}
            Ok(target) if target.is_file() => self.single_file(link),
            Ok(_) => self.skip(&link.name, NOT_A_FILE),
            Err(_) => self.skip(&link.name, "a broken link, or a loop of links"),
        }
    }

    fn follow_to_folder(&mut self, link: &Found, target: &Path) {
        if link
            .path
            .parent()
            .is_some_and(|home| real_path(home).starts_with(target))
        {
            self.skip(
                &link.name,
                "a link loop: it leads to a folder that holds it",
            );
        } else if self.folders.contains(target) {
            self.skip(&link.name, FOLDER_SEEN);
        } else {
            self.folder(&link.path, format!("{}/", link.name));
        }
    }

    fn single_file(&mut self, file: Found) {
        if !self.filter.wants(&file.name) {
            return;
        }
        let real = real_path(&file.path);
        if self.was_taken_with_folder(&real) || !self.single_files.insert(real) {
            self.skip(&file.name, FILE_SEEN);
        } else {
            self.files.push(file);
        }
    }

    fn was_taken_with_folder(&self, real: &Path) -> bool {
        let name = real.file_name().unwrap_or_default().to_string_lossy();
        let is_in_walked_folder = real
            .parent()
            .is_some_and(|folder| self.folders.contains(folder));
        is_in_walked_folder && !name.starts_with('.') && self.filter.wants(&name)
    }

    fn skip(&mut self, name: &str, cause: &str) {
        self.load_notes.add(NoteKind::Skipped, name, cause);
    }
}
