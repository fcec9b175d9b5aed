//! Documents drawn as arrows over two terms, with the tables of their numbers.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use ratatui::layout::Rect;

use super::split_for_list;
use crate::analysis::Model;
use crate::analysis::similarity::scoring;
use crate::analysis::teaching::cosine::WorkedCosine;
use crate::analysis::teaching::plane::{Arrow, OTHER_ARROWS, Plane};
use crate::analysis::teaching::working::number;
use crate::base::DocId;
use crate::chart::{Axis, Chart, Colour, Marker, Point, Series};
use crate::tui::layout::{ListPlacement, ScreenContext};
use crate::tui::panes::{Border, Builder, Table, clipped, short_name};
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

/// The arrows of a step, of which the first is the document's own, and their table.
struct Arrows {
    arrows: Vec<Arrow>,
    table: Arc<Table>,
}

/// The arrows on their way to the picture.
struct ListedArrows {
    arrows: JobResult<Arrows>,
    rest: Rect,
    selected: Option<DocId>,
}

/// The model's norm, as far as it applies to two terms. A pivot belongs to whole documents.
fn drawn_norm(model: &Model) -> Norm {
    match model.norm() {
        Norm::Pivoted => Norm::L2,
        norm => norm,
    }
}

type MakeTable = fn(&Model, Plane, &[Arrow]) -> Arc<Table>;

fn list(
    context: &mut ScreenContext<'_>,
    area: Rect,
    example: &Example,
    id: &'static str,
    second_view: bool,
    make: MakeTable,
) -> ListedArrows {
    let plane = example.plane();
    let doc = example.doc;
    let arrows = context.ask(id, (doc, plane, second_view), move |model, _| {
        let arrows = plane.arrows(model, doc, OTHER_ARROWS);
        let table = make(model, plane, &arrows);
        Ok(Arrows { arrows, table })
    });
    let split = split_for_list(
        area,
        arrows.value.as_ref().map_or(0, |found| found.table.len),
    );
    let placement = ListPlacement::new(id, split.list).about((doc, plane));
    let target = context
        .list(placement, &arrows.part(|found| &found.table))
        .target();
    ListedArrows {
        selected: target
            .other
            .or(target.doc)
            .filter(|_| arrows.fresh().is_some()),
        rest: split.rest,
        arrows,
    }
}

/// The raw arrows, led by the winners that the table marks, on axes that each end at their highest weight.
pub fn raw(context: &mut ScreenContext<'_>, area: Rect, example: &Example) {
    let plane = example.plane();
    let doc = example.doc;
    let chart = context.ask("raw arrows", (doc, plane), move |model, _| {
        let arrows = plane.arrows_with_winners(model, doc, model.norm().or_l2(), OTHER_ARROWS);
        let mut chart = Drawing::new(model, plane, &arrows, 0.0).chart;
        chart.square = false;
        chart.x = Axis::spanning(chart.x.label, arrows.iter().map(|arrow| arrow.x));
        chart.y = Axis::spanning(chart.y.label, arrows.iter().map(|arrow| arrow.y));
        Ok(chart)
    });
    context.plot(
        "arrows",
        area,
        Border::titled("Raw weights of two terms"),
        &chart,
    );
}

/// The arrows under the model's norm, with the circle and the diamond on which the norms put their tips.
pub fn norms(context: &mut ScreenContext<'_>, area: Rect, example: &Example) -> Option<DocId> {
    let model = context.model;
    let listed = list(context, area, example, "tips", false, tips_table);
    let chart = listed.arrows.value.as_ref().map(|found| {
        let arrows: Vec<Arrow> = found
            .arrows
            .iter()
            .map(|arrow| arrow.under(drawn_norm(model)))
            .collect();
        let has_guides = reach(&arrows) >= SHORTEST_BESIDE_CIRCLE;
        let mut drawing = Drawing::new(model, example.plane(), &arrows, f64::from(has_guides));
        if has_guides {
            drawing.add_circle();
            drawing.add_diamond();
        }
        drawing.chart
    });
    let border = Border::titled(format!("Arrows under {}", drawn_norm(model).label()));
    context.plot(
        "arrows",
        listed.rest,
        border,
        &JobResult::ready(chart.unwrap_or_default()),
    );
    listed.selected
}

fn tips_table(model: &Model, plane: Plane, arrows: &[Arrow]) -> Arc<Table> {
    let norm = drawn_norm(model);
    let [x, y] = [plane.x, plane.y].map(|term| clipped(model.word(term), LABEL_WIDTH));
    Table::of(
        format!("Two terms only, under {}", norm.label()),
        model,
        arrows.to_vec(),
    )
    .name("document", |arrow| arrow.doc)
    .number("divisor", move |_, arrow| arrow.divisor(norm))
    .number(&x, move |_, arrow| arrow.under(norm).x)
    .number(&y, move |_, arrow| arrow.under(norm).y)
    .build()
}

/// The document's arrow and the selected one, with the angle between them or the way from tip to tip.
pub fn cosine(
    context: &mut ScreenContext<'_>,
    area: Rect,
    shows_distance: bool,
    example: &Example,
) -> Option<DocId> {
    let model = context.model;
    let plane = example.plane();
    let make = if shows_distance {
        distances_table
    } else {
        cosines_table
    };
    let listed = list(context, area, example, "pairs", shows_distance, make);
    let docs = [Some(example.doc), listed.selected].into_iter().flatten();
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
    context.plot(
        "arrows",
        listed.rest,
        Border::titled(title),
        &JobResult::ready(drawing.chart),
    );
    listed.selected
}

struct PairRow {
    doc: DocId,
    worked: WorkedCosine,
    /// The cosine over all terms.
    overall: f64,
}

fn cosines_table(model: &Model, _: Plane, arrows: &[Arrow]) -> Arc<Table> {
    pairs_table("Cosine with A", model, arrows)
        .number("two terms", |_, row| row.worked.cosine.value)
        .number("all terms", |_, row| row.overall)
        .build()
}

fn distances_table(model: &Model, _: Plane, arrows: &[Arrow]) -> Arc<Table> {
    pairs_table("Two terms only, against A", model, arrows)
        .number("cosine", |_, row| row.worked.cosine.value)
        .number("distance", |_, row| row.worked.distance.value)
        .number("after L2", |_, row| row.worked.unit_distance.value)
        .build()
}

fn pairs_table(title: &str, model: &Model, arrows: &[Arrow]) -> Builder<PairRow> {
    let mut rows = Vec::new();
    let own = arrows.first().copied().filter(|own| !own.is_zero());
    if let Some(own) = own {
        rows.extend(arrows[1..].iter().map(|&other| PairRow {
            doc: other.doc,
            worked: own.against(other),
            overall: scoring::cosine(model, own.doc, other.doc),
        }));
    }
    Table::of(title, model, rows)
        .name("B", |row| row.doc)
        .about(move |_| own.map(|own| own.doc))
        .paired(|row| row.doc)
        .empty("An angle needs two arrows.")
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
        let sign = |term| {
            if model.weights.idf(term) < 0.0 {
                -1.0
            } else {
                1.0
            }
        };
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
        for (position, arrow) in arrows
            .iter()
            .enumerate()
            .filter(|(_, arrow)| !arrow.is_zero())
        {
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
        self.add_guide(
            self.arc(ANGLE_RADIUS, a.direction(), b.direction()),
            Colour::Series(2),
        );
        let middle = self.on_circle(ANGLE_LABEL_RADIUS, a.direction().midpoint(b.direction()));
        self.add_label(middle, format!("{:.2}°", angle.value));
    }

    fn add_distance(&mut self, a: Arrow, b: Arrow) {
        self.add_guide(
            vec![Point::new(a.x, a.y), Point::new(b.x, b.y)],
            Colour::Series(2),
        );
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
