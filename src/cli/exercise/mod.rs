//! The `exercise` command. It stands apart from the others, because it makes its own corpus and prints a page.

mod latex;
mod markdown;
mod mathematics;
mod text;

use std::io::{self, Write};
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};

use crate::analysis::teaching::exercise::Exercise;
use crate::base::Value;
use crate::output::{Format, TableWriter};
use crate::weighting::FormulaOptions;

/// More than any class has students.
const MOST_SHEETS: u64 = 1000;

/// Print a hand-out: a tiny corpus and questions on it
#[derive(Args, Clone, Debug)]
pub struct ExerciseArgs {
    /// Each seed gives a corpus of its own, and always the same one under the same formula
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print a sheet for each of these seeds, such as 1-30
    #[arg(long, value_name = "FIRST-LAST", conflicts_with = "seed", value_parser = seed_range)]
    seeds: Option<RangeInclusive<u64>>,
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
    /// The answers alone, a row for each question
    Csv,
    /// The same between tabs
    Tsv,
    /// The same as an array of objects
    Json,
}

/// What a page holds, whatever its format.
struct ExercisePage {
    seed: u64,
    exercise: Exercise,
    with_answers: bool,
}

impl ExercisePage {
    fn title(&self) -> String {
        let ending = if self.with_answers { ": key" } else { "" };
        format!("TF-IDF exercise {}{ending}", self.seed)
    }
}

fn seed_range(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse::<u64>(), last.trim().parse::<u64>()) {
        (Ok(first), Ok(last)) if first <= last && last - first < MOST_SHEETS => Ok(first..=last),
        _ => Err(format!(
            "give a rising range of at most {MOST_SHEETS} seeds, such as 1-30"
        )),
    }
}

/// Prints the hand-outs or their keys on stdout.
pub fn run(args: &ExerciseArgs) -> Result<()> {
    let formula = args.formula.resolve();
    args.formula.check_constants(&[formula])?;
    let mut pages = Vec::new();
    for seed in args.seeds.clone().unwrap_or(args.seed..=args.seed) {
        pages.push(ExercisePage {
            seed,
            exercise: Exercise::new(seed, formula)?,
            with_answers: args.answers,
        });
    }
    let joined = |lines: fn(&ExercisePage) -> Vec<String>, between: &str| {
        let sheets: Vec<String> = pages.iter().map(|page| lines(page).join("\n")).collect();
        sheets.join(between)
    };
    let document = match args.format {
        PageFormat::Table => joined(text::lines, &text::between_pages()),
        PageFormat::Markdown => joined(markdown::lines, "\n\n"),
        PageFormat::Latex => latex::document(&joined(latex::lines, latex::BETWEEN_PAGES)),
        PageFormat::Csv => return print_answers(args, &pages, Format::Csv),
        PageFormat::Tsv => return print_answers(args, &pages, Format::Tsv),
        PageFormat::Json => return print_answers(args, &pages, Format::Json),
    };
    Ok(writeln!(io::stdout(), "{document}")?)
}

/// One row for each seed and question, for marking.
fn print_answers(args: &ExerciseArgs, pages: &[ExercisePage], format: Format) -> Result<()> {
    ensure!(
        args.answers,
        "a hand-out is a page and has no rows; add --answers, or choose --format table, markdown or latex"
    );
    let mut stdout = io::stdout();
    let mut table = TableWriter::new(
        &mut stdout,
        format,
        &["seed", "question", "answer", "value", "text"],
    );
    table.extend(pages.len(), |index, rows| {
        let page = &pages[index];
        for (number, question) in (1_u64..).zip(&page.exercise.questions) {
            rows.push([
                Value::from(page.seed),
                number.into(),
                (&question.answer).into(),
                question.value.into(),
                (&question.text).into(),
            ]);
        }
    })?;
    // Every cell is our own text, so none needs a guard that would be worth a remark.
    table.finish()?;
    Ok(())
}
