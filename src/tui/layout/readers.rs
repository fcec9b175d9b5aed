//! Places a document's text on the screen, with its columns.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::ScreenContext;
use crate::analysis::search::concordance;
use crate::base::number::percent;
use crate::base::{DocId, TermId};
use crate::corpus::Corpus;
use crate::output::safe;
use crate::tui::panes::{Border, Content, Marking, Reader, ScrollTarget, clipped, theme};

/// Beside a remark, a border has two corners and a position such as `100%`, with spaces around both labels.
const REMARK_MARGIN: usize = 11;
/// A longer value would crowd out the other columns and the text.
const VALUE_WIDTH: usize = 60;
/// More columns than this would not fit on any screen.
const MOST_COLUMNS: usize = 60;

/// What a reader shows.
pub struct ReaderText {
    /// Without one, the document's name.
    title: Option<String>,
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
            title: None,
            doc,
            marking: Marking::None,
            term: None,
            scrolls_to_term: false,
            hit: None,
        }
    }

    pub fn titled(self, title: &str) -> Self {
        let title = Some(title.into());
        Self { title, ..self }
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

impl ScreenContext<'_> {
    /// Places a document's text.
    pub fn reader(&mut self, id: &'static str, area: Rect, text: ReaderText) {
        let mut border = Border::titled(text.title.as_deref().unwrap_or(self.model.name(text.doc)));
        let sought = text.term.filter(|_| text.scrolls_to_term);
        let offset = sought.and_then(|term| self.first_occurrence(id, text.doc, term));
        let earlier = match self.panes.take_earlier(id) {
            Some(Content::Reader(reader)) => Some(reader),
            _ => None,
        };
        let mut reader = Reader::new(self.model, text.doc, border.kind.inner(area), earlier);
        let columns = columns_line(&self.model.corpus, text.doc);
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
        let model = self.model.clone();
        let key = (doc, term, model.is_new());
        let found = self.jobs.ask((self.panes.owner, id), key, move |progress| {
            Ok(concordance::first_occurrence(&model, doc, term, progress)?)
        });
        **found.fresh()?
    }
}

/// Each column's name and value. Blanks are left out, and so is what the document's name says already.
pub(super) fn columns_line(corpus: &Corpus, doc: DocId) -> Line<'static> {
    let mut line = Line::default();
    for column in corpus.columns().iter().take(MOST_COLUMNS) {
        let value = column.cell(doc);
        if value.is_empty() || value == corpus.name(doc) || column.is_part_of_path() {
            continue;
        }
        let separator = if line.spans.is_empty() { "" } else { " · " };
        let name = safe(column.name());
        line.push_span(Span::styled(format!("{separator}{name} "), theme::QUIET));
        line.push_span(Span::styled(
            clipped(value, VALUE_WIDTH).to_string(),
            theme::ACCENT,
        ));
    }
    line
}
