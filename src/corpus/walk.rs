//! Finds the files that the paths stand for.

use std::collections::VecDeque;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use anyhow::{Context, Result};
use globset::GlobSet;
use hashbrown::HashSet;
use rayon::prelude::*;
use walkdir::WalkDir;

use super::{CorpusOptions, NoteKind, Report};

/// A file to read.
pub struct Found {
    pub path: PathBuf,
    pub name: String,
    /// Whether the user named this very file, as opposed to its folder.
    pub named: bool,
}

/// Every file once, in natural order.
pub fn files(options: &CorpusOptions, report: &mut Report) -> Result<Vec<Found>> {
    let mut walk = Walk {
        include: GlobSet::new(&options.include)?,
        exclude: GlobSet::new(&options.exclude)?,
        files: Vec::new(),
        links: VecDeque::new(),
        folders: HashSet::new(),
        single_files: HashSet::new(),
        report,
    };
    for path in &options.paths {
        let typed = slashed(path);
        let is_folder = typed != "-"
            && fs::metadata(path)
                .with_context(|| format!("cannot open {typed}"))?
                .is_dir();
        if !is_folder {
            walk.single_file(Found {
                path: path.clone(),
                name: typed,
                named: true,
            });
        } else if options.paths.len() == 1 {
            walk.folder(path, "");
        } else {
            walk.folder(path, &format!("{}/", typed.trim_end_matches('/')));
        }
    }
    // Links wait until the end, so that a file which is also reached directly keeps its own name.
    while let Some(link) = walk.links.pop_front() {
        walk.follow(link);
    }
    walk.files.par_sort_by(by_name);
    Ok(walk.files)
}

fn by_name(a: &Found, b: &Found) -> std::cmp::Ordering {
    // Paths mostly differ near their ends, and the natural comparison is slow to get there.
    let same = a
        .name
        .bytes()
        .zip(b.name.bytes())
        .take_while(|(a, b)| a == b)
        .count();
    let start = a.name.as_bytes()[..same]
        .iter()
        .rposition(|&byte| byte == b'/')
        .map_or(0, |slash| slash + 1);
    alphanumeric_sort::compare_str(&a.name[start..], &b.name[start..])
        .then_with(|| a.path.cmp(&b.path))
}

fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

struct Walk<'a> {
    include: GlobSet,
    exclude: GlobSet,
    files: Vec<Found>,
    links: VecDeque<Found>,
    /// The real paths of the folders walked, and of the files that were taken outside of them.
    folders: HashSet<PathBuf>,
    single_files: HashSet<PathBuf>,
    report: &'a mut Report,
}

impl Walk<'_> {
    fn folder(&mut self, root: &Path, prefix: &str) {
        let real_root = fs::canonicalize(root).unwrap_or_else(|_| root.to_owned());
        // Every path starts with the root as it was typed, and cutting that off is much faster than parsing it.
        let typed = slashed(root);
        let name_of = |path: &Path| {
            [
                prefix,
                slashed(path)
                    .get(typed.len()..)
                    .unwrap_or("")
                    .trim_start_matches('/'),
            ]
            .concat()
        };
        let mut links = Vec::new();
        let mut entries = WalkDir::new(root).into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let cause = error
                        .io_error()
                        .map_or_else(|| error.to_string(), ToString::to_string);
                    let name = error.path().map(name_of).filter(|name| !name.is_empty());
                    self.skip(&name.unwrap_or_else(|| typed.clone()), &cause);
                    continue;
                }
            };
            let (kind, name) = (entry.file_type(), name_of(entry.path()));
            let real = || real_root.join(entry.relative_path());
            let passed_over =
                entry.depth() > 0 && (entry.is_hidden() || matches(&self.exclude, &name));
            if kind.is_dir() || entry.depth() == 0 {
                if passed_over || !self.folders.insert(real()) {
                    entries.skip_current_dir();
                }
            } else if passed_over || !kind.is_symlink() && !self.wants(&name) {
                continue;
            } else if kind.is_symlink() {
                links.push(Found {
                    path: entry.into_path(),
                    name,
                    named: false,
                });
            } else if !kind.is_file() {
                self.skip(&name, NOT_A_FILE);
            } else if self.single_files.is_empty() || !self.single_files.contains(&real()) {
                self.files.push(Found {
                    path: entry.into_path(),
                    name,
                    named: false,
                });
            }
        }
        links.sort_by(by_name);
        self.links.extend(links);
    }

    fn follow(&mut self, link: Found) {
        let real = |path: &Path| fs::canonicalize(path).ok();
        match real(&link.path) {
            Some(target) if target.is_dir() => {
                if link
                    .path
                    .parent()
                    .and_then(real)
                    .is_some_and(|home| home.starts_with(&target))
                {
                    self.skip(
                        &link.name,
                        "a link loop: it leads to a folder that holds it",
                    );
                } else if self.folders.contains(&target) {
                    self.skip(
                        &link.name,
                        "a second way to a folder that is already loaded",
                    );
                } else {
                    self.folder(&link.path, &format!("{}/", link.name));
                }
            }
            _ if !self.wants(&link.name) => {}
            Some(target) if target.is_file() => self.single_file(link),
            Some(_) => self.skip(&link.name, NOT_A_FILE),
            None => self.skip(&link.name, "a broken link, or a loop of links"),
        }
    }

    fn single_file(&mut self, file: Found) {
        if !self.wants(&file.name) {
            return;
        }
        let real = fs::canonicalize(&file.path).unwrap_or_else(|_| file.path.clone());
        let base = real.file_name().unwrap_or_default().to_string_lossy();
        let in_walked_folder = real
            .parent()
            .is_some_and(|folder| self.folders.contains(folder));
        if (in_walked_folder && !base.starts_with('.') && self.wants(&base))
            || !self.single_files.insert(real)
        {
            self.skip(&file.name, "a second way to a file that is already loaded");
        } else {
            self.files.push(file);
        }
    }

    fn wants(&self, name: &str) -> bool {
        (self.include.is_empty() || matches(&self.include, name)) && !matches(&self.exclude, name)
    }

    fn skip(&mut self, name: &str, cause: &str) {
        self.report.add(NoteKind::Skipped, name, cause);
    }
}

const NOT_A_FILE: &str = "a pipe, socket or device, not a file";

/// A glob may match the whole name, the file's own name, or any stretch of the folders between.
fn matches(globs: &GlobSet, name: &str) -> bool {
    if globs.is_empty() {
        return false;
    }
    let slashes = || name.match_indices('/').map(|(at, _)| at);
    let mut starts = [0].into_iter().chain(slashes().map(|slash| slash + 1));
    starts.any(|start| {
        slashes()
            .chain([name.len()])
            .any(|end| end > start && globs.is_match(&name[start..end]))
    })
}
