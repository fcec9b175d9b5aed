//! Rebuilds the binary when the sample corpus, which it embeds, changes, and gives the parsers a version.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

/// All that can change what a parser makes of a file. A cache must not outlive any of it.
const PARSER_SOURCES: [&str; 4] = ["Cargo.lock", "src/base", "src/corpus", "src/input"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=sample-corpus");
    let mut hasher = DefaultHasher::new();
    for source in PARSER_SOURCES.map(Path::new) {
        // A copy of the source may come without its lock file.
        if source.exists() {
            println!("cargo::rerun-if-changed={}", source.display());
            hash_files(source, &mut hasher)?;
        }
    }
    let version = hasher.finish();
    println!("cargo::rustc-env=TFIDF_PARSERS_VERSION={version:x}");
    Ok(())
}

fn hash_files(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if !path.is_dir() {
        std::fs::read(path)?.hash(hasher);
        return Ok(());
    }
    let entries = path.read_dir()?.map(|entry| Ok(entry?.path()));
    let mut paths: Vec<PathBuf> = entries.collect::<io::Result<_>>()?;
    paths.sort();
    paths.iter().try_for_each(|path| hash_files(path, hasher))
}
