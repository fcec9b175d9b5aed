//! What a screen is, and what it arranges itself with.

use std::hash::Hash;
use std::sync::Arc;

use anyhow::Result;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use crate::analysis::{Model, concordance};
use crate::base::number::percent;
use crate::base::{DocId, Id, Progress, TermId};
use crate::tui::input::keys::{Action, Hint};
use crate::tui::input::prompt::Prompt;
use crate::tui::panes::{
    Axes, Border, Content, Follow, Grid, Ids, List, Look, Marking, Note, Pane, Panes, Plot, Reader,
    Table, View, progress_text,
};
use crate::tui::state::document_list::DocumentList;
use crate::tui::state::jobs::{Answer, Jobs, State, fingerprint};
use crate::tui::state::session::Session;

/// A screen, or an overlay that covers one.
pub trait Screen {
    /// Asks for what it shows and places its panes. It runs after every event.
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect);

    /// The footer's keys, most useful first.
    fn hints(&self) -> Vec<Hint>;

    /// Takes a key that means something of its own here.
    fn act(&mut self, _action: Action, _session: &mut Session, _panes: &mut Panes) -> Reply {
        Reply::Passed
    }

    /// Takes the text of its prompt after each key. `entered` says that the key was Enter.
    fn typed(&mut self, _field: usize, _text: &str, _entered: bool, _session: &mut Session) {}
}

pub enum Reply {
    /// The key has its usual meaning.
    Passed,
    Taken,
    Ask(Prompt),
}

/// Where a list goes, and how it behaves.
#[derive(Clone, Copy)]
pub struct ListPlacement {
    id: &'static str,
    area: Rect,
    look: Look,
    headless: bool,
    follow: (Follow, Option<usize>),
    subject: u64,
}

impl ListPlacement {
    pub fn new(id: &'static str, area: Rect) -> Self {
        Self {
            id,
            area,
            look: Look::Boxed,
            headless: false,
            follow: (Follow::Nothing, None),
            subject: 0,
        }
    }

    pub fn look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    pub fn headless(self, headless: bool) -> Self {
        Self { headless, ..self }
    }

    /// Ties the cursor to the selection, which is this id now.
    pub fn following(self, follow: Follow, selected: Option<impl Id>) -> Self {
        Self {
            follow: (follow, selected.map(Id::index)),
            ..self
        }
    }

    /// What the rows are about. The cursor starts again at the top when that changes.
    pub fn about(self, subject: impl Hash) -> Self {
        Self {
            subject: fingerprint(subject),
            ..self
        }
    }
}

pub struct ScreenContext<'a> {
    pub session: &'a Session,
    pub model: &'a Model,
    pub document_list: &'a Answer<DocumentList>,
    pub jobs: &'a mut Jobs,
    pub panes: &'a mut Panes,
}

/// Whether there is room for more panes side by side.
pub fn is_wide(area: Rect) -> bool {
    area.width >= 124
}

/// Whether there is room for panes that otherwise take turns.
pub fn is_tall(area: Rect) -> bool {
    area.height >= 34
}

pub fn rows<const N: usize>(area: Rect, heights: [Constraint; N]) -> [Rect; N] {
    Layout::vertical(heights).areas(area)
}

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
    pub fn ask<V: Send + Sync + 'static>(
        &mut self,
        name: impl Hash,
        key: impl Hash,
        work: impl FnOnce(&Model, &Progress) -> Result<V> + Send + 'static,
    ) -> Answer<V> {
        self.ask_for_any_norm(name, (key, self.model.norm()), work)
    }

    pub fn ask_for_any_norm<V: Send + Sync + 'static>(
        &mut self,
        name: impl Hash,
        key: impl Hash,
        work: impl FnOnce(&Model, &Progress) -> Result<V> + Send + 'static,
    ) -> Answer<V> {
        let model = self.model.clone();
        self.jobs.ask(
            name,
            (key, self.session.updater.weights_key()),
            move |progress| work(&model, progress),
        )
    }

    /// Asks a question that builds on another's answer.
    pub fn after<P: Send + Sync + 'static, V: Send + Sync + 'static>(
        &mut self,
        earlier: &Answer<P>,
        name: impl Hash,
        key: impl Hash,
        work: impl FnOnce(&Model, &Arc<P>, &Progress) -> Result<V> + Send + 'static,
    ) -> Answer<V> {
        let model = self.model.clone();
        self.jobs.after(
            earlier,
            name,
            (key, self.session.updater.weights_key(), model.norm()),
            move |value, progress| work(&model, value, progress),
        )
    }

    /// Asks for a table and lists it.
    pub fn table(
        &mut self,
        placement: ListPlacement,
        key: impl Hash,
        make: impl FnOnce(&Model) -> Arc<Table> + Send + 'static,
    ) -> &mut Pane {
        let table = self.ask(placement.id, key, |model, _| Ok(make(model)));
        self.list(placement, &table.part(|table| table))
    }

    pub fn list(&mut self, placement: ListPlacement, table: &Answer<Table>) -> &mut Pane {
        let (jobs, mut border) = (
            &mut *self.jobs,
            Border {
                look: placement.look,
                ..Border::default()
            },
        );
        let pane = self
            .panes
            .place(placement.id, placement.area, Border::default(), |earlier| {
                let mut list = if let Some(Content::List(list)) = earlier {
                    list
                } else {
                    List::default()
                };
                let view_options = list.view_options.clone();
                let whole = || Answer {
                    value: table
                        .value
                        .clone()
                        .map(|table| Arc::new(View::whole(table))),
                    state: table.state.clone(),
                    stamp: table.stamp,
                };
                let subject = fingerprint((placement.subject, &view_options));
                let view = match view_options == Default::default() || table.value.is_none() {
                    true => whole(),
                    false => jobs.after(
                        table,
                        ("view", placement.id),
                        view_options.clone(),
                        move |table, progress| {
                            Ok(View::new(table.clone(), &view_options, progress)?)
                        },
                    ),
                };
                let view = if view.value.is_some() {
                    view
                } else {
                    Answer {
                        state: view.state,
                        ..whole()
                    }
                };
                (list.follow, list.headless, list.stale) = (
                    placement.follow.0,
                    placement.headless,
                    view.fresh().is_none(),
                );
                list.placeholder = match view.fresh() {
                    Some(view) if view.table.len > 0 => {
                        "Nothing matches. Esc clears the filter.".into()
                    }
                    Some(view) => view.table.empty.clone(),
                    None => waiting(&view.state),
                };
                list.marks.clear();
                list.show(
                    view.value,
                    view.stamp,
                    subject,
                    placement.look.inner(placement.area),
                );
                if placement.follow.0 != Follow::Nothing {
                    list.seek(placement.follow.1);
                }
                list.label(&mut border);
                Content::List(list)
            });
        pane.border = border;
        pane
    }

    /// The shared list of documents. `marks` are signs for its margin.
    pub fn documents(
        &mut self,
        placement: ListPlacement,
        marks: impl IntoIterator<Item = (DocId, char)>,
    ) {
        let (session, document_list) = (self.session, self.document_list);
        let pane = self.list(
            placement.following(Follow::DocumentList, Some(session.place.doc)),
            &document_list.part(|document_list| &document_list.table),
        );
        if let Some(list) = pane.list() {
            // The placeholder keeps the margin's width the same whether or not anything is marked.
            list.marks.extend(
                marks
                    .into_iter()
                    .chain([(session.pinned.unwrap_or(DocId::new(usize::MAX)), '•')]),
            );
        }
    }

    /// A document's text. With `reveal` it scrolls to the selected term.
    pub fn reader(
        &mut self,
        id: &'static str,
        area: Rect,
        border: Border,
        (doc, marking): (DocId, Marking),
        (term, reveal): (Option<TermId>, bool),
    ) {
        let sought = term.filter(|_| reveal);
        let found = sought.map(|term| {
            self.ask_for_any_norm(("reveal", id), (doc, term), move |model, progress| {
                Ok(concordance::occurrences(model, doc, term, 1, progress)?)
            })
        });
        let first = found.and_then(|found| Some(found.fresh()?.first()?.start));
        let (model, inner, mut seen) = (self.model, border.look.inner(area), 1.0);
        let pane = self.panes.place(id, area, border, |earlier| {
            let mut reader = Reader::new(
                model,
                doc,
                inner,
                if let Some(Content::Reader(reader)) = earlier {
                    Some(reader)
                } else {
                    None
                },
            );
            reader.reveal(sought, first);
            seen = reader.mark(marking, term);
            Content::Reader(reader)
        });
        pane.border.position = if seen < 1.0 {
            percent(seen)
        } else {
            String::new()
        };
    }

    pub fn note(
        &mut self,
        id: &'static str,
        area: Rect,
        border: Border,
        paragraphs: Vec<Line<'static>>,
    ) {
        let (inner, mut more) = (border.look.inner(area), false);
        let pane = self.panes.place(id, area, border, |earlier| {
            let note = Note::new(
                paragraphs,
                inner,
                if let Some(Content::Note(note)) = &earlier {
                    Some(note)
                } else {
                    None
                },
            );
            more = note.has_more_below();
            Content::Note(note)
        });
        pane.border.position = if more {
            "more ↓".into()
        } else {
            String::new()
        };
    }

    pub fn plot(&mut self, id: &'static str, area: Rect, border: Border, plot: &Answer<Plot>) {
        let plot = plot.value.as_deref().cloned().unwrap_or_else(|| Plot {
            placeholder: waiting(&plot.state),
            ..Plot::default()
        });
        self.panes.place(id, area, border, |_| Content::Plot(plot));
    }

    /// Places a grid, whose window `fill` then fills. `widths` are those of the row labels and of each cell.
    pub fn grid(
        &mut self,
        id: &'static str,
        area: Rect,
        (axes, ids): (Axes, [Ids; 2]),
        widths: (usize, usize),
        fill: impl FnOnce(&mut Grid, &mut Border, &mut Jobs),
    ) {
        let (jobs, mut border) = (&mut *self.jobs, Border::default());
        let pane = self.panes.place(id, area, Border::default(), |earlier| {
            let mut grid = if let Some(Content::Grid(grid)) = earlier {
                grid
            } else {
                Grid::default()
            };
            grid.fit(axes, ids, Look::Boxed.inner(area), widths);
            fill(&mut grid, &mut border, jobs);
            Content::Grid(grid)
        });
        pane.border = border;
    }
}
