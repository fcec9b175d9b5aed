//! A document's text, with its words marked. Only the visible part is wrapped and tokenised.

use std::ops::Range;
use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::note::Note;
use super::scroll::Motion;
use super::theme;
use super::wrap::{self, StyledRange, Wrapping};
use crate::analysis::Model;
use crate::analysis::weights::terms;
use crate::base::{DocId, TermId};
use crate::output::safe;
use crate::text::as_it_reads;

pub const NO_TEXT: &str = "There is no text: this corpus is a table of counts.";

/// Which words of a text stand out.
#[derive(Clone)]
pub enum Marking {
    None,
    /// Shaded by share of this weight.
    Weights(f64),
    /// The words that this other document has too.
    SharedWith(DocId),
    /// These terms, which are in rising order.
    Terms(Arc<[TermId]>),
}

/// What a reader is to bring into view.
#[derive(Clone, Copy, PartialEq)]
pub enum ScrollTarget {
    Term(TermId),
    Offset(usize),
}

pub struct Reader {
    model: Model,
    pub doc: DocId,
    /// The offset of the first line on show.
    top: usize,
    sought: Option<ScrollTarget>,
    /// Scrolling to that is done once, and not at all after the user has scrolled.
    must_scroll: bool,
    wrapping: Wrapping,
    height: usize,
    lines: Vec<Line<'static>>,
    /// The document's columns, in the rows that `height` leaves.
    columns: Note,
}

/// Whether the token rule takes `&amp;` and `<br />` for what they stand for. Under another they are words, and show.
fn reads_markup(model: &Model) -> bool {
    let mut has_words = false;
    model
        .analyzer
        .words("&amp; <br />", |_, _| has_words = true);
    !has_words
}

impl Reader {
    /// `earlier` gives the scroll position, if it showed the very same text.
    pub fn new(model: &Model, doc: DocId, inner: Rect, earlier: Option<Self>) -> Self {
        let mut reader = Self {
            model: model.clone(),
            doc,
            top: 0,
            sought: None,
            must_scroll: false,
            wrapping: Wrapping {
                width: inner.width.saturating_sub(2).into(),
                reads_markup: reads_markup(model),
            },
            height: inner.height.into(),
            lines: Vec::new(),
            columns: Note::default(),
        };
        if let Some(earlier) = earlier
            && std::ptr::eq(earlier.text(), reader.text())
        {
            reader.top = earlier.top;
            reader.sought = earlier.sought;
            reader.must_scroll = earlier.must_scroll;
        }
        reader
    }

    /// The document, unless it is a new one, whose id means nothing to the other screens.
    pub fn corpus_doc(&self) -> Option<DocId> {
        (!self.model.is_new()).then_some(self.doc)
    }

    /// Puts the document's columns below the text, in the rows that it leaves free or else in a third of the pane.
    /// Returns whether there was any room.
    pub fn show_columns(&mut self, columns: Line<'static>, inner: Rect) -> bool {
        self.columns = Note::new(vec![columns], inner, None);
        let text_rows = wrap::lines(self.text(), 0, self.wrapping)
            .take(self.height)
            .count();
        // An empty text has a row for saying so.
        let free_rows = self.height.saturating_sub(text_rows.max(1));
        let rows = usize::from(self.columns.height()).min(free_rows.max(self.height / 3));
        self.height -= rows;
        rows > 0
    }

    fn text(&self) -> &str {
        self.model.corpus.text(self.doc)
    }

    fn visible_lines(&self) -> Vec<Range<usize>> {
        wrap::lines(self.text(), self.top, self.wrapping)
            .take(self.height)
            .collect()
    }

    /// Scrolls to something once, when its offset is known, unless it is on show.
    pub fn reveal(&mut self, sought: Option<ScrollTarget>, offset: Option<usize>) {
        if self.sought != sought {
            self.sought = sought;
            self.must_scroll = true;
        }
        let Some(offset) = offset.filter(|_| self.must_scroll) else {
            return;
        };
        self.must_scroll = false;
        let end = self
            .visible_lines()
            .last()
            .map_or(self.top, |last| last.end);
        if !(self.top..end).contains(&offset) {
            // The term's line comes a third of the way down.
            let inside_term = self.text().ceil_char_boundary(offset + 1);
            self.top = wrap::back(self.text(), inside_term, 1 + self.height / 3, self.wrapping);
        }
    }

    pub fn shift(&mut self, motion: Motion) {
        self.must_scroll = false;
        let text = self.text();
        let last_page = wrap::back(text, text.len(), self.height.max(1), self.wrapping);
        self.top = match motion.distance(self.height) {
            isize::MIN => 0,
            isize::MAX => last_page,
            up @ ..0 => wrap::back(text, self.top, up.unsigned_abs(), self.wrapping),
            down => {
                let line = wrap::lines(text, self.top, self.wrapping).nth(down as usize);
                line.map_or(last_page, |line| line.start)
                    .min(last_page.max(self.top))
            }
        };
    }

    /// Lays out what is visible, and returns the share of the text that ends with it. A hit is all that is marked.
    pub fn mark(
        &mut self,
        marking: Marking,
        selected: Option<TermId>,
        hit: Option<Range<usize>>,
    ) -> f64 {
        let lines = self.visible_lines();
        let end = lines.last().map_or(self.top, |last| last.end);
        let words = match hit {
            Some(range) => vec![StyledRange {
                range,
                style: theme::KEY.patch(theme::SELECTED),
            }],
            None => self.styled_words(end, &marking, selected),
        };
        let otherwise = match marking {
            Marking::None => theme::PLAIN,
            _ => theme::QUIET,
        };
        let styled = |line| wrap::styled(self.text(), line, &words, otherwise);
        self.lines = lines.into_iter().map(styled).collect();
        if self.wrapping.reads_markup {
            let spans = self.lines.iter_mut().flat_map(|line| &mut line.spans);
            for span in spans.filter(|span| span.content.contains('&')) {
                span.content = safe(&as_it_reads(&span.content)).into_owned().into();
            }
        }
        if self.text()[end..].trim_start().is_empty() {
            1.0
        } else {
            end as f64 / self.text().len() as f64
        }
    }

    /// The terms from the top line up to `end`, in order and without overlap.
    fn styled_words(
        &self,
        end: usize,
        marking: &Marking,
        selected: Option<TermId>,
    ) -> Vec<StyledRange> {
        let mut words: Vec<StyledRange> = Vec::new();
        self.model
            .analyzer
            .terms(&self.text()[self.top..end], |span, term| {
                let Some(term) = self.model.index.find(term) else {
                    return;
                };
                let mut range = self.top + span.start..self.top + span.end;
                // An n-gram covers words that are already styled, and takes them over only if it is selected.
                let style = if Some(term) == selected {
                    words.truncate(words.partition_point(|word| word.range.end <= range.start));
                    theme::KEY.patch(theme::SELECTED)
                } else {
                    self.style(term, marking)
                };
                if let Some(previous) = words.last() {
                    range.start = range.start.max(previous.range.end);
                }
                words.push(StyledRange { range, style });
            });
        words
    }

    fn style(&self, term: TermId, marking: &Marking) -> Style {
        let model = &self.model;
        match *marking {
            Marking::None => theme::PLAIN,
            Marking::Weights(greatest) => {
                theme::shade(terms::cell(model, self.doc, term).weight / greatest)
            }
            Marking::SharedWith(other) if model.index.row(other).count(term) > 0 => theme::KEY,
            Marking::Terms(ref terms) if terms.binary_search(&term).is_ok() => theme::KEY,
            Marking::SharedWith(_) | Marking::Terms(_) => theme::QUIET,
        }
    }

    pub fn draw(&self, inner: Rect, buffer: &mut Buffer) {
        if self.model.corpus.counts.is_some() {
            Note::message(NO_TEXT, inner).draw(inner, buffer);
        } else if self.text().is_empty() {
            Note::message("It is empty.", inner).draw(inner, buffer);
        } else {
            wrap::draw(&self.lines, inner, buffer);
        }
        let text_height = self.height as u16;
        let below = Rect {
            y: inner.y + text_height,
            height: inner.height.saturating_sub(text_height),
            ..inner
        };
        self.columns.draw(below, buffer);
    }
}
