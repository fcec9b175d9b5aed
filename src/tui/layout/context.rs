//! The `Screen` trait, and the context in which a screen lays out its panes.

use std::hash::Hash;
use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use clap::builder::PossibleValue;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::document_columns;
use crate::analysis::Model;
use crate::analysis::search::concordance;
use crate::base::number::percent;
use crate::base::{DocId, Progress, TermId};
use crate::chart::Chart;
use crate::tui::input::{Action, Command, Hint, Prompt};
use crate::tui::panes::{
    Border, Content, Marking, Note, Panes, Reader, ScrollTarget, Table, progress_text,
};
use crate::tui::state::{DocumentList, JobResult, Jobs, Session, State};

/// Beside a remark, a border has two corners and a position such as `100%`, with spaces around both labels.
const REMARK_MARGIN: usize = 11;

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

/// What a reader shows.
#[derive(Clone)]
pub struct ReaderText {
    doc: DocId,
    marking: Marking,
    term: Option<TermId>,
    scrolls_to_term: bool,
    hit: Option<Range<usize>>,
}

impl ReaderText {
    /// A document's text, with nothing marked.
    pub fn of(doc: DocId) -> Self {
        Self {
            doc,
            marking: Marking::None,
            term: None,
            scrolls_to_term: false,
            hit: None,
        }
    }

    pub fn marked(self, marking: Marking) -> Self {
        Self { marking, ..self }
    }

    /// Highlights a term wherever it occurs.
    pub fn highlighting(self, term: Option<TermId>) -> Self {
        Self { term, ..self }
    }

    /// Highlights these bytes, and scrolls to them.
    pub fn at(self, hit: Range<usize>) -> Self {
        Self {
            hit: Some(hit),
            ..self
        }
    }

    /// Whether to scroll to the first occurrence of the highlighted term.
    pub fn scrolling_to_term(self, scrolls_to_term: bool) -> Self {
        Self {
            scrolls_to_term,
            ..self
        }
    }
}

/// Whether there is room for more panes side by side.
pub fn is_wide(area: Rect) -> bool {
    // A list of names, a table of terms and a readable text take about 30, 54 and 40 cells.
    area.width >= 124
}

/// Whether there is room for panes that otherwise take turns.
pub fn is_tall(area: Rect) -> bool {
    // Three bands of nine rows, and the seven of Norms' figures.
    area.height >= 34
}

/// Splits an area from top to bottom.
pub fn rows<const N: usize>(area: Rect, heights: [Constraint; N]) -> [Rect; N] {
    Layout::vertical(heights).areas(area)
}

/// Splits an area from left to right.
pub fn columns<const N: usize>(area: Rect, widths: [Constraint; N]) -> [Rect; N] {
    Layout::horizontal(widths).areas(area)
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
    /// The question belongs to this screen and this closure, so `name` need only differ between the turns of a loop.
    pub fn ask<V: Send + Sync + 'static>(
        &mut self,
        name: impl Hash,
        key: impl Hash,
        work: impl FnOnce(&Model, &Progress) -> Result<V> + Send + 'static,
    ) -> JobResult<V> {
        self.ask_for_any_norm(name, (key, self.model.norm()), work)
    }

    /// Like [`Self::ask`], for an answer that does not depend on the norm.
    pub fn ask_for_any_norm<V: Send + Sync + 'static>(
        &mut self,
        name: impl Hash,
        key: impl Hash,
        work: impl FnOnce(&Model, &Progress) -> Result<V> + Send + 'static,
    ) -> JobResult<V> {
        let model = self.model.clone();
        self.jobs.ask(
            (self.panes.owner(), name),
            (key, self.session.updater.weights_key(), model.is_new()),
            move |progress| work(&model, progress),
        )
    }

    /// Asks a question that builds on another's answer.
    pub fn after<P: Send + Sync + 'static, V: Send + Sync + 'static>(
        &mut self,
        earlier: &JobResult<P>,
        name: impl Hash,
        key: impl Hash,
        work: impl FnOnce(&Model, &Arc<P>, &Progress) -> Result<V> + Send + 'static,
    ) -> JobResult<V> {
        let model = self.model.clone();
        self.jobs.after(
            earlier,
            (self.panes.owner(), name),
            (key, self.session.updater.weights_key(), model.norm()),
            move |value, progress| work(&model, value, progress),
        )
    }

    /// Gives `x` a table that no pane lists, such as the numbers behind a plot. A focused table still comes first.
    pub fn offer_export(&mut self, table: &JobResult<Table>) {
        self.panes.offered_table = table.fresh().cloned();
    }

    /// Places a document's text.
    pub fn reader(&mut self, id: &'static str, area: Rect, mut border: Border, text: ReaderText) {
        let sought = text.term.filter(|_| text.scrolls_to_term);
        let offset = sought.and_then(|term| self.first_occurrence(id, text.doc, term));
        let earlier = match self.panes.take_earlier(id) {
            Some(Content::Reader(reader)) => Some(reader),
            _ => None,
        };
        let mut reader = Reader::new(self.model, text.doc, border.kind.inner(area), earlier);
        let columns = document_columns::line(&self.model.corpus, text.doc);
        let fits_border = columns.width() + REMARK_MARGIN <= area.width.into();
        if fits_border || !reader.show_columns(columns.clone(), border.kind.inner(area)) {
            border.remark = columns.to_string();
        }
        match &text.hit {
            Some(hit) => reader.reveal(Some(ScrollTarget::Offset(hit.start)), Some(hit.start)),
            None => reader.reveal(sought.map(ScrollTarget::Term), offset),
        }
        let share_seen = reader.mark(text.marking, text.term, text.hit);
        if share_seen < 1.0 {
            border.position = percent(share_seen);
        }
        self.panes.place(id, area, border, Content::Reader(reader));
    }

    /// The offset of a term's first occurrence in a document, once a job has found it.
    fn first_occurrence(&mut self, id: &'static str, doc: DocId, term: TermId) -> Option<usize> {
        let found = self.ask_for_any_norm(id, (doc, term), move |model, progress| {
            Ok(concordance::first_occurrence(model, doc, term, progress)?)
        });
        **found.fresh()?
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

    /// Places a chart with its own title and note in the border.
    pub fn titled_plot(&mut self, id: &'static str, area: Rect, plot: &JobResult<Chart>) {
        let mut border = Border::default();
        if let Some(chart) = &plot.value {
            border.title.clone_from(&chart.title);
            border.remark = match plot.fresh() {
                Some(_) => chart.note.clone(),
                None => waiting(&plot.state),
            };
        }
        self.plot(id, area, border, plot);
    }

    pub fn plot(&mut self, id: &'static str, area: Rect, border: Border, plot: &JobResult<Chart>) {
        let plot = plot.value.as_deref().cloned().unwrap_or_else(|| Chart {
            placeholder: waiting(&plot.state),
            ..Chart::default()
        });
        self.panes.place(id, area, border, Content::Chart(plot));
    }
}
