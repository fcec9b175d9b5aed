//! Turns arguments into settings, and hands them to the explorer or a command.

mod help;
mod overview;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::builder::Resettable;
use clap::error::ErrorKind;
use clap::{ArgMatches, Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;

use crate::base::Progress;
use crate::cli;
use crate::corpus::Embedded;
use crate::input::WORKER_TASKS;
use crate::input::worker;
use crate::output::Frame;
use crate::settings::Settings;
use crate::tui::{self, Launch, Theme};
use crate::weighting::Preset;

/// Explore TF-IDF in the terminal: what makes each document special, which are alike, and what the norm does to both
#[derive(Parser)]
#[command(
    name = "tfidf",
    version,
    args_conflicts_with_subcommands = true,
    max_term_width = 120
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    explorer: Explorer,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Question(cli::Command),
    /// Open the lesson, on a tiny corpus or on yours
    Learn(Box<Explorer>),
    Exercise(cli::exercise::ExerciseArgs),
    /// Print a completion script
    Completions {
        /// The shell to complete in
        shell: Shell,
    },
}

#[derive(Args)]
struct Explorer {
    /// Leave the mouse to the terminal, for selecting text
    #[arg(long)]
    no_mouse: bool,
    /// The background to choose colours for (default: TFIDF_THEME, or else the terminal's own)
    #[arg(long, value_name = "THEME")]
    theme: Option<Theme>,
    #[command(flatten)]
    settings: Settings,
}

impl Explorer {
    fn launch(&self, lesson: bool) -> Result<Launch> {
        let mut theme = self.theme;
        let name = std::env::var_os("TFIDF_THEME").unwrap_or_default();
        if theme.is_none() && !name.is_empty() {
            theme = Theme::from_str(&name.to_string_lossy(), true).ok();
            ensure!(
                theme.is_some(),
                "TFIDF_THEME is {name:?}, which is no theme; set it to dark or light"
            );
        }
        Ok(Launch {
            lesson,
            mouse: !self.no_mouse,
            theme,
        })
    }
}

/// What every question takes besides its own flags.
#[derive(Args)]
struct Shared {
    #[command(flatten)]
    request: cli::Request,
    #[command(flatten)]
    settings: Settings,
}

/// Every command with all its flags.
pub fn grammar() -> clap::Command {
    let grammar = Arguments::command().mut_subcommands(with_shared_flags);
    let help = overview::text(&grammar);
    grammar.override_help(help)
}

/// Parses a command line. Only the command that it names is given the shared flags, which keeps the start quick.
fn matches(arguments: &[OsString]) -> clap::error::Result<ArgMatches> {
    let grammar = Arguments::command().mut_subcommands(|command| command.defer(with_shared_flags));
    grammar.try_get_matches_from(arguments)
}

/// The shared flags are added here, so that no command has to declare them.
fn with_shared_flags(command: clap::Command) -> clap::Command {
    if !cli::Command::has_subcommand(command.get_name()) {
        return command;
    }
    // Adding the flags would also replace the command's description with that of `Shared`.
    let about = command.get_about().cloned().unwrap_or_default();
    let command = Shared::augment_args(command).about(about);
    if command.get_name() != "search" {
        return command;
    }
    // Only here do queries need no judgements.
    command.mut_arg("queries", |queries| {
        queries
            .requires(Resettable::Reset)
            .help("Answer many queries: id<TAB>text lines, or a table with an id and a text")
    })
}

/// A command line that asks about a corpus, such as `tfidf keyness --group food`.
pub struct Question {
    /// The command with its own flags.
    pub command: cli::Command,
    /// The form of the answer.
    pub request: cli::Request,
    /// The corpus and its weighting.
    pub settings: Settings,
}

impl Question {
    /// Fails, and does not end the process, on a wrong call.
    pub fn parse(arguments: impl IntoIterator<Item: Into<OsString>>) -> Result<Self> {
        let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
        let matches = matches(&arguments)?;
        Self::of(cli::Command::from_arg_matches(&matches)?, &matches)
    }

    fn of(command: cli::Command, matches: &ArgMatches) -> Result<Self> {
        let (name, own_matches) = matches.subcommand().context("there is no command")?;
        let Shared {
            mut request,
            settings,
        } = Shared::from_arg_matches(own_matches)?;
        name.clone_into(&mut request.name);
        Ok(Self {
            command,
            request,
            settings,
        })
    }
}

/// Does what the arguments ask, and returns the exit status. A wrong call ends the process with status 2.
pub fn main(arguments: Vec<OsString>) -> u8 {
    let Err(error) = run(arguments) else {
        return 0;
    };
    // The reader has seen enough, as `head` does.
    let cause = error.downcast_ref::<io::Error>();
    if cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return 0;
    }
    cli::say(&format!("tfidf: {error:#}"));
    1
}

fn run(arguments: Vec<OsString>) -> Result<()> {
    if worker::is_worker(&arguments) {
        return worker::serve(WORKER_TASKS);
    }
    if let Ok(executable) = std::env::current_exe() {
        worker::enable(vec![executable.into()]);
    }
    let matches = matches(&arguments).unwrap_or_else(|_| {
        // Help, or a message about a mistake, is printed from the whole grammar.
        help::focused(grammar()).get_matches_from(&arguments)
    });
    let Arguments { command, explorer } = Arguments::from_arg_matches(&matches)?;
    match command {
        Some(Command::Question(command)) => answer(Question::of(command, &matches)?),
        Some(Command::Learn(explorer)) => open_lesson(*explorer),
        Some(Command::Exercise(args)) => cli::exercise::run(&args),
        Some(Command::Completions { shell }) => print_completions(shell),
        None => open_explorer(explorer),
    }?;
    // Python, unlike Rust's own `main`, would leave a last line without its end in the buffer.
    Ok(io::stdout().flush()?)
}

fn answer(question: Question) -> Result<()> {
    let settings = question.settings.with_model_opened()?;
    keep_freed_memory();
    let outcome = cli::run(&question.command, &settings, &question.request);
    // Said last, so that the rows do not scroll it away.
    mention_folder_called(&question.request.name, &settings);
    outcome
}

/// Runs a command line, and returns what it would print.
pub fn collect(arguments: &[&str]) -> Result<Frame> {
    let question = Question::parse(arguments)?;
    let settings = question.settings.with_model_opened()?;
    let progress = Progress::default();
    let model = settings.load(&progress)?;
    cli::collect(
        &question.command,
        &model,
        &settings,
        &question.request,
        &progress,
    )
}

/// A command soon ends, so a large file's buffer is better used again for the index than given back to the system.
fn keep_freed_memory() {
    /// Larger blocks are still given back at once, and smaller ones after some seconds without use.
    const LARGEST_KEPT_KIB: std::ffi::c_long = 512 << 10;
    mimalloc::option_set(
        mimalloc::sys::mi_option_arena_purge_immediate_size,
        LARGEST_KEPT_KIB,
    );
}

fn open_explorer(explorer: Explorer) -> Result<()> {
    catch_misplaced_command(&explorer.settings);
    let launch = explorer.launch(false)?;
    tui::run(explorer.settings.with_model_opened()?, launch)
}

fn open_lesson(explorer: Explorer) -> Result<()> {
    let launch = explorer.launch(true)?;
    let mut settings = explorer.settings.with_model_opened()?;
    settings.corpus.embedded = Embedded::Lesson;
    if settings.model.is_none() {
        settings.formula.preset.get_or_insert(Preset::Textbook);
    }
    tui::run(settings, launch)
}

fn print_completions(shell: Shell) -> Result<()> {
    // The generator panics if a write fails, so it writes to memory and not to a pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut grammar(), "tfidf", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// Whoever has a folder called `docs` and types `tfidf docs` may not have meant the command.
fn mention_folder_called(command: &str, settings: &Settings) {
    let reads_the_sample = settings.corpus.paths.is_empty() && settings.corpus.counts.is_none();
    if reads_the_sample && Path::new(command).is_dir() {
        cli::say(&format!(
            "This was the command {command}, on the sample corpus. To explore the folder {command}, type: tfidf ./{command}"
        ));
    }
}

/// A command that is mistyped, or comes after an option or a path, has been taken for a path.
fn catch_misplaced_command(settings: &Settings) {
    let missing_paths = settings.corpus.paths.iter().filter(|path| !path.exists());
    for word in missing_paths.filter_map(|path| path.to_str()) {
        let mut grammar = grammar();
        let meant = grammar
            .get_subcommands()
            .map(clap::Command::get_name)
            .find(|name| strsim::osa_distance(word, name) <= 1);
        if let Some(name) = meant {
            let message =
                format!("there is no path {word}; for the command, start with: tfidf {name}");
            grammar.error(ErrorKind::InvalidSubcommand, message).exit();
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_grammar_is_consistent() {
        super::grammar().debug_assert();
    }
}
