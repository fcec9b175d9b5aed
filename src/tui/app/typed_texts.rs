//! Saves a corpus that the user has typed, as a text file with a document on each line.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::App;
use crate::corpus::Corpus;
use crate::output::NewFile;

/// The typed texts, on their way to a file.
pub struct TextsExport {
    corpus: Arc<Corpus>,
    /// Tells this corpus from any later one, which is unsaved again.
    pub edits_key: u64,
}

impl App {
    pub(super) fn texts_to_export(&self) -> Result<TextsExport> {
        let updater = &self.session.updater;
        ensure!(
            !updater.is_updating(),
            "the texts are still being counted; try again in a moment"
        );
        Ok(TextsExport {
            corpus: updater.model().corpus.clone(),
            edits_key: updater.edits_key(),
        })
    }
}

impl TextsExport {
    pub fn write(&self, path: &Path, overwrite: bool) -> Result<()> {
        let file = NewFile::write(path, |out| {
            for doc in self.corpus.docs() {
                // A text that has been said twice over has a blank line in its middle.
                let lines = self
                    .corpus
                    .text(doc)
                    .lines()
                    .filter(|line| !line.is_empty());
                writeln!(out, "{}", lines.collect::<Vec<&str>>().join(" "))?;
            }
            Ok(())
        })?;
        file.publish(overwrite)
    }
}
