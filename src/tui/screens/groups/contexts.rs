//! A term's hits within one set of documents, which Enter opens over a view.

use std::sync::{Arc, Weak};

use ratatui::layout::Rect;

use crate::analysis::Model;
use crate::base::TermId;
use crate::index::Index;
use crate::tui::input::keys::{Action, Hint};
use crate::tui::layout::concordance::{CONTEXTS, HIT_TEXT, NamedSet, Subject};
use crate::tui::layout::context::{Reply, ScreenContext};
use crate::tui::layout::sizing::{Need, fitted_rows};
use crate::tui::panes::Panes;

pub const HELP: &str = "\
These are all the `hits` of the term within one set of documents. `s` sorts by the word to the left or right, and `/` filters on the text.
Enter goes into the text at the hit, and Esc goes back to the terms.";

pub struct TermContexts {
    subject: Subject,
    within: NamedSet,
    /// The counts that the set's documents belong to.
    index: Weak<Index>,
    /// The pane to return to.
    pub opened_from: &'static str,
}

impl TermContexts {
    pub fn new(model: &Model, term: TermId, within: NamedSet, opened_from: &'static str) -> Self {
        Self {
            subject: Subject::Term(model.term(term).to_owned()),
            within,
            index: Arc::downgrade(&model.index),
            opened_from,
        }
    }

    /// After a recount, the set's ids may stand for other documents.
    pub fn is_about(&self, model: &Model) -> bool {
        self.index.ptr_eq(&Arc::downgrade(&model.index))
    }

    pub fn arrange(&self, context: &mut ScreenContext<'_>, area: Rect) {
        let concordance = context.ask_concordance(&self.subject, Some(&self.within));
        let hits = concordance
            .value
            .as_ref()
            .map_or(0, |found| found.hits.len());
        let text_share = if context.panes.focus == HIT_TEXT {
            4
        } else {
            1
        };
        let needs = [
            Need::list_of(hits).with_share(2),
            Need::UNLIMITED.with_share(text_share),
        ];
        let [list, text] = fitted_rows(area, needs);
        let hit = context.concordance(list, &concordance, &self.subject);
        context.text_at_hit(text, hit);
    }
}

pub fn hints() -> Vec<Hint> {
    let usual = [
        Action::Filter,
        Action::Sort,
        Action::Open,
        Action::Pane(1),
        Action::Export,
    ];
    let mut hints = vec![Action::Close.called("back")];
    hints.extend(usual.map(Action::hint));
    hints
}

pub fn act(action: Action, panes: &mut Panes) -> Reply {
    if action == Action::Open && panes.focus == CONTEXTS {
        panes.focus = HIT_TEXT;
        return Reply::Taken;
    }
    Reply::Passed
}
