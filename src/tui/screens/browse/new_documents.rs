//! The list of the documents of `--new`, and what Browse's keys do while it is on show.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::SIMILAR;
use crate::analysis::new_documents::NewDocuments;
use crate::answers;
use crate::base::number::{counted, percent};
use crate::tui::input::Action;
use crate::tui::layout::{ListPlacement, Reply, ScreenContext};
use crate::tui::panes::{Follow, Panes, Table, Target};
use crate::tui::state::{JobResult, Session, Tab};

const LIST: &str = "new documents";

pub const HELP: &str = "\
The list holds the `new documents`, each marked with ». They are weighted with the corpus's vocabulary, df and N, and change none of those. Words that the corpus never had count only towards length, and not at all under a library's preset.
`Most similar` ranks the corpus's documents by their score with the selected one. Enter on one shows why it scores so, and `e` works out a weight.
The `Predictions` of Groups have their groups. `v` turns to the corpus, which every other view is about.";

pub fn place_list(context: &mut ScreenContext<'_>, area: Rect, new: &JobResult<NewDocuments>) {
    let selected = context.session.place.new_doc;
    let placement = ListPlacement::new(LIST, area).following(Follow::NewDoc, Some(selected));
    context.table_after(placement, new, (), |_, new| list(new));
}

fn list(new: &NewDocuments) -> Arc<Table> {
    let model = &new.model;
    let title = counted(model.corpus.len(), "new document");
    let answer = answers::docs::of(model, model.corpus.docs().collect());
    let unknown = percent(new.unknown_share());
    Table::of(title, answer)
        .show(&["doc"])
        .heading("doc", "name")
        .flag("doc", |_| true)
        .with_text(model, |&doc| doc)
        .show(&["tokens"])
        .footnote(format!("{unknown} of tokens unknown"))
        .build()
}

/// Takes the keys that would otherwise act on the corpus's selected document, which is not on show.
pub fn act(action: Action, session: &mut Session, panes: &mut Panes) -> Reply {
    match action {
        Action::Open | Action::Explain if panes.focus == SIMILAR => {
            let other = panes.focused().and_then(|pane| pane.target().doc);
            let pair = Target {
                other,
                ..Target::default()
            };
            session.go(Tab::Pair, pair);
            Reply::Taken
        }
        Action::Open if panes.focus == LIST => {
            panes.cycle(1);
            Reply::Taken
        }
        _ => Reply::Passed,
    }
}
