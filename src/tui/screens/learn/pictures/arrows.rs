//! Documents drawn as arrows over two terms, with the tables of their numbers.

use std::f64::consts::FRAC_PI_2;
use std::hash::Hash;
use std::sync::Arc;

use ratatui::layout::Rect;

use super::split_for_list;
use crate::analysis::Model;
use crate::analysis::similarity::scoring;
use crate::analysis::teaching::cosine::WorkedCosine;
use crate::analysis::teaching::plane::{Arrow, OTHER_ARROWS, Plane};
use crate::analysis::teaching::working::number;
use crate::answers::Answer;
use crate::base::DocId;
use crate::chart::{Axis, Chart, Colour, Marker, Point, Series};
use crate::tui::layout::{ListPlacement, ScreenContext};
use crate::tui::panes::{Table, clipped, short_name};
use crate::tui::screens::learn::example::Example;
use crate::tui::state::JobResult;
use crate::weighting::Norm;

/// Raw arrows that are all shorter than this would be lost in a picture of the unit circle, so it is left out.
const SHORTEST_BESIDE_CIRCLE: f64 = 0.5;
/// Enough points for an arc to look round.
const ARC_POINTS: u32 = 48;
/// The angle's arc is drawn at this share of the unit arrows, and its label a little further out.
const ANGLE_RADIUS: f64 = 0.45;
const ANGLE_LABEL_RADIUS: f64 = 0.62;
/// A longer name or term would cover the arrows, or push a column out of a table.
const LABEL_WIDTH: usize = 12;

/// The model's norm, as far as it applies to two terms. A pivot belongs to whole documents.
fn drawn_norm(model: &Model) -> Norm {
    match model.norm() {
        Norm::Pivoted => Norm::L2,
        norm => norm,
    }
}

/// Lists a table of arrows. Returns the room below it, and the document under its cursor.
fn list(
    context: &mut ScreenContext<'_>,
    subject: impl Hash,
    area: Rect,
    table: &JobResult<Arc<Table>>,
) -> (Rect, Option<DocId>) {
    let [list, rest] = split_for_list(area, table.size(|table| table.len));
    let placement = ListPlacement::new("arrow table", list).about(subject);
    let target = context.list(placement, &table.part(|table| table)).target();
    (rest, table.fresh().and(target.other.or(target.doc)))
}

/// The raw arrows, led by the winners that the table marks, on axes that each end at their highest weight.
pub fn raw(context: &mut ScreenContext<'_>, area: Rect, example: &Example) {
    let plane = example.plane();
    let doc = example.doc;
    let chart = context.ask((doc, plane), move |model, _| {
        let arrows = plane.arrows_with_winners(model, doc, model.norm().or_l2(), OTHER_ARROWS);
        let mut chart = Drawing::new(model, plane, &arrows, 0.0).chart;
        chart.square = false;
        chart.x = Axis::spanning(chart.x.label, arrows.iter().map(|arrow| arrow.x));
        chart.y = Axis::spanning(chart.y.label, arrows.iter().map(|arrow| arrow.y));
        Ok(chart)
    });
    context.plot("arrows", area, "Raw weights of two terms", &chart);
}

/// The arrows under the model's norm, with the circle and the diamond on which the norms put their tips.
pub fn norms(context: &mut ScreenContext<'_>, area: Rect, example: &Example) -> Option<DocId> {
    let model = context.model;
    let (doc, plane, norm) = (example.doc, example.plane(), drawn_norm(model));
    let table = context.ask((doc, plane), move |model, _| {
        Ok(tips_table(
            model,
            plane,
            plane.arrows(model, doc, OTHER_ARROWS),
        ))
    });
    let (rest, selected) = list(context, (doc, plane, "tips"), area, &table);
    let raw: &[Arrow] = table.value.as_ref().map_or(&[], |table| table.rows());
    let arrows: Vec<Arrow> = raw.iter().map(|arrow| arrow.under(norm)).collect();
    let has_guides = reach(&arrows) >= SHORTEST_BESIDE_CIRCLE;
    let mut drawing = Drawing::new(model, plane, &arrows, f64::from(has_guides));
    if has_guides {
        drawing.add_circle();
        drawing.add_diamond();
    }
    let title = format!("Arrows under {}", norm.label());
    context.chart("arrows", rest, &title, drawing.chart);
    selected
}

fn tips_table(model: &Model, plane: Plane, arrows: Vec<Arrow>) -> Arc<Table> {
    let norm = drawn_norm(model);
    let [x, y] = [plane.x, plane.y].map(|term| clipped(model.word(term), LABEL_WIDTH));
    let answer = Answer::new(model, arrows)
        .document(|arrow| arrow.doc)
        .number("divisor", "divisor", move |_, arrow| arrow.divisor(norm))
        .number(&x, &x, move |_, arrow| arrow.under(norm).x)
        .number(&y, &y, move |_, arrow| arrow.under(norm).y);
    let title = format!("Two terms only, under {}", norm.label());
    Table::of(title, answer).show_all().build()
}

/// The document's arrow and the selected one, with the angle between them or the way from tip to tip.
pub fn cosine(
    context: &mut ScreenContext<'_>,
    area: Rect,
    shows_distance: bool,
    example: &Example,
) -> Option<DocId> {
    let model = context.model;
    let (doc, plane) = (example.doc, example.plane());
    let table = context.ask((doc, plane, shows_distance), move |model, _| {
        let arrows = plane.arrows(model, doc, OTHER_ARROWS);
        Ok(pairs_table(model, &arrows, shows_distance))
    });
    let (rest, selected) = list(context, (doc, plane), area, &table);
    let docs = [Some(doc), selected].into_iter().flatten();
    // An angle is the same under any norm, and easiest to see on the circle.
    let norm = if shows_distance {
        drawn_norm(model)
    } else {
        Norm::L2
    };
    let arrows: Vec<Arrow> = docs
        .filter(|_| plane.x != plane.y)
        .map(|doc| plane.arrow(model, doc).under(norm))
        .collect();
    let mut drawing = Drawing::new(model, plane, &arrows, f64::from(norm != Norm::Raw));
    if norm == Norm::L2 {
        drawing.add_circle();
    }
    match arrows[..] {
        [a, b] if shows_distance => drawing.add_distance(a, b),
        [a, b] => drawing.add_angle(a, b),
        _ => {}
    }
    let title = if shows_distance {
        format!("The distance under {}", norm.label())
    } else {
        "The angle, drawn after L2".into()
    };
    context.chart("arrows", rest, &title, drawing.chart);
    selected
}

struct PairRow {
    doc: DocId,
    worked: WorkedCosine,
    /// The cosine over all terms.
    overall: f64,
}

fn pairs_table(model: &Model, arrows: &[Arrow], shows_distance: bool) -> Arc<Table> {
    let mut rows = Vec::new();
    let own = arrows.first().copied().filter(|own| !own.is_zero());
    if let Some(own) = own {
        rows.extend(arrows[1..].iter().map(|&other| PairRow {
            doc: other.doc,
            worked: own.against(other),
            overall: scoring::cosine(model, own.doc, other.doc),
        }));
    }
    let answer = Answer::new(model, rows).document(|row| row.doc);
    let table = if shows_distance {
        let answer = answer
            .number("cosine", "cosine", |_, row| row.worked.cosine.value)
            .number("distance", "distance", |_, row| row.worked.distance.value)
            .number("l2_distance", "after L2", |_, row| {
                row.worked.unit_distance.value
            });
        Table::of("Two terms only, against A", answer)
    } else {
        let answer = answer
            .number("cosine", "two terms", |_, row| row.worked.cosine.value)
            .number("overall_cosine", "all terms", |_, row| row.overall);
        Table::of("Cosine with A", answer)
    };
    table
        .show_all()
        .heading("doc", "B")
        .about(move |_| own.map(|own| own.doc))
        .paired(|row| row.doc)
        .empty("An angle needs two arrows.")
        .build()
}

/// The largest size of any weight.
fn reach(arrows: &[Arrow]) -> f64 {
    let sizes = arrows
        .iter()
        .flat_map(|arrow| [arrow.x.abs(), arrow.y.abs()]);
    sizes.fold(0.0, f64::max)
}

/// A chart of arrows. A term's weight has the sign of its IDF in every document, so all lie in one quadrant.
struct Drawing {
    chart: Chart,
    /// 1 or −1 along each axis.
    signs: Point,
}

impl Drawing {
    /// Draws the arrows on axes that are equally long, and reach at least to `least`.
    fn new(model: &Model, plane: Plane, arrows: &[Arrow], least: f64) -> Self {
        let is_negative = |term| model.weights.idf(term) < 0.0;
        let sign = |term| if is_negative(term) { -1.0 } else { 1.0 };
        let end = reach(arrows).max(least);
        let axis = |term, direction: &str| {
            let label = format!("{direction} {}", model.word(term));
            Axis::spanning(label, [end * sign(term)].into_iter())
        };
        let mut chart = Chart {
            title: "Documents as arrows over two terms".into(),
            x: axis(plane.x, "→"),
            y: axis(plane.y, "↑"),
            square: true,
            ..Chart::default()
        };
        for (position, arrow) in arrows.iter().enumerate() {
            if arrow.is_zero() {
                continue;
            }
            let colour = Colour::Series(position);
            let tip = Point::new(arrow.x, arrow.y);
            chart
                .series
                .push(Series::line(vec![Point::default(), tip], colour));
            let name = short_name(model.name(arrow.doc), LABEL_WIDTH);
            chart.markers.push(Marker::new(tip, '●', name, colour));
        }
        if chart.series.is_empty() {
            chart.placeholder = "There is no arrow to draw.".into();
        }
        Self {
            chart,
            signs: Point::new(sign(plane.x), sign(plane.y)),
        }
    }

    fn on_circle(&self, radius: f64, angle: f64) -> Point {
        Point::new(
            self.signs.x * radius * angle.cos(),
            self.signs.y * radius * angle.sin(),
        )
    }

    fn arc(&self, radius: f64, from: f64, to: f64) -> Vec<Point> {
        let angle = |step: u32| from + (to - from) * f64::from(step) / f64::from(ARC_POINTS);
        (0..=ARC_POINTS)
            .map(|step| self.on_circle(radius, angle(step)))
            .collect()
    }

    /// A guide lies under the arrows.
    fn add_guide(&mut self, points: Vec<Point>, colour: Colour) {
        self.chart.series.insert(0, Series::line(points, colour));
    }

    fn add_circle(&mut self) {
        self.add_guide(self.arc(1.0, 0.0, FRAC_PI_2), Colour::Neutral);
    }

    fn add_diamond(&mut self) {
        let corners = vec![Point::new(self.signs.x, 0.0), Point::new(0.0, self.signs.y)];
        self.add_guide(corners, Colour::Neutral);
    }

    fn add_angle(&mut self, a: Arrow, b: Arrow) {
        let Some(angle) = a.against(b).angle else {
            return;
        };
        let arc = self.arc(ANGLE_RADIUS, a.direction(), b.direction());
        self.add_guide(arc, Colour::Series(2));
        let middle = self.on_circle(ANGLE_LABEL_RADIUS, a.direction().midpoint(b.direction()));
        self.add_label(middle, format!("{:.2}°", angle.value));
    }

    fn add_distance(&mut self, a: Arrow, b: Arrow) {
        let tips = vec![Point::new(a.x, a.y), Point::new(b.x, b.y)];
        self.add_guide(tips, Colour::Series(2));
        let middle = Point::new(a.x.midpoint(b.x), a.y.midpoint(b.y));
        self.add_label(middle, number(a.against(b).distance.value));
    }

    fn add_label(&mut self, at: Point, caption: String) {
        self.chart.markers.push(Marker {
            at,
            sign: None,
            caption,
            colour: Colour::Series(2),
        });
    }
}
