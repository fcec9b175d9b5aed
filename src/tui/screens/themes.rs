//! The tables of key phrases and of a document's topics, which Browse and Groups both show.

use std::sync::Arc;

use crate::analysis::topics::{self, Topics};
use crate::answers::{self, phrases};
use crate::base::DocId;
use crate::tui::layout::{ScreenContext, tables};
use crate::tui::panes::Table;
use crate::tui::state::{JobResult, on_own_thread_pool};

/// Enough to fill the tallest terminal.
pub const LISTED_PHRASES: usize = 100;

pub fn phrase_table<Owner: Send + Sync + 'static>(
    title: String,
    answer: answers::Answer<phrases::Row<Owner>>,
) -> Arc<Table> {
    let footnote = tables::cap_note(answer.rows.len(), LISTED_PHRASES);
    Table::of(title, answer)
        .show(&["phrase", "count", "score"])
        .sorted("score", false)
        .bar("score")
        .footnote(footnote)
        .build()
}

impl ScreenContext<'_> {
    /// Every screen asks this one question, and so shares its job.
    pub fn ask_topics(&mut self) -> JobResult<Topics> {
        let model = self.model.clone();
        let count = self.session.topics;
        let key = (self.session.updater.weights_key(), count);
        self.jobs.ask("topics", key, move |progress| {
            on_own_thread_pool(|| topics::find(&model, count, 0, progress))
        })
    }

    /// A document's share of each of its topics.
    pub fn ask_mixture(&mut self, doc: DocId) -> JobResult<Table> {
        let found = self.ask_topics();
        let table = self.after(&found, doc, move |model, found, _| {
            let topics = found.clone();
            let answer = answers::topics::by_document(model, found, found.mixture(doc)).terms(
                "terms",
                "terms",
                move |_, row| topics.topics[row.topic].terms().into(),
            );
            let table = Table::of(format!("Topics of {}", model.name(doc)), answer)
                .show(&["share", "topic", "terms"])
                .empty("No content word gives this document a topic.");
            Ok(table.build())
        });
        table.part(|table| table)
    }
}
