//! The help of each command: `-h` has its own flags and the commonest shared ones, and `--help` all that it takes.

use clap::{Arg, Args, Command, Subcommand, value_parser};

use crate::cli;
use crate::output::Format;
use crate::settings::Settings;

/// The flags of [`Settings`] that `-h` lists.
const COMMON_FLAGS: [&str; 10] = [
    "new",
    "queries",
    "qrels",
    "where",
    "group-column",
    "text-column",
    "preset",
    "norm",
    "stop-words",
    "stem",
];
const MORE_FLAGS: &str = "--help also lists the flags for input, tables, formulas and tokens.";

/// Hides the flags that a command refuses, and keeps the rarer ones out of `-h`. The result is only for printing.
pub fn focused(grammar: Command) -> Command {
    let settings = Settings::augment_args(Command::new("settings"));
    let is_setting = |flag: &Arg| {
        settings
            .get_arguments()
            .any(|other| other.get_id() == flag.get_id())
    };
    grammar.mut_subcommands(|command| {
        let name = command.get_name().to_owned();
        if !cli::Command::has_subcommand(&name) {
            return command;
        }
        let command = command.mut_args(|flag| {
            let Some(long) = flag.get_long() else {
                return flag;
            };
            // These two take their format from the name of the file that they write.
            let is_idle = long == "format" && ["report", "export"].contains(&name.as_str());
            let is_hidden = is_idle || !cli::takes(&name, long);
            let is_rare = is_setting(&flag) && !COMMON_FLAGS.contains(&long);
            let flag = match long {
                "format" if !cli::takes(&name, cli::FIGURE_FLAG) => {
                    flag.value_parser(value_parser!(Format))
                }
                _ => flag,
            };
            flag.hide(is_hidden).hide_short_help(is_rare)
        });
        command.after_help(MORE_FLAGS).after_long_help("")
    })
}
