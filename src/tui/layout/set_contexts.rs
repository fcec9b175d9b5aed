//! An overlay with the hits of a term or a query within one set of documents.

use ratatui::layout::Rect;

use super::{
    CONTEXTS, HIT_TEXT, NamedSet, Need, Reply, Screen, ScreenContext, Subject, fitted_rows,
};
use crate::tui::input::{Action, Hint, with_usual_hints};
use crate::tui::panes::Panes;
use crate::tui::state::Session;

const HELP: &str = "\
These are all the `hits` of the term or query within one set of documents. `s` sorts by the word to the left or right, and `/` filters on the text.
Enter goes into the text at the hit, and Esc goes back.";

pub struct SetContexts {
    pub subject: Subject,
    pub within: NamedSet,
}

impl Screen for SetContexts {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let concordance = context.ask_concordance(&self.subject, Some(&self.within));
        let is_reading = context.panes.focus == HIT_TEXT;
        let needs = [
            Need::list_of(concordance.size(|found| found.hits.len())).with_share(2),
            Need::UNLIMITED.with_share(if is_reading { 4 } else { 1 }),
        ];
        let [list, text] = fitted_rows(area, needs);
        let hit = context.concordance(list, &concordance, &self.subject);
        context.text_at_hit(text, hit);
    }

    fn hints(&self) -> Vec<Hint> {
        with_usual_hints([Action::Filter, Action::Sort].map(Action::hint))
    }

    fn help(&self) -> &'static str {
        HELP
    }

    fn uses_formula(&self) -> bool {
        false
    }

    fn act(&mut self, action: Action, _: &mut Session, panes: &mut Panes) -> Reply {
        if action != Action::Open || panes.focus != CONTEXTS {
            return Reply::Passed;
        }
        panes.focus = HIT_TEXT;
        Reply::Taken
    }
}
