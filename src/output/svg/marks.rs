//! What is drawn on the axes: dots, lines, bars and markers.

use svg::Node;
use svg::node::element::{Group, Path, Rectangle, Title};

use super::axes::Axes;
use super::shapes::{self, Area, rounded};
use super::text::{self, Anchor, Label};
use crate::base::number::readable;
use crate::chart::{Marker, Point, Series, SeriesKind};
use crate::output::shortened;

/// A line with more points than this has its sign on only some of them.
const MOST_SIGNS_ON_A_LINE: usize = 40;
/// The share of its row that a bar fills.
const BAR_THICKNESS: f64 = 0.7;
/// In characters. Escaped, each can take five bytes, and a map's 10,000 names must leave a report under 5 MB.
const LONGEST_POINT_NAME: usize = 48;
const MARKER_RADIUS: f64 = 5.0;
const CAPTION_SIZE: f64 = 13.0;

pub fn draw(axes: &Axes<'_>, group: &mut Group) {
    for series in &axes.chart.series {
        group.append(match series.kind {
            SeriesKind::Dots => dots(axes, series),
            SeriesKind::Line => line(axes, series),
            SeriesKind::Bars => bars(axes, series),
        });
    }
    let mut taken = Vec::new();
    for marker in &axes.chart.markers {
        taken.extend(draw_sign(axes, marker, group));
    }
    for marker in &axes.chart.markers {
        taken.extend(draw_caption(axes, marker, &taken, group));
    }
}

fn dots(axes: &Axes<'_>, series: &Series) -> Group {
    // The more dots there are, the smaller they must be for dense places to keep their shape.
    let all_series = axes.chart.series.iter();
    let all_points: usize = all_series.map(|series| series.points.len()).sum();
    let radius = rounded((60.0 / (all_points as f64).sqrt()).clamp(1.5, 4.5));
    let mut group = Group::new()
        .set("fill", shapes::colour(series.colour))
        .set("fill-opacity", 0.75);
    for (position, &point) in series.points.iter().enumerate() {
        let outline = shapes::outline(series.colour.sign(), axes.pixel(point), radius);
        let mut dot = Path::new().set("d", outline);
        if let Some(name) = series.point_names.get(position) {
            let name = shortened(name, LONGEST_POINT_NAME);
            dot.append(Title::new(text::printable(&name)));
        }
        group.append(dot);
    }
    group
}

fn line(axes: &Axes<'_>, series: &Series) -> Group {
    let pixels = Vec::from_iter(series.points.iter().map(|&point| axes.pixel(point)));
    let mut group = Group::new().add(shapes::line(&pixels, shapes::colour(series.colour), 2.0));
    if !series.label.is_empty() {
        let stride = if pixels.len() <= MOST_SIGNS_ON_A_LINE {
            1
        } else {
            pixels.len() / 10
        };
        for &pixel in pixels.iter().step_by(stride) {
            group.append(shapes::sign(series.colour, pixel, 3.5));
        }
    }
    group
}

fn bars(axes: &Axes<'_>, series: &Series) -> Group {
    let row_height = axes.field.height / (axes.chart.y.high - axes.chart.y.low);
    let thickness = row_height * BAR_THICKNESS;
    let mut group = Group::new().set("fill", shapes::colour(series.colour));
    for &point in &series.points {
        let base = axes.pixel(Point::new(0.0, point.y));
        let tip = axes.pixel(point);
        let bar = Rectangle::new()
            .set("x", rounded(base.x.min(tip.x)))
            .set("y", rounded(tip.y - thickness / 2.0))
            .set("width", rounded((tip.x - base.x).abs()))
            .set("height", rounded(thickness));
        group.append(bar.add(Title::new(readable(point.x))));
    }
    group
}

/// Returns the room that the sign takes, if the marker has one.
fn draw_sign(axes: &Axes<'_>, marker: &Marker, group: &mut Group) -> Option<Area> {
    let sign = marker.sign.filter(|&sign| sign != ' ')?;
    let at = axes.pixel(marker.at);
    if sign.is_alphanumeric() {
        let label = Label::new(CAPTION_SIZE).bold();
        group.append(label.at(at.x, at.y, Anchor::Middle, &sign.to_string()));
    } else {
        let outline = Path::new().set("d", shapes::outline(sign, at, MARKER_RADIUS));
        group.append(outline.set("fill", shapes::colour(marker.colour)));
    }
    let [left, top] = [at.x - MARKER_RADIUS, at.y - MARKER_RADIUS];
    let size = 2.0 * MARKER_RADIUS;
    Some(Area::new(left, top, size, size))
}

/// Puts a caption in the first place around its point that is free, and returns that place.
fn draw_caption(
    axes: &Axes<'_>,
    marker: &Marker,
    taken: &[Area],
    group: &mut Group,
) -> Option<Area> {
    if marker.caption.is_empty() {
        return None;
    }
    let label = if marker.sign.is_some() {
        Label::new(CAPTION_SIZE)
    } else {
        Label::new(CAPTION_SIZE).bold()
    };
    let caption = label.clipped(&marker.caption, axes.field.width / 2.0);
    let width = label.width(&caption);
    let height = CAPTION_SIZE + 2.0;
    let at = axes.pixel(marker.at);

    let centred = at.x - width / 2.0;
    let after = at.x + MARKER_RADIUS + 2.0;
    let before = at.x - MARKER_RADIUS - 2.0 - width;
    let lefts = match marker.sign {
        Some(_) => [after, before, centred],
        None => [centred, after, before],
    };
    let tops = [0.0, -height, height].map(|shift| at.y - height / 2.0 + shift);
    let row = |top| lefts.map(|left| Area::new(left, top, width, height));
    let mut places = tops.into_iter().flat_map(row);
    let place = places.find(|&place| {
        axes.field.contains(place) && !taken.iter().any(|other| other.overlaps(place))
    })?;

    // The estimated width is generous, so the text is held to the side that faces its point.
    let middle = place.top + height / 2.0;
    let text = if place.left > at.x {
        label.at(place.left, middle, Anchor::Start, &caption)
    } else if place.right() < at.x {
        label.at(place.right(), middle, Anchor::End, &caption)
    } else {
        label.at(at.x, middle, Anchor::Middle, &caption)
    };
    // A white edge keeps the text legible on top of dots, and the dots below can still be pointed at.
    let edged = text
        .set("stroke", "white")
        .set("stroke-width", 3)
        .set("stroke-linejoin", "round")
        .set("paint-order", "stroke")
        .set("pointer-events", "none");
    group.append(edged);
    Some(place)
}
