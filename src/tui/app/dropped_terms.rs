//! The steps of `d` and `D`: dropping the selected term, and saving the dropped words as a stop list.

use anyhow::Result;

use super::App;
use crate::analysis::weights::stop_list::DroppedWords;
use crate::base::number::counted;
use crate::corpus::Edit;
use crate::tui::input::{FileKind, Prompt, Purpose};
use crate::tui::layout::sentence;
use crate::tui::panes::{Follow, Motion, Pane, clipped};

/// What the rest of the notice leaves of a line of 80 columns.
const SHOWN_TERM_WIDTH: usize = 22;

impl App {
    pub(super) fn drop_term(&mut self) {
        let Some(term) = self.target().term else {
            return self.say("d drops the term under the cursor. Tab goes to a list of terms.");
        };
        let term = self.session.model().term(term).to_owned();
        let shown = clipped(&term, SHOWN_TERM_WIDTH).to_string();
        let edit = Edit::DropTerm(term);
        let edits = &mut self.session.updater.requested.edits;
        if !edits.contains(&edit) {
            edits.push(edit);
        }
        self.select_next_term();
        self.say(format!(
            "Dropped \"{shown}\". u undoes it, and D saves the dropped words."
        ));
    }

    /// Keeps the user's place in a list of terms, so that `d` again drops the next one.
    fn select_next_term(&mut self) {
        let (top, session) = self.top_and_session();
        let leads_term = |pane: &&mut Pane| pane.follow() == Follow::Term;
        if let Some(pane) = top.panes.focused_mut().filter(leads_term) {
            pane.shift(Motion::Rows(1));
            session.follow(Follow::Term, pane.target());
        }
    }

    pub(super) fn ask_for_stop_list_name(&mut self) {
        if self.is_writing() {
            return self.say("A file is still being written.");
        }
        match self.dropped_words() {
            Ok(words) => {
                let mut label = String::from("Save as a stop list:");
                if words.ngrams > 0 {
                    let ngrams = counted(words.ngrams, "n-gram");
                    label = format!("Save as a stop list, without {ngrams}:");
                }
                let purpose = Purpose::Export(FileKind::StopList);
                self.prompt = Some(Prompt::new(label, "stop-words.txt", purpose).suggesting());
            }
            Err(error) => self.say(sentence(&error.to_string())),
        }
    }

    pub(super) fn dropped_words(&self) -> Result<DroppedWords> {
        self.ensure_counted()?;
        DroppedWords::of(self.session.model())
    }
}
