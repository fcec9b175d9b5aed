//! A document's text, with its words marked. Only the visible part is wrapped and tokenised.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::{Motion, Note, wrap};
use crate::analysis::{Model, terms};
use crate::base::{DocId, TermId};
use crate::tui::panes::theme;

pub const NO_TEXT: &str = "There is no text: this corpus is a table of counts.";

#[derive(Clone, Copy)]
pub enum Marking {
    None,
    /// Shaded by share of this weight.
    Weights(f64),
    /// The words that this other document has too.
    SharedWith(DocId),
}

pub struct Reader {
    model: Model,
    pub doc: DocId,
    /// The offset of the first line on show.
    top: usize,
    /// The term to bring into view, and whether that is still to do. Scrolling by hand settles it too.
    sought: (Option<TermId>, bool),
    size: (usize, usize),
    lines: Vec<Line<'static>>,
}

impl Reader {
    pub fn new(model: &Model, doc: DocId, inner: Rect, earlier: Option<Self>) -> Self {
        let same_text = |earlier: &Self| std::ptr::eq(earlier.text(), model.corpus.text(doc));
        let (top, sought) = earlier
            .filter(same_text)
            .map_or((0, (None, false)), |earlier| (earlier.top, earlier.sought));
        let size = (inner.width.saturating_sub(2).into(), inner.height.into());
        Self {
            model: model.clone(),
            doc,
            top,
            sought,
            size,
            lines: Vec::new(),
        }
    }

    fn text(&self) -> &str {
        self.model.corpus.text(self.doc)
    }

    fn visible(&self) -> Vec<Range<usize>> {
        wrap::lines(self.text(), self.top, self.size.0)
            .take(self.size.1)
            .collect()
    }

    /// Scrolls to a term once, when its offset is known, unless it is on show.
    pub fn reveal(&mut self, term: Option<TermId>, offset: Option<usize>) {
        if self.sought.0 != term {
            self.sought = (term, true);
        }
        let Some(offset) = offset.filter(|_| std::mem::take(&mut self.sought.1)) else {
            return;
        };
        if !self
            .visible()
            .last()
            .is_some_and(|last| (self.top..last.end).contains(&offset))
        {
            self.top = wrap::back(
                self.text(),
                self.text().ceil_char_boundary(offset + 1),
                1 + self.size.1 / 3,
                self.size.0,
            );
        }
    }

    pub fn shift(&mut self, motion: Motion) {
        self.sought.1 = false;
        let (text, (width, height)) = (self.text(), self.size);
        let last = wrap::back(text, text.len(), height.max(1), width);
        self.top = match motion.distance(height) {
            isize::MIN => 0,
            isize::MAX => last,
            up @ ..0 => wrap::back(text, self.top, up.unsigned_abs(), width),
            down => wrap::lines(text, self.top, width)
                .nth(down as usize)
                .map_or(last, |line| line.start)
                .min(last.max(self.top)),
        };
    }

    /// Lays out what is visible, and returns the share of the text that ends with it.
    pub fn mark(&mut self, marking: Marking, selected: Option<TermId>) -> f64 {
        let (model, text, lines) = (&self.model, self.text(), self.visible());
        let end = lines.last().map_or(self.top, |last| last.end);
        let mut words: Vec<(Range<usize>, Style)> = Vec::new();
        model.analyzer.terms(&text[self.top..end], |span, term| {
            let Some(term) = model.index.find(term) else {
                return;
            };
            let style = match marking {
                _ if Some(term) == selected => theme::KEY.patch(theme::SELECTED),
                Marking::None => theme::PLAIN,
                Marking::Weights(greatest) => {
                    theme::shade(terms::cell(model, self.doc, term).weight / greatest)
                }
                Marking::SharedWith(other) if model.index.row(other).count(term) > 0 => theme::KEY,
                Marking::SharedWith(_) => theme::QUIET,
            };
            let span = self.top + span.start..self.top + span.end;
            // An n-gram covers words that are already styled, and takes them over only if it is selected.
            if Some(term) == selected {
                words.truncate(words.partition_point(|(word, _)| word.end <= span.start));
            }
            let start = words
                .last()
                .map_or(span.start, |(word, _)| word.end.max(span.start));
            words.push((start..span.end, style));
        });
        let otherwise = if matches!(marking, Marking::None) {
            theme::PLAIN
        } else {
            theme::QUIET
        };
        let seen = if text[end..].trim_start().is_empty() {
            1.0
        } else {
            end as f64 / text.len() as f64
        };
        self.lines = lines
            .into_iter()
            .map(|line| wrap::styled(text, line, &words, otherwise))
            .collect();
        seen
    }

    pub fn draw(&self, inner: Rect, buffer: &mut Buffer) {
        if self.model.corpus.counts.is_some() {
            Note::message(NO_TEXT, inner).draw(inner, buffer);
        } else if self.text().is_empty() {
            Note::message("This document is empty.", inner).draw(inner, buffer);
        } else {
            wrap::draw(&self.lines, inner, buffer);
        }
    }
}
