//! Writes a model's file.

use std::path::Path;

use anyhow::{Result, ensure};

use super::write_file;
use crate::analysis::FittedModel;

/// Whether a file of this name is a model.
pub fn is_model_name(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("tfidf"))
}

/// Writes the file whole or not at all. It replaces another only with `force`.
pub fn save_model(model: &FittedModel, path: &Path, force: bool) -> Result<()> {
    ensure!(
        is_model_name(path),
        "{} is no name for a model; end it with .tfidf",
        path.display()
    );
    write_file(path, &model.to_bytes()?, force)
}
