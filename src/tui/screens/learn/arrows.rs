//! Documents drawn as arrows over two terms.

use std::f64::consts::FRAC_PI_2;

use ratatui::style::{Color, Style};

use super::Example;
use crate::analysis::Model;
use crate::analysis::norms::Comparison;
use crate::analysis::plane::Arrow;
use crate::base::{DocId, Progress};
use crate::tui::layout::tables::LISTED;
use crate::tui::panes::theme;
use crate::tui::panes::{Axis, Plot, short_name};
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
                && arrows.len() < theme::SERIES.len()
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

fn arc(radius: f64, from: f64, to: f64) -> Vec<(f64, f64)> {
    (0..=48)
        .map(|step| from + (to - from) * f64::from(step) / 48.0)
        .map(|angle| (radius * angle.cos(), radius * angle.sin()))
        .collect()
}

/// The arrows under a norm, on axes that reach at least to `reach`.
fn drawn(model: &Model, example: &Example, arrows: &[Arrow], norm: Norm, reach: f64) -> Plot {
    let high = arrows
        .iter()
        .map(|arrow| arrow.under(norm))
        .fold(reach, |high, (x, y)| high.max(x).max(y));
    let axis = |term, sign: &str| {
        Axis::spanning(format!("{sign} {}", model.term(term)), [high].into_iter())
    };
    let mut plot = Plot {
        x: axis(example.term, "→"),
        y: axis(example.second, "↑"),
        square: true,
        ..Plot::default()
    };
    for (arrow, color) in arrows.iter().zip(theme::SERIES) {
        plot.paths
            .push((vec![(0.0, 0.0), arrow.under(norm)], color));
        let sign = match norm {
            Norm::Raw => '▪',
            Norm::L1 => '◆',
            Norm::L2 => '●',
        };
        plot.pins.push((
            arrow.under(norm),
            sign,
            short_name(model.name(arrow.doc), 12).into(),
            Style::new().fg(color).bold(),
        ));
    }
    if arrows.is_empty() {
        plot.placeholder =
            "No document has weight on these two terms. Choose another term or IDF.".into();
    }
    plot
}

pub fn raw(contest: &Contest, example: &Example) -> Plot {
    let model = &contest.model;
    Plot {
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
pub fn landing(model: &Model, example: &Example) -> Plot {
    let arrows = Contest::of(model, example.doc).arrows(model, example);
    let mut plot = drawn(model, example, &arrows, model.norm(), 1.0);
    plot.paths.splice(
        0..0,
        [
            (arc(1.0, 0.0, FRAC_PI_2), Color::Reset),
            (vec![(1.0, 0.0), (0.0, 1.0)], Color::Reset),
        ],
    );
    let mut tips = std::mem::take(&mut plot.pins);
    for ((arrow, color), tip) in arrows.iter().zip(theme::SERIES).zip(&mut tips) {
        let (x, y) = arrow.under(Norm::L2);
        plot.dots.push((
            (1..24)
                .map(|step| f64::from(step) / 24.0)
                .map(|share| (x * share, y * share))
                .collect(),
            color,
        ));
        plot.pins.push((
            arrow.under(Norm::L1),
            '◆',
            String::new(),
            Style::new().fg(color),
        ));
        // Raw arrows may be too short to tell apart, so the names stay on the circle.
        plot.pins
            .push(((x, y), '●', std::mem::take(&mut tip.2), tip.3));
    }
    plot
}

pub fn angle(model: &Model, example: &Example) -> Plot {
    let triangle = Triangle::of(model, example);
    let mut plot = drawn(
        model,
        example,
        triangle
            .as_ref()
            .map_or(&[][..], |triangle| &triangle.arrows),
        Norm::L2,
        1.0,
    );
    plot.paths
        .insert(0, (arc(1.0, 0.0, FRAC_PI_2), Color::Reset));
    if let Some(Triangle { arrows, angle }) = triangle {
        let [from, to] = arrows.map(|arrow| arrow.direction().unwrap_or(0.0));
        plot.paths.push((arc(0.45, from, to), theme::SERIES[2]));
        plot.pins.push((
            arc(0.5, from, to)[24],
            ' ',
            format!("{:.0}°", angle.to_degrees()),
            theme::STRONG,
        ));
    }
    plot
}
