//! Documents drawn as arrows over two terms.

use std::f64::consts::FRAC_PI_2;

use super::Example;
use crate::analysis::Model;
use crate::analysis::norms::Comparison;
use crate::analysis::plane::Arrow;
use crate::base::{DocId, Progress};
use crate::chart::{Axis, Chart, Colour, Marker, Point, Series, SeriesKind};
use crate::tui::layout::tables::LISTED;
use crate::tui::panes::short_name;
use crate::weighting::{Formula, Norm, Tf};

/// A document's neighbours under a TF that lets length show.
pub struct Contest {
    pub model: Model,
    pub comparison: Comparison,
}

impl Contest {
    pub fn of(model: &Model, doc: DocId) -> Self {
        let tf = if model.formula().tf == Tf::Relative {
            Tf::Count
        } else {
            model.formula().tf
        };
        let model = model
            .with_formula(
                Formula {
                    tf,
                    ..model.formula()
                },
                &Progress::default(),
            )
            .unwrap_or_else(|_| model.clone());
        Self {
            comparison: Comparison::of(&model, doc, LISTED),
            model,
        }
    }

    pub fn winner(&self, norm: Norm) -> Option<DocId> {
        self.comparison.lists[norm].first().map(|other| other.doc)
    }

    /// The document, the two winners, and then its other neighbours, as far as they have an arrow.
    fn arrows(&self, model: &Model, example: &Example) -> Vec<Arrow> {
        let rest = self.comparison.lists[Norm::L2]
            .iter()
            .map(|other| other.doc);
        let mut arrows: Vec<Arrow> = Vec::new();
        for doc in [
            Some(example.doc),
            self.winner(Norm::L2),
            self.winner(Norm::Raw),
        ]
        .into_iter()
        .flatten()
        .chain(rest)
        {
            let arrow = Arrow::of(model, doc, [example.term, example.second]);
            if arrow.direction().is_some()
                && arrows.len() < 4
                && arrows.iter().all(|drawn| drawn.doc != doc)
            {
                arrows.push(arrow);
            }
        }
        arrows
    }
}

/// The document, another, and the angle between them.
pub struct Triangle {
    pub arrows: [Arrow; 2],
    pub angle: f64,
}

impl Triangle {
    /// It takes the first neighbour whose angle is wide enough to see.
    pub fn of(model: &Model, example: &Example) -> Option<Self> {
        let arrows = Contest::of(model, example.doc).arrows(model, example);
        let (&own, others) = arrows
            .split_first()
            .filter(|(own, _)| own.doc == example.doc)?;
        let triangles = || {
            others.iter().filter_map(|&other| {
                Some(Self {
                    arrows: [own, other],
                    angle: (own.direction()? - other.direction()?).abs(),
                })
            })
        };
        triangles()
            .find(|triangle| triangle.angle > 0.25)
            .or_else(|| triangles().next())
    }
}

fn line(points: Vec<Point>, colour: Colour) -> Series {
    Series::new(SeriesKind::Line, points, colour)
}

fn tip(arrow: &Arrow, norm: Norm) -> Point {
    let (x, y) = arrow.under(norm);
    Point::new(x, y)
}

fn arc(radius: f64, from: f64, to: f64) -> Vec<Point> {
    (0..=48)
        .map(|step| from + (to - from) * f64::from(step) / 48.0)
        .map(|angle| Point::new(radius * angle.cos(), radius * angle.sin()))
        .collect()
}

/// The arrows under a norm, on axes that reach at least to `reach`.
fn drawn(model: &Model, example: &Example, arrows: &[Arrow], norm: Norm, reach: f64) -> Chart {
    let high = arrows
        .iter()
        .map(|arrow| arrow.under(norm))
        .fold(reach, |high, (x, y)| high.max(x).max(y));
    let axis = |term, sign: &str| {
        Axis::spanning(format!("{sign} {}", model.term(term)), [high].into_iter())
    };
    let mut chart = Chart {
        x: axis(example.term, "→"),
        y: axis(example.second, "↑"),
        square: true,
        ..Chart::default()
    };
    for (number, arrow) in arrows.iter().enumerate() {
        let colour = Colour::Series(number);
        chart
            .series
            .push(line(vec![Point::default(), tip(arrow, norm)], colour));
        let sign = match norm {
            Norm::Raw => '▪',
            Norm::L1 => '◆',
            Norm::L2 => '●',
        };
        chart.markers.push(Marker::new(
            tip(arrow, norm),
            sign,
            short_name(model.name(arrow.doc), 12),
            colour,
        ));
    }
    if arrows.is_empty() {
        chart.placeholder =
            "No document has weight on these two terms. Choose another term or IDF.".into();
    }
    chart
}

pub fn raw(contest: &Contest, example: &Example) -> Chart {
    let model = &contest.model;
    Chart {
        square: false,
        ..drawn(
            model,
            example,
            &contest.arrows(model, example),
            Norm::Raw,
            0.0,
        )
    }
}

/// The circle and the diamond, with the place where each arrow lands on both.
pub fn landing(model: &Model, example: &Example) -> Chart {
    let arrows = Contest::of(model, example.doc).arrows(model, example);
    let mut chart = drawn(model, example, &arrows, model.norm(), 1.0);
    let diamond = vec![Point::new(1.0, 0.0), Point::new(0.0, 1.0)];
    let mut guides = vec![
        line(arc(1.0, 0.0, FRAC_PI_2), Colour::Neutral),
        line(diamond, Colour::Neutral),
    ];
    for (arrow, named) in arrows.iter().zip(std::mem::take(&mut chart.markers)) {
        let end = tip(arrow, Norm::L2);
        let shares = (1..24).map(|step| f64::from(step) / 24.0);
        let trail = shares.map(|share| Point::new(end.x * share, end.y * share));
        guides.insert(
            0,
            Series::new(SeriesKind::Dots, trail.collect(), named.colour),
        );
        chart
            .markers
            .push(Marker::new(tip(arrow, Norm::L1), '◆', "", named.colour));
        // Raw arrows may be too short to tell apart, so the names stay on the circle.
        chart
            .markers
            .push(Marker::new(end, '●', named.caption, named.colour));
    }
    chart.series.splice(0..0, guides);
    chart
}

pub fn angle(model: &Model, example: &Example) -> Chart {
    let triangle = Triangle::of(model, example);
    let mut chart = drawn(
        model,
        example,
        triangle
            .as_ref()
            .map_or(&[][..], |triangle| &triangle.arrows),
        Norm::L2,
        1.0,
    );
    chart
        .series
        .insert(0, line(arc(1.0, 0.0, FRAC_PI_2), Colour::Neutral));
    if let Some(Triangle { arrows, angle }) = triangle {
        let [from, to] = arrows.map(|arrow| arrow.direction().unwrap_or(0.0));
        chart
            .series
            .push(line(arc(0.45, from, to), Colour::Series(2)));
        chart.markers.push(Marker::new(
            arc(0.5, from, to)[24],
            ' ',
            format!("{:.0}°", angle.to_degrees()),
            Colour::Neutral,
        ));
    }
    chart
}
