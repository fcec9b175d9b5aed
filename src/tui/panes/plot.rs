//! A picture in Braille dots, with labelled axes.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::symbols::Marker;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas, Line, Points};
use unicode_width::UnicodeWidthStr;

use super::{Note, clipped, put};
use crate::base::Value;
use crate::report::for_reading;
use crate::tui::panes::theme;

pub type Point = (f64, f64);

#[derive(Clone, Debug, Default)]
pub struct Axis {
    pub label: String,
    pub low: f64,
    pub high: f64,
    pub logarithmic: bool,
}

impl Axis {
    /// From 0, or lower, to the greatest of the values.
    pub fn spanning(label: impl Into<String>, values: impl Iterator<Item = f64>) -> Self {
        let (low, high) = values.fold((0.0, 0.0), |(low, high): Point, value| {
            (low.min(value), high.max(value))
        });
        Self {
            label: label.into(),
            low,
            high: if high > low { high } else { low + 1.0 },
            logarithmic: false,
        }
    }

    /// How far along the axis a value is, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        let scale = |value: f64| {
            if self.logarithmic {
                value.max(self.low).ln()
            } else {
                value
            }
        };
        let share = (scale(value) - scale(self.low)) / (scale(self.high) - scale(self.low));
        if share.is_finite() {
            share.clamp(0.0, 1.0)
        } else {
            0.0
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Plot {
    pub x: Axis,
    pub y: Axis,
    /// Keeps a circle round.
    pub square: bool,
    pub dots: Vec<(Vec<Point>, Color)>,
    pub paths: Vec<(Vec<Point>, Color)>,
    /// A sign at a point, with a caption beside it. Later ones lie on top.
    pub pins: Vec<(Point, char, String, Style)>,
    /// Stands in for a picture that cannot be drawn.
    pub placeholder: String,
}

fn tick(value: f64) -> String {
    for_reading(&Value::plainest(value)).into_owned()
}

impl Plot {
    pub fn draw(&self, inner: Rect, buffer: &mut Buffer) {
        let ticks = [tick(self.y.high), tick(self.y.low)];
        let left = ticks.iter().map(String::len).max().unwrap_or(0) as u16 + 1;
        let above = u16::from(!self.y.label.is_empty());
        if !self.placeholder.is_empty() || inner.width < left + 4 || inner.height < 3 + above {
            return Note::message(&self.placeholder, inner).draw(inner, buffer);
        }
        let mut field = Rect::new(
            inner.x + left,
            inner.y + above,
            inner.width - left - 1,
            inner.height - 1 - above,
        );
        if self.square {
            field.height = field.height.min(field.width / 2);
            field.width = field.height * 2;
        }
        let canvas = Canvas::default()
            .marker(Marker::Braille)
            .x_bounds([0.0, 1.0])
            .y_bounds([0.0, 1.0]);
        canvas
            .paint(|context| self.paint(context))
            .render(field, buffer);

        let (left, width, top, bottom) = (
            usize::from(left),
            usize::from(field.width),
            usize::from(above),
            usize::from(above + field.height),
        );
        put(
            buffer,
            inner,
            (left - 1, 0),
            &clipped(&self.y.label, width),
            theme::QUIET,
        );
        (top..bottom).for_each(|y| put(buffer, inner, (left - 1, y), "│", theme::QUIET));
        for (tick, y) in ticks.iter().zip([top, bottom - 1]) {
            put(
                buffer,
                inner,
                (left - 1 - tick.len(), y),
                &format!("{tick}┤"),
                theme::QUIET,
            );
        }
        let (low, high) = (tick(self.x.low), tick(self.x.high));
        let room = width.saturating_sub(low.len() + high.len());
        let label = format!(" {} ", clipped(&self.x.label, room.saturating_sub(2)));
        let (before, after) = (
            room.saturating_sub(label.width()) / 2,
            room.saturating_sub(label.width()).div_ceil(2),
        );
        put(
            buffer,
            inner,
            (left - 1, bottom),
            &format!(
                "└{low}{}{label}{}{high}",
                "─".repeat(before),
                "─".repeat(after)
            ),
            theme::QUIET,
        );
        self.pin(field, inner, buffer);
    }

    fn paint(&self, context: &mut ratatui::widgets::canvas::Context<'_>) {
        let placed = |points: &[Point]| -> Vec<Point> {
            points
                .iter()
                .map(|&(x, y)| (self.x.share(x), self.y.share(y)))
                .collect()
        };
        for (points, color) in &self.dots {
            context.draw(&Points {
                coords: &placed(points),
                color: *color,
            });
        }
        for (points, color) in &self.paths {
            placed(points).windows(2).for_each(|ends| {
                context.draw(&Line::new(
                    ends[0].0, ends[0].1, ends[1].0, ends[1].1, *color,
                ))
            });
        }
    }

    /// A caption goes to the right, the left, above or below, wherever it covers no other.
    fn pin(&self, field: Rect, inner: Rect, buffer: &mut Buffer) {
        let cell = |(x, y): Point| {
            let along = |share: f64, cells: u16, dots: f64| {
                ((share * (f64::from(cells) * dots - 1.0)).round() / dots) as u16
            };
            Rect::new(
                field.x + along(self.x.share(x), field.width, 2.0),
                field.y + along(1.0 - self.y.share(y), field.height, 4.0),
                1,
                1,
            )
        };
        let mut taken: Vec<Rect> = self.pins.iter().map(|pin| cell(pin.0)).collect();
        let room = Rect {
            width: inner.right() - field.x,
            ..field
        };
        for (point, sign, caption, style) in &self.pins {
            let (at, style) = (cell(*point), Style::reset().patch(*style));
            put(buffer, at, (0, 0), &sign.to_string(), style);
            let caption = clipped(caption, usize::from(room.width) * 2 / 3);
            let width = caption.width() as u16;
            let sides =
                |y| [at.x + 2, at.x.saturating_sub(width + 1)].map(|x| Rect::new(x, y, width, 1));
            let mut spots = [at.y, at.y.saturating_sub(1), at.y + 1]
                .into_iter()
                .flat_map(sides)
                .chain(
                    [at.y + 1, at.y.saturating_sub(1)].map(|y| Rect::new(field.x + 1, y, width, 1)),
                );
            if let Some(spot) = spots.find(|&spot| {
                width > 0
                    && room.intersection(spot) == spot
                    && !taken.iter().any(|other| other.intersects(spot))
            }) {
                put(buffer, spot, (0, 0), &caption, style);
                taken.push(spot);
            }
        }
    }
}
