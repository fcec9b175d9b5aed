//! The `export` command.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::base::number::counted;
use crate::cli::context::Context;
use crate::cli::flags::ensure_writable;
use crate::output::matrix::{self, MatrixFormat};
use crate::output::{GuardedCells, NewFile};
use crate::settings::Settings;

/// Write the weight matrix for SciPy, Spark or a spreadsheet
#[derive(Args, Clone, Debug)]
pub struct ExportArgs {
    /// A name ending in .npz, .mtx, .svm or .csv; the labels go to FILE.json
    #[arg(long, value_name = "FILE", value_parser = parse_matrix_path)]
    output: PathBuf,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

impl ExportArgs {
    fn labels_path(&self) -> PathBuf {
        self.output.with_added_extension("json")
    }
}

fn parse_matrix_path(text: &str) -> Result<PathBuf> {
    let path = PathBuf::from(text);
    MatrixFormat::of(&path)?;
    Ok(path)
}

/// Refuses early, before a large corpus has been read for nothing.
pub fn check(args: &ExportArgs, settings: &Settings) -> Result<()> {
    for path in [&args.output, &args.labels_path()] {
        ensure_writable(path, args.force, settings)?;
    }
    Ok(())
}

pub fn run(args: &ExportArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let output = &args.output;
    let labels = args.labels_path();
    for path in [output, &labels] {
        context
            .settings
            .ensure_not_input(path, Some(&model.reference().corpus))?;
    }
    // Both files are complete before either takes its name.
    let mut guarded = GuardedCells::default();
    let matrix_file = NewFile::write(output, |out| {
        guarded = MatrixFormat::of(output)?.write(model, out)?;
        Ok(())
    })?;
    let labels_file = NewFile::write(&labels, |out| matrix::labels(model, out))?;
    matrix_file.publish(args.force)?;
    labels_file.publish(args.force)?;
    context.remark([format!(
        "wrote {} × {} to {}, and the labels to {}",
        counted(model.corpus.len(), "document"),
        counted(model.index.terms().len(), "term"),
        output.display(),
        labels.display()
    )]);
    context.remark(guarded.remark());
    Ok(())
}
