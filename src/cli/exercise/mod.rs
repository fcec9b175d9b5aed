//! The `exercise` command. It stands apart from the others, because it makes its own corpus and prints a page.

mod latex;
mod markdown;
mod text;

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::analysis::teaching::exercise::Exercise;
use crate::weighting::FormulaOptions;

/// Print a hand-out: a tiny corpus and questions on it
#[derive(Args, Clone, Debug)]
pub struct ExerciseArgs {
    /// Each seed gives a corpus of its own, and always the same one under the same formula
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print the key, with all working
    #[arg(long)]
    answers: bool,
    /// How the page is written
    #[arg(long, value_name = "FORMAT", default_value = "table")]
    format: PageFormat,
    #[command(flatten)]
    formula: FormulaOptions,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum PageFormat {
    /// Plain text
    #[value(alias = "text")]
    Table,
    /// Markdown
    Markdown,
    /// A whole LaTeX document
    Latex,
}

/// What a page holds, whatever its format.
struct ExercisePage {
    title: String,
    exercise: Exercise,
    with_answers: bool,
}

/// Prints the hand-out or its key on stdout.
pub fn run(args: &ExerciseArgs) -> Result<()> {
    let ending = if args.answers { ": key" } else { "" };
    let page = ExercisePage {
        title: format!("TF-IDF exercise {}{ending}", args.seed),
        exercise: Exercise::new(args.seed, args.formula.resolve())?,
        with_answers: args.answers,
    };
    let lines = match args.format {
        PageFormat::Table => text::lines(&page),
        PageFormat::Markdown => markdown::lines(&page),
        PageFormat::Latex => latex::lines(&page),
    };
    Ok(writeln!(io::stdout(), "{}", lines.join("\n"))?)
}
