//! Draws a chart of dots and lines in Braille, with labelled axes. On a screen, bars are a column of a list.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::symbols::Marker as DotKind;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas, Context, Line, Points};
use unicode_width::UnicodeWidthStr;

use super::{Note, clipped, put, theme};
use crate::base::Value;
use crate::chart::{Chart, Colour, Marker, Point, Scale, Series, SeriesKind};
use crate::output::for_reading;

/// A Braille character has two columns and four rows of dots.
const DOTS_ACROSS: u32 = 2;
const DOTS_DOWN: u32 = 4;
/// The longest name under the horizontal axis.
const LONGEST_TICK: usize = 14;

pub fn draw(chart: &Chart, inner: Rect, buffer: &mut Buffer) {
    if !chart.placeholder.is_empty() {
        return Note::message(&chart.placeholder, inner).draw(inner, buffer);
    }

    let Some(frame) = Frame::new(chart, inner) else {
        return;
    };
    let canvas = Canvas::default()
        .marker(DotKind::Braille)
        .x_bounds([0.0, 1.0])
        .y_bounds([0.0, 1.0]);
    canvas
        .paint(|context| paint_series(chart, context))
        .render(frame.field, buffer);
    frame.draw_heading(buffer);
    if chart.y.scale != Scale::Hidden {
        frame.draw_y_axis(buffer);
    }
    if chart.x.scale != Scale::Hidden {
        frame.draw_x_axis(buffer);
    }
    frame.draw_series_signs(buffer);
    frame.draw_markers(&chart.markers, |marker| sign_style(marker.colour), buffer);
}

/// Replaces the style of the dots below, and does not add to it.
fn sign_style(colour: Colour) -> Style {
    Style::reset().fg(theme::colour(colour)).bold()
}

fn is_blank(buffer: &Buffer, area: Rect) -> bool {
    area.positions()
        .filter_map(|at| buffer.cell(at))
        .all(|cell| cell.symbol() == " ")
}

fn number_label(value: f64) -> String {
    for_reading(&Value::plainest(value)).into_owned()
}

fn paint_series(chart: &Chart, context: &mut Context<'_>) {
    for series in &chart.series {
        let color = theme::colour(series.colour);
        let shares = series
            .points
            .iter()
            .map(|point| (chart.x.share(point.x), chart.y.share(point.y)));
        let coords: Vec<(f64, f64)> = shares.collect();
        context.draw(&Points::new(&coords, color));
        if series.kind == SeriesKind::Line {
            for (&(x1, y1), &(x2, y2)) in coords.iter().zip(coords.iter().skip(1)) {
                context.draw(&Line::new(x1, y1, x2, y2, color));
            }
        }
    }
}

/// One Braille dot of a cell.
pub(super) struct Dot {
    pub cell: Position,
    pub column: u32,
    pub row: u32,
}

/// A chart's place in its pane.
pub(super) struct Frame<'a> {
    chart: &'a Chart,
    inner: Rect,
    /// Where the points go. The heading is above it, and the axes are to its left and below it.
    field: Rect,
    /// Whether a caption goes where nothing is drawn, if it can. A line survives a gap, but a small clump does not.
    spares_points: bool,
}

impl<'a> Frame<'a> {
    /// One with no room for axes or a heading. The field must not be empty.
    pub(super) fn filling(chart: &'a Chart, field: Rect) -> Self {
        Self {
            chart,
            inner: field,
            field,
            spares_points: true,
        }
    }

    /// There is none if the pane is too small to show anything.
    fn new(chart: &'a Chart, inner: Rect) -> Option<Self> {
        let longest_number = number_label(chart.y.high)
            .len()
            .max(number_label(chart.y.low).len());
        let left = if chart.y.scale == Scale::Hidden {
            1
        } else {
            longest_number as u16 + 1
        };
        let above = u16::from(!chart.y.label.is_empty() || chart.legend().next().is_some());
        let below =
            u16::from(chart.x.scale != Scale::Hidden) + u16::from(!chart.x.ticks.is_empty());
        if inner.width < left + 4 || inner.height < above + 2 + below {
            return None;
        }
        let mut field = Rect::new(
            inner.x + left,
            inner.y + above,
            inner.width - left - 1,
            inner.height - above - below,
        );
        if chart.square {
            // A cell is about twice as high as it is wide.
            field.height = field.height.min(field.width / 2);
            field.width = field.height * 2;
        }
        Some(Self {
            chart,
            inner,
            field,
            spares_points: false,
        })
    }

    /// Writes at a place on the screen, and nothing outside the pane.
    fn write(&self, buffer: &mut Buffer, at: Position, text: &str, style: Style) {
        let (x, y) = (at.x - self.inner.x, at.y - self.inner.y);
        put(buffer, self.inner, (x.into(), y.into()), text, style);
    }

    /// Returns the cell that it has drawn in.
    fn draw_sign(&self, buffer: &mut Buffer, at: Point, sign: char, colour: Colour) -> Position {
        let cell = self.cell(at);
        self.write(buffer, cell, &sign.to_string(), sign_style(colour));
        cell
    }

    /// The cell whose dots hold a point.
    pub(super) fn cell(&self, point: Point) -> Position {
        self.dot(point).cell
    }

    /// The dot that stands for a point.
    pub(super) fn dot(&self, point: Point) -> Dot {
        let along = |share: f64, cells: u16, dots: u32| {
            (share * f64::from(u32::from(cells) * dots - 1)).round() as u32
        };
        let across = along(self.chart.x.share(point.x), self.field.width, DOTS_ACROSS);
        let from_top = 1.0 - self.chart.y.share(point.y);
        let down = along(from_top, self.field.height, DOTS_DOWN);
        Dot {
            cell: Position {
                x: self.field.x + (across / DOTS_ACROSS) as u16,
                y: self.field.y + (down / DOTS_DOWN) as u16,
            },
            column: across % DOTS_ACROSS,
            row: down % DOTS_DOWN,
        }
    }

    /// The vertical axis's label, and then the legend, whose entries share the rest of the row.
    fn draw_heading(&self, buffer: &mut Buffer) {
        let mut at = Position::new(self.field.x - 1, self.inner.y);
        let label = clipped(&self.chart.y.label, self.field.width.into());
        self.write(buffer, at, &label, theme::QUIET);
        if !label.is_empty() {
            at.x += label.width() as u16 + 2;
        }
        let entries: Vec<&Series> = self.chart.legend().collect();
        // An entry also takes its sign and three spaces.
        let needed: usize = entries.iter().map(|series| series.label.width() + 4).sum();
        let room = usize::from(self.inner.right().saturating_sub(at.x)) + 2;
        let longest = if needed <= room {
            room
        } else {
            (room / entries.len()).saturating_sub(4).max(4)
        };
        for series in entries {
            let label = clipped(&series.label, longest);
            let entry = format!("{} {label}", series.colour.sign());
            self.write(buffer, at, &entry, sign_style(series.colour));
            at.x = at.x.saturating_add(entry.width() as u16 + 2);
        }
    }

    fn draw_y_axis(&self, buffer: &mut Buffer) {
        let x = self.field.x - 1;
        for y in self.field.top()..self.field.bottom() {
            self.write(buffer, Position::new(x, y), "│", theme::QUIET);
        }
        for (value, y) in [
            (self.chart.y.high, self.field.top()),
            (self.chart.y.low, self.field.bottom() - 1),
        ] {
            let label = number_label(value);
            let at = Position::new(x.saturating_sub(label.len() as u16).max(self.inner.x), y);
            self.write(buffer, at, &format!("{label}┤"), theme::QUIET);
        }
    }

    /// A line with the label in its middle. Numbers stand at its ends, and names on a row of their own.
    fn draw_x_axis(&self, buffer: &mut Buffer) {
        let axis = &self.chart.x;
        let end_label = |value| {
            if axis.ticks.is_empty() {
                number_label(value)
            } else {
                String::new()
            }
        };
        let low = end_label(axis.low);
        let high = end_label(axis.high);
        let room = usize::from(self.field.width).saturating_sub(low.len() + high.len());
        let mut label = clipped(&axis.label, room.saturating_sub(2)).into_owned();
        if !label.is_empty() {
            label = format!(" {label} ");
        }
        let spare = room.saturating_sub(label.width());
        let line = format!(
            "└{low}{}{label}{}{high}",
            "─".repeat(spare / 2),
            "─".repeat(spare.div_ceil(2))
        );
        let at = Position::new(self.field.x - 1, self.field.bottom());
        self.write(buffer, at, &line, theme::QUIET);
        self.draw_x_ticks(buffer);
    }

    /// Every name, or every second or third, so that they are evenly spaced and do not touch.
    fn draw_x_ticks(&self, buffer: &mut Buffer) {
        let ticks = &self.chart.x.ticks;
        let width = usize::from(self.field.width);
        let widths = ticks.iter().map(|tick| tick.label.width());
        let longest = widths.max().unwrap_or(0);
        let shown_width =
            longest.min(LONGEST_TICK.max((width / ticks.len().max(1)).saturating_sub(1)));
        let stride = (ticks.len() * (shown_width + 1)).div_ceil(width).max(1);
        let mut free_from = self.inner.x;
        for tick in ticks.iter().step_by(stride) {
            let label = clipped(&tick.label, shown_width);
            let length = label.width() as u16;
            let centre = self.cell(Point::new(tick.at, 0.0)).x;
            let x = centre
                .saturating_sub(length / 2)
                .min(self.inner.right().saturating_sub(length));
            if x >= free_from {
                let at = Position::new(x, self.field.bottom() + 1);
                self.write(buffer, at, &label, theme::QUIET);
                free_from = x + length + 1;
            }
        }
    }

    /// Where the legend has several series, their signs tell them apart without colour.
    fn draw_series_signs(&self, buffer: &mut Buffer) {
        /// Enough signs to follow a line by, and few enough to leave its shape.
        const SIGNS_ON_A_LINE: usize = 4;
        if self.chart.legend().count() < 2 {
            return;
        }
        for (number, series) in self.chart.legend().enumerate() {
            let stride = match series.kind {
                SeriesKind::Line => series.points.len().div_ceil(SIGNS_ON_A_LINE).max(1),
                _ => 1,
            };
            // Lines that run together start their signs at different points, so that all can be seen.
            let start = stride * (number + 1) / (self.chart.legend().count() + 1);
            for &point in series.points.iter().skip(start).step_by(stride) {
                self.draw_sign(buffer, point, series.colour.sign(), series.colour);
            }
        }
    }

    pub(super) fn draw_markers(
        &self,
        markers: &[Marker],
        caption_style: fn(&Marker) -> Style,
        buffer: &mut Buffer,
    ) {
        let mut taken = Vec::new();
        for marker in markers {
            let Some(sign) = marker.sign else { continue };
            let at = self.draw_sign(buffer, marker.at, sign, marker.colour);
            taken.push(Rect::new(at.x, at.y, 1, 1));
        }
        // A caption may run into the room that a square chart leaves on its right.
        let room = Rect {
            width: self.inner.right() - self.field.x,
            ..self.field
        };
        for marker in markers.iter().filter(|marker| !marker.caption.is_empty()) {
            let caption = clipped(&marker.caption, usize::from(room.width) * 2 / 3);
            let is_free = |place: &Rect| {
                room.intersection(*place) == *place
                    && !taken.iter().any(|other| other.intersects(*place))
            };
            let mut places = self.caption_places(marker, caption.width() as u16);
            places.retain(is_free);
            if self.spares_points {
                places.sort_by_key(|place| !is_blank(buffer, *place));
            }
            if let Some(place) = places.first() {
                self.write(buffer, place.as_position(), &caption, caption_style(marker));
                // The margin keeps two captions from reading as one.
                let left = place.x.saturating_sub(1);
                taken.push(Rect::new(left, place.y, place.width + 2, 1));
            }
        }
    }

    /// Where a caption may go, best first: beside its sign, a row above or below, and last at the left edge.
    fn caption_places(&self, marker: &Marker, width: u16) -> Vec<Rect> {
        let at = self.cell(marker.at);
        let above = at.y.saturating_sub(1);
        let below = at.y + 1;
        let mut places = Vec::new();
        for y in [at.y, above, below] {
            if marker.sign.is_none() {
                places.push(Rect::new(at.x.saturating_sub(width / 2), y, width, 1));
            }
            places.push(Rect::new(at.x + 2, y, width, 1));
            places.push(Rect::new(at.x.saturating_sub(width + 1), y, width, 1));
        }
        // Far from its point, a caption could pass for another's, unless there is no other.
        if self.chart.markers.len() == 1 {
            places.extend([below, above].map(|y| Rect::new(self.field.x + 1, y, width, 1)));
        }
        places
    }
}
