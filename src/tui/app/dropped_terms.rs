//! The steps of `d` and `D`: dropping the selected term, and saving the dropped words as a stop list.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};

use super::App;
use crate::analysis::Model;
use crate::analysis::weights::stop_list::DroppedWords;
use crate::base::Progress;
use crate::base::number::counted;
use crate::corpus::Edit;
use crate::output::NewFile;
use crate::tui::input::{FileKind, Prompt, Purpose};
use crate::tui::layout::sentence;
use crate::tui::panes::{Follow, Motion, Pane, clipped};

/// What the rest of the notice leaves of a line of 80 columns.
const SHOWN_TERM_WIDTH: usize = 22;

impl App {
    pub(super) fn drop_term(&mut self) {
        let Some(term) = self.target().term else {
            return self
                .session
                .say("d drops the term under the cursor. Tab goes to a list of terms.");
        };
        let term = self.session.model().term(term).to_owned();
        let shown = clipped(&term, SHOWN_TERM_WIDTH).to_string();
        let edit = Edit::DropTerm(term);
        let edits = &mut self.session.updater.requested.edits;
        if !edits.contains(&edit) {
            edits.push(edit);
        }
        self.select_next_term();
        self.session.say(format!(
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
            return self.session.say("A file is still being written.");
        }
        match self.stop_list_to_export() {
            Ok(list) => {
                let label = match list.words.ngrams {
                    0 => "Save as a stop list:".to_owned(),
                    ngrams => format!(
                        "Save as a stop list, without {}:",
                        counted(ngrams, "n-gram")
                    ),
                };
                let purpose = Purpose::Export(FileKind::StopList);
                self.prompt = Some(Prompt::new(label, "stop-words.txt", purpose).suggesting());
            }
            Err(error) => self.session.say(sentence(&error.to_string())),
        }
    }

    pub(super) fn stop_list_to_export(&self) -> Result<StopListExport> {
        ensure!(
            !self.session.updater.is_updating(),
            "the terms are still being counted; try again in a moment"
        );
        let model = self.session.model().clone();
        let words = DroppedWords::of(&model)?;
        Ok(StopListExport { model, words })
    }
}

/// The dropped words, on their way to a file.
pub struct StopListExport {
    model: Model,
    words: DroppedWords,
}

impl StopListExport {
    pub fn write(&self, path: &Path, overwrite: bool, progress: &Progress) -> Result<()> {
        let list = self.words.stop_list(&self.model, progress)?;
        let file = NewFile::write(path, |out| Ok(out.write_all(list.as_bytes())?))?;
        progress.check()?;
        file.publish(overwrite)
    }
}
