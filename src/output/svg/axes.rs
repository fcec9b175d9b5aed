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
        let mut y_ticks = chart.y.round_ticks(ticks_in(area.height));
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
        let field = self.field;
        let corners = [
            Pixel::new(field.left, field.top),
            Pixel::new(field.left, field.bottom()),
            Pixel::new(field.right(), field.bottom()),
        ];
        let is_hidden = self.chart.x.scale == Scale::Hidden;
        let colour = if is_hidden { GRID } else { MUTED };
        group.append(shapes::line(&corners, colour, 1.0));
    }

    fn draw_y_ticks(&self, group: &mut Group) {
        for tick in &self.y_ticks {
            let y = self.pixel(Point::new(0.0, tick.at)).y;
            let x = self.field.left - GAP;
            group.append(Label::new(TICK_SIZE).at(x, y, Anchor::End, &tick.label));
            if !self.chart.has_bars() {
                let ends = [self.field.left, self.field.right()].map(|x| Pixel { x, y });
                group.append(shapes::line(&ends, GRID, 1.0));
            }
        }
    }

    /// Every tick, or every second or third, so that they are evenly spaced and do not touch.
    fn draw_x_ticks(&self, group: &mut Group) {
        let label = Label::new(TICK_SIZE);
        let field = self.field;
        let ticks = self.chart.x.round_ticks(ticks_in(field.width));
        let room_each = field.width / ticks.len().max(1) as f64;
        let widths = ticks.iter().map(|tick| label.width(&tick.label));
        let widest = widths.fold(0.0, f64::max);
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
            let (top, colour) = if self.chart.has_bars() {
                (field.top, GRID)
            } else {
                (field.bottom(), MUTED)
            };
            let ends = [top, field.bottom() + GAP / 2.0].map(|y| Pixel { x, y });
            group.append(shapes::line(&ends, colour, 1.0));
            let furthest = field.right() + 3.0 * GAP - half;
            let centre = x.min(furthest).max(self.left_edge + half);
            let y = field.bottom() + GAP + TICK_SIZE / 2.0;
            group.append(label.at(centre, y, Anchor::Middle, &text));
        }
    }

    fn draw_labels(&self, group: &mut Group) {
        let label = Label::new(LABEL_SIZE).muted();
        let field = self.field;
        if !self.chart.x.label.is_empty() {
            let x = field.left + field.width / 2.0;
            let y = field.bottom() + HEIGHT_BELOW - LABEL_SIZE;
            let text = label.clipped(&self.chart.x.label, field.width);
            group.append(label.at(x, y, Anchor::Middle, &text));
        }
        if !self.chart.y.label.is_empty() {
            let x = self.left_edge + LABEL_SIZE / 2.0;
            let y = field.top + field.height / 2.0;
            let text = label.clipped(&self.chart.y.label, field.height);
            let turn = format!("rotate(-90 {} {})", rounded(x), rounded(y));
            group.append(label.at(x, y, Anchor::Middle, &text).set("transform", turn));
        }
    }
}

/// How many ticks an axis of so many pixels has room for.
fn ticks_in(length: f64) -> usize {
    (length / TICK_SPACING) as usize + 1
}
