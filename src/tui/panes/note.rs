//! A few paragraphs of our own, wrapped, which scroll if they must.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::scroll::Motion;
use super::theme;
use super::wrap::{self, StyledRange, Wrapping};
use crate::output::safe;

#[derive(Default)]
pub struct Note {
    lines: Vec<Line<'static>>,
    top: usize,
    height: usize,
}

/// A line in which what stands between backticks is in this style.
pub fn emphasised(text: &str, style: Style) -> Line<'static> {
    let styles = [theme::PLAIN, style].into_iter().cycle();
    text.split('`')
        .zip(styles)
        .map(|(part, style)| Span::styled(safe(part).into_owned(), style))
        .collect()
}

impl Note {
    /// Wraps the paragraphs to an area, with a blank column at each side. `earlier` gives the scroll position.
    pub fn new(paragraphs: Vec<Line<'static>>, inner: Rect, earlier: Option<&Self>) -> Self {
        let width = usize::from(inner.width.saturating_sub(2));
        let lines = paragraphs
            .into_iter()
            .flat_map(|paragraph| wrapped(&paragraph, width))
            .collect();
        let mut note = Self {
            lines,
            top: earlier.map_or(0, |earlier| earlier.top),
            height: inner.height.into(),
        };
        // The text may have become shorter than the earlier position.
        note.shift(Motion::Rows(0));
        note
    }

    pub fn message(text: &str, inner: Rect) -> Self {
        Self::new(vec![Line::raw(safe(text).into_owned())], inner, None)
    }

    /// The rows that these paragraphs take in an area of this width.
    pub fn height_of(paragraphs: &[Line<'static>], width: u16) -> u16 {
        Self::new(paragraphs.to_vec(), Rect::new(0, 0, width, 0), None).height()
    }

    /// The first lines, as they are wrapped.
    pub fn first_lines(mut self, most: usize) -> Vec<Line<'static>> {
        self.lines.truncate(most);
        self.lines
    }

    /// The rows that it takes to show everything.
    pub fn height(&self) -> u16 {
        // Leaves room to add a border without overflow.
        self.lines.len().min(usize::from(u16::MAX / 2)) as u16
    }

    pub fn overflows(&self) -> bool {
        self.lines.len() > self.height
    }

    pub fn has_more_below(&self) -> bool {
        self.lines.len() > self.top + self.height
    }

    pub fn shift(&mut self, motion: Motion) {
        self.top = self
            .top
            .saturating_add_signed(motion.distance(self.height))
            .min(self.lines.len().saturating_sub(self.height));
    }

    pub fn draw(&self, inner: Rect, buffer: &mut Buffer) {
        wrap::draw(&self.lines[self.top..], inner, buffer);
    }
}

/// An empty paragraph still takes a line.
fn wrapped(paragraph: &Line<'_>, width: usize) -> Vec<Line<'static>> {
    let mut text = String::new();
    let mut styles = Vec::new();
    for span in &paragraph.spans {
        styles.push(StyledRange {
            range: text.len()..text.len() + span.content.len(),
            style: paragraph.style.patch(span.style),
        });
        text.push_str(&span.content);
    }
    let wrapping = Wrapping {
        width,
        reads_markup: false,
    };
    let lines: Vec<Line<'static>> = wrap::lines(&text, 0, wrapping)
        .map(|line| wrap::styled(&text, line, &styles, theme::PLAIN))
        .collect();
    if lines.is_empty() {
        vec![Line::default()]
    } else {
        lines
    }
}
