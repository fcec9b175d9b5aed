//! The `report` command.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::cli::context::Context;
use crate::cli::flags::ensure_writable;
use crate::output::{report, write_file};
use crate::settings::{Settings, quoted};

/// Write one web page about the corpus, for a colleague
#[derive(Args, Clone, Debug)]
pub struct ReportArgs {
    /// A name ending in .html
    #[arg(long, value_name = "FILE", value_parser = parse_page_path)]
    output: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

fn parse_page_path(text: &str) -> Result<PathBuf, &'static str> {
    let lower = text.to_lowercase();
    if lower.ends_with(".html") || lower.ends_with(".htm") {
        Ok(text.into())
    } else {
        Err("end the name with .html")
    }
}

pub fn check(args: &ReportArgs, settings: &Settings) -> Result<()> {
    ensure_writable(&args.output, args.force, settings)
}

pub fn run(args: &ReportArgs, mut context: Context<'_>) -> Result<()> {
    let settings = context.settings;
    settings.ensure_not_input(&args.output, Some(&context.model.corpus))?;
    let command = settings.command(&format!("tfidf report --output {}", quoted(&args.output)));
    let page = report::page(context.model, &command, context.progress)?;
    write_file(&args.output, page.as_bytes(), args.force)?;
    context.remark([format!("wrote {}", args.output.display())]);
    Ok(())
}
