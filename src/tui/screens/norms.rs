//! Norms: raw, L1 and L2 side by side, for one document and for the whole corpus.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

use crate::analysis::neighbours::Neighbour;
use crate::analysis::norms::{self, Bias, Comparison};
use crate::analysis::{Model, sample};
use crate::base::number::{grouped, percent, readable};
use crate::base::{DocId, PerVariant};
use crate::chart::{Axis, Chart, Colour, Marker, Point, Scale, Series, SeriesKind};
use crate::tui::input::keys::{Action, Hint};
use crate::tui::layout::context::{
    ListPlacement, Reply, Screen, ScreenContext, columns, is_tall, is_wide, rows,
};
use crate::tui::layout::tables::{self, LISTED};
use crate::tui::panes::theme;
use crate::tui::panes::{Border, BorderKind, Follow, Panes, Table, short_name};
use crate::tui::state::jobs::on_own_thread_pool;
use crate::tui::state::session::Session;
use crate::weighting::Norm;

const LEGEND: &str = "± is places gained since raw";
/// The corpus-wide figures and the plots rest on at most this many documents.
const SAMPLE: usize = 1000;

#[derive(Default)]
pub struct Norms {
    /// Where there is no room for everything, the plots take the place of what is below the neighbours.
    plots: bool,
    has_room: bool,
}

/// The ids of one norm's panes.
struct PaneIds {
    neighbours: &'static str,
    weights: &'static str,
    plot: &'static str,
}

impl PaneIds {
    fn of(norm: Norm) -> Self {
        let [neighbours, weights, plot] = match norm {
            Norm::Raw => ["raw neighbours", "raw weights", "raw plot"],
            Norm::L1 => ["l1 neighbours", "l1 weights", "l1 plot"],
            Norm::L2 => ["l2 neighbours", "l2 weights", "l2 plot"],
        };
        Self {
            neighbours,
            weights,
            plot,
        }
    }
}

struct NormPanes {
    neighbours: Arc<Table>,
    weights: Arc<Table>,
    plot: Arc<Chart>,
}

struct Figures {
    table: Arc<Table>,
    sentence: String,
}

impl Screen for Norms {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let doc = context.session.place.doc;
        let (chooser, body) = if is_wide(area) {
            let [list, body] = columns(area, [Length(area.width / 5), Fill(1)]);
            (ListPlacement::new("documents", list), body)
        } else {
            let [strip, body] = rows(area, [Length(1), Fill(1)]);
            let [strip, legend] =
                columns(strip, [Fill(1), Length(LEGEND.chars().count() as u16 + 2)]);
            context.note(
                "legend",
                legend,
                Border::bare(),
                vec![Line::styled(LEGEND, theme::QUIET)],
            );
            (
                ListPlacement::new("documents", strip).border(BorderKind::Bare),
                body,
            )
        };
        context.documents(chooser, []);

        self.has_room = is_tall(area);
        let [top, weights, plots, whole] = match (self.has_room, self.plots) {
            (true, _) => rows(body, [Fill(6), Fill(5), Fill(6), Length(7)]),
            (false, true) => rows(body, [Fill(7), Length(0), Fill(13), Length(0)]),
            (false, false) => rows(body, [Fill(7), Fill(6), Length(0), Length(7)]),
        };
        let answer =
            context.ask_for_any_norm("comparison", doc, move |model, _| Ok(compare(model, doc)));
        // L1 has the longest numbers, and raw no column of moves. Where that is still tight, the boxes go too.
        let (border_kind, shares) = if body.width < 96 {
            (BorderKind::Ruled, [23, 28, 27])
        } else {
            (BorderKind::Boxed, [1; 3])
        };
        let across = Layout::horizontal(shares.map(Fill))
            .spacing(u16::from(border_kind == BorderKind::Ruled));
        let thirds = |area: Rect| {
            Norm::ALL
                .into_iter()
                .zip(across.areas::<3>(area))
                .filter(|(_, area)| !area.is_empty())
        };
        let current = context.model.norm();
        let needs_caption = border_kind == BorderKind::Ruled
            && Norm::ALL
                .iter()
                .any(|&norm| PaneIds::of(norm).neighbours == context.panes.focus);
        let [top, below] = rows(top, [Fill(1), Length(needs_caption.into())]);
        for (norm, area) in thirds(top) {
            let pane = context.list(
                ListPlacement::new(PaneIds::of(norm).neighbours, area)
                    .border(border_kind)
                    .about(doc),
                &answer.part(|all| &all[norm].neighbours),
            );
            pane.border.title_style = if norm == current {
                theme::norm(norm).patch(theme::SELECTED)
            } else {
                theme::norm(norm)
            };
        }
        if needs_caption {
            caption(context, below);
        }
        for (norm, area) in thirds(weights) {
            let placement = ListPlacement::new(PaneIds::of(norm).weights, area)
                .border(border_kind)
                .headless(true)
                .following(Follow::Term, context.session.place.term);
            context
                .list(placement, &answer.part(|all| &all[norm].weights))
                .border
                .title_style = theme::norm(norm);
        }
        for (norm, area) in thirds(plots) {
            let border = Border {
                kind: border_kind,
                title_style: theme::norm(norm),
                ..Border::titled(format!("{} score by length", norm.label()))
            };
            context.plot(
                PaneIds::of(norm).plot,
                area,
                border,
                &answer.part(|all| &all[norm].plot),
            );
        }

        let figures = context.ask_for_any_norm("bias", (), |model, progress| {
            let docs = sample(model.corpus.docs().collect(), SAMPLE);
            Ok(figures(
                model,
                docs.len(),
                on_own_thread_pool(|| norms::bias(model, &docs, 10, progress))?,
            ))
        });
        if !whole.is_empty() {
            let [table, sentence] = rows(whole, [Length(5), Fill(1)]);
            context.list(
                ListPlacement::new("bias", table).border(BorderKind::Ruled),
                &figures.part(|figures| &figures.table),
            );
            let lines = figures
                .fresh()
                .map(|figures| Line::styled(figures.sentence.clone(), theme::STRONG));
            context.note(
                "sentence",
                sentence,
                Border::bare(),
                lines.into_iter().collect(),
            );
        }
    }

    fn hints(&self) -> Vec<Hint> {
        use Action as A;
        let view = (!self.has_room)
            .then(|| A::View(1).called(if self.plots { "weights" } else { "plots" }));
        let rest = [
            A::Pane(1),
            A::Open,
            A::Tf(1),
            A::Idf(1),
            A::Preset(1),
            A::Back,
            A::Explain,
            A::WhatIf,
            A::Undo,
            A::Export,
        ]
        .map(Action::hint);
        [A::Document(1).hint()]
            .into_iter()
            .chain(view)
            .chain(rest)
            .collect()
    }

    fn act(&mut self, action: Action, _: &mut Session, _: &mut Panes) -> Reply {
        self.plots ^= matches!(action, Action::View(_));
        Reply::Passed
    }
}

/// Narrow columns cut names short and have no border for the cosine, so this gives both for the cursor's row.
fn caption(context: &mut ScreenContext<'_>, area: Rect) {
    let Some(pane) = context.panes.focused() else {
        return;
    };
    let Some(other) = pane.target().other else {
        return;
    };
    let cosine = format!(" · {}", pane.border.remark);
    let name = short_name(
        context.model.name(other),
        usize::from(area.width).saturating_sub(cosine.len() + 2),
    );
    context.note(
        "caption",
        area,
        Border::bare(),
        vec![Line::styled(format!("{name}{cosine}"), theme::STRONG)],
    );
}

fn compare(model: &Model, doc: DocId) -> PerVariant<Norm, NormPanes> {
    let comparison = Comparison::of(model, doc, LISTED);
    let others = sample(
        model.corpus.docs().filter(|&other| other != doc).collect(),
        SAMPLE,
    );
    PerVariant::all(|norm| {
        let (model, list) = (&model.with_norm(norm), &comparison.lists[norm]);
        let climbs = if norm == Norm::Raw {
            vec![0; list.len()]
        } else {
            comparison.climbs(model, norm)
        };
        let rows = list.iter().copied().zip(climbs).collect();
        let mut neighbours = tables::neighbours(
            match norm {
                Norm::L2 => "Nearest by L2 (cosine)".into(),
                _ => format!("Nearest by {}", norm.label()),
            },
            model,
            doc,
            rows,
            |row| &row.0,
        )
        .number("len", |model, row| model.tokens(row.0.doc))
        .remark(|_, row| Some(format!("cosine {}", readable(row.0.cosine))));
        if norm != Norm::Raw {
            neighbours = neighbours.number("±", |_, row| climb(row.1));
        }
        let title = format!(
            "{} ÷ {}",
            norm.label(),
            if norm == Norm::Raw {
                "1".into()
            } else {
                format!("{} = {}", norm.printed(), readable(model.divisor(doc)))
            }
        );
        let weights = tables::terms(title, model, doc)
            .number("weight", |_, cell| cell.weight)
            .bar(|cell| cell.weight);
        let neighbours = tables::with_text(neighbours, model, |row| row.0.doc);
        NormPanes {
            neighbours: neighbours.build(),
            weights: weights.build(),
            plot: Arc::new(plot(model, &comparison, &others)),
        }
    })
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
    Chart {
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

fn figures(model: &Model, measured: usize, figures: Vec<Bias>) -> Figures {
    let sentence = norms::sentence(&figures);
    let whose = if measured < model.corpus.len() {
        format!("A sample of {} documents", grouped(measured as u64))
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
    Figures {
        table: table.build(),
        sentence,
    }
}
