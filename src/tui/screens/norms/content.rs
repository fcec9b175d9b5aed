//! The tables and plots of Norms.

use std::sync::Arc;

use anyhow::Result;

use crate::analysis::neighbours::Neighbour;
use crate::analysis::norms::{self, Comparison};
use crate::analysis::{Model, sample};
use crate::base::number::{grouped, percent, readable};
use crate::base::{DocId, PerVariant, Progress};
use crate::chart::{Axis, Chart, Colour, Marker, Point, Scale, Series, SeriesKind};
use crate::tui::layout::sizing::CorpusSizes;
use crate::tui::layout::tables::{self, LISTED};
use crate::tui::panes::{Table, short_name};
use crate::tui::state::jobs::on_own_thread_pool;
use crate::weighting::Norm;

/// The corpus-wide figures and the plots rest on at most this many documents.
const SAMPLE: usize = 1000;
/// Beside all three numbers, a name has about eight cells at 80 columns. Well under half of a name is unreadable.
const LONG_NAME: usize = 18;

/// What is shown of one document under one norm.
pub struct NormContent {
    pub neighbours: Arc<Table>,
    pub weights: Arc<Table>,
    pub plot: Arc<Chart>,
}

/// What is shown of the whole corpus.
pub struct Figures {
    pub table: Arc<Table>,
    pub sentence: String,
}

pub fn compare(model: &Model, doc: DocId) -> PerVariant<Norm, NormContent> {
    let comparison = Comparison::of(model, doc, LISTED);
    let others = model.corpus.docs().filter(|&other| other != doc);
    let others = sample(others.collect(), SAMPLE);
    PerVariant::all(|norm| {
        let model = &model.with_norm(norm);
        NormContent {
            neighbours: neighbours(model, doc, &comparison),
            weights: weights(model, doc),
            plot: Arc::new(plot(model, &comparison, &others)),
        }
    })
}

struct NeighbourRow {
    neighbour: Neighbour,
    places_gained: i64,
}

fn neighbours(model: &Model, doc: DocId, comparison: &Comparison) -> Arc<Table> {
    let norm = model.norm();
    let list = &comparison.lists[norm];
    let climbs = match norm {
        Norm::Raw => vec![0; list.len()],
        _ => comparison.climbs(model, norm),
    };
    let rows = (list.iter().zip(climbs))
        .map(|(&neighbour, places_gained)| NeighbourRow {
            neighbour,
            places_gained,
        })
        .collect();
    let title = match norm {
        Norm::L2 => "Nearest by L2 (cosine)".into(),
        _ => format!("Nearest by {}", norm.label()),
    };
    let mut table = tables::neighbours(title, model, doc, rows, |row| &row.neighbour)
        .remark(|_, row| Some(format!("cosine {}", readable(row.neighbour.cosine))))
        .number("len", |model, row| model.tokens(row.neighbour.doc));
    if CorpusSizes::of(model).bare_name_width >= LONG_NAME {
        // The caption still gives the length of the cursor's row.
        table = table.optional();
    }
    if norm != Norm::Raw {
        table = table.number("±", |_, row| climb(row.places_gained));
    }
    tables::with_text(table, model, |row| row.neighbour.doc).build()
}

fn weights(model: &Model, doc: DocId) -> Arc<Table> {
    let norm = model.norm();
    let divisor = match norm {
        Norm::Raw => "1".into(),
        _ => format!("{} = {}", norm.printed(), readable(model.divisor(doc))),
    };
    tables::terms(format!("{} ÷ {divisor}", norm.label()), model, doc)
        .number("weight", |_, cell| cell.weight)
        .bar(|cell| cell.weight)
        .build()
}

/// Places gained since raw, in at most four cells.
fn climb(places: i64) -> String {
    let arrow = if places > 0 { '↑' } else { '↓' };
    match places.unsigned_abs() {
        0 => "=".into(),
        places @ ..1000 => format!("{arrow}{places}"),
        places => format!("{arrow}{}k", places / 1000),
    }
}

pub fn plot_title(norm: Norm) -> String {
    format!("{} score by length", norm.label())
}

fn plot(model: &Model, comparison: &Comparison, others: &[DocId]) -> Chart {
    let nearest = &comparison.lists[model.norm()];
    let point = |doc: DocId| {
        Point::new(
            model.tokens(doc).max(1) as f64,
            comparison.dot_products.score(model, doc),
        )
    };
    let docs = others
        .iter()
        .copied()
        .chain(nearest.iter().map(|other| other.doc));
    let points: Vec<Point> = docs.map(point).collect();
    let longest = points.iter().map(|point| point.x).fold(1.0, f64::max);
    let shortest = points.iter().map(|point| point.x).fold(longest, f64::min);
    let marker = |(other, rank): (&Neighbour, char)| {
        let caption = if rank == '1' {
            short_name(model.name(other.doc), 12)
        } else {
            "".into()
        };
        Marker::new(point(other.doc), rank, caption, Colour::Neutral)
    };
    let mut markers: Vec<Marker> = nearest.iter().zip('1'..='3').map(marker).collect();
    // Where they share a cell, the nearest lies on top.
    markers.reverse();
    let is_sample = others.len() + 1 < model.corpus.len();
    Chart {
        title: plot_title(model.norm()),
        note: if is_sample {
            format!("a sample of {}", grouped(others.len() as u64))
        } else {
            String::new()
        },
        x: Axis::new("tokens", shortest, longest, Scale::Logarithmic),
        y: Axis::spanning("", points.iter().map(|point| point.y)),
        placeholder: if nearest.is_empty() {
            "Every score is 0.".into()
        } else {
            String::new()
        },
        series: vec![Series::new(
            SeriesKind::Dots,
            points,
            Colour::of_norm(model.norm()),
        )],
        markers,
        ..Chart::default()
    }
}

pub fn figures(model: &Model, progress: &Progress) -> Result<Figures> {
    let docs = sample(model.corpus.docs().collect(), SAMPLE);
    let figures = on_own_thread_pool(|| norms::bias(model, &docs, 10, progress))?;
    let sentence = norms::sentence(&figures);
    let whose = if docs.len() < model.corpus.len() {
        format!("A sample of {} documents", grouped(docs.len() as u64))
    } else {
        "The whole corpus".into()
    };
    let mut table = Table::of(format!("{whose}, ten neighbours each"), model, figures)
        .text("norm", |_, bias| bias.norm.label().into())
        .number("length ÷ typical", |_, bias| bias.length_ratio);
    if !model.corpus.groups().is_empty() {
        table = table.number("same group", |_, bias| bias.same_group.map(percent));
    }
    let table = table
        .text("most often nearest", |model, bias| {
            bias.hub.map_or("none", |hub| model.name(hub.id)).into()
        })
        .number("for", |_, bias| bias.hub.map(|hub| percent(hub.score)))
        .about(|bias| bias.hub.map(|hub| hub.id));
    Ok(Figures {
        table: table.build(),
        sentence,
    })
}
