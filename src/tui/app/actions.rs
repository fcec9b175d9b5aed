//! What each key does, unless the screen has a meaning of its own for it.

use super::{App, Effect, Scene};
use crate::base::Choice;
use crate::tui::input::keys::Action;
use crate::tui::input::prompt::{Prompt, Purpose};
use crate::tui::layout::context::Reply;
use crate::tui::overlays;
use crate::tui::panes::{Follow, Motion, Pane, Target, clipped};
use crate::tui::state::session::Tab;

impl App {
    pub(super) fn act(&mut self, action: Action) -> Option<Effect> {
        if self.pass_to_screen(action) {
            return None;
        }
        let formula = &mut self.session.updater.requested.formula;
        match action {
            Action::Quit => return Some(Effect::Quit),
            Action::Suspend => return Some(Effect::Suspend),
            Action::Copy => return self.copy(),
            Action::Norm(steps) => formula.norm = formula.norm.cycled(steps),
            Action::Tf(steps) => formula.tf = formula.tf.cycled(steps),
            Action::Idf(steps) => formula.idf = formula.idf.cycled(steps),
            Action::Base(steps) => formula.base = formula.base.cycled(steps),
            Action::Preset(steps) => self.session.updater.requested.cycle_preset(steps),
            Action::Reload if self.session.updater.requested.settings.corpus.reads_stdin() => {
                self.session
                    .say("This corpus came through a pipe, which cannot be read again.");
            }
            Action::Reload => self.session.updater.requested.loads += 1,
            Action::Undo => {
                let undone = self.session.updater.requested.edits.pop();
                self.session
                    .say(undone.map_or("There is nothing to undo.".into(), |edit| {
                        format!("Undone: {}.", edit.describe())
                    }));
            }
            Action::Show(tab) => self.go(tab, Target::default()),
            Action::Pane(steps) => self.parts().0.panes.cycle(steps),
            Action::Move(motion) => self.shift(motion),
            Action::Document(steps) => self.step_document(steps),
            Action::Open => self.open(),
            Action::Back if self.overlay.is_some() => self.overlay = None,
            Action::Back => self.session.go_back(),
            Action::Close => self.close(),
            Action::Pin => self.pin(),
            Action::Filter => {
                self.prompt = self
                    .filter()
                    .map(|filter| Prompt::new("Filter:", filter, Purpose::Filter))
            }
            Action::Sort | Action::Reverse => self.sort(action == Action::Reverse),
            Action::Export if self.is_writing() => {
                self.session.say("A file is still being written.")
            }
            Action::Export if self.table_export().is_none() => {
                self.session.say("There is no table here to export.")
            }
            Action::Export => {
                self.prompt = Some(
                    Prompt::new("Export to (.md .csv .json):", "tfidf.md", Purpose::Export)
                        .suggesting(),
                )
            }
            Action::Explain if self.target().other.is_some() => self.open(),
            Action::Explain
            | Action::Which
            | Action::WhatIf
            | Action::Find
            | Action::Options
            | Action::Report
            | Action::Help => self.toggle_overlay(action),
            Action::View(_) | Action::Measure | Action::More(_) => {}
        }
        None
    }

    fn pass_to_screen(&mut self, action: Action) -> bool {
        let (scene, session) = self.parts();
        match scene.screen.act(action, session, &mut scene.panes) {
            Reply::Passed => return false,
            Reply::Taken => {}
            Reply::Refused(reason) => self.session.say(reason),
            Reply::Ask(prompt) => self.prompt = Some(prompt),
        }
        true
    }

    fn target(&self) -> Target {
        self.scene()
            .panes
            .focused()
            .map(Pane::target)
            .unwrap_or_default()
    }

    fn go(&mut self, tab: Tab, target: Target) {
        self.overlay = None;
        self.session.go(tab, target);
        let is_hidden = self
            .document_list
            .value
            .as_ref()
            .is_some_and(|document_list| !document_list.docs.contains(&self.session.place.doc));
        if target.doc.is_some() && is_hidden {
            self.session.listing.filter.clear();
        }
    }

    fn shift(&mut self, motion: Motion) {
        let (scene, session) = self.parts();
        let Some(pane) = scene.panes.focused_mut() else {
            return;
        };
        if pane.shift(motion) {
            session.follow(pane.follow(), pane.target());
        } else if let Motion::Columns(steps) = motion {
            scene.panes.cycle(steps);
        }
    }

    fn step_document(&mut self, steps: isize) {
        let Some(docs) = self
            .document_list
            .value
            .as_ref()
            .map(|document_list| &document_list.docs)
        else {
            return;
        };
        let place = docs.iter().position(|&doc| doc == self.session.place.doc);
        let doc = docs
            .get(place.map_or(0, |place| place.saturating_add_signed(steps)))
            .copied();
        // Browse opens each document at its own top term. Elsewhere the point is to watch one term.
        let follow = if self.session.place.tab == Tab::Browse && self.overlay.is_none() {
            Follow::DocumentList
        } else {
            Follow::Doc
        };
        self.session.follow(
            follow,
            Target {
                doc,
                ..Target::default()
            },
        );
    }

    fn open(&mut self) {
        let target = self.target();
        let tab = match target {
            Target { other: Some(_), .. } => Some(Tab::Pair),
            Target { term: Some(_), .. } => Some(Tab::Vocabulary),
            Target { doc, .. } => doc.map(|_| Tab::Browse),
        };
        match tab.filter(|&tab| tab != self.session.place.tab || self.overlay.is_some()) {
            Some(tab) => self.go(tab, target),
            None => self.parts().0.panes.cycle(1),
        }
    }

    fn close(&mut self) {
        if self.filter().is_some_and(|filter| !filter.is_empty()) {
            self.set_filter("");
        } else if self.overlay.take().is_none() {
            self.jobs.paused = self.is_busy();
            if !self.jobs.paused {
                self.session.listing.filter.clear();
            }
        }
    }

    fn pin(&mut self) {
        let target = self.target();
        let doc = target
            .other
            .or(target.doc)
            .unwrap_or(self.session.place.doc);
        let name = self.session.model().name(doc).to_owned();
        self.session.pinned = Some(doc).filter(|&doc| self.session.pinned != Some(doc));
        self.session.place.other = None;
        self.session.say(match self.session.pinned {
            Some(_) => {
                format!("Pinned {name}. Select another document and press 3 to compare them.")
            }
            None => format!("Unpinned {name}."),
        });
    }

    fn sort(&mut self, reverse: bool) {
        let on_document_list = self.is_on_document_list();
        let (scene, session) = self.parts();
        match scene.panes.focused_mut().and_then(Pane::list) {
            _ if on_document_list && reverse => session.listing.reversed ^= true,
            _ if on_document_list => session
                .listing
                .next_order(session.updater.model(), session.place.doc),
            Some(list) if reverse => list.view_options.reversed ^= true,
            Some(list) => list.next_sort(),
            None => {}
        }
    }

    fn copy(&mut self) -> Option<Effect> {
        let row = self
            .table_export()
            .and_then(|table_export| table_export.row());
        self.session.say(
            row.as_ref()
                .map_or("There is no row here to copy.".into(), |row| {
                    format!("Copied: {}", clipped(row, 60))
                }),
        );
        row.map(Effect::Copy)
    }

    /// Opens the overlay of a key, or closes it if it is open.
    fn toggle_overlay(&mut self, action: Action) {
        if self
            .overlay
            .take_if(|(opener, _)| *opener == action)
            .is_some()
        {
            return;
        }
        if matches!(action, Action::Explain | Action::Which | Action::WhatIf) {
            // These are about the cell under the cursor, and other panes supply what the focused one does not name.
            let panes = &self.scene().panes;
            let leading = || {
                panes
                    .focused()
                    .into_iter()
                    .chain(panes.iter().filter(|pane| pane.follow() != Follow::Nothing))
                    .map(Pane::target)
            };
            let (doc, term) = (
                leading().find_map(|target| target.doc),
                leading().find_map(|target| target.term),
            );
            self.session
                .select_doc(doc.unwrap_or(self.session.place.doc));
            self.session.place.term = term.or(self.session.term());
        }
        self.overlay = overlays::new(action).map(|screen| (action, Scene::new(action, screen)));
        if matches!(action, Action::Find | Action::Which) {
            self.pass_to_screen(action);
        }
    }
}
