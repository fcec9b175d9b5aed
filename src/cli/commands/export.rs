//! The `export` command.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use crate::base::number::counted;
use crate::cli::context::Context;
use crate::cli::flags::ensure_writable;
use crate::output::matrix::{self, MatrixFormat};
use crate::output::{GuardedCells, NewFile, is_model_name, save_model};
use crate::settings::Settings;

/// Write the weight matrix for SciPy or a spreadsheet, or the model
#[derive(Args, Clone, Debug)]
pub struct ExportArgs {
    /// A name ending in .npz, .mtx, .svm or .csv, with the labels in FILE.json; or in .tfidf, for --model
    #[arg(long, value_name = "FILE", value_parser = parse_output_path)]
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

fn parse_output_path(text: &str) -> Result<PathBuf> {
    let path = PathBuf::from(text);
    ensure!(
        is_model_name(&path) || MatrixFormat::of(&path).is_some(),
        "end the name with .npz, .mtx, .svm or .csv, or for a model with .tfidf"
    );
    Ok(path)
}

/// Refuses early, before a large corpus has been read for nothing.
pub fn check(args: &ExportArgs, settings: &Settings) -> Result<()> {
    ensure_writable(&args.output, args.force, settings)?;
    if !is_model_name(&args.output) {
        return ensure_writable(&args.labels_path(), args.force, settings);
    }
    ensure!(
        settings.corpus.new.is_empty(),
        "--new cannot apply, because a model is made of the corpus alone"
    );
    Ok(())
}

pub fn run(args: &ExportArgs, context: Context<'_>) -> Result<()> {
    match MatrixFormat::of(&args.output) {
        Some(format) => write_matrix(args, format, context),
        None => write_model(args, context),
    }
}

fn write_model(args: &ExportArgs, mut context: Context<'_>) -> Result<()> {
    let (model, settings) = (context.model, context.settings);
    settings.ensure_not_input(&args.output, Some(&model.corpus))?;
    let fitted = model.fitted(settings.formula.unseen_terms());
    save_model(&fitted, &args.output, args.force)?;
    context.conclude(format!(
        "wrote a model of {} from {} to {}",
        counted(model.index.terms().len(), "term"),
        counted(model.index.corpus_size(), "document"),
        args.output.display()
    ));
    Ok(())
}

fn write_matrix(args: &ExportArgs, format: MatrixFormat, mut context: Context<'_>) -> Result<()> {
    let (model, settings) = (context.model, context.settings);
    let output = &args.output;
    let labels = args.labels_path();
    for path in [output, &labels] {
        settings.ensure_not_input(path, Some(&model.reference().corpus))?;
    }
    // Both files are complete before either takes its name.
    let mut guarded = GuardedCells::default();
    let matrix_file = NewFile::write(output, |out| {
        guarded = format.write(model, out)?;
        Ok(())
    })?;
    let labels_file = NewFile::write(&labels, |out| matrix::labels(model, out))?;
    matrix_file.publish(args.force)?;
    labels_file.publish(args.force)?;
    context.conclude(format!(
        "wrote {} × {} to {}, and the labels to {}",
        counted(model.corpus.len(), "document"),
        counted(model.index.terms().len(), "term"),
        output.display(),
        labels.display()
    ));
    context.remark(guarded.remark());
    Ok(())
}
