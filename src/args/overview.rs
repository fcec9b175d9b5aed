//! The text of `tfidf --help`: the commands by job, on two small screens. Each command's own help has the options.

use std::fmt::Write as _;

/// Commands that serve one kind of work.
struct Job {
    heading: &'static str,
    commands: &'static [&'static str],
}

const JOBS: [Job; 6] = [
    Job {
        heading: "See what is there",
        commands: &[
            "info", "columns", "docs", "vocab", "terms", "phrases", "topics",
        ],
    },
    Job {
        heading: "Follow a word",
        commands: &["search", "contexts", "trend", "collocates"],
    },
    Job {
        heading: "Find what is alike, and what sets a group apart",
        commands: &[
            "similar",
            "why",
            "duplicates",
            "map",
            "clusters",
            "groups",
            "keyness",
            "classify",
        ],
    },
    Job {
        heading: "Choose a formula",
        commands: &["compare", "norms", "evaluate"],
    },
    Job {
        heading: "Teach",
        commands: &["learn", "exercise", "explain", "which", "laws"],
    },
    Job {
        heading: "Hand it on",
        commands: &["report", "export"],
    },
];

const INTRODUCTION: &str = "\
Explore TF-IDF: what makes each document special, and which are alike.

Usage: tfidf [PATH]... [OPTIONS]           open the explorer; ? shows its keys
       tfidf COMMAND [PATH]... [OPTIONS]   print one answer
A PATH is a folder, a table or a file of lines. Without one, a sample is used.

";

const ENDING: &str = "
Examples:
  tfidf notes/
  tfidf groups reviews.csv --where 'stars<=2' --group-column shop

tfidf COMMAND -h lists the main options, and --help all. The explorer's are
those of tfidf learn -h. tfidf completions SHELL prints a completion script.
";

/// The whole text. Each command's line is its own description in the `grammar`.
pub fn text(grammar: &clap::Command) -> String {
    let mut text = INTRODUCTION.to_owned();
    for job in JOBS {
        let _ = writeln!(text, "{}:", job.heading);
        for command in job
            .commands
            .iter()
            .filter_map(|name| grammar.find_subcommand(name))
        {
            let about = command.get_about().cloned().unwrap_or_default();
            let _ = writeln!(text, "  {:12}{about}", command.get_name());
        }
    }
    text + ENDING
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_command_is_named_within_two_small_screens() {
        let grammar = crate::args::grammar();
        let text = super::text(&grammar);
        for command in grammar.get_subcommands() {
            assert!(
                text.contains(&format!(" {} ", command.get_name())),
                "{}",
                command.get_name()
            );
        }
        assert!(text.lines().count() <= 48, "{text}");
        assert!(
            text.lines().all(|line| line.chars().count() <= 80),
            "{text}"
        );
    }
}
