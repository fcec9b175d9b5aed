//! The layout of Browse's four panes, which depends on the corpus and on the terminal's size.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use super::{DOCUMENTS, SIMILAR, TERMS, TEXT};
use crate::analysis::Model;
use crate::tui::layout::tables::LISTED;
use crate::tui::layout::{CorpusSizes, Need, columns, fitted_columns, fitted_rows, is_wide};
use crate::tui::panes::LEAST_PREVIEW_WIDTH;

/// The table of terms has seven columns and a short bar in the first width, and wide gaps and a long bar in the second.
const LEAST_TERMS_WIDTH: u16 = 54;
const AMPLE_TERMS_WIDTH: u16 = 66;
/// Beside its names, the list of documents has a box, a margin and a column of numbers.
const LIST_EXTRAS: usize = 14;
/// The list's title and its position, such as `1,000,000 documents`, fit this width.
const LEAST_LIST_WIDTH: usize = 26;
/// The first words of a document get this much of the list, if there is room.
const AMPLE_PREVIEW_WIDTH: usize = 40;
/// What the text keeps beside the table of terms before the list takes room for first words.
const LEAST_TEXT_WIDTH: u16 = 42;

#[derive(Default)]
pub struct BrowseAreas {
    pub documents: Rect,
    pub terms: Rect,
    pub similar: Rect,
    pub text: Rect,
}

/// What the panes need for this corpus, whichever document is selected.
pub struct Needs {
    documents: Need,
    terms: Need,
    similar: Need,
    sizes: CorpusSizes,
    /// The documents are rows or lines, which are known by their text and not by a name.
    lists_text: bool,
    focus: &'static str,
}

impl Needs {
    pub fn of(model: &Model, focus: &'static str) -> Self {
        let sizes = CorpusSizes::of(model);
        let others = model.reference().corpus.len() - usize::from(!model.is_new());
        Self {
            documents: Need::list_of(model.corpus.len()),
            terms: Need::list_of(sizes.terms),
            similar: Need::list_of(others.min(LISTED)),
            sizes,
            lists_text: model.corpus.has_excerpts(),
            focus,
        }
    }

    fn text(&self, width: u16) -> Need {
        // Columns that do not fit the border start a line of their own.
        let columns = self.sizes.columns_width;
        let below_text = if columns < width.into() {
            0
        } else {
            columns + usize::from(width) / 2
        };
        Need::text_of(self.sizes.text_length + below_text, width)
    }

    /// The usual layout has the list on the left. Another is taken where that would cut one pane and leave one empty.
    pub fn layout(&self, area: Rect) -> BrowseAreas {
        let usual = self.beside_list(area);
        let is_list_cut = self.sizes.name_width + self.sizes.text_length + LIST_EXTRAS
            > usual.documents.width.into();
        let is_text_cut = !self.text(usual.text.width).fits_in(usual.text.height);
        if self.lists_text && is_list_cut {
            self.with_texts_in_lists(area)
        } else if is_text_cut && self.documents.fits_in(area.height / 2) {
            self.with_short_lists(area)
        } else {
            usual
        }
    }

    fn full_list_width(&self) -> usize {
        (self.sizes.name_width + LIST_EXTRAS).max(LEAST_LIST_WIDTH)
    }

    fn list_width(&self, area: Rect) -> u16 {
        let beside = LEAST_TERMS_WIDTH + if is_wide(area) { LEAST_TEXT_WIDTH } else { 0 };
        let room = usize::from(area.width.saturating_sub(beside)).min(usize::from(area.width / 2));
        let names = self.sizes.name_width + LIST_EXTRAS;
        let width = if self.sizes.text_length > 0 && names + LEAST_PREVIEW_WIDTH < room {
            room.min(names + AMPLE_PREVIEW_WIDTH)
        } else {
            self.full_list_width().min(usize::from(area.width / 3))
        };
        width as u16
    }

    fn beside_list(&self, area: Rect) -> BrowseAreas {
        let mut areas = BrowseAreas::default();
        let (right, above);
        [areas.documents, right] = columns(area, [Length(self.list_width(area)), Fill(1)]);
        if is_wide(area) {
            let terms_width = (right.width * 3 / 5).clamp(LEAST_TERMS_WIDTH, AMPLE_TERMS_WIDTH);
            let terms = self.terms.or(self.text(right.width - terms_width));
            let needs = [terms.with_share(3), self.similar.with_share(2)];
            [above, areas.similar] = fitted_rows(right, needs);
            [areas.terms, areas.text] = columns(above, [Length(terms_width), Fill(1)]);
        } else {
            // The three panes on the right share one column, and the focused one gets most of it.
            let [terms, similar, text] = match self.focus {
                TERMS => [12, 4, 5],
                SIMILAR => [5, 12, 4],
                TEXT => [5, 4, 12],
                _ => [9, 7, 5],
            };
            let needs = [
                self.terms.with_share(terms),
                self.similar.with_share(similar),
                self.text(right.width).with_share(text),
            ];
            [areas.terms, areas.similar, areas.text] = fitted_rows(right, needs);
        }
        areas
    }

    /// A few long documents: the two lists take only the rows that they fill.
    fn with_short_lists(&self, area: Rect) -> BrowseAreas {
        let mut areas = BrowseAreas::default();
        let [above, below] = fitted_rows(area, [self.documents, Need::UNLIMITED]);
        let list = Need::cells(self.full_list_width().max(self.list_width(area).into()));
        [areas.documents, areas.similar] = fitted_columns(above, [list, Need::UNLIMITED]);
        [areas.terms, areas.text] = self.terms_beside_text(below);
        areas
    }

    /// Rows or lines: both lists are wide, since they show the texts.
    fn with_texts_in_lists(&self, area: Rect) -> BrowseAreas {
        let mut areas = BrowseAreas::default();
        let (rest, left);
        if is_wide(area) {
            let above = self.terms.or(self.documents).with_share(3);
            [rest, areas.similar] = fitted_rows(area, [above, self.similar.with_share(2)]);
            [left, areas.terms] = columns(rest, [Fill(1), Length(LEAST_TERMS_WIDTH)]);
            let needs = [self.documents, self.text(left.width)];
            [areas.documents, areas.text] = fitted_rows(left, needs);
        } else {
            let share = |panes: &[&str]| if panes.contains(&self.focus) { 3 } else { 2 };
            let text = self.text(area.width.saturating_sub(LEAST_TERMS_WIDTH));
            let needs = [
                self.documents.with_share(share(&[DOCUMENTS])),
                self.terms.or(text).with_share(share(&[TERMS, TEXT])),
                self.similar.with_share(share(&[SIMILAR])),
            ];
            [areas.documents, rest, areas.similar] = fitted_rows(area, needs);
            [areas.terms, areas.text] = self.terms_beside_text(rest);
        }
        areas
    }

    /// On a small terminal, a text that has the focus takes room from the table.
    fn terms_beside_text(&self, area: Rect) -> [Rect; 2] {
        let (terms_width, text_share) = match self.focus {
            _ if is_wide(area) => (AMPLE_TERMS_WIDTH, 1),
            TEXT => (LEAST_TERMS_WIDTH, 5),
            _ => (LEAST_TERMS_WIDTH, 1),
        };
        let terms = Need::cells(terms_width.into()).with_share(3);
        fitted_columns(area, [terms, Need::UNLIMITED.with_share(text_share)])
    }
}
