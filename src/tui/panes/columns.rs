//! Shares a pane's width among a table's columns.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use super::fit::{NameShortener, bar, clipped, tail};
use super::table::{Column, ColumnKind};
use crate::base::Value;
use crate::base::number::fraction_width;
use crate::report::for_reading;

/// What a text column keeps before an optional one may stay.
const LEAST_TEXT: usize = 11;
/// What a text column gets before bars and prose have any more.
const AMPLE_TEXT: usize = 36;
const AMPLE_BAR: usize = 14;

/// The room that a column's cells want. Numbers line up on their points, so the two sides are kept apart.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    whole: usize,
    fraction: usize,
    /// Of the first number, which the heading stands over.
    first_fraction: Option<usize>,
    /// Of cells that are no numbers.
    text: usize,
}

impl Extent {
    pub fn of(kind: ColumnKind, values: impl Iterator<Item = Value<'static>>) -> Self {
        let mut extent = Self::default();
        if !matches!(kind, ColumnKind::Bar(_)) {
            values.for_each(|value| extent.admit(&value));
        }
        extent
    }

    pub fn admit(&mut self, value: &Value<'_>) {
        if let Value::Text(text) = value {
            self.text = self.text.max(clipped(text, 400).width());
        } else {
            let text = for_reading(value);
            let fraction = fraction_width(&text);
            let whole = text.len() - fraction;
            (self.whole, self.fraction) = (self.whole.max(whole), self.fraction.max(fraction));
            self.first_fraction = self.first_fraction.or((whole > 0).then_some(fraction));
        }
    }

    fn width(self) -> usize {
        self.text.max(self.whole + self.fraction)
    }
}

/// A column that has found room.
pub struct Placed<'a> {
    pub column: &'a Column,
    pub heading: String,
    pub extent: Extent,
    pub brevity: NameShortener,
    pub x: usize,
    pub width: usize,
}

impl Placed<'_> {
    fn natural(&self) -> usize {
        let flag = usize::from(self.column.flagged.is_some());
        (self.extent.width() + flag).max(self.heading.width())
    }

    fn least(&self) -> usize {
        match self.column.kind {
            ColumnKind::Number => self.natural(),
            ColumnKind::Bar(_) => 4,
            _ => self.natural().min(LEAST_TEXT),
        }
    }

    /// The heading, and how far into the column it starts.
    pub fn head(&self) -> (usize, Cow<'_, str>) {
        let heading = clipped(&self.heading, self.width);
        let after = self
            .extent
            .first_fraction
            .map_or(0, |first| self.extent.fraction - first);
        let indent = self.width.saturating_sub(heading.width() + after);
        (
            if self.column.kind == ColumnKind::Number {
                indent
            } else {
                0
            },
            heading,
        )
    }

    /// A cell's text, and how far into the column it starts.
    pub fn cell<'v>(&self, value: &'v Value<'_>) -> (usize, Cow<'v, str>) {
        match (self.column.kind, value) {
            (ColumnKind::Bar(full), Value::Number(size)) => {
                (0, bar(size / full, self.width).into())
            }
            (ColumnKind::Name, Value::Text(name)) => (0, self.brevity.apply(name, self.width)),
            (ColumnKind::Before, Value::Text(text)) => {
                let tail = tail(text, self.width);
                (self.width - tail.width(), tail)
            }
            (
                ColumnKind::Text | ColumnKind::Prose | ColumnKind::Keyword | ColumnKind::After,
                Value::Text(text),
            ) => (0, clipped(text, self.width)),
            _ => {
                let text = for_reading(value);
                let after = if matches!(value, Value::Text(_)) {
                    0
                } else {
                    self.extent.fraction.saturating_sub(fraction_width(&text))
                };
                (self.width.saturating_sub(text.width() + after), text)
            }
        }
    }
}

/// Drops optional columns from the right until the rest fit, and then hands out what is left.
pub fn share(columns: &mut Vec<Placed<'_>>, room: usize) {
    let needed = |columns: &[Placed<'_>]| {
        columns
            .iter()
            .map(|placed| placed.least() + 1)
            .sum::<usize>()
            .saturating_sub(1)
    };
    while let Some(at) = columns
        .iter()
        .rposition(|placed| placed.column.optional)
        .filter(|_| needed(columns) > room)
    {
        columns.remove(at);
    }
    // A number that is cut short would mislead, so on a tiny pane the columns before the last one go.
    let slack = |placed: &Placed<'_>| {
        if placed.column.kind == ColumnKind::Number {
            0
        } else {
            placed.least().saturating_sub(4)
        }
    };
    while columns.len() > 2 && needed(columns) - columns.iter().map(slack).sum::<usize>() > room {
        columns.remove(columns.len() - 2);
    }
    let mut excess = needed(columns).saturating_sub(room);
    let mut spare = room.saturating_sub(needed(columns));
    for placed in columns.iter_mut() {
        let given_up = excess.min(slack(placed));
        placed.width = placed.least() - given_up;
        excess -= given_up;
    }
    let grow =
        |columns: &mut [Placed<'_>], spare: &mut usize, wanted: &dyn Fn(&Placed<'_>) -> usize| {
            for placed in columns {
                let more = wanted(placed).saturating_sub(placed.width).min(*spare);
                placed.width += more;
                *spare -= more;
            }
        };
    if let [name, before, word, after] = columns.as_mut_slice()
        && word.column.kind == ColumnKind::Keyword
    {
        name.width = name.natural().min(room / 5);
        name.brevity = NameShortener::of(&name.column.names, name.width);
        let side = room.saturating_sub(name.width + 2 + word.width) / 2;
        (before.x, before.width) = (name.width + 2, side);
        word.x = before.x + side;
        (after.x, after.width) = (word.x + word.width, side);
        return;
    }
    let is_text =
        |placed: &Placed<'_>| matches!(placed.column.kind, ColumnKind::Name | ColumnKind::Text);
    let is_bar = |placed: &Placed<'_>| matches!(placed.column.kind, ColumnKind::Bar(_));
    let has_prose = columns
        .iter()
        .any(|placed| placed.column.kind == ColumnKind::Prose);
    let ample = |placed: &Placed<'_>| {
        if has_prose && placed.column.kind == ColumnKind::Name {
            room * 3 / 8
        } else {
            AMPLE_TEXT
        }
    };
    grow(columns, &mut spare, &|placed| {
        if is_text(placed) {
            placed.natural().min(ample(placed))
        } else {
            0
        }
    });
    let gaps = columns.len().saturating_sub(1);
    let fillers = columns
        .iter()
        .filter(|placed| !is_text(placed) && placed.column.kind != ColumnKind::Number)
        .count();
    let gap = if spare >= gaps + 6 * fillers { 2 } else { 1 };
    spare -= (gap - 1) * gaps;
    grow(columns, &mut spare, &|placed| {
        if placed.column.kind == ColumnKind::Prose {
            placed.natural().min(AMPLE_TEXT)
        } else {
            0
        }
    });
    grow(columns, &mut spare, &|placed| {
        if is_bar(placed) { AMPLE_BAR } else { 0 }
    });
    grow(columns, &mut spare, &|placed| {
        if is_bar(placed) { 0 } else { placed.natural() }
    });
    grow(columns, &mut spare, &|placed| {
        if is_bar(placed) { usize::MAX } else { 0 }
    });
    // Numbers go to the right edge, unless that would take them far from their names.
    if spare <= 16
        && columns
            .last()
            .is_some_and(|last| last.column.kind == ColumnKind::Number)
    {
        grow(columns, &mut spare, &|placed| {
            if is_text(placed) { usize::MAX } else { 0 }
        });
    }
    let mut x = 0;
    for placed in columns {
        placed.brevity = NameShortener::of(&placed.column.names, placed.width);
        placed.x = x;
        x += placed.width + gap;
    }
}
