//! What Browse can list in place of a document's terms: its key phrases, or its topics.

use clap::ValueEnum;

use crate::analysis::phrases::{self, PhraseFinder};
use crate::answers;
use crate::base::DocId;
use crate::tui::layout::ScreenContext;
use crate::tui::panes::Table;
use crate::tui::screens::themes::{self, LISTED_PHRASES};
use crate::tui::state::JobResult;

#[derive(Clone, Copy, Debug, Default, Hash, PartialEq, ValueEnum)]
pub enum TermView {
    /// A document's terms, with their weights
    #[default]
    Terms,
    /// A document's key phrases
    #[value(aliases = ["key phrases", "keyphrases", "YAKE"])]
    Phrases,
    /// A document's share of each topic
    Mixture,
}

impl TermView {
    /// What the footer calls it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Terms => "terms",
            Self::Phrases => "phrases",
            Self::Mixture => "topics",
        }
    }
}

pub fn ask_phrases(context: &mut ScreenContext<'_>, doc: DocId) -> JobResult<Table> {
    let finder = context.ask((), |model, _| {
        phrases::ensure_possible(model)?;
        Ok(PhraseFinder::new(model))
    });
    let table = context.after(&finder, doc, move |model, finder, progress| {
        let rows = answers::phrases::rows(doc, finder.of_document(doc, LISTED_PHRASES, progress)?);
        let title = format!("Key phrases of {}", model.name(doc));
        let answer = answers::phrases::of_documents(finder, rows);
        Ok(themes::phrase_table(title, answer))
    });
    table.part(|table| table)
}
