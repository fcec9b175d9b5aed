//! The default handler of each action, for screens that have none of their own. One that cannot act says why.

use std::ops::ControlFlow;

use super::{App, Effect, OpenScreen};
use crate::base::{Choice, DocId, Id};
use crate::tui::input::{Action, Confirmation, Part, Prompt, Purpose};
use crate::tui::layout::{Reply, slope};
use crate::tui::overlays;
use crate::tui::panes::{Follow, Motion, Pane, Target};
use crate::tui::state::Tab;
use crate::weighting::Norm;

const CANNOT_SORT: &str = "Only a list can be sorted, and this pane is not one.";
pub(super) const NO_LOGARITHM: &str = "This formula has no logarithm, so it has no base.";

impl App {
    pub(super) fn act(&mut self, action: Action) -> Option<Effect> {
        if let ControlFlow::Break(effect) = self.pass_to_screen(action) {
            return effect;
        }
        if Part::changed_by(action).is_some() {
            self.mention_if_formula_is_unused();
        }
        let is_on_new = self.session.shows_new_documents();
        let formula = &mut self.session.updater.requested.formula;
        match action {
            Action::Which | Action::WhatIf if is_on_new => {
                self.say("This key is for the corpus, which v shows in Browse.")
            }
            Action::Quit => return self.quit(),
            Action::QuitAtOnce => return Some(Effect::Quit),
            Action::Suspend => return Some(Effect::Suspend),
            Action::Copy => return self.copy(),
            Action::Norm(steps) => formula.norm = formula.norm.cycled_among_usual(steps),
            Action::Tf(steps) => formula.tf = formula.tf.cycled(steps),
            Action::Idf(steps) => formula.idf = formula.idf.cycled(steps),
            Action::Base(steps) => self.cycle_base(steps),
            Action::Preset(steps) => self.session.updater.requested.cycle_preset(steps),
            Action::LengthPenalty(steps) if formula.norm == Norm::Pivoted => {
                slope::turn(&mut self.session, steps)
            }
            Action::Reload => self.reload(),
            Action::DropTerm => self.drop_term(),
            Action::SaveDropped => self.ask_for_stop_list_name(),
            Action::Undo => self.undo(),
            Action::Palette => self.open_palette(None),
            Action::Show(tab) => self.go(tab, Target::default()),
            Action::Pane(steps) => self.cycle_panes(steps, "There is no other pane to go to."),
            Action::Move(motion) => self.shift(motion),
            Action::Document(steps) if is_on_new => self.step_new_document(steps),
            Action::Document(steps) => self.step_document(steps),
            Action::Open => self.open(),
            Action::Back => self.go_back(),
            Action::Close => self.close(),
            Action::Pin => self.pin(),
            Action::Filter => self.ask_for_filter(),
            Action::Sort => self.sort(),
            Action::Reverse => self.reverse(),
            Action::Export => self.ask_for_export_name(),
            // The number on a row about two documents is their score, which Pair explains.
            Action::Explain if self.target().other.is_some() => self.open(),
            Action::Help => self.toggle_help(),
            Action::Explain
            | Action::Which
            | Action::WhatIf
            | Action::Find
            | Action::Options
            | Action::Columns
            | Action::LoadNotes => self.toggle_overlay(action),
            // The rest have a meaning only on some screens, and this one has passed them on.
            Action::LengthPenalty(_) => self.say(
                "< and > turn the pivoted norm's slope in Norms (2), and BM25's b in the lesson.",
            ),
            Action::Answer | Action::OwnCorpus => {
                self.say("This key belongs to the lesson, which 7 opens.");
            }
            Action::View(_) => self.say("This screen has only one view."),
            Action::Measure => {
                self.say("m picks what varies in Norms (2), the measure in 5 and the method in 6.")
            }
            Action::More(_) => self.say("There is no number here for + and - to change."),
        }
        None
    }

    /// Breaks if the screen has dealt with the action.
    fn pass_to_screen(&mut self, action: Action) -> ControlFlow<Option<Effect>> {
        let (top, session) = self.top_and_session();
        match top.screen.act(action, session, &mut top.panes) {
            Reply::Passed => return ControlFlow::Continue(()),
            Reply::Run(command) => return ControlFlow::Break(self.run(command)),
            Reply::Cover(screen) => self.overlays.push(OpenScreen::new(Action::Open, screen)),
            Reply::Taken => {}
            Reply::Refused(reason) => self.say(reason),
            Reply::Ask(prompt) => self.prompt = Some(prompt),
        }
        ControlFlow::Break(None)
    }

    /// Closes an overlay, or else quits. Texts that the user has typed are stored nowhere, so they get a question.
    fn quit(&mut self) -> Option<Effect> {
        if self.overlays.pop().is_some() {
            return None;
        }
        if self.session.updater.has_unsaved_text() {
            let question = "The texts that you typed will be lost. Quit anyway?";
            self.prompt = Some(Prompt::confirm(question, Confirmation::Quit));
            return None;
        }
        Some(Effect::Quit)
    }

    fn cycle_base(&mut self, steps: isize) {
        let formula = &mut self.session.updater.requested.formula;
        if formula.has_logarithm() {
            formula.base = formula.base.cycled(steps);
        } else {
            self.say(NO_LOGARITHM);
        }
    }

    fn reload(&mut self) {
        let requested = &mut self.session.updater.requested;
        if requested.settings.corpus.reads_stdin() {
            self.say("This corpus came through a pipe, which cannot be read again.");
        } else {
            requested.loads += 1;
        }
    }

    fn undo(&mut self) {
        match self.session.updater.requested.undo() {
            Some(change) => self.say(format!("Undone: {change}.")),
            None => self.say("There is nothing to undo."),
        }
    }

    /// What the focused pane's cursor is on.
    pub(super) fn target(&self) -> Target {
        let focused = self.top().panes.focused();
        focused.map(Pane::target).unwrap_or_default()
    }

    pub(super) fn go(&mut self, tab: Tab, target: Target) {
        self.overlays.clear();
        self.session.go(tab, target);
        // A document that the user has opened must not be hidden by the filter.
        if let Some(list) = &self.document_list.value
            && target.doc.is_some()
            && !list.docs.contains(&self.session.place.doc)
        {
            self.session.listing.filter.clear();
        }
    }

    fn go_back(&mut self) {
        if self.overlays.pop().is_some() {
            return;
        }
        if self.session.can_go_back() {
            self.session.go_back();
        } else {
            self.say("There is nowhere to go back to.");
        }
    }

    /// Moves the focus, or says `otherwise` if no other pane can take it.
    fn cycle_panes(&mut self, steps: isize, otherwise: &str) {
        if self.top().panes.has_other_focus() {
            self.panes_mut().cycle(steps);
        } else {
            self.say(otherwise);
        }
    }

    fn shift(&mut self, motion: Motion) {
        let (top, session) = self.top_and_session();
        let Some(pane) = top.panes.focused_mut() else {
            return session.say("There is nothing to move through here.");
        };
        if pane.shift(motion) {
            session.follow(pane.follow(), pane.target());
        } else if let Motion::Columns(steps) = motion {
            self.cycle_panes(steps, "There is no other pane to go to.");
        }
    }

    fn step_new_document(&mut self, steps: isize) {
        let count = self.session.new_documents();
        let next = self.session.place.new_doc.index().checked_add_signed(steps);
        match next.filter(|&next| next < count) {
            Some(next) => self.session.select_new_doc(DocId::new(next)),
            None => self.say("There is no further new document."),
        }
    }

    fn step_document(&mut self, steps: isize) {
        let Some(list) = &self.document_list.value else {
            return self.say("The list of documents is not ready yet.");
        };
        let selected = self.session.place.doc;
        let next = match list.docs.iter().position(|&doc| doc == selected) {
            Some(index) => index.checked_add_signed(steps),
            None => Some(0),
        };
        let Some(&doc) = next.and_then(|index| list.docs.get(index)) else {
            let side = if steps < 0 { "before" } else { "after" };
            return self.say(format!("The list has no document {side} this one."));
        };
        // Browse opens each document at its own top term. Elsewhere the point is to watch one term.
        let follow = if self.top().opener == Action::Show(Tab::Browse) {
            Follow::DocumentList
        } else {
            Follow::Doc
        };
        self.session.follow(follow, Target::of_doc(doc));
    }

    /// Goes to the screen that is about the cursor's row. If this is that screen, the next pane has the details.
    fn open(&mut self) {
        let target = self.target();
        let tab = match target {
            Target { other: Some(_), .. } => Some(Tab::Pair),
            Target { term: Some(_), .. } => Some(Tab::Vocabulary),
            Target { doc: Some(_), .. } => Some(Tab::Browse),
            _ => None,
        };
        match tab {
            Some(tab) if self.top().opener != Action::Show(tab) => self.go(tab, target),
            _ => self.cycle_panes(1, "There is nothing to open here."),
        }
    }

    /// Ends one thing: the nearest filter, overlay or work in progress.
    fn close(&mut self) {
        if self.filter().is_some_and(|filter| !filter.is_empty()) {
            self.set_filter("");
        } else if !self.overlays.is_empty() {
            self.overlays.pop();
        } else if self.is_writing() {
            self.cancel_export();
        } else if self.session.updater.is_updating() {
            self.session.updater.cancel();
            self.say("Cancelled. Everything is as it was.");
        } else if self.is_busy() {
            self.jobs.paused = true;
        } else if !self.session.listing.filter.is_empty() {
            self.session.listing.filter.clear();
        } else {
            self.say("There is nothing to close. q quits.");
        }
    }

    fn pin(&mut self) {
        let target = self.target();
        let is_new = self.top().panes.focused().map(Pane::follow) == Some(Follow::NewDoc);
        let session = &mut self.session;
        if is_new || (target.doc.is_none() && session.shows_new_documents()) {
            return session.say("Only a document of the corpus can be pinned.");
        }
        let doc = target.other.or(target.doc).unwrap_or(session.place.doc);
        let name = session.model().name(doc).to_owned();
        session.place.other = None;
        if session.pinned == Some(doc) {
            session.pinned = None;
            session.say(format!("Unpinned {name}."));
        } else {
            session.pinned = Some(doc);
            session.say(format!(
                "Pinned {name}. Select another document and press 3 to compare them."
            ));
        }
    }

    fn ask_for_filter(&mut self) {
        let label = if self.is_on_document_list() {
            "Filter (text, or column=value):"
        } else {
            "Filter:"
        };
        match self.filter().cloned() {
            Some(filter) => self.prompt = Some(Prompt::new(label, &filter, Purpose::Filter)),
            None => self.say("Only a list can be filtered, and this pane is not one."),
        }
    }

    fn sort(&mut self) {
        let selected = self.session.place.doc;
        if self.is_on_document_list() {
            let model = self.session.updater.model();
            self.session.listing.next_order(model, selected);
        } else if let Some(list) = self.focused_list() {
            list.next_sort();
        } else {
            self.say(CANNOT_SORT);
        }
    }

    fn reverse(&mut self) {
        if self.is_on_document_list() {
            self.session.listing.reversed ^= true;
        } else if let Some(list) = self.focused_list() {
            list.view_options.reversed ^= true;
        } else {
            self.say(CANNOT_SORT);
        }
    }

    fn toggle_help(&mut self) {
        if self.top().opener == Action::Help {
            self.overlays.pop();
            return;
        }
        let screen = &self.top().screen;
        let help = overlays::Help::new(screen.help(), screen.hints(), !self.has_shown_help);
        self.has_shown_help = true;
        self.overlays
            .push(OpenScreen::new(Action::Help, Box::new(help)));
    }

    /// Opens the overlay of a key in place of any other, or closes it if it is open.
    pub(super) fn toggle_overlay(&mut self, action: Action) {
        if self.top().opener == action {
            self.overlays.pop();
            return;
        }
        self.overlays.pop_if(|top| top.opener == Action::Help);
        if matches!(action, Action::Explain | Action::Which | Action::WhatIf) {
            self.select_cell_under_cursor();
        }
        self.overlays.clear();
        let opened = overlays::new(action).map(|screen| OpenScreen::new(action, screen));
        self.overlays.extend(opened);
        // These two start with a prompt, which the overlay opens when it gets its own key.
        if matches!(action, Action::Find | Action::Which) {
            let _ = self.pass_to_screen(action);
        }
    }

    /// Selects a document and a term. The panes that follow the selection supply what the focused one does not name.
    fn select_cell_under_cursor(&mut self) {
        let targets = self.top().panes.targets();
        if let Some(doc) = targets.iter().find_map(|target| target.doc) {
            if self.session.shows_new_documents() {
                self.session.prefer_new(false);
            }
            self.session.select_doc(doc);
        }
        let term = targets.iter().find_map(|target| target.term);
        self.session.place.term = term.or(self.session.place.term);
        if !self.session.shows_new_documents() {
            self.session.place.term = self.session.term();
        }
    }
}
