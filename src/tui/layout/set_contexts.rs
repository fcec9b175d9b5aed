//! The hits of a term or a query within one set of documents, which Enter opens over a view.

use std::sync::{Arc, Weak};

use ratatui::layout::Rect;

use super::{CONTEXTS, HIT_TEXT, NamedSet, Need, Reply, ScreenContext, Subject, fitted_rows};
use crate::analysis::Model;
use crate::index::Index;
use crate::tui::input::{Action, Hint};
use crate::tui::panes::Panes;

pub const HELP: &str = "\
These are all the `hits` of the term or query within one set of documents. `s` sorts by the word to the left or right, and `/` filters on the text.
Enter goes into the text at the hit, and Esc goes back.";

pub struct SetContexts {
    subject: Subject,
    within: NamedSet,
    /// The counts that the set's documents belong to.
    index: Weak<Index>,
    /// The pane to return to.
    opened_from: &'static str,
}

impl SetContexts {
    pub fn new(
        model: &Model,
        subject: Subject,
        within: NamedSet,
        opened_from: &'static str,
    ) -> Self {
        Self {
            subject,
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

/// Takes a key while the hits are open. There is no reply if they are not, so that the screen below has the key.
pub fn act(open: &mut Option<SetContexts>, action: Action, panes: &mut Panes) -> Option<Reply> {
    let opened_from = open.as_ref()?.opened_from;
    match action {
        Action::Close if panes.has_filter() => return Some(Reply::Passed),
        Action::Close | Action::Back => {
            panes.focus = opened_from;
            *open = None;
        }
        Action::Open if panes.focus == CONTEXTS => panes.focus = HIT_TEXT,
        _ => return Some(Reply::Passed),
    }
    Some(Reply::Taken)
}
