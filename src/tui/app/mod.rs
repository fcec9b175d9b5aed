//! The explorer's whole state: how it is arranged and drawn. `events`, `actions` and `export` change it.

mod actions;
mod commands;
mod dropped_terms;
mod events;
mod export;
mod figure_export;
mod footer;
mod header;
mod label;
mod mouse;
mod reopening;
mod table_export;

use std::sync::Arc;

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::widgets::{Clear, Widget};

use self::export::Export;
use self::header::Header;
use self::label::Label;
use crate::analysis::Model;
use crate::base::number::counted;
use crate::base::{Choice, Progress};
use crate::corpus::Edit;
use crate::settings::Settings;
use crate::tui::input::{Action, Hint, Prompt};
use crate::tui::layout::{Screen, ScreenContext, rows, sentence};
use crate::tui::panes::{Content, Follow, Panes, Target, theme};
use crate::tui::state::{
    BuiltModel, DocumentList, Job, JobResult, Jobs, ModelUpdater, Session, Tab, UpdateOutcome,
    fingerprint,
};
use crate::tui::{overlays, screens};

/// What only the loop, which holds the terminal, can do.
#[derive(Debug, PartialEq, Eq)]
pub enum Effect {
    Quit,
    Suspend,
    Copy(String),
}

/// A screen or an overlay, with the panes that it has placed.
struct OpenScreen {
    /// The action that shows it.
    opener: Action,
    screen: Box<dyn Screen>,
    panes: Panes,
}

impl OpenScreen {
    fn new(opener: Action, screen: Box<dyn Screen>) -> Self {
        Self {
            opener,
            screen,
            panes: Panes::new(fingerprint(format!("{opener:?}"))),
        }
    }
}

pub struct App {
    session: Session,
    /// One for each tab.
    screens: Vec<OpenScreen>,
    /// What covers the screen, topmost last. Only the help and the palette open over another overlay.
    overlays: Vec<OpenScreen>,
    prompt: Option<Prompt>,
    /// The screens' questions.
    jobs: Jobs,
    /// Work that goes on whatever the screen does: the model, and a file being written.
    session_jobs: Jobs,
    export: Option<Arc<Export>>,
    /// How many exports have begun, which gives each a key of its own.
    export_count: u32,
    document_list: JobResult<DocumentList>,
    area: Rect,
    shows_welcome: bool,
    has_shown_help: bool,
}

impl App {
    pub fn new(settings: Settings, model: Model, tab: Tab) -> Self {
        let mut session = Session::new(ModelUpdater::new(settings, model), tab);
        session.notice = overlays::load_summary(session.model());
        let open = |tab| OpenScreen::new(Action::Show(tab), screens::new(tab));
        Self {
            session,
            screens: Tab::all().map(open).collect(),
            overlays: Vec::new(),
            prompt: None,
            jobs: Jobs::default(),
            session_jobs: Jobs::default(),
            export: None,
            export_count: 0,
            document_list: JobResult::default(),
            area: Rect::ZERO,
            shows_welcome: false,
            has_shown_help: false,
        }
    }

    /// Says what this is and where to start, until the first key.
    pub fn welcome(&mut self) {
        self.shows_welcome = true;
    }

    fn say(&mut self, notice: impl Into<String>) {
        self.session.say(notice);
    }

    /// The header, the screen, the welcome and the footer.
    fn regions(&self) -> [Rect; 4] {
        let welcome = Length(self.shows_welcome.into());
        rows(self.area, [Length(2), Fill(1), welcome, Length(1)])
    }

    /// Takes in finished work, and has the screen ask for what it needs now.
    pub fn arrange(&mut self, area: Rect) {
        self.area = area;
        self.update_model();
        self.update_export();
        self.session_jobs.cancel_unasked();
        self.update_document_list();
        self.arrange_screens();
        self.jobs.cancel_unasked();
    }

    fn update_model(&mut self) {
        match self.session.updater.update(&mut self.session_jobs) {
            UpdateOutcome::Unchanged => {}
            UpdateOutcome::Refused(cause) => {
                let cause = sentence(&cause);
                self.say(format!("Nothing changed. {cause}"));
            }
            UpdateOutcome::Recounted(old) => self.take_new_ids(&old),
        }
    }

    /// Follows a recount, after which no id of a document or a term means what it did.
    fn take_new_ids(&mut self, old: &BuiltModel) {
        self.session.carry_over(&old.model);
        self.jobs.forget_all();
        self.overlays.retain(|open| open.opener != Action::Open);
        self.document_list = JobResult::default();
        if old.spec.loads != self.session.updater.built.spec.loads {
            let model = self.session.model();
            let documents = counted(model.corpus.len(), "document");
            let notes = overlays::load_summary(model).unwrap_or_default();
            self.say(format!("Reloaded {documents}. {notes}"));
        } else if let Some(warning) = self.session.model().analyzer.warning()
            && old.model.analyzer.warning().as_ref() != Some(&warning)
        {
            self.say(warning);
        }
        let lost = &self.session.updater.built.lost_edits;
        if !lost.is_empty() {
            let changes: Vec<String> = lost.iter().map(Edit::describe).collect();
            let changes = changes.join(", ");
            self.say(format!(
                "Undone, because the document has gone or changed: {changes}."
            ));
        }
    }

    /// Asks for the list of documents. If a new filter hides the selected one, the first takes its place.
    fn update_document_list(&mut self) {
        let session = &mut self.session;
        let weights_key = session.updater.weights_key();
        let answer = (session.listing).ask(&mut self.jobs, session.model(), weights_key);
        if let (Some(list), Some(earlier)) = (answer.fresh(), &self.document_list.value)
            && !Arc::ptr_eq(list, earlier)
            && let Some(doc) = list.replacement_for(session.place.doc, earlier)
        {
            session.follow(Follow::DocumentList, Target::of_doc(doc));
        }
        self.document_list = answer;
    }

    /// A covered screen is arranged too, so that its jobs go on.
    fn arrange_screens(&mut self) {
        let [_, body, ..] = self.regions();
        let current = &mut self.screens[self.session.place.tab.position()];
        for open in [current].into_iter().chain(&mut self.overlays) {
            // Layouts give the focused pane more room, so one that has just been chosen needs a second pass.
            for _ in 0..2 {
                let focus = open.panes.focus;
                open.panes.begin();
                let mut context = ScreenContext {
                    session: &self.session,
                    model: self.session.model(),
                    document_list: &self.document_list,
                    jobs: &mut self.jobs,
                    panes: &mut open.panes,
                };
                open.screen.arrange(&mut context, body);
                open.panes.end();
                if open.panes.focus == focus {
                    break;
                }
            }
        }
    }

    /// The jobs that the caller must now run.
    pub fn take_jobs(&mut self) -> Vec<Job> {
        let mut jobs = self.session_jobs.take_queued();
        jobs.append(&mut self.jobs.take_queued());
        jobs
    }

    pub fn is_busy(&self) -> bool {
        let mut running = self.session_jobs.running().chain(self.jobs.running());
        running.next().is_some()
    }

    /// Whether letters are going into a prompt, and are not commands.
    pub fn is_typing(&self) -> bool {
        self.prompt.as_ref().is_some_and(Prompt::takes_text)
    }

    /// The screen or overlay that is on show.
    fn top(&self) -> &OpenScreen {
        let current = &self.screens[self.session.place.tab.position()];
        self.overlays.last().unwrap_or(current)
    }

    /// The screen or overlay on show, beside the session that it acts on.
    fn top_and_session(&mut self) -> (&mut OpenScreen, &mut Session) {
        let current = &mut self.screens[self.session.place.tab.position()];
        let top = self.overlays.last_mut().unwrap_or(current);
        (top, &mut self.session)
    }

    fn panes_mut(&mut self) -> &mut Panes {
        let (top, _) = self.top_and_session();
        &mut top.panes
    }

    pub fn draw(&self, frame: &mut Frame<'_>) {
        // The terminal has changed size since the panes were placed, and its event is on the way.
        if frame.area() != self.area {
            return;
        }
        let [_, body, welcome, bottom] = self.regions();
        let buffer = frame.buffer_mut();
        label::draw(&self.header_labels(), buffer);
        if self.has_palette() {
            self.below_palette().panes.draw(buffer);
            theme::fade(buffer, body);
            for pane in self.top().panes.iter() {
                Clear.render(pane.area, buffer);
            }
        }
        self.top().panes.draw(buffer);
        footer::draw_welcome(buffer, welcome);
        if let Some(prompt) = &self.prompt {
            footer::draw_prompt(frame, bottom, prompt);
        } else if let Some(notice) = &self.session.notice {
            footer::draw_notice(buffer, bottom, notice);
        } else {
            label::draw(&self.footer_labels(), buffer);
        }
    }

    /// The screen or overlay on show, apart from the palette, which covers only some of it.
    fn below_palette(&self) -> &OpenScreen {
        let overlay = self
            .overlays
            .iter()
            .rfind(|open| open.opener != Action::Palette);
        overlay.unwrap_or(&self.screens[self.session.place.tab.position()])
    }

    fn header_labels(&self) -> Vec<Label> {
        let [area, ..] = self.regions();
        let header = Header {
            session: &self.session,
            busy: self.progress(),
            shows_formula: self.below_palette().screen.uses_formula(),
        };
        header.labels(area)
    }

    fn footer_labels(&self) -> Vec<Label> {
        let [.., area] = self.regions();
        let leave = if self.overlays.is_empty() {
            Action::Quit
        } else {
            Action::Close
        };
        footer::labels(area, &self.hints(), leave)
    }

    /// The progress for the header. A screen's job is worth showing only if it knows how far it has come.
    fn progress(&self) -> Option<&Progress> {
        let measured = (self.jobs.running()).filter(|progress| progress.fraction().is_some());
        let mut running = self.session_jobs.running().chain(measured);
        running.next().map(AsRef::as_ref)
    }

    /// The screen's hints, without those for keys that would do nothing now.
    fn hints(&self) -> Vec<Hint> {
        let focused = self.top().panes.focused();
        let is_table =
            focused.is_some_and(|pane| matches!(pane.content, Content::List(_) | Content::Grid(_)));
        let mut hints = self.top().screen.hints();
        hints.retain(|hint| match hint.action {
            Action::Filter | Action::Sort => is_table,
            Action::Pane(_) => self.top().panes.has_other_focus(),
            Action::Back => self.session.can_go_back(),
            Action::Columns => {
                let columns = self.session.model().corpus.columns();
                columns.iter().any(|column| !column.is_part_of_path())
            }
            Action::Undo => self.session.updater.requested.can_undo(),
            _ => true,
        });
        if self.overlays.is_empty() && (self.session.updater.is_updating() || self.is_writing()) {
            hints.insert(0, Action::Close.called("cancel"));
        }
        hints
    }
}
