//! The `Screen` trait, and the context in which a screen lays out its panes.

use std::hash::Hash;
use std::sync::Arc;

use anyhow::Result;
use clap::builder::PossibleValue;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::analysis::Model;
use crate::base::Progress;
use crate::chart::Chart;
use crate::tui::input::{Action, Command, Hint, Prompt};
use crate::tui::panes::{Border, Content, Note, Panes, Table, progress_text};
use crate::tui::state::{DocumentList, JobResult, Jobs, Session, State, fingerprint};

/// A screen, or an overlay that covers one.
pub trait Screen {
    /// Asks for what it shows and places its panes. It runs after every event.
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect);

    /// The footer's keys, most useful first.
    fn hints(&self) -> Vec<Hint>;

    /// What `?` says about the view on show: a paragraph to a line, with what stands between backticks emphasised.
    fn help(&self) -> &'static str {
        ""
    }

    /// Its views, from [`super::views::listed`]. The palette finds each by its name, its aliases and its comment.
    fn views(&self, _session: &Session) -> Vec<PossibleValue> {
        Vec::new()
    }

    /// Goes to the view with this name, for the palette or for a click on its label.
    fn show_view(&mut self, _name: &str, _session: &mut Session) {}

    /// Whether the formula plays a part in what is on show. If it does not, the header leaves it out.
    fn uses_formula(&self) -> bool {
        true
    }

    /// Takes a key that means something of its own here.
    fn act(&mut self, _action: Action, _session: &mut Session, _panes: &mut Panes) -> Reply {
        Reply::Passed
    }

    /// Takes the text of its prompt after each key. `entered` says that the key was Enter.
    fn typed(&mut self, _field: usize, _text: &str, _entered: bool, _session: &mut Session) {}
}

/// What a screen has made of a key.
pub enum Reply {
    /// The key has its usual meaning.
    Passed,
    Taken,
    /// The key cannot act now, for the reason in this sentence.
    Refused(String),
    Ask(Prompt),
    /// Opens an overlay about the row under the cursor. A recount closes it, since it holds ids.
    Cover(Box<dyn Screen>),
    /// The user has picked this in the palette.
    Run(Command),
}

/// What a screen reads, and where it puts its questions and its panes.
pub struct ScreenContext<'a> {
    pub session: &'a Session,
    pub model: &'a Model,
    pub document_list: &'a JobResult<DocumentList>,
    /// A question that is put straight to these is shared by every screen that asks it.
    pub jobs: &'a mut Jobs,
    pub panes: &'a mut Panes,
}

/// What to show in place of an answer that is not there.
pub fn waiting(state: &State) -> String {
    match state {
        State::Fresh => String::new(),
        State::Working(progress) => progress_text(progress),
        State::Paused => "Cancelled. Any key resumes.".into(),
        State::Failed(cause) => sentence(cause),
    }
}

/// An error's message, as a sentence.
pub fn sentence(message: &str) -> String {
    let first = message.chars().next().map_or(0, char::len_utf8);
    format!("{}{}.", message[..first].to_uppercase(), &message[first..])
}

impl ScreenContext<'_> {
    /// Asks a question about the model. It is asked anew when the key, the weights or the norm change.
    ///
    /// The question belongs to this screen and this closure.
    pub fn ask<V: Send + Sync + 'static>(
        &mut self,
        key: impl Hash,
        work: impl FnOnce(&Model, &Progress) -> Result<V> + Send + 'static,
    ) -> JobResult<V> {
        self.ask_for_any_norm((key, self.model.norm()), work)
    }

    /// Differs whenever a weight does.
    pub fn weights_key(&self) -> u64 {
        fingerprint((self.session.updater.weights_key(), self.model.norm()))
    }

    /// Like [`Self::ask`], for an answer that does not depend on the norm.
    pub fn ask_for_any_norm<V: Send + Sync + 'static>(
        &mut self,
        key: impl Hash,
        work: impl FnOnce(&Model, &Progress) -> Result<V> + Send + 'static,
    ) -> JobResult<V> {
        let model = self.model.clone();
        let key = (key, self.session.updater.weights_key(), model.is_new());
        self.jobs.ask(self.panes.owner, key, move |progress| {
            work(&model, progress)
        })
    }

    /// Asks a question that builds on another's answer.
    pub fn after<P: Send + Sync + 'static, V: Send + Sync + 'static>(
        &mut self,
        earlier: &JobResult<P>,
        key: impl Hash,
        work: impl FnOnce(&Model, &Arc<P>, &Progress) -> Result<V> + Send + 'static,
    ) -> JobResult<V> {
        let model = self.model.clone();
        let key = (key, self.weights_key());
        self.jobs
            .after(earlier, self.panes.owner, key, move |value, progress| {
                work(&model, value, progress)
            })
    }

    /// Gives `x` a table that no pane lists, such as the numbers behind a plot. A focused table still comes first.
    pub fn offer_export(&mut self, table: &JobResult<Table>) {
        self.panes.offered_table = table.fresh().cloned();
    }

    /// Places paragraphs of our own.
    pub fn note(
        &mut self,
        id: &'static str,
        area: Rect,
        mut border: Border,
        paragraphs: Vec<Line<'static>>,
    ) {
        let earlier = match self.panes.take_earlier(id) {
            Some(Content::Note(note)) => Some(note),
            _ => None,
        };
        let note = Note::new(paragraphs, border.kind.inner(area), earlier.as_ref());
        if note.has_more_below() {
            border.position = "more ↓".into();
        }
        self.panes.place(id, area, border, Content::Note(note));
    }

    /// Places a chart. Without a title, the border gets the chart's own, and its note.
    pub fn plot(
        &mut self,
        id: &'static str,
        area: Rect,
        title: &str,
        plot: &JobResult<Chart>,
    ) -> &mut Border {
        let mut border = Border::titled(title);
        let chart = match plot.value.as_deref() {
            Some(chart) => chart.clone(),
            None => Chart::blank(waiting(&plot.state)),
        };
        if title.is_empty() && plot.value.is_some() {
            border.title.clone_from(&chart.title);
            border.remark = match plot.fresh() {
                Some(_) => chart.note.clone(),
                None => waiting(&plot.state),
            };
        }
        &mut self
            .panes
            .place(id, area, border, Content::Chart(chart))
            .border
    }

    /// Places a chart that is quick enough to be made for each frame.
    pub fn chart(&mut self, id: &'static str, area: Rect, title: &str, chart: Chart) {
        self.panes
            .place(id, area, Border::titled(title), Content::Chart(chart));
    }

    /// Fills a box with plain paragraphs, one to a line, that say why there is nothing else to show.
    pub fn message(&mut self, area: Rect, title: &str, text: &str) {
        let paragraphs = text.lines().map(|line| Line::raw(line.to_owned()));
        self.note("message", area, Border::titled(title), paragraphs.collect());
    }
}
