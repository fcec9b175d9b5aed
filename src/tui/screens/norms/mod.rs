//! Norms: raw, L1 and L2 side by side, or the variants of another part of the formula. They are compared for one
//! document, for the whole corpus and on the judged queries.

mod columns;
mod content;
mod judged;
mod lengths;
mod variants;

use clap::ValueEnum;
use clap::builder::PossibleValue;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::text::Line;

use self::columns::{place_neighbours, place_plots, place_weights};
use self::variants::{Models, Window};
use crate::tui::input::{Action, Hint, with_usual_hints};
use crate::tui::layout::{
    CorpusSizes, ListPlacement, Need, Reply, Screen, ScreenContext, columns, feedback, fitted_rows,
    is_tall, is_wide, rows, slope, views,
};
use crate::tui::panes::{Border, BorderKind, Follow, Motion, Panes, theme};
use crate::tui::state::{JobResult, Session};
use crate::weighting::{FormulaPart, Norm};

/// Beside a row for each variant, the figures have a rule and headings.
const FIGURES_HEADING_HEIGHT: u16 = 2;
const SENTENCE_HEIGHT: u16 = 2;

const HELP: &str = "\
The columns rank one document's neighbours under `raw`, `L1` and `L2`, or after `m` under each TF, IDF or preset. `len` \
is a neighbour's tokens, and `±` the places that it has gained since the first variant.
A norm only `divides` the weights by one number. `<` and `>` bring in the `pivoted` norm and turn its slope. The `plots` set each document's score against its length.
The `last table` covers the corpus: how long neighbours are beside a typical document, and which one is nearest most often.";

/// Where there is room, the plots stand below the neighbours, and the lengths beside the queries.
#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum NormsView {
    /// Neighbours under each norm, side by side
    #[default]
    #[value(name = "compare-norms", aliases = ["normalisation", "normalization", "hubs"])]
    Figures,
    /// Each document's score against its length
    #[value(name = "score-by-length", alias = "plots")]
    Plots,
    /// Relevant and retrieved documents, by length
    #[value(name = "length-bias", alias = "by length")]
    Lengths,
    /// Which formula answers judged queries best
    #[value(name = "judged-queries", aliases = ["evaluate", "mean average precision", "nDCG", "qrels"])]
    Queries,
}

#[derive(Default)]
pub struct Norms {
    view: NormsView,
    window: Window,
    has_room_for_all: bool,
    has_room_for_lengths: bool,
}

impl Screen for Norms {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        self.has_room_for_all = is_tall(area);
        self.has_room_for_lengths = judged::has_room_for_lengths(area);
        if self.has_room_for_lengths && self.view == NormsView::Lengths {
            self.view = NormsView::Queries;
        }
        if self.window.part == FormulaPart::Norm && context.model.norm() == Norm::Pivoted {
            self.window = Window::PIVOTED;
        }
        let window = self.window;
        let models = variants::ask_for_models(context, window);
        if self.shows_judged() {
            let Some(judged) = judged::ask(context, area, &models, window) else {
                return;
            };
            return match self.view {
                NormsView::Lengths => lengths::arrange(context, area, &judged, window),
                _ => judged::arrange(context, area, &judged, window),
            };
        }
        let body = place_documents(context, area, window);
        let [neighbours, weights, plots, figures] = self.bands(context, body);
        let doc = context.session.place.doc;
        let shown = context.model.clone();
        let is_narrow = body.width < columns::WIDTH_FOR_BOXES;
        let comparison = context.jobs.after(
            &models,
            "comparison",
            (doc, window, is_narrow),
            move |models, _| Ok(content::compare(&shown, models, window, doc, is_narrow)),
        );
        place_neighbours(context, neighbours, window, &comparison);
        if window.part != FormulaPart::Norm {
            place_weights(context, weights, window, &comparison);
        } else if !weights.is_empty() {
            let placement = ListPlacement::new("weights", weights)
                .border(BorderKind::Ruled)
                .following(Follow::Term, context.session.place.term);
            context.table(placement, (doc, window), move |model| {
                content::weights_by_norm(model, window, doc)
            });
        }
        place_plots(context, plots, window, &comparison);
        place_figures(context, figures, window.part, &models);
    }

    fn help(&self) -> &'static str {
        match self.view {
            NormsView::Figures | NormsView::Plots => HELP,
            NormsView::Queries => judged::HELP,
            NormsView::Lengths => lengths::HELP,
        }
    }

    fn views(&self, _: &Session) -> Vec<PossibleValue> {
        views::listed::<NormsView>()
    }

    fn show_view(&mut self, name: &str, _: &mut Session) {
        self.view = views::named(name).unwrap_or(self.view);
    }

    fn hints(&self) -> Vec<Hint> {
        use Action as A;
        let mut hints = vec![match self.view {
            NormsView::Figures | NormsView::Plots => A::Document(1).hint(),
            NormsView::Queries | NormsView::Lengths => A::More(1).called("feedback"),
        }];
        hints.push(A::View(1).called(match self.view_after(1) {
            NormsView::Figures => "neighbours",
            NormsView::Plots => "plots",
            NormsView::Queries => "queries",
            NormsView::Lengths => "by length",
        }));
        hints.push(A::Measure.called(match self.window.next_part().part {
            FormulaPart::Tf => "vary TF",
            FormulaPart::Idf => "vary IDF",
            FormulaPart::Preset => "vary preset",
            _ => "vary norm",
        }));
        if self.window.can_slide() {
            hints.push(A::Move(Motion::Columns(1)).called("more"));
        } else {
            let word = if self.window.has_pivoted {
                "slope"
            } else {
                "pivoted"
            };
            hints.push(A::LengthPenalty(1).called(word));
        }
        hints.extend([A::Pane(1), A::Tf(1), A::Idf(1), A::Preset(1)].map(Action::hint));
        with_usual_hints(hints)
    }

    fn act(&mut self, action: Action, session: &mut Session, _: &mut Panes) -> Reply {
        match action {
            Action::View(steps) => self.view = self.view_after(steps),
            Action::Measure => self.window = self.window.next_part(),
            Action::LengthPenalty(steps) if self.window.has_pivoted => slope::turn(session, steps),
            Action::LengthPenalty(_) if session.model().norm() != Norm::Pivoted => {
                self.window = Window::PIVOTED;
                slope::turn(session, 0);
            }
            Action::Move(Motion::Columns(steps)) if self.window.can_slide() => {
                let Some(window) = self.window.slid(steps) else {
                    let part = self.window.part.label();
                    return Reply::Refused(format!("There is no further {part} on that side."));
                };
                self.window = window;
            }
            Action::More(steps) if self.shows_judged() => {
                return feedback::change(session, steps);
            }
            _ => return Reply::Passed,
        }
        Reply::Taken
    }
}

impl Norms {
    fn shows_judged(&self) -> bool {
        matches!(self.view, NormsView::Queries | NormsView::Lengths)
    }

    /// The view so many presses of `v` further on.
    fn view_after(&self, steps: isize) -> NormsView {
        let mut views = vec![NormsView::Figures];
        views.extend((!self.has_room_for_all).then_some(NormsView::Plots));
        views.extend((!self.has_room_for_lengths).then_some(NormsView::Lengths));
        views.push(NormsView::Queries);
        let position = views.iter().position(|&view| view == self.view);
        let position = position.unwrap_or(0);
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
            // The weights take only the room that the neighbours leave.
            _ if has_many || !neighbours.fits_in(body.height / 2) => [neighbours, none, none],
            _ => [neighbours.with_share(7), weights.with_share(6), none],
        };
        let figures_height = if self.view == NormsView::Plots && !self.has_room_for_all {
            0
        } else {
            FIGURES_HEADING_HEIGHT + self.window.all().len() as u16 + SENTENCE_HEIGHT
        };
        let [above, figures] = rows(body, [Fill(1), Length(figures_height)]);
        let [neighbours, weights, plots] = fitted_rows(above, needs);
        [neighbours, weights, plots, figures]
    }
}

fn legend(context: &ScreenContext<'_>, window: Window) -> String {
    let baseline = content::baseline(window.part).label();
    if window.can_slide() {
        let position = window.position(context.model.formula());
        format!("{position} · ± since {baseline}")
    } else if content::has_long_names(context.model) {
        // The names take the room of that column.
        String::new()
    } else {
        format!("± is places gained since {baseline}")
    }
}

/// Places a list of the documents, or a strip where a list would be cramped or mostly empty. Returns what is left.
fn place_documents(context: &mut ScreenContext<'_>, area: Rect, window: Window) -> Rect {
    let is_short = Need::list_of(context.model.corpus.len()).fits_in(area.height / 2);
    let legend = Line::styled(legend(context, window), theme::QUIET);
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
    let placement = ListPlacement::new("documents", strip).border(BorderKind::Bare);
    context.documents(placement, []);
    body
}

/// The figures are asked for even while the plots hide them, so that their job goes on.
fn place_figures(
    context: &mut ScreenContext<'_>,
    area: Rect,
    part: FormulaPart,
    models: &JobResult<Models>,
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
