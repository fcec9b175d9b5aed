//! The commands: each asks `analysis` one question and prints the rows.

mod console;
mod export;
mod groups;
mod question;
mod similarity;
mod weights;

use std::io::{self, IsTerminal};

use anyhow::{Result, bail};
pub use console::say;
pub use question::Question;

use self::console::Console;
use crate::analysis::Model;
use crate::base::{DocId, Progress};
use crate::report::{Format, Sheet};
use crate::settings::Settings;

/// What every command works with.
struct Context<'a> {
    model: &'a Model,
    console: &'a Console,
    progress: &'a Progress,
    format: Format,
    out: &'a mut dyn io::Write,
}

impl Context<'_> {
    fn sheet(&mut self, columns: &[&str]) -> Sheet<'_> {
        Sheet::new(self.out, self.format, columns)
    }
}

/// Loads the corpus and answers the question on stdout.
pub fn run(question: &Question, settings: &Settings, format: Option<Format>) -> Result<()> {
    if let Question::Export { output, force } = question {
        export::check(output, *force, settings)?;
    }
    Console::with(|console, progress| {
        let model = settings.load(progress)?;
        progress.begin("Writing", 0);
        if !matches!(question, Question::Info) {
            console.report(&model.corpus.report);
            let lists_empty_documents =
                matches!(question, Question::Docs { .. }) && !model.corpus.has_text();
            if let Some(cause) = model.why_no_terms().filter(|_| !lists_empty_documents) {
                bail!(cause);
            }
        }
        let format = format.unwrap_or(if io::stdout().is_terminal() {
            Format::Table
        } else {
            Format::Tsv
        });
        let outcome = answer(
            question,
            Context {
                model: &model,
                console,
                progress,
                format,
                out: &mut console.stdout(),
            },
        );
        // The process is about to end, which frees millions of allocations at once.
        std::mem::forget(model);
        outcome
    })
}

fn answer(question: &Question, context: Context<'_>) -> Result<()> {
    match question {
        Question::Info => weights::info(context),
        Question::Docs { top } => weights::docs(context, top.0),
        Question::Vocab { top } => weights::vocab(context, top.0),
        Question::Terms { doc, top } => weights::terms(context, doc.as_deref(), top.0),
        Question::Explain { doc, term } => weights::explain(context, doc, term),
        Question::Which {
            doc,
            term,
            value,
            top,
        } => weights::which(context, doc, term, *value, top.0),
        Question::Similar {
            doc,
            min_score,
            top,
        } => similarity::similar(context, doc.as_deref(), *min_score, top.0),
        Question::Search { query, top } => similarity::search(context, query, top.0),
        Question::Compare { doc, top } => similarity::compare(context, doc, top.0),
        Question::Norms { top } => similarity::norms(context, top.0),
        Question::Why { doc, other, top } => similarity::why(context, doc, other, top.0),
        Question::Groups { top } => groups::groups(context, top.0),
        Question::Classify {
            doc,
            unlabelled,
            top,
        } => groups::classify(context, doc.as_deref(), unlabelled, top.0),
        Question::Clusters {
            count,
            starts,
            seed,
        } => groups::clusters(context, count.get(), starts.get(), *seed),
        Question::Export { output, force } => export::write(context, output, *force),
    }
}

/// The document that the user named, or else all of them.
fn chosen(model: &Model, doc: Option<&str>) -> Result<Vec<DocId>> {
    doc.map_or_else(
        || Ok(model.corpus.docs().collect()),
        |name| Ok(vec![model.corpus.find(name)?]),
    )
}
