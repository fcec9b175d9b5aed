//! Places a table on the screen as a list.

use std::hash::Hash;
use std::sync::Arc;

use ratatui::layout::Rect;

use super::{ScreenContext, waiting};
use crate::analysis::Model;
use crate::base::{DocId, Id, Progress};
use crate::tui::panes::{
    Border, BorderKind, Content, Follow, List, Mark, Pane, Table, View, ViewOptions,
};
use crate::tui::state::{JobResult, fingerprint};

/// Where a list goes, and how it behaves.
#[derive(Clone, Copy)]
pub struct ListPlacement {
    id: &'static str,
    area: Rect,
    border: BorderKind,
    headless: bool,
    follow: Follow,
    /// The index of the selected document or term.
    selected: Option<usize>,
    subject: u64,
}

impl ListPlacement {
    /// `id` tells the pane from the others of its screen.
    pub fn new(id: &'static str, area: Rect) -> Self {
        Self {
            id,
            area,
            border: BorderKind::Boxed,
            headless: false,
            follow: Follow::Nothing,
            selected: None,
            subject: 0,
        }
    }

    /// A list with no border is a strip for choosing, which `x` passes over.
    pub fn border(self, border: BorderKind) -> Self {
        Self { border, ..self }
    }

    /// Whether to leave out the row of headings.
    pub fn headless(self, headless: bool) -> Self {
        Self { headless, ..self }
    }

    /// Ties the cursor to the selection, which is this id now.
    pub fn following(self, follow: Follow, selected: Option<impl Id>) -> Self {
        Self {
            follow,
            selected: selected.map(Id::index),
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

impl ScreenContext<'_> {
    /// Asks for a table and lists it.
    pub fn table(
        &mut self,
        placement: ListPlacement,
        key: impl Hash,
        make: impl FnOnce(&Model) -> Arc<Table> + Send + 'static,
    ) -> &mut Pane {
        let table = self.ask(key, |model, _| Ok(make(model)));
        self.list(placement, &table.part(|table| table))
    }

    /// Asks for a table that builds on another answer, and lists it.
    pub fn table_after<P: Send + Sync + 'static>(
        &mut self,
        placement: ListPlacement,
        earlier: &JobResult<P>,
        key: impl Hash,
        make: impl FnOnce(&Model, &P) -> Arc<Table> + Send + 'static,
    ) -> &mut Pane {
        let table = self.after(earlier, key, |model, value, _| Ok(make(model, value)));
        self.list(placement, &table.part(|table| table))
    }

    /// Lists a table that is small enough to be made for each frame.
    pub fn small_table(&mut self, placement: ListPlacement, table: Arc<Table>) -> &mut Pane {
        self.list(placement, &JobResult::ready(table).part(|table| table))
    }

    /// Lists a table, filtered and sorted as the user has left this pane.
    pub fn list(&mut self, placement: ListPlacement, table: &JobResult<Table>) -> &mut Pane {
        let mut list = match self.panes.take_earlier(placement.id) {
            Some(Content::List(list)) => list,
            _ => List::default(),
        };
        let view = self.view(placement.id, table, &list.view_options);
        list.follow = placement.follow;
        list.headless = placement.headless;
        list.stale = view.fresh().is_none();
        list.placeholder = match view.fresh() {
            Some(view) if view.table.len > 0 => "Nothing matches. Esc clears the filter.".into(),
            Some(view) => view.table.empty.clone(),
            None => waiting(&view.state),
        };
        list.marks.clear();
        let subject = fingerprint((placement.subject, &list.view_options));
        let inner = placement.border.inner(placement.area);
        list.show(view.value, view.stamp, subject, inner);
        if placement.follow != Follow::Nothing {
            list.seek(placement.selected);
        }
        let mut border = Border {
            kind: placement.border,
            ..Border::default()
        };
        list.label(&mut border);
        self.panes
            .place(placement.id, placement.area, border, Content::List(list))
    }

    /// The table under these options. Until a long one has been filtered and sorted, it shows as it was before.
    fn view(
        &mut self,
        id: &str,
        table: &JobResult<Table>,
        options: &ViewOptions,
    ) -> JobResult<View> {
        let mut whole = JobResult {
            value: (table.value.clone()).map(|table| Arc::new(View::whole(table))),
            state: table.state.clone(),
            stamp: table.stamp,
        };
        let Some(rows) = &table.value else {
            return whole;
        };
        if *options == ViewOptions::default() {
            return whole;
        }
        if rows.len <= View::INSTANT_ROWS {
            let view = View::new(rows.clone(), options, &Progress::default());
            whole.value = view.ok().map(Arc::new);
            whole.stamp = fingerprint((table.stamp, options));
            return whole;
        }
        let name = (self.panes.owner, id);
        // One answer may hold several tables that take turns in a pane, and only the address tells those apart.
        let key = (options, Arc::as_ptr(rows));
        let options = options.clone();
        let view = self.jobs.after(table, name, key, move |table, progress| {
            Ok(View::new(table.clone(), &options, progress)?)
        });
        if view.value.is_some() {
            return view;
        }
        whole.state = view.state;
        whole
    }

    /// The shared list of documents. `marks` are signs for its margin.
    pub fn documents(
        &mut self,
        placement: ListPlacement,
        marks: impl IntoIterator<Item = (DocId, char)>,
    ) {
        let pinned = self.session.pinned;
        let placement = placement.following(Follow::DocumentList, Some(self.session.place.doc));
        let table = self.document_list.part(|list| &list.table);
        if let Some(list) = self.list(placement, &table).list() {
            let marks = marks.into_iter().map(|(doc, sign)| Mark { doc, sign });
            list.marks.extend(marks);
            list.marks.extend(pinned.map(|doc| Mark { doc, sign: '•' }));
        }
    }
}
