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
        let destination = Destination::Console(console, Output::row_format(output));
        let outcome = answer(
            command,
            &model,
            settings,
            show,
            wants_figure,
            destination,
            progress,
        );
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
    answer(
        command,
        model,
        settings,
        show,
        false,
        Destination::Frame(&mut frame),
        progress,
    )?;
    Ok(frame)
}

fn answer(
    command: &Command,
    model: &Model,
    settings: &Settings,
    show: &[String],
    wants_figure: bool,
    mut destination: Destination<'_>,
    progress: &Progress,
) -> Result<()> {
    // `info` prints the load notes as its result, and is the way to learn why nothing loaded.
    if !matches!(command, Command::Info(_)) {
        remark_on_loading(&model.corpus, &mut destination);
        if let Some(warning) = model.analyzer.names_warning() {
            destination.remark(&warning);
        }
        ensure_terms(command, model)?;
    }
    let new = NewDocuments::of(model, command.unseen_terms(settings), progress)?;
    if let Some(new) = &new {
        destination.remark(&new.summary());
    }
    let model = new.as_ref().map_or(model, |new| &new.model);
    progress.begin("Writing", 0);
    let shown = (!show.is_empty())
        .then(|| ShownColumns::new(show, &model.corpus, &model.reference().corpus))
        .transpose()?;
    command.run(Context {
        model,
        settings,
        progress,
        wants_figure,
        shown: shown.as_ref(),
        destination,
    })
}

/// Gives the guesses in one line, and then the first warnings and skipped files.
fn remark_on_loading(corpus: &Corpus, destination: &mut Destination<'_>) {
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
    if !choices.is_empty() {
        destination.remark(&choices.join("; "));
    }
    let mut troubles = notes
        .notes
        .iter()
        .filter(|note| note.kind != NoteKind::Chosen);
    for note in troubles.by_ref().take(most_notes) {
        destination.remark(&format!("{} {}", note.label(), note.message()));
    }
    if let more @ 1.. = troubles.count() {
        let more = counted(more, "more note");
        destination.remark(&format!("and {more}; tfidf info lists them all"));
    }
}

/// Fails if no term was found, unless all that is asked for is a list of empty documents.
fn ensure_terms(command: &Command, model: &Model) -> Result<()> {
    match command {
        Command::Columns(_) => Ok(()),
        Command::Docs(_) => model.ensure_terms(),
        _ => model.ensure_vocabulary(),
    }
}
