//! The `export` command.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::Context;
use crate::base::number::counted;
use crate::report::matrix::{self, MatrixFormat};
use crate::report::{NewFile, is_taken};
use crate::settings::Settings;

fn labels_path(output: &Path) -> PathBuf {
    output.with_added_extension("json")
}

/// Refuses early, before a large corpus has been read for nothing.
pub fn check(output: &Path, force: bool, settings: &Settings) -> Result<()> {
    for path in [output, &labels_path(output)] {
        settings.ensure_not_input(path, None)?;
        ensure!(
            force || !is_taken(path),
            "{} exists; pass --force to replace it",
            path.display()
        );
    }
    Ok(())
}

/// Both files are complete before either takes its name.
pub fn write(context: Context<'_>, output: &Path, force: bool) -> Result<()> {
    let (model, labels) = (context.model, labels_path(output));
    for path in [output, &labels] {
        Settings::default().ensure_not_input(path, Some(&model.corpus))?;
    }
    let files = [
        NewFile::write(output, |out| MatrixFormat::of(output)?.write(model, out))?,
        NewFile::write(&labels, |out| matrix::labels(model, out))?,
    ];
    files.into_iter().try_for_each(|file| file.publish(force))?;
    let (docs, terms) = (
        counted(model.corpus.len(), "document"),
        counted(model.index.terms().len(), "term"),
    );
    context.console.note(&format!(
        "wrote {docs} × {terms} to {}, and the labels to {}",
        output.display(),
        labels.display()
    ));
    Ok(())
}
