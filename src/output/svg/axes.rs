//! A chart's axes: the room that they need, their ticks and labels, and the pixel of each point.

use svg::Node;
use svg::node::element::Group;

use super::shapes::{self, Area, GRID, MUTED, Pixel, rounded};
use super::text::{Anchor, Label};
use crate::chart::{Chart, Point, Scale, Tick};

/// Font sizes, in pixels.
const TICK_SIZE: f64 = 13.0;
const LABEL_SIZE: f64 = 14.0;
/// Between an axis and its ticks' text.
const GAP: f64 = 8.0;
/// What the ticks and the label under the horizontal axis take.
pub const HEIGHT_BELOW: f64 = 48.0;
/// About so many pixels lie between two ticks at round numbers.
const TICK_SPACING: f64 = 70.0;
/// The widest name under the horizontal axis, where they cannot all be whole.
const WIDEST_TICK: f64 = 130.0;

/// A chart in its place.
pub struct Axes<'a> {
    pub chart: &'a Chart,
    /// Where the points go.
    pub field: Area,
    y_ticks: Vec<Tick>,
    left_edge: f64,
}

impl<'a> Axes<'a> {
    pub fn new(chart: &'a Chart, area: Area) -> Self {
        let tick_label = Label::new(TICK_SIZE);
        let mut y_ticks = chart
            .y
            .round_ticks((area.height / TICK_SPACING) as usize + 1);
        let mut left = GAP;
        for tick in &mut y_ticks {
            // Names of bars may take up to half of the panel.
            tick.label = tick_label.clipped(&tick.label, area.width / 2.0);
            left = left.max(tick_label.width(&tick.label) + GAP);
        }
        if !chart.y.label.is_empty() {
            left += LABEL_SIZE + GAP;
        }
        let below = if chart.x.scale == Scale::Hidden && chart.x.label.is_empty() {
            GAP
        } else if chart.x.label.is_empty() {
            HEIGHT_BELOW - LABEL_SIZE - GAP
        } else {
            HEIGHT_BELOW
        };
        let mut field = Area {
            left: area.left + left,
            top: area.top + GAP,
            width: area.width - left - 2.0 * GAP,
            height: area.height - below - GAP,
        };
        if chart.square {
            field.width = field.width.min(field.height);
            field.height = field.width;
        }
        Self {
            chart,
            field,
            y_ticks,
            left_edge: area.left,
        }
    }

    pub fn pixel(&self, point: Point) -> Pixel {
        Pixel {
            x: self.field.left + self.chart.x.share(point.x) * self.field.width,
            y: self.field.bottom() - self.chart.y.share(point.y) * self.field.height,
        }
    }

    pub fn draw(&self, group: &mut Group) {
        self.draw_y_ticks(group);
        self.draw_x_ticks(group);
        self.draw_labels(group);
        let corner = Pixel {
            x: self.field.left,
            y: self.field.bottom(),
        };
        let lines = [
            Pixel {
                y: self.field.top,
                ..corner
            },
            corner,
            Pixel {
                x: self.field.right(),
                ..corner
            },
        ];
        let colour = if self.chart.x.scale == Scale::Hidden {
            GRID
        } else {
            MUTED
        };
        group.append(shapes::line(&lines, colour, 1.0));
    }

    fn draw_y_ticks(&self, group: &mut Group) {
        for tick in &self.y_ticks {
            let y = self.pixel(Point::new(0.0, tick.at)).y;
            group.append(Label::new(TICK_SIZE).at(
                self.field.left - GAP,
                y,
                Anchor::End,
                &tick.label,
            ));
            if !self.chart.has_bars() {
                let ends = [self.field.left, self.field.right()].map(|x| Pixel { x, y });
                group.append(shapes::line(&ends, GRID, 1.0));
            }
        }
    }

    /// Every tick, or every second or third, so that they are evenly spaced and do not touch.
    fn draw_x_ticks(&self, group: &mut Group) {
        let label = Label::new(TICK_SIZE);
        let ticks = self
            .chart
            .x
            .round_ticks((self.field.width / TICK_SPACING) as usize + 1);
        let room_each = self.field.width / ticks.len().max(1) as f64;
        let widest = ticks
            .iter()
            .map(|tick| label.width(&tick.label))
            .fold(0.0, f64::max);
        let shown_width = widest.min(WIDEST_TICK.max(room_each - GAP));
        let stride = ((shown_width + GAP) / room_each).ceil() as usize;
        let mut free_from = f64::NEG_INFINITY;
        for tick in ticks.iter().step_by(stride.max(1)) {
            let text = label.clipped(&tick.label, shown_width);
            let half = label.width(&text) / 2.0;
            let x = self.pixel(Point::new(tick.at, 0.0)).x;
            if x - half < free_from {
                continue;
            }
            free_from = x + half;
            // Under bars the ticks go on as grid lines, since values are read along this axis.
            let top = if self.chart.has_bars() {
                self.field.top
            } else {
                self.field.bottom()
            };
            let ends = [top, self.field.bottom() + GAP / 2.0].map(|y| Pixel { x, y });
            group.append(shapes::line(
                &ends,
                if self.chart.has_bars() { GRID } else { MUTED },
                1.0,
            ));
            let centre = x
                .min(self.field.right() + 3.0 * GAP - half)
                .max(self.left_edge + half);
            group.append(label.at(
                centre,
                self.field.bottom() + GAP + TICK_SIZE / 2.0,
                Anchor::Middle,
                &text,
            ));
        }
    }

    fn draw_labels(&self, group: &mut Group) {
        let label = Label::new(LABEL_SIZE).muted();
        let middle_x = self.field.left + self.field.width / 2.0;
        let middle_y = self.field.top + self.field.height / 2.0;
        if !self.chart.x.label.is_empty() {
            let y = self.field.bottom() + HEIGHT_BELOW - LABEL_SIZE;
            group.append(label.at(
                middle_x,
                y,
                Anchor::Middle,
                &label.clipped(&self.chart.x.label, self.field.width),
            ));
        }
        if !self.chart.y.label.is_empty() {
            let x = self.left_edge + LABEL_SIZE / 2.0;
            let text = label.at(
                x,
                middle_y,
                Anchor::Middle,
                &label.clipped(&self.chart.y.label, self.field.height),
            );
            group.append(text.set(
                "transform",
                format!("rotate(-90 {} {})", rounded(x), rounded(middle_y)),
            ));
        }
    }
}
