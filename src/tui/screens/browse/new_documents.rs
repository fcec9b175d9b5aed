//! Browse's view of the documents of `--new`: their terms and text, and their neighbours in the corpus.
//!
//! Their ids are not the corpus's, so the session never selects one. The list's cursor is the only selection.

use std::sync::Arc;

use anyhow::Context;
use ratatui::layout::Rect;

use super::{Needs, SIMILAR, TERMS, place_text, shaded_text, similar_to, terms_of};
use crate::analysis::Model;
use crate::analysis::new_documents::NewDocuments;
use crate::answers;
use crate::base::number::{counted, percent};
use crate::base::{DocId, Id};
use crate::tui::input::keys::{Action, Hint};
use crate::tui::layout::context::{ListPlacement, Reply, ScreenContext};
use crate::tui::panes::{Motion, Pane, Panes, Table};
use crate::tui::state::jobs::Answer;
use crate::tui::state::session::{Session, Tab};

const LIST: &str = "new documents";

pub const HELP: &str = "\
The list holds the `new documents`, each marked with ». They are weighted with the corpus's vocabulary, df and N, and change none of those. Words that the corpus never had count only towards length, and not at all under a library's preset.
`Most similar` ranks the corpus's documents by their score with the selected one. Enter on one goes to it, and Backspace comes back.
`v` shows the corpus, which is also what every other screen is about. To predict the new documents' groups, run `tfidf classify` with the same --new.";

struct NewDocumentList {
    model: Model,
    table: Arc<Table>,
}

pub fn arrange(context: &mut ScreenContext<'_>, area: Rect) {
    let unseen_terms = context
        .session
        .updater
        .built
        .spec
        .settings
        .formula
        .unseen_terms();
    let listed = context.ask_for_any_norm(LIST, unseen_terms, move |model, progress| {
        let new = NewDocuments::of(model, unseen_terms, progress)?
            .context("there are no new documents")?;
        Ok(NewDocumentList {
            table: list(&new),
            model: new.model,
        })
    });
    let Some(model) = listed.value.as_ref().map(|listed| &listed.model) else {
        let placement = ListPlacement::new(LIST, area);
        context.list(placement, &listed.part(|listed| &listed.table));
        return;
    };
    let model = model.with_norm(context.model.norm());
    let areas = Needs::of(&model, context.panes.focus).layout(area);
    let placement = ListPlacement::new(LIST, areas.documents);
    let pane = context.list(placement, &listed.part(|listed| &listed.table));
    // A filter may hide every row.
    let doc = DocId::new(pane.list().and_then(|list| list.row()).unwrap_or(0));

    let terms = ask(context, &listed, doc, terms_of);
    let placement = ListPlacement::new(TERMS, areas.terms).about(doc);
    let pane = context.list(placement, &terms.part(|terms| &terms.table));
    let term = pane.target().term;

    let similar = ask(context, &listed, doc, similar_to);
    let placement = ListPlacement::new(SIMILAR, areas.similar).about(doc);
    context.list(placement, &similar.part(|similar| &similar.table));

    let scrolls_to_term = context.panes.focus == TERMS;
    let mut context = ScreenContext {
        model: &model,
        session: context.session,
        document_list: context.document_list,
        jobs: context.jobs,
        panes: context.panes,
    };
    let text = shaded_text(doc, &terms, term).scrolling_to_term(scrolls_to_term);
    place_text(&mut context, areas.text, text);
}

/// Asks a question about one new document, under the current norm.
fn ask<V: Send + Sync + 'static>(
    context: &mut ScreenContext<'_>,
    listed: &Answer<NewDocumentList>,
    doc: DocId,
    question: fn(&Model, DocId) -> V,
) -> Answer<V> {
    context.after(listed, LIST, doc, move |reference, listed, _| {
        Ok(question(&listed.model.with_norm(reference.norm()), doc))
    })
}

fn list(new: &NewDocuments) -> Arc<Table> {
    let model = &new.model;
    let title = counted(model.corpus.len(), "new document");
    Table::of_answer(
        title,
        answers::docs::of(model, model.corpus.docs().collect()),
    )
    .show(&["doc"])
    .heading("name")
    .unlinked()
    .flag(|_| true)
    .with_text(model, |&doc| doc)
    .show(&["tokens"])
    .footnote(format!(
        "{} of tokens unknown",
        percent(new.unknown_share())
    ))
    .build()
}

pub fn hints() -> Vec<Hint> {
    let usual = [
        Action::Norm(1),
        Action::Preset(1),
        Action::Pane(1),
        Action::Open,
        Action::Filter,
        Action::Sort,
        Action::Export,
        Action::Options,
    ];
    let mut hints = vec![Action::View(1).called("corpus")];
    hints.extend(usual.map(Action::hint));
    hints
}

/// Takes the keys that would otherwise act on the corpus's selected document, which is not on show.
pub fn act(action: Action, session: &mut Session, panes: &mut Panes) -> Reply {
    match action {
        Action::Document(steps) => {
            if let Some(list) = panes.get(LIST) {
                list.shift(Motion::Rows(steps));
            }
            Reply::Taken
        }
        Action::Open if panes.focus == SIMILAR => {
            let neighbour = panes.focused().map(Pane::target).unwrap_or_default();
            session.go(Tab::Browse, neighbour);
            Reply::Taken
        }
        Action::Explain | Action::Which => {
            Reply::Refused("For a new document's arithmetic, run tfidf explain with --new.".into())
        }
        Action::WhatIf => Reply::Refused("A what-if changes the corpus, which v shows.".into()),
        Action::Pin if panes.focus != SIMILAR => {
            Reply::Refused("Only a document of the corpus can be pinned.".into())
        }
        _ => Reply::Passed,
    }
}
