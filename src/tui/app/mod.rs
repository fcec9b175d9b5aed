//! The explorer's whole state: how it is arranged and drawn. `events` and `actions` change it.

mod actions;
mod events;
pub mod header_footer;
mod table_export;

use std::sync::Arc;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};

use crate::analysis::Model;
use crate::base::number::counted;
use crate::base::{Choice, Progress};
use crate::settings::Settings;
use crate::tui::app::table_export::TableExport;
use crate::tui::input::keys::{Action, Hint};
use crate::tui::input::prompt::Prompt;
use crate::tui::layout::context::{Screen, ScreenContext, sentence};
use crate::tui::panes::{Content, Follow, Panes, Target};
use crate::tui::state::document_list::DocumentList;
use crate::tui::state::jobs::{Answer, Job, Jobs, State, fingerprint};
use crate::tui::state::model_updater::{ModelUpdater, Outcome};
use crate::tui::state::session::{Session, Tab};
use crate::tui::{overlays, screens};

/// What only the loop, which holds the terminal, can do.
#[derive(Debug, PartialEq, Eq)]
pub enum Effect {
    Quit,
    Suspend,
    Copy(String),
}

struct Scene {
    screen: Box<dyn Screen>,
    panes: Panes,
}

impl Scene {
    fn new(opener: Action, screen: Box<dyn Screen>) -> Self {
        Self {
            screen,
            panes: Panes::new(fingerprint(format!("{opener:?}"))),
        }
    }
}

pub struct App {
    session: Session,
    /// One for each tab.
    scenes: Vec<Scene>,
    /// With the key that opened it.
    overlay: Option<(Action, Scene)>,
    prompt: Option<Prompt>,
    jobs: Jobs,
    /// Work that goes on whatever the screen does: the model, and a file being written.
    session_jobs: Jobs,
    /// Whether the file may be replaced, with what to write there.
    export: Option<(std::path::PathBuf, bool, Arc<TableExport>)>,
    exports: u32,
    document_list: Answer<DocumentList>,
    area: Rect,
}

fn regions(area: Rect) -> [Rect; 3] {
    Layout::vertical([
        Constraint::Length(2),
        Constraint::Fill(1),
        Constraint::Length(1),
    ])
    .areas(area)
}

impl App {
    pub fn new(settings: Settings, model: Model, tab: Tab) -> Self {
        let mut session = Session::new(ModelUpdater::new(settings, model), tab);
        session.notice = overlays::report_summary(session.model());
        Self {
            session,
            scenes: Tab::all()
                .map(|tab| Scene::new(Action::Show(tab), screens::new(tab)))
                .collect(),
            overlay: None,
            prompt: None,
            jobs: Jobs::default(),
            session_jobs: Jobs::default(),
            export: None,
            exports: 0,
            document_list: Answer::default(),
            area: Rect::ZERO,
        }
    }

    /// Takes in finished work, and has the screen ask for what it needs now.
    pub fn arrange(&mut self, area: Rect) {
        self.area = area;
        self.run_session_jobs();
        let session = &mut self.session;
        let document_list = session.listing.ask(
            &mut self.jobs,
            session.model(),
            session.updater.weights_key(),
        );
        let is_new =
            document_list.stamp != self.document_list.stamp && self.document_list.value.is_some();
        if let Some(docs) = document_list
            .fresh()
            .map(|document_list| &document_list.docs)
            .filter(|docs| is_new && !docs.contains(&session.place.doc))
        {
            session.follow(
                Follow::DocumentList,
                Target {
                    doc: docs.first().copied(),
                    ..Target::default()
                },
            );
        }
        self.document_list = document_list;

        let scenes = [&mut self.scenes[self.session.place.tab.position()]]
            .into_iter()
            .chain(self.overlay.as_mut().map(|(_, scene)| scene));
        for Scene { screen, panes } in scenes {
            // Layouts give the focused pane more room, so one that has just been chosen needs a second pass.
            for _ in 0..2 {
                let focus = panes.focus;
                panes.begin();
                let (session, model) = (&self.session, self.session.model());
                screen.arrange(
                    &mut ScreenContext {
                        session,
                        model,
                        document_list: &self.document_list,
                        jobs: &mut self.jobs,
                        panes,
                    },
                    regions(area)[1],
                );
                panes.end();
                if panes.focus == focus {
                    break;
                }
            }
        }
        self.jobs.cancel_unasked();
    }

    fn run_session_jobs(&mut self) {
        match self.session.updater.update(&mut self.session_jobs) {
            Outcome::Unchanged => {}
            Outcome::Refused(cause) => self
                .session
                .say(format!("Nothing changed. {}", sentence(&cause))),
            Outcome::Recounted(old) => {
                self.session.carry_over(&old.model);
                self.jobs.forget_all();
                self.document_list = Answer::default();
                if old.spec.loads != self.session.updater.built.spec.loads {
                    let model = self.session.model();
                    let report = overlays::report_summary(model).unwrap_or_default();
                    self.session.say(format!(
                        "Reloaded {}. {report}",
                        counted(model.corpus.len(), "document")
                    ));
                }
            }
        }
        if let Some((path, overwrite, table_export)) = self.export.clone() {
            let done = format!("Wrote {}.", path.display());
            match self
                .session_jobs
                .ask("export", self.exports, move |_| {
                    table_export.write(&path, overwrite)
                })
                .state
            {
                State::Working(_) | State::Paused => {}
                State::Fresh => (self.export, self.session.notice) = (None, Some(done)),
                State::Failed(cause) => {
                    (self.export, self.session.notice) = (None, Some(sentence(&cause)))
                }
            }
        }
        self.session_jobs.cancel_unasked();
    }

    pub fn take_jobs(&mut self) -> Vec<Job> {
        self.session_jobs
            .take_queued()
            .into_iter()
            .chain(self.jobs.take_queued())
            .collect()
    }

    fn running(&self) -> impl Iterator<Item = &Arc<Progress>> {
        self.session_jobs.running().chain(self.jobs.running())
    }

    pub fn is_busy(&self) -> bool {
        self.running().next().is_some()
    }

    /// Whether quitting now would lose a file that the user asked for.
    pub fn is_writing(&self) -> bool {
        self.export.is_some()
    }

    fn scene(&self) -> &Scene {
        self.overlay.as_ref().map_or(
            &self.scenes[self.session.place.tab.position()],
            |(_, scene)| scene,
        )
    }

    /// The scene on top, beside the session that it acts on.
    fn parts(&mut self) -> (&mut Scene, &mut Session) {
        let below = &mut self.scenes[self.session.place.tab.position()];
        (
            self.overlay.as_mut().map_or(below, |(_, scene)| scene),
            &mut self.session,
        )
    }

    pub fn draw(&self, frame: &mut Frame<'_>) {
        // The terminal has changed size since the panes were placed, and its event is on the way.
        if frame.area() != self.area {
            return;
        }
        let [header, _, footer] = regions(self.area);
        let busy = self
            .session_jobs
            .running()
            .chain(
                self.jobs
                    .running()
                    .filter(|progress| progress.fraction().is_some()),
            )
            .next();
        header_footer::header(
            frame,
            header,
            &self.session,
            busy.map(|progress| &**progress),
        );
        self.scene().panes.draw(frame.buffer_mut());
        match (&self.prompt, &self.session.notice) {
            (Some(prompt), _) => header_footer::prompt(frame, footer, prompt),
            (None, Some(notice)) => header_footer::notice(frame, footer, notice),
            (None, None) => header_footer::footer(
                frame,
                footer,
                &self.hints(),
                if self.overlay.is_some() {
                    Action::Close
                } else {
                    Action::Quit
                },
            ),
        }
    }

    /// The screen's hints, without those for keys that would do nothing now.
    fn hints(&self) -> Vec<Hint> {
        let is_list = self
            .scene()
            .panes
            .focused()
            .is_some_and(|pane| matches!(pane.content, Content::List(_) | Content::Grid(_)));
        let works = |hint: &Hint| match hint.action {
            Action::Filter | Action::Sort => is_list,
            Action::Back => self.session.can_go_back(),
            Action::Undo => !self.session.updater.requested.edits.is_empty(),
            _ => true,
        };
        self.scene()
            .screen
            .hints()
            .into_iter()
            .filter(works)
            .collect()
    }
}
