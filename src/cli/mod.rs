//! The commands: each asks `analysis` one question and prints the rows.

mod commands;
mod console;
mod context;
pub mod exercise;
mod flags;
mod output;
mod query_flag;
mod vary_flag;

use anyhow::{Result, ensure};
pub use commands::Command;
pub use console::say;
pub use output::Output;

use self::console::Console;
use self::context::Context;
use crate::analysis::Model;
use crate::analysis::new_documents::NewDocuments;
use crate::output::ShownColumns;
use crate::settings::Settings;

/// Loads the corpus and prints the command's answer on stdout.
pub fn run(
    command: &Command,
    settings: &Settings,
    output: Option<Output>,
    show: &[String],
) -> Result<()> {
    let wants_figure = output == Some(Output::Figure);
    if wants_figure {
        command.ensure_figure()?;
    }
    let prints_rows = !wants_figure && !matches!(command, Command::Export(_));
    ensure!(
        show.is_empty() || prints_rows,
        "--show cannot apply, because this prints no rows"
    );
    command.check(settings)?;
    Console::with(|console, progress| {
        let model = settings.load(progress)?;
        // `info` prints the load report as its result, and is the way to learn why nothing loaded.
        if !matches!(command, Command::Info(_)) {
            console.report(&model.corpus);
            ensure_terms(command, &model)?;
        }
        let model = match NewDocuments::of(&model, progress)? {
            Some(new) => {
                console.note(&new.summary());
                new.model
            }
            None => model,
        };
        progress.begin("Writing", 0);
        let shown = (!show.is_empty())
            .then(|| ShownColumns::new(show, &model.corpus, &model.reference().corpus))
            .transpose()?;
        let outcome = command.run(Context {
            model: &model,
            settings,
            console,
            progress,
            format: Output::row_format(output),
            wants_figure,
            shown: shown.as_ref(),
            out: &mut console.stdout(),
        });
        // The process is about to end, which frees millions of allocations at once.
        std::mem::forget(shown);
        std::mem::forget(model);
        outcome
    })
}

/// Fails if no term was found, unless all that is asked for is a list of empty documents.
fn ensure_terms(command: &Command, model: &Model) -> Result<()> {
    match command {
        Command::Columns(_) => Ok(()),
        Command::Docs(_) => model.ensure_terms(),
        _ => model.ensure_vocabulary(),
    }
}
