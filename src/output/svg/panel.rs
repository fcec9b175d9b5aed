//! One chart within a figure.

use svg::Node;
use svg::node::element::Group;

use super::axes::{self, Axes};
use super::marks;
use super::shapes::Area;
use super::text::{Anchor, Label};
use crate::chart::Chart;

/// The font size of a heading and the room that it takes, in pixels.
const HEADING_SIZE: f64 = 15.0;
const HEADING_HEIGHT: f64 = 22.0;
/// A panel narrower than this has a smaller heading of two lines.
const SMALL_WIDTH: f64 = 240.0;
const SMALL_HEADING_SIZE: f64 = 13.0;
const SMALL_HEADING_HEIGHT: f64 = 16.0;
/// Ten bars then about fill a slide. Longer lists keep only the room that their names need.
const ROOMY_BAR: f64 = 34.0;
const TIGHT_BAR: f64 = 20.0;

/// The height that a chart needs, if its content sets one.
pub fn own_height(chart: &Chart) -> Option<f64> {
    let rows = chart.y.ticks.len() as f64;
    let bars = (rows.min(12.0) * ROOMY_BAR).max(rows * TIGHT_BAR);
    chart
        .has_bars()
        .then_some(HEADING_HEIGHT + bars.max(ROOMY_BAR) + axes::HEIGHT_BELOW)
}

pub fn draw(chart: &Chart, mut area: Area) -> Group {
    let mut group = Group::new();
    let middle = area.left + area.width / 2.0;
    if !chart.title.is_empty() {
        let mut heading = Label::new(HEADING_SIZE).bold();
        let mut height = HEADING_HEIGHT;
        let mut lines = vec![heading.clipped(&chart.title, area.width)];
        if area.width < SMALL_WIDTH {
            heading.size = SMALL_HEADING_SIZE;
            height = SMALL_HEADING_HEIGHT;
            lines = two_lines(heading, &chart.title, area.width);
        }
        for line in lines {
            group.append(heading.at(middle, area.top + heading.size / 2.0, Anchor::Middle, &line));
            area.top += height;
            area.height -= height;
        }
    }
    if chart.placeholder.is_empty() {
        let axes = Axes::new(chart, area);
        axes.draw(&mut group);
        marks::draw(&axes, &mut group);
    } else {
        let label = Label::new(HEADING_SIZE).muted();
        let reason = label.clipped(&chart.placeholder, area.width);
        let y = area.top + area.height / 2.0;
        group.append(label.at(middle, y, Anchor::Middle, &reason));
    }
    group
}

/// Always two, so that the panels of a row stay level.
fn two_lines(label: Label, text: &str, room: f64) -> Vec<String> {
    let mut lines = label.wrapped(text, room).into_iter();
    let first = lines.next().unwrap_or_default();
    let mut second = lines.next().unwrap_or_default();
    // Further words are left out whole, since half a word cannot go on a slide.
    if lines.next().is_some() {
        second = format!("{}…", second.trim_end_matches(','));
    }
    vec![first, second]
}
