//! `--include` and `--exclude`.

use std::path::{MAIN_SEPARATOR, PathBuf};

use anyhow::Result;
use globset::{Glob, GlobSet};

use crate::corpus::CorpusOptions;

pub struct NameFilter {
    include: GlobSet,
    exclude: GlobSet,
}

impl NameFilter {
    pub fn new(options: &CorpusOptions) -> Result<Self> {
        Ok(Self {
            include: glob_set(&options.include, &options.paths)?,
            exclude: glob_set(&options.exclude, &options.paths)?,
        })
    }

    pub fn wants(&self, name: &str) -> bool {
        (self.include.is_empty() || matches(&self.include, name)) && !self.excludes(name)
    }

    pub fn excludes(&self, name: &str) -> bool {
        matches(&self.exclude, name)
    }
}

/// A shell completes the folder `a` as `a/`, `./a` or, from outside the corpus `c`, as `c/a/`. They all mean `a`.
fn glob_set(globs: &[Glob], paths: &[PathBuf]) -> Result<GlobSet> {
    let root = match paths {
        [root] => Some(format!("{}/", bare(&root.to_string_lossy()))),
        _ => None,
    };
    let mut set = GlobSet::builder();
    for glob in globs {
        let pattern = bare(glob.glob());
        set.add(Glob::new(&pattern)?);
        if let Some(below_root) = root.as_ref().and_then(|root| pattern.strip_prefix(root)) {
            set.add(Glob::new(below_root)?);
        }
    }
    Ok(set.build()?)
}

fn bare(path: &str) -> String {
    let path = path.replace(MAIN_SEPARATOR, "/");
    path.trim_start_matches("./")
        .trim_end_matches('/')
        .to_owned()
}

/// A glob may match the whole name, the file's own name, or any stretch of the folders between.
fn matches(globs: &GlobSet, name: &str) -> bool {
    if globs.is_empty() {
        return false;
    }
    let slashes = || name.match_indices('/').map(|(at, _)| at);
    let mut starts = [0].into_iter().chain(slashes().map(|slash| slash + 1));
    starts.any(|start| {
        let mut ends = slashes().chain([name.len()]);
        ends.any(|end| end > start && globs.is_match(&name[start..end]))
    })
}
