//! Turns arguments into settings, and hands them to the explorer or a command.

use std::io::Write;

use anyhow::Result;
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;

use crate::cli::{self, Question};
use crate::corpus::Embedded;
use crate::report::Format;
use crate::settings::Settings;
use crate::tui::{self, Launch};
use crate::weighting::Preset;

const EXAMPLES: &str = "\
Examples:
  tfidf                                   Explore the sample corpus
  tfidf notes/                            Explore a folder
  tfidf learn                             Take the lesson
  tfidf terms notes/ --doc todo           One document's heaviest terms
  tfidf compare notes/ --doc todo         Its neighbours under raw, L1 and L2
  tfidf search reviews.csv --query late   Rank a table's rows
  tfidf export notes/ --output notes.npz  Take the matrix to Python";

/// Explore TF-IDF in the terminal: what makes each document special, which are alike, and what the norm does to both
#[derive(Parser)]
#[command(name = "tfidf", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, max_term_width = 120)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    explorer: Explorer,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Ask(Question),
    /// Open the lesson, on a tiny corpus or on yours
    Learn(Box<Explorer>),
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
    #[command(flatten)]
    settings: Settings,
}

/// What every question takes besides its own flags.
#[derive(Args)]
struct Shared {
    /// How rows are written (default: table on a terminal, tsv in a pipe)
    #[arg(long, value_name = "FORMAT")]
    format: Option<Format>,
    #[command(flatten)]
    settings: Settings,
}

fn grammar() -> clap::Command {
    Arguments::command().mut_subcommands(|command| {
        if !Question::has_subcommand(command.get_name()) {
            return command;
        }
        let about = command.get_about().cloned().unwrap_or_default();
        Shared::augment_args(command).about(about)
    })
}

/// Does what the process's arguments ask. A wrong call ends the process with status 2.
pub fn run() -> Result<()> {
    let matches = grammar().get_matches();
    let Arguments { command, explorer } = Arguments::from_arg_matches(&matches)?;
    match (command, matches.subcommand()) {
        (Some(Command::Ask(question)), Some((_, matches))) => {
            let Shared { format, settings } = Shared::from_arg_matches(matches)?;
            cli::run(&question, &settings, format)
        }
        (Some(Command::Learn(mut lesson)), _) => {
            lesson.settings.corpus.embedded = Embedded::Lesson;
            lesson
                .settings
                .formula
                .preset
                .get_or_insert(Preset::Textbook);
            tui::run(
                lesson.settings,
                Launch {
                    lesson: true,
                    mouse: !lesson.no_mouse,
                },
            )
        }
        (Some(Command::Completions { shell }), _) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut grammar(), "tfidf", &mut script);
            Ok(std::io::stdout().write_all(&script)?)
        }
        _ => {
            catch_misplaced_command(&explorer.settings);
            tui::run(
                explorer.settings,
                Launch {
                    lesson: false,
                    mouse: !explorer.no_mouse,
                },
            )
        }
    }
}

/// A command that is mistyped, or comes after an option or a path, has been taken for a path.
fn catch_misplaced_command(settings: &Settings) {
    let mut grammar = grammar();
    let missing = settings
        .corpus
        .paths
        .iter()
        .filter(|path| !path.exists())
        .filter_map(|path| path.to_str());
    let meant = |word| {
        grammar
            .get_subcommands()
            .map(clap::Command::get_name)
            .find(|name| strsim::osa_distance(word, name) <= 1)
    };
    if let Some(message) = missing
        .filter_map(|word| {
            Some(format!(
                "there is no path {word}; for the command, start with: tfidf {}",
                meant(word)?
            ))
        })
        .next()
    {
        grammar.error(ErrorKind::InvalidSubcommand, message).exit();
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_grammar_is_consistent() {
        super::grammar().debug_assert();
    }
}
