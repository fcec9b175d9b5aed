//! A table with a cursor, of which only the visible rows are ever worked out.

use std::sync::Arc;

use ratatui::layout::{Position, Rect};
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::border::{Border, LABEL_PADDING};
use super::note::Note;
use super::scroll::{Motion, Scroll};
use super::target::{Follow, Target};
use super::theme;
use super::view::{View, ViewOptions};
use crate::base::number::grouped;
use crate::base::{DocId, Id};

/// A sign in the margin, beside a document.
pub struct Mark {
    pub doc: DocId,
    pub sign: char,
}

#[derive(Default)]
pub struct List {
    pub view: Option<Arc<View>>,
    pub view_options: ViewOptions,
    pub follow: Follow,
    pub marks: Vec<Mark>,
    /// Stands in for the rows while there are none.
    pub placeholder: String,
    /// The rows answer an earlier question, and are dimmed.
    pub stale: bool,
    pub headless: bool,
    /// Numbers the first nine rows in the margin.
    pub ranked: bool,
    /// The table's footnote in the rows below the body, where it is too long for the border.
    pub(super) long_footnote: Option<Note>,
    pub(super) scroll: Scroll,
    /// Where the rows go.
    pub(super) body: Rect,
    /// Differs whenever the rows do.
    stamp: u64,
    /// Differs whenever the rows are about something else.
    subject: u64,
    /// Set while the selection is not among the rows.
    failed_search: Option<SelectionSearch>,
}

/// A search for the selection. It takes a pass over the rows, so one that has failed is not repeated.
#[derive(Clone, Copy, PartialEq)]
struct SelectionSearch {
    stamp: u64,
    selected: usize,
}

impl List {
    /// Takes the newest rows. The cursor goes to the top if they are about another `subject`, and otherwise stays
    /// on its document or term.
    pub fn show(&mut self, view: Option<Arc<View>>, stamp: u64, subject: u64, inner: Rect) {
        let earlier_target = self.target();
        let has_new_rows = self.stamp != stamp;
        let heading_rows = u16::from(!self.headless && inner.height > 1);
        self.stamp = stamp;
        self.view = view;
        self.long_footnote = self.wrapped_footnote(inner);
        let footnote_rows = self.long_footnote.as_ref().map_or(0, Note::height);
        self.body = Rect {
            y: inner.y + heading_rows,
            height: inner.height - heading_rows - footnote_rows,
            ..inner
        };
        let len = self.view.as_ref().map_or(0, |view| view.len());
        self.scroll.fit(len, self.body.height.into());

        // A cursor at the top stays there, since the user is then watching the winner.
        let is_on_own_choice = self.scroll.cursor > 0 && self.follow == Follow::Nothing;
        if !self.stale && self.subject != subject {
            self.subject = subject;
            self.scroll.go(0);
        } else if has_new_rows && is_on_own_choice && earlier_target != Target::default() {
            self.jump_to(|target| target == earlier_target);
        }
    }

    /// None if it fits the border, or if it would take more than half of the rows.
    fn wrapped_footnote(&self, inner: Rect) -> Option<Note> {
        let footnote = &self.view.as_ref()?.table.footnote;
        if footnote.is_empty() || footnote.width() + LABEL_PADDING <= inner.width.into() {
            return None;
        }
        let note = Note::new(
            vec![Line::styled(footnote.clone(), theme::QUIET)],
            inner,
            None,
        );
        (note.height() <= inner.height / 2).then_some(note)
    }

    /// Puts the cursor on the document or term with this index. With none selected it rests at the top.
    pub fn seek(&mut self, selected: Option<usize>) {
        let Some(selected) = selected else {
            self.failed_search = None;
            return self.scroll.go(0);
        };
        let follow = self.follow;
        let is_selected = |target: Target| match follow {
            Follow::Term => target.term.map(Id::index) == Some(selected),
            _ => target.doc.map(Id::index) == Some(selected),
        };
        let search = SelectionSearch {
            stamp: self.stamp,
            selected,
        };
        if is_selected(self.target()) {
            self.failed_search = None;
        } else if self.failed_search != Some(search) {
            self.failed_search = None;
            if !self.jump_to(is_selected) {
                self.failed_search = Some(search);
                self.scroll.go(0);
            }
        }
    }

    /// Whether the cursor stands for the shared selection.
    pub(super) fn is_on_selection(&self) -> bool {
        self.follow != Follow::Nothing && self.failed_search.is_none()
    }

    /// Returns whether there is such a row.
    fn jump_to(&mut self, is_sought: impl Fn(Target) -> bool) -> bool {
        let Some(view) = &self.view else { return false };
        let found = (0..view.len()).find(|&place| is_sought(view.table.target(view.row(place))));
        if let Some(place) = found {
            self.scroll.jump(place);
        }
        found.is_some()
    }

    pub fn shift(&mut self, motion: Motion) {
        self.scroll.shift(motion);
    }

    /// Returns whether the click fell on a row.
    pub fn click(&mut self, at: Position) -> bool {
        self.body.contains(at) && self.scroll.pick((at.y - self.body.y).into())
    }

    /// Sorts by the next column, and after the last by none.
    pub fn next_sort(&mut self) {
        let Some(view) = &self.view else { return };
        let columns = &view.table.columns;
        let next = self.view_options.sort.map_or(0, |index| index + 1);
        self.view_options.sort =
            (next..columns.len()).find(|&index| columns[index].kind.is_sortable());
        self.view_options.reversed = false;
    }

    /// Sorts by a column, or reverses the rows if they are sorted by it already.
    pub fn sort_by(&mut self, index: usize) {
        let Some(view) = &self.view else { return };
        let options = &mut self.view_options;
        let is_sorted = match options.sort {
            Some(sort) => sort == index,
            None => view.table.columns[index].sorted.is_some(),
        };
        options.reversed = is_sorted && !options.reversed;
        if !is_sorted {
            options.sort = Some(index);
        }
    }

    /// The cursor's place among the rows as they are filtered and sorted.
    pub fn cursor(&self) -> Option<usize> {
        let len = self.view.as_ref()?.len();
        Some(self.scroll.cursor).filter(|&cursor| cursor < len)
    }

    /// The table's row under the cursor.
    pub fn row(&self) -> Option<usize> {
        Some(self.view.as_ref()?.row(self.cursor()?))
    }

    pub fn target(&self) -> Target {
        match (&self.view, self.row()) {
            (Some(view), Some(row)) => view.table.target(row),
            _ => Target::default(),
        }
    }

    /// Gives the border the title, the cursor's remark and the position.
    pub fn label(&self, border: &mut Border) {
        let Some(view) = &self.view else { return };
        border.title = match self.view_options.filter.as_str() {
            "" => view.table.title.clone(),
            filter => format!("/{filter} · {}", view.table.title),
        };
        border.remark = view.table.remark(self.row());
        if self.long_footnote.is_some() && border.remark == view.table.footnote {
            border.remark.clear();
        }
        if self.scroll.visible().len() < view.len() {
            let position = grouped(self.scroll.cursor as u64 + 1);
            border.position = format!("{position}/{}", grouped(view.len() as u64));
        }
    }
}
