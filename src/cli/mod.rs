//! The commands: each asks `analysis` one question and prints one of the `answers`.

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

/// Loads the corpus and prints the command's answer on stdout.
pub fn run(
    command: &Command,
    settings: &Settings,
    output: Option<Output>,
    title: Option<&str>,
    show: &[String],
) -> Result<()> {
    let wants_figure = output == Some(Output::Figure);
    ensure!(
        wants_figure || title.is_none(),
        "--title names a figure; add --format svg"
    );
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
        let context = Context {
            model: &model,
            settings,
            progress,
            wants_figure,
            title,
            shown: None,
            destination: Destination::Console(console, Output::row_format(output)),
        };
        let outcome = answer(command, show, context);
        // The process is about to end, which frees millions of allocations at once.
        std::mem::forget(model);
        outcome
    })
}

/// Runs a command on the model that `settings` has loaded, and returns what it would print.
pub fn collect(
    command: &Command,
    model: &Model,
    settings: &Settings,
    show: &[String],
    progress: &Progress,
) -> Result<Frame> {
    command.check(settings)?;
    let mut frame = Frame::default();
    let context = Context {
        model,
        settings,
        progress,
        wants_figure: false,
        title: None,
        shown: None,
        destination: Destination::Frame(&mut frame),
    };
    answer(command, show, context)?;
    Ok(frame)
}

/// Says what the load found, applies `--new` and `--show` to the context, and runs the command in it.
fn answer(command: &Command, show: &[String], mut context: Context<'_>) -> Result<()> {
    let Context {
        model, progress, ..
    } = context;
    // `info` prints the load notes as its result, and is the way to learn why nothing loaded.
    if !matches!(command, Command::Info(_)) {
        context.remark(load_remarks(&model.corpus));
        context.remark(model.analyzer.names_warning());
        ensure_terms(command, model)?;
    }
    let new = NewDocuments::of(model, command.unseen_terms(context.settings), progress)?;
    context.remark(new.as_ref().map(NewDocuments::summary));
    let model = new.as_ref().map_or(model, |new| &new.model);
    progress.begin("Writing", 0);
    let shown = (!show.is_empty())
        .then(|| ShownColumns::new(show, &model.corpus, &model.reference().corpus))
        .transpose()?;
    command.run(Context {
        model,
        shown: shown.as_ref(),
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
        Command::Columns(_) => Ok(()),
        Command::Docs(_) => model.ensure_terms(),
        _ => model.ensure_vocabulary(),
    }
}
