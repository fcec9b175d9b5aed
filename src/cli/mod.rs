//! The commands: each asks `analysis` one question and prints one of the `answers`.

mod commands;
mod console;
mod context;
pub mod exercise;
mod flags;
mod limited_flags;
mod output;
mod query_flag;
mod vary_flag;

use anyhow::{Result, bail, ensure};
use clap::Args;
pub use commands::Command;
pub use console::say;
pub use limited_flags::{FIGURE_FLAG, takes};
pub use output::Output;

use self::console::Console;
use self::context::{Context, Destination};
use crate::analysis::Model;
use crate::analysis::new_documents::NewDocuments;
use crate::base::Progress;
use crate::base::number::counted;
use crate::corpus::{Corpus, NoteKind};
use crate::output::{Frame, ShownColumns};
use crate::settings::Settings;

/// More load notes than this are left to `info`.
const MOST_NOTES: usize = 12;

/// What every question takes besides its own flags and the settings.
#[derive(Args)]
pub struct Request {
    /// How the result is written (default: table on a terminal, tsv in a pipe)
    #[arg(long, value_name = "FORMAT")]
    pub format: Option<Output>,
    /// The title of the figure that --format svg draws
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// Add a column, text or all of them, wherever documents are listed (repeatable)
    #[arg(long, value_name = "COLUMN", help_heading = "Columns")]
    show: Vec<String>,
    /// The name of the command.
    #[arg(skip)]
    pub name: String,
}

impl Request {
    fn wants_figure(&self) -> bool {
        self.format == Some(Output::Figure)
    }

    /// Fails if a flag cannot apply to the command.
    fn check(&self, command: &Command, settings: &Settings) -> Result<()> {
        limited_flags::check(self, settings)?;
        if !self.wants_figure() {
            ensure!(
                self.title.is_none(),
                "--title names a figure; add --format svg"
            );
        } else if let Some(case) = command.case_without_figure() {
            bail!("{} has no figure {case}", self.name);
        } else {
            ensure!(
                self.show.is_empty(),
                "--show cannot apply, because a figure has no rows"
            );
        }
        command.check(settings)
    }
}

/// Loads the corpus and prints the command's answer on stdout.
pub fn run(command: &Command, settings: &Settings, request: &Request) -> Result<()> {
    request.check(command, settings)?;
    Console::with(|console, progress| {
        let model = settings.load(progress)?;
        let destination = Destination::Console(console, Output::row_format(request.format));
        let mut context = Context::new(&model, settings, request, progress, destination);
        // `info` prints the load notes as its result.
        if !matches!(command, Command::Info(_)) {
            context.remark(load_remarks(&model.corpus));
            context.remark(model.analyzer.warning());
        }
        context.remark(model.corpus.load_notes.about_cache.clone());
        let outcome = answer(command, context);
        // The process is about to end, which frees millions of allocations at once.
        std::mem::forget(model);
        outcome
    })
}

/// Runs a command on the model that `settings` has loaded, and returns what it would print after the load notes.
pub fn collect(
    command: &Command,
    model: &Model,
    settings: &Settings,
    request: &Request,
    progress: &Progress,
) -> Result<Frame> {
    request.check(command, settings)?;
    let mut frame = Frame::default();
    let destination = Destination::Frame(&mut frame);
    let context = Context::new(model, settings, request, progress, destination);
    answer(command, context)?;
    Ok(frame)
}

/// Applies `--new` and `--show` to the context, and runs the command in it.
fn answer(command: &Command, mut context: Context<'_>) -> Result<()> {
    let progress = context.progress;
    ensure_terms(command, context.model)?;
    let unseen_terms = command.unseen_terms(context.settings);
    let model = &context.model.with_unseen_terms(unseen_terms, progress)?;
    let new = NewDocuments::of(model, unseen_terms, progress)?;
    context.remark(new.as_ref().map(NewDocuments::summary));
    let model = new.as_ref().map_or(model, |new| &new.model);
    progress.begin("Writing", 0);
    command.run(Context {
        model,
        shown: ShownColumns::new(&context.request.show, model)?,
        ..context
    })
}

/// The guesses in one line, and then the first warnings and skipped files.
fn load_remarks(corpus: &Corpus) -> Vec<String> {
    let notes = &corpus.load_notes;
    // `info` does not take `--new`, so the rest could not be left to it.
    let most_notes = match corpus.new_documents() {
        Some(_) => usize::MAX,
        None => MOST_NOTES,
    };
    let choices: Vec<String> = notes
        .of_kind(NoteKind::Chosen)
        .map(|note| format!("{}: {}", note.subject, note.detail))
        .collect();
    let mut remarks = Vec::new();
    if !choices.is_empty() {
        remarks.push(choices.join("; "));
    }
    let mut troubles = notes
        .notes
        .iter()
        .filter(|note| note.kind != NoteKind::Chosen);
    for note in troubles.by_ref().take(most_notes) {
        remarks.push(format!("{} {}", note.label(), note.message()));
    }
    if let more @ 1.. = troubles.count() {
        let more = counted(more, "more note");
        remarks.push(format!("and {more}; tfidf info lists them all"));
    }
    remarks
}

/// Fails if no term was found, unless all that is asked for is a list of empty documents.
fn ensure_terms(command: &Command, model: &Model) -> Result<()> {
    match command {
        // `info` is the way to learn why nothing loaded.
        Command::Info(_) | Command::Columns(_) => Ok(()),
        Command::Docs(_) => model.ensure_terms(),
        _ => model.ensure_vocabulary(),
    }
}
