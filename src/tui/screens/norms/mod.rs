//! Norms: raw, L1 and L2 side by side, or the variants of another part of the formula. They are compared for one
//! document, for the whole corpus and on the judged queries.

mod content;
mod judged;
mod variants;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use self::content::VariantContent;
use self::variants::{COLUMNS, Models, Window};
use crate::base::Choice;
use crate::base::number::counted;
use crate::chart::Colour;
use crate::tui::input::keys::{Action, Hint};
use crate::tui::layout::context::{
    ListPlacement, Reply, Screen, ScreenContext, columns, is_tall, is_wide, rows,
};
use crate::tui::layout::feedback;
use crate::tui::layout::sizing::{CorpusSizes, Need, fitted_rows};
use crate::tui::panes::{
    Border, BorderKind, Follow, Motion, Panes, clipped, excerpt, short_name, theme,
};
use crate::tui::state::jobs::Answer;
use crate::tui::state::session::Session;
use crate::weighting::{FormulaPart, Variant};

/// Three boxed lists of neighbours need 32 cells each.
const WIDTH_FOR_BOXES: u16 = 96;
/// Beside a row for each variant, the figures have a rule and headings.
const FIGURES_HEADING_HEIGHT: u16 = 2;
const SENTENCE_HEIGHT: u16 = 2;

/// The ids of the panes in each column.
const NEIGHBOURS: [&str; COLUMNS] = ["left neighbours", "middle neighbours", "right neighbours"];
const WEIGHTS: [&str; COLUMNS] = ["left weights", "middle weights", "right weights"];
const PLOTS: [&str; COLUMNS] = ["left plot", "middle plot", "right plot"];

const HELP: &str = "\
The columns rank one document's neighbours under `raw`, `L1` and `L2`, or after `m` under each TF, IDF or preset. `len` \
is a neighbour's tokens, and `±` the places that it has gained since the first variant.
Under the norms, its `weights` differ only by the divisor. The `plots` set each document's score against its length.
The `last table` covers the corpus: how long neighbours are beside a typical document, and which one is nearest most often.";

#[derive(Clone, Copy, Default, PartialEq)]
enum NormsView {
    #[default]
    Figures,
    /// Where there is no room for everything, the plots take the place of what is below the neighbours.
    Plots,
    Queries,
}

#[derive(Default)]
pub struct Norms {
    view: NormsView,
    window: Window,
    has_room_for_all: bool,
}

/// What each column shows of the selected document.
type Comparison = Answer<Vec<VariantContent>>;

impl Screen for Norms {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        self.has_room_for_all = is_tall(area);
        let window = self.window;
        let models = variants::ask_for_models(context, window.part);
        if self.view == NormsView::Queries {
            return judged::arrange(context, area, &models, window);
        }
        let body = place_documents(context, area, window);
        let [neighbours, weights, plots, figures] = self.bands(context, body);
        let doc = context.session.place.doc;
        let shown = context.model.clone();
        let comparison =
            context
                .jobs
                .after(&models, "comparison", (doc, window), move |models, _| {
                    Ok(content::compare(&shown, models, window, doc))
                });
        place_neighbours(context, neighbours, window, &comparison);
        place_weights(context, weights, window, &comparison);
        place_plots(context, plots, window, &comparison);
        place_figures(context, figures, window.part, &models);
    }

    fn help(&self) -> &'static str {
        match self.view {
            NormsView::Figures | NormsView::Plots => HELP,
            NormsView::Queries => judged::HELP,
        }
    }

    fn hints(&self) -> Vec<Hint> {
        use Action as A;
        let mut hints = vec![match self.view {
            NormsView::Figures | NormsView::Plots => A::Document(1).hint(),
            NormsView::Queries => A::More(1).called("feedback"),
        }];
        hints.push(A::View(1).called(match self.view_after(1) {
            NormsView::Figures => "neighbours",
            NormsView::Plots => "plots",
            NormsView::Queries => "queries",
        }));
        hints.push(A::Measure.called(match self.window.part.cycled(1) {
            FormulaPart::Norm => "vary norm",
            FormulaPart::Tf => "vary TF",
            FormulaPart::Idf => "vary IDF",
            FormulaPart::Preset => "vary preset",
        }));
        if self.window.can_slide() {
            hints.push(A::Move(Motion::Columns(1)).called("more"));
        }
        hints.push(A::Pane(1).hint());
        if self.view == NormsView::Queries {
            hints.extend([A::Export, A::Options, A::Sort].map(Action::hint));
            return hints;
        }
        let rest = [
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

    fn act(&mut self, action: Action, session: &mut Session, _: &mut Panes) -> Reply {
        match action {
            Action::View(steps) => self.view = self.view_after(steps),
            Action::Measure => self.window = Window::of(self.window.part.cycled(1)),
            Action::Move(Motion::Columns(steps)) if self.window.can_slide() => {
                let Some(window) = self.window.slid(steps) else {
                    let part = self.window.part.label();
                    return Reply::Refused(format!("There is no further {part} on that side."));
                };
                self.window = window;
            }
            Action::More(steps) if self.view == NormsView::Queries => {
                return feedback::change(session, steps);
            }
            _ => return Reply::Passed,
        }
        Reply::Taken
    }
}

impl Norms {
    /// The view so many presses of `v` further on.
    fn view_after(&self, steps: isize) -> NormsView {
        let views: &[NormsView] = if self.has_room_for_all {
            &[NormsView::Figures, NormsView::Queries]
        } else {
            &[NormsView::Figures, NormsView::Plots, NormsView::Queries]
        };
        let position = views
            .iter()
            .position(|&view| view == self.view)
            .unwrap_or(0);
        views[(position as isize + steps).rem_euclid(views.len() as isize) as usize]
    }

    /// The areas of the neighbours, the weights, the plots and the figures. Some may be empty.
    fn bands(&self, context: &ScreenContext<'_>, body: Rect) -> [Rect; 4] {
        let neighbours = Need::list_of(context.model.corpus.len() - 1);
        let weights = Need::list_of(CorpusSizes::of(context.model).terms);
        let none = Need::cells(0);
        let plots = Need::UNLIMITED;
        // The figures of many variants leave no room for the weights, which then join the plots.
        let has_many = self.window.can_slide();
        let needs = match self.view {
            _ if self.has_room_for_all => [
                neighbours.with_share(6),
                weights.with_share(5),
                plots.with_share(6),
            ],
            NormsView::Plots if has_many => [none, weights.with_share(7), plots.with_share(13)],
            NormsView::Plots => [neighbours.with_share(7), none, plots.with_share(13)],
            _ if has_many => [neighbours, none, none],
            _ => [neighbours.with_share(7), weights.with_share(6), none],
        };
        let figures_height = if self.view == NormsView::Plots && !self.has_room_for_all {
            0
        } else {
            FIGURES_HEADING_HEIGHT + self.window.part.variants().len() as u16 + SENTENCE_HEIGHT
        };
        let [above, figures] = rows(body, [Fill(1), Length(figures_height)]);
        let [neighbours, weights, plots] = fitted_rows(above, needs);
        [neighbours, weights, plots, figures]
    }
}

fn legend(window: Window) -> String {
    let baseline = content::baseline(window.part).label();
    if window.can_slide() {
        format!("{} · ± since {baseline}", window.position())
    } else {
        format!("± is places gained since {baseline}")
    }
}

/// Places a list of the documents, or a strip where a list would be cramped or mostly empty. Returns what is left.
fn place_documents(context: &mut ScreenContext<'_>, area: Rect, window: Window) -> Rect {
    let is_short = Need::list_of(context.model.corpus.len()).fits_in(area.height / 2);
    let legend = Line::styled(legend(window), theme::QUIET);
    if is_wide(area) && !is_short {
        let [list, rest] = columns(area, [Length(area.width / 5), Fill(1)]);
        context.documents(ListPlacement::new("documents", list), []);
        if !window.can_slide() {
            return rest;
        }
        let [top, body] = rows(rest, [Length(1), Fill(1)]);
        context.note("legend", top, Border::bare(), vec![legend]);
        return body;
    }
    let [top, body] = rows(area, [Length(1), Fill(1)]);
    let [strip, legend_area] = columns(top, [Fill(1), Length(legend.width() as u16 + 2)]);
    context.note("legend", legend_area, Border::bare(), vec![legend]);
    context.documents(
        ListPlacement::new("documents", strip).border(BorderKind::Bare),
        [],
    );
    body
}

/// One variant's part of a band.
struct VariantColumn {
    /// From the left.
    position: usize,
    variant: Variant,
    area: Rect,
    border: BorderKind,
}

impl VariantColumn {
    fn style(&self) -> Style {
        Style::new().fg(theme::colour(Colour::of_variant(self.variant)))
    }
}

/// An answer that is out of date stays on show under its own variants' names.
fn variant_columns(band: Rect, window: Window, comparison: &Comparison) -> Vec<VariantColumn> {
    if band.is_empty() {
        return Vec::new();
    }
    let (border, layout) = if band.width >= WIDTH_FOR_BOXES {
        (BorderKind::Boxed, Layout::horizontal([Fill(1); COLUMNS]))
    } else if window.part == FormulaPart::Norm {
        // L1 has the longest numbers, and raw no column of moves.
        (
            BorderKind::Ruled,
            Layout::horizontal([23, 28, 27].map(Fill)).spacing(1),
        )
    } else {
        (
            BorderKind::Ruled,
            Layout::horizontal([Fill(1); COLUMNS]).spacing(1),
        )
    };
    let variants = match &comparison.value {
        Some(contents) => contents.iter().map(|content| content.variant).collect(),
        None => window.variants(),
    };
    let areas = layout.areas::<COLUMNS>(band);
    let column = |(position, variant): (usize, Variant)| VariantColumn {
        position,
        variant,
        area: areas[position],
        border,
    };
    variants.into_iter().enumerate().map(column).collect()
}

fn place_neighbours(
    context: &mut ScreenContext<'_>,
    band: Rect,
    window: Window,
    comparison: &Comparison,
) {
    let needs_caption = band.width < WIDTH_FOR_BOXES
        && !band.is_empty()
        && NEIGHBOURS.contains(&context.panes.focus);
    let [lists, caption] = rows(band, [Fill(1), Length(needs_caption.into())]);
    let current = variants::current(window.part, context.model.formula());
    for column in variant_columns(lists, window, comparison) {
        let placement = ListPlacement::new(NEIGHBOURS[column.position], column.area)
            .border(column.border)
            .about(context.session.place.doc);
        let table = comparison.part(|all| &all[column.position].neighbours);
        let pane = context.list(placement, &table);
        pane.border.title_style = if Some(column.variant) == current {
            column.style().patch(theme::SELECTED)
        } else {
            column.style()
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

fn place_weights(
    context: &mut ScreenContext<'_>,
    band: Rect,
    window: Window,
    comparison: &Comparison,
) {
    for column in variant_columns(band, window, comparison) {
        let placement = ListPlacement::new(WEIGHTS[column.position], column.area)
            .border(column.border)
            .headless(true)
            .following(Follow::Term, context.session.place.term);
        let table = comparison.part(|all| &all[column.position].weights);
        context.list(placement, &table).border.title_style = column.style();
    }
}

fn place_plots(
    context: &mut ScreenContext<'_>,
    band: Rect,
    window: Window,
    comparison: &Comparison,
) {
    for column in variant_columns(band, window, comparison) {
        let border = Border {
            kind: column.border,
            title_style: column.style(),
            ..Border::titled(content::plot_title(column.variant))
        };
        let plot = comparison.part(|all| &all[column.position].plot);
        context.plot(PLOTS[column.position], column.area, border, &plot);
    }
}

/// The figures are asked for even while the plots hide them, so that their job goes on.
fn place_figures(
    context: &mut ScreenContext<'_>,
    area: Rect,
    part: FormulaPart,
    models: &Answer<Models>,
) {
    let shown = context.model.clone();
    let figures = context
        .jobs
        .after(models, "bias", (), move |models, progress| {
            content::figures(&shown, models, part, progress)
        });
    if area.is_empty() {
        return;
    }
    let [table, sentence] = rows(area, [Fill(1), Length(SENTENCE_HEIGHT)]);
    let placement = ListPlacement::new("bias", table)
        .border(BorderKind::Ruled)
        .about(part);
    context.list(placement, &figures.part(|figures| &figures.table));
    let lines = match figures.fresh() {
        Some(figures) => vec![Line::styled(figures.sentence.clone(), theme::STRONG)],
        None => Vec::new(),
    };
    context.note("sentence", sentence, Border::bare(), lines);
}
