//! The one scroll model: a cursor, and a window that keeps it in view.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Rows(isize),
    Columns(isize),
    HalfPages(isize),
    First,
    Last,
}

impl Motion {
    /// How far it goes in a window of this size.
    pub fn distance(self, window: usize) -> isize {
        match self {
            Self::Rows(steps) | Self::Columns(steps) => steps,
            Self::HalfPages(halves) => {
                halves.signum() * (halves.unsigned_abs() * window / 2).max(1) as isize
            }
            Self::First => isize::MIN,
            Self::Last => isize::MAX,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Scroll {
    pub cursor: usize,
    top: usize,
    len: usize,
    window: usize,
}

impl Scroll {
    /// Takes a new number of items, and of those that are visible at once.
    pub fn fit(&mut self, len: usize, window: usize) {
        self.len = len;
        self.window = window;
        self.go(self.cursor);
    }

    pub fn shift(&mut self, motion: Motion) {
        self.go(self
            .cursor
            .saturating_add_signed(motion.distance(self.window)));
    }

    /// Goes to an item, and scrolls no more than it must.
    pub fn go(&mut self, to: usize) {
        self.cursor = to.min(self.len.saturating_sub(1));
        let lowest = (self.cursor + 1).saturating_sub(self.window.max(1));
        self.top = self
            .top
            .clamp(lowest, self.cursor)
            .min(self.len.saturating_sub(self.window));
    }

    /// Goes to an item, and puts it in the middle if it was out of view.
    pub fn jump(&mut self, to: usize) {
        if !self.visible().contains(&to) && to.abs_diff(self.cursor) > 1 {
            self.top = to.saturating_sub(self.window / 2);
        }
        self.go(to);
    }

    /// Jumps to the selected one of the items, if it is among them.
    pub fn seek<I: PartialEq>(&mut self, items: &[I], selected: Option<I>) {
        // Usually the cursor is already there, which saves a pass over a million items.
        if let Some(selected) = selected.filter(|selected| items.get(self.cursor) != Some(selected))
            && let Some(index) = items.iter().position(|item| *item == selected)
        {
            self.jump(index);
        }
    }

    /// How far into the window the cursor is.
    pub fn offset(&self) -> usize {
        self.cursor - self.top
    }

    /// Moves to the item so far into the window, if there is one.
    pub fn pick(&mut self, offset: usize) -> bool {
        let found = self.visible().nth(offset);
        self.go(found.unwrap_or(self.cursor));
        found.is_some()
    }

    pub fn visible(&self) -> Range<usize> {
        self.top..self.len.min(self.top + self.window)
    }
}
