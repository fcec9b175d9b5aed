//! Norms: raw, L1 and L2 side by side, for one document and for the whole corpus.

mod content;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use self::content::NormContent;
use crate::base::PerVariant;
use crate::base::number::counted;
use crate::tui::input::keys::{Action, Hint};
use crate::tui::layout::context::{
    ListPlacement, Reply, Screen, ScreenContext, columns, is_tall, is_wide, rows,
};
use crate::tui::layout::sizing::{CorpusSizes, Need, fitted_rows};
use crate::tui::panes::{Border, BorderKind, Follow, Panes, clipped, excerpt, short_name, theme};
use crate::tui::state::jobs::Answer;
use crate::tui::state::session::Session;
use crate::weighting::Norm;

const LEGEND: &str = "± is places gained since raw";
/// Three boxed lists of neighbours need 32 cells each.
const WIDTH_FOR_BOXES: u16 = 96;
/// A rule, headings and a row for each norm, and then two lines for the sentence.
const FIGURES_TABLE_HEIGHT: u16 = 5;
const FIGURES_HEIGHT: u16 = FIGURES_TABLE_HEIGHT + 2;

const HELP: &str = "\
The three columns rank one document's neighbours under `raw`, `L1` and `L2`. `len` is a neighbour's tokens, and `±` \
the places that it has gained since raw.
Its `weights` differ only by the divisor, so their bars are alike. The `plots` set each document's score against its length.
The `last table` covers the corpus: how long neighbours are beside a typical document, and which one is nearest most often.";

#[derive(Default)]
pub struct Norms {
    /// Where there is no room for everything, the plots take the place of what is below the neighbours.
    shows_plots: bool,
    has_room_for_all: bool,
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

type Comparison = Answer<PerVariant<Norm, NormContent>>;

impl Screen for Norms {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        self.has_room_for_all = is_tall(area);
        let body = place_documents(context, area);
        let [neighbours, weights, plots, figures] = self.bands(context, body);
        let doc = context.session.place.doc;
        let comparison = context.ask_for_any_norm("comparison", doc, move |model, _| {
            Ok(content::compare(model, doc))
        });
        place_neighbours(context, neighbours, &comparison);
        place_weights(context, weights, &comparison);
        place_plots(context, plots, &comparison);
        place_figures(context, figures);
    }

    fn help(&self) -> &'static str {
        HELP
    }

    fn hints(&self) -> Vec<Hint> {
        use Action as A;
        let mut hints = vec![A::Document(1).hint()];
        if !self.has_room_for_all {
            hints.push(A::View(1).called(if self.shows_plots { "weights" } else { "plots" }));
        }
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
        ];
        hints.extend(rest.map(Action::hint));
        hints
    }

    fn act(&mut self, action: Action, _: &mut Session, _: &mut Panes) -> Reply {
        match action {
            Action::View(_) if self.has_room_for_all => {
                Reply::Refused("The weights and the plots are both on show.".into())
            }
            Action::View(_) => {
                self.shows_plots = !self.shows_plots;
                Reply::Taken
            }
            _ => Reply::Passed,
        }
    }
}

impl Norms {
    /// The areas of the neighbours, the weights, the plots and the figures. Some may be empty.
    fn bands(&self, context: &ScreenContext<'_>, body: Rect) -> [Rect; 4] {
        let neighbours = Need::list_of(context.model.corpus.len() - 1);
        let weights = Need::list_of(CorpusSizes::of(context.model).terms);
        let none = Need::cells(0);
        let plots = Need::UNLIMITED;
        let (needs, figures_height) = match (self.has_room_for_all, self.shows_plots) {
            (true, _) => (
                [
                    neighbours.with_share(6),
                    weights.with_share(5),
                    plots.with_share(6),
                ],
                FIGURES_HEIGHT,
            ),
            (false, true) => ([neighbours.with_share(7), none, plots.with_share(13)], 0),
            (false, false) => (
                [neighbours.with_share(7), weights.with_share(6), none],
                FIGURES_HEIGHT,
            ),
        };
        let [above, figures] = rows(body, [Fill(1), Length(figures_height)]);
        let [neighbours, weights, plots] = fitted_rows(above, needs);
        [neighbours, weights, plots, figures]
    }
}

/// Places a list of the documents, or a strip where a list would be cramped or mostly empty. Returns what is left.
fn place_documents(context: &mut ScreenContext<'_>, area: Rect) -> Rect {
    let is_short = Need::list_of(context.model.corpus.len()).fits_in(area.height / 2);
    if is_wide(area) && !is_short {
        let [list, body] = columns(area, [Length(area.width / 5), Fill(1)]);
        context.documents(ListPlacement::new("documents", list), []);
        return body;
    }
    let [top, body] = rows(area, [Length(1), Fill(1)]);
    let [strip, legend] = columns(top, [Fill(1), Length(LEGEND.width() as u16 + 2)]);
    context.note(
        "legend",
        legend,
        Border::bare(),
        vec![Line::styled(LEGEND, theme::QUIET)],
    );
    context.documents(
        ListPlacement::new("documents", strip).border(BorderKind::Bare),
        [],
    );
    body
}

/// One norm's part of a band.
struct NormColumn {
    norm: Norm,
    area: Rect,
    border: BorderKind,
}

fn norm_columns(band: Rect) -> Vec<NormColumn> {
    if band.is_empty() {
        return Vec::new();
    }
    let (border, layout) = if band.width < WIDTH_FOR_BOXES {
        // L1 has the longest numbers, and raw no column of moves.
        (
            BorderKind::Ruled,
            Layout::horizontal([23, 28, 27].map(Fill)).spacing(1),
        )
    } else {
        (BorderKind::Boxed, Layout::horizontal([Fill(1); 3]))
    };
    let areas = Norm::ALL.into_iter().zip(layout.areas::<3>(band));
    areas
        .map(|(norm, area)| NormColumn { norm, area, border })
        .collect()
}

fn place_neighbours(context: &mut ScreenContext<'_>, band: Rect, comparison: &Comparison) {
    let has_focus = |norm| PaneIds::of(norm).neighbours == context.panes.focus;
    let needs_caption = band.width < WIDTH_FOR_BOXES && Norm::ALL.into_iter().any(has_focus);
    let [lists, caption] = rows(band, [Fill(1), Length(needs_caption.into())]);
    let current = context.model.norm();
    for NormColumn { norm, area, border } in norm_columns(lists) {
        let placement = ListPlacement::new(PaneIds::of(norm).neighbours, area)
            .border(border)
            .about(context.session.place.doc);
        let pane = context.list(placement, &comparison.part(|all| &all[norm].neighbours));
        pane.border.title_style = if norm == current {
            theme::norm(norm).patch(theme::SELECTED)
        } else {
            theme::norm(norm)
        };
    }
    if needs_caption {
        place_caption(context, caption);
    }
}

/// Narrow columns cut names short and have no border for the cosine, so this gives all of the cursor's row.
fn place_caption(context: &mut ScreenContext<'_>, area: Rect) {
    let model = context.model;
    let Some(pane) = context.panes.focused() else {
        return;
    };
    let Some(other) = pane.target().other else {
        return;
    };
    let room = usize::from(area.width).saturating_sub(2);
    let facts = format!(
        " · {} · {}",
        pane.border.remark,
        counted(model.tokens(other), "token")
    );
    let name = short_name(model.name(other), room.saturating_sub(facts.width()));
    let mut line = Line::from(Span::styled(format!("{name}{facts}"), theme::STRONG));
    if model.corpus.has_excerpts() {
        let text = format!("  {}", excerpt(model.corpus.text(other)));
        line.push_span(clipped(&text, room.saturating_sub(line.width())).into_owned());
    }
    context.note("caption", area, Border::bare(), vec![line]);
}

fn place_weights(context: &mut ScreenContext<'_>, band: Rect, comparison: &Comparison) {
    for NormColumn { norm, area, border } in norm_columns(band) {
        let placement = ListPlacement::new(PaneIds::of(norm).weights, area)
            .border(border)
            .headless(true)
            .following(Follow::Term, context.session.place.term);
        let pane = context.list(placement, &comparison.part(|all| &all[norm].weights));
        pane.border.title_style = theme::norm(norm);
    }
}

fn place_plots(context: &mut ScreenContext<'_>, band: Rect, comparison: &Comparison) {
    for NormColumn { norm, area, border } in norm_columns(band) {
        let border = Border {
            kind: border,
            title_style: theme::norm(norm),
            ..Border::titled(content::plot_title(norm))
        };
        let plot = comparison.part(|all| &all[norm].plot);
        context.plot(PaneIds::of(norm).plot, area, border, &plot);
    }
}

/// The figures are asked for even while the plots hide them, so that their job goes on.
fn place_figures(context: &mut ScreenContext<'_>, area: Rect) {
    let figures = context.ask_for_any_norm("bias", (), content::figures);
    if area.is_empty() {
        return;
    }
    let [table, sentence] = rows(area, [Length(FIGURES_TABLE_HEIGHT), Fill(1)]);
    let placement = ListPlacement::new("bias", table).border(BorderKind::Ruled);
    context.list(placement, &figures.part(|figures| &figures.table));
    let lines = match figures.fresh() {
        Some(figures) => vec![Line::styled(figures.sentence.clone(), theme::STRONG)],
        None => Vec::new(),
    };
    context.note("sentence", sentence, Border::bare(), lines);
}
