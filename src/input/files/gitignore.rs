//! The rules of `.gitignore` files.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::decode;

pub const FILE_NAME: &str = ".gitignore";

/// The rules that hold in one folder. Each folder has its own value, so folders can be walked in any order.
#[derive(Clone, Default)]
pub struct IgnoreRules {
    /// From the outermost folder to the innermost.
    files: Vec<Arc<Gitignore>>,
}

impl IgnoreRules {
    /// These rules, and those of a folder below them.
    pub fn entering(&self, folder: &Path) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        if !path.is_file() {
            return Ok(self.clone());
        }
        self.with_file(folder, std::fs::read(path)?)
    }

    /// These rules, and those of a `.gitignore` in a folder below them.
    pub fn with_file(&self, folder: &Path, content: Vec<u8>) -> Result<Self> {
        let mut builder = GitignoreBuilder::new(folder);
        // Git does the same where the file system ignores letter case.
        builder.case_insensitive(cfg!(any(windows, target_os = "macos")))?;
        for line in decode::decode(content, None).text.lines() {
            // As in git, a line that is no pattern matches nothing.
            let _ = builder.add_line(None, line);
        }
        let mut rules = self.clone();
        rules.files.push(Arc::new(builder.build()?));
        Ok(rules)
    }

    /// The innermost file that mentions a path decides.
    pub fn ignores(&self, path: &Path, is_folder: bool) -> bool {
        let innermost_first = self.files.iter().rev();
        innermost_first
            .map(|file| file.matched(path, is_folder))
            .find(|verdict| !verdict.is_none())
            .is_some_and(|verdict| verdict.is_ignore())
    }
}
