//! Map: the whole corpus as a picture, with each document near its neighbours.

mod live;
mod marking;
mod sidebar;

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Margin, Rect};

use self::live::{LiveMap, Numbered};
use self::marking::{Highlight, MarkedBy};
use self::sidebar::Selection;
use crate::analysis::Model;
use crate::analysis::similarity::map::regions::{self, Region};
use crate::analysis::similarity::map::{Bounds, Layout, Map, Placed, Position};
use crate::base::DocId;
use crate::base::number::grouped;
use crate::chart::map::{Marks, Scene, point, whole_window};
use crate::chart::{Chart, Colour, Marker};
use crate::corpus::Grouping;
use crate::tui::input::{Action, Hint};
use crate::tui::layout::{Reply, Screen, ScreenContext, columns, is_wide, waiting};
use crate::tui::panes::{
    Border, Content, MapView, Panes, Table, Target, bare_name, clipped, excerpt, legend_rows,
};
use crate::tui::state::{JobResult, Session, State, Tab, fingerprint};

const MAP: &str = "map";

/// The cells of the map for each region, which leaves its label room on all sides.
const CELLS_PER_REGION: usize = 130;
/// With this many cells for each document on show, labels can find room between the documents, and cover none.
const CELLS_PER_MARKER: usize = 16;
/// With this many, the documents are named too.
const CELLS_PER_NAME: usize = 40;
/// The longest such name.
const LONGEST_NAME: usize = 16;
/// A cell has eight dots. With more points than this for each, clumps would fill solid and look all alike.
const POINTS_PER_CELL: usize = 2;
/// The legend takes at most one row in so many.
const ROWS_PER_LEGEND_ROW: u16 = 9;
/// A zoomed map moves once the selection leaves this share of it, around the middle.
const STEADY_SHARE: f32 = 0.8;

#[derive(Default)]
pub struct MapScreen {
    live: LiveMap,
    /// How many times the scale has been doubled.
    zoom: u32,
    /// The middle of the window. Without one, the selected document will be.
    centre: Option<Position>,
    /// A position among [`MarkedBy::choices`], which wraps around.
    marking: isize,
    /// The regions on show, for the keys that act on one.
    regions: Option<Arc<Regions>>,
    drawn: Option<Drawn>,
}

/// The map cut into regions.
struct Regions {
    all: Vec<Region>,
    marks: Arc<Marks>,
    table: Arc<Table>,
}

impl Regions {
    fn holding(&self, doc: DocId) -> Option<&Region> {
        self.all
            .iter()
            .find(|region| region.docs.binary_search(&doc).is_ok())
    }
}

/// A chart is kept until what it shows changes, since making one takes a pass over all documents.
struct Drawn {
    key: u64,
    chart: Arc<Chart>,
    /// A sign for each document in the window, if they are few.
    markers: Vec<Marker>,
}

/// The answers that the map is drawn from.
struct Answers {
    map: JobResult<Map>,
    regions: JobResult<Regions>,
    marks: JobResult<Marks>,
    lit: JobResult<Highlight>,
    selection: JobResult<Selection>,
}

impl Screen for MapScreen {
    fn arrange(&mut self, context: &mut ScreenContext<'_>, area: Rect) {
        let sidebar_width = if is_wide(area) {
            area.width / 4
        } else {
            area.width / 3 + 1
        };
        let [map_area, sidebar_area] = columns(area, [Fill(1), Length(sidebar_width)]);
        let map = self.live.update(context);
        self.zoom = self.zoom.min(deepest_zoom(context.model));
        // The colours stay those of the whole map's regions, so that zooming changes only the labels.
        let coarse = self.ask_regions(context, map_area, 0, &map);
        let marks = self.marked_by(context.model).ask(context, &coarse);
        let answers = Answers {
            regions: match self.zoom {
                0 => coarse,
                zoom => self.ask_regions(context, map_area, zoom, &map),
            },
            map,
            marks,
            lit: marking::ask_lit(context),
            selection: sidebar::ask_selection(context),
        };
        self.regions.clone_from(&answers.regions.value);
        self.place_map(context, map_area, &answers);
        sidebar::arrange(context, sidebar_area, &answers);
        let positions = context.after(&answers.map, (), |model, map, _| {
            Ok(sidebar::position_table(model, map))
        });
        context.offer_export(&positions.part(|table| table));
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Action::More(1).called("zoom"),
            Action::Norm(1).hint(),
            Action::View(1).called("marks"),
            Action::Pin.called("group"),
            // The arrows stay on the map, so only Tab leads to the regions and the outliers.
            Action::Pane(1).hint(),
            Action::Open.hint(),
            Action::Find.hint(),
            Action::Export.hint(),
            Action::Back.hint(),
        ]
    }

    fn help(&self) -> &'static str {
        "Each document lies near its nearest neighbours under the current norm. Only nearness means anything: the axes have no unit.\n\
         The arrows and the mouse select a document, and the digits mark its nine nearest. `+` and `-` zoom, with finer labels. `n` redraws the map from where it stands.\n\
         `v` marks the points by group, region or cluster. The hits of `f` and the documents of `/` light up until Esc.\n\
         `Space` makes the selected document's region a group, so that `6` says what sets it apart.\n\
         An outlier is further from its three nearest than documents of its length usually are. The numbers are mean cosines."
    }

    fn act(&mut self, action: Action, session: &mut Session, panes: &mut Panes) -> Reply {
        match action {
            Action::More(steps) => self.zoom_by(steps, session.model()),
            Action::View(steps) => {
                self.marking += steps;
                Reply::Taken
            }
            Action::Pin => self.make_region_a_group(session),
            Action::Open if panes.focus == sidebar::REGIONS => {
                let reply = self.make_region_a_group(session);
                if matches!(reply, Reply::Taken) {
                    session.notice = None;
                    session.go(Tab::Groups, Target::default());
                }
                reply
            }
            Action::Close if !session.query.is_empty() && session.listing.filter.is_empty() => {
                session.query.clear();
                Reply::Taken
            }
            Action::Sort | Action::Reverse if panes.focus == MAP => {
                Reply::Refused("A map has no order. Tab goes to the lists beside it.".into())
            }
            _ => Reply::Passed,
        }
    }
}

/// Each step shows a quarter of the documents, so after this many the window holds about one.
fn deepest_zoom(model: &Model) -> u32 {
    model.corpus.len().max(1).ilog(4) + 1
}

impl MapScreen {
    fn marked_by(&self, model: &Model) -> MarkedBy {
        let choices = MarkedBy::choices(model);
        choices[self.marking.rem_euclid(choices.len() as isize) as usize]
    }

    fn zoom_by(&mut self, steps: isize, model: &Model) -> Reply {
        match self.zoom.checked_add_signed(steps as i32) {
            None => Reply::Refused("The whole map is on show.".into()),
            Some(zoom) if zoom > deepest_zoom(model) => {
                Reply::Refused("This is the closest view.".into())
            }
            Some(zoom) => {
                self.zoom = zoom;
                self.centre = None;
                Reply::Taken
            }
        }
    }

    fn make_region_a_group(&mut self, session: &mut Session) -> Reply {
        let is_ready = !session.updater.is_updating();
        let Some(regions) = self.regions.as_ref().filter(|_| is_ready) else {
            return Reply::Refused("The regions are not ready yet.".into());
        };
        let Some(region) = regions.holding(session.place.doc) else {
            return Reply::Refused(
                "This document is in no region, because it is not on the map.".into(),
            );
        };
        let model = session.model();
        let name = region.name(model);
        let grouping = Grouping::of_set(&name, &region.docs, model.corpus.len());
        session.updater.requested.group_by(Arc::new(grouping));
        session.say(format!("{name} is now a group. 6 says what sets it apart."));
        self.marking = 0;
        Reply::Taken
    }

    /// As many regions as give the window its share of labels at this zoom.
    fn ask_regions(
        &self,
        context: &mut ScreenContext<'_>,
        area: Rect,
        zoom: u32,
        map: &JobResult<Map>,
    ) -> JobResult<Regions> {
        let Some(Numbered { layout, number }) = self.live.labelled.clone() else {
            return JobResult {
                state: map.state.clone(),
                ..JobResult::default()
            };
        };
        // A small corpus has few topics: about the root of its size.
        let topics = layout.points().len().isqrt();
        let on_show = (area.area() as usize / CELLS_PER_REGION).min(topics).max(1);
        let count = on_show
            .saturating_mul(4_usize.saturating_pow(zoom))
            .min(regions::MOST_REGIONS);
        let model = context.model.clone();
        let key = (number, count, context.weights_key());
        context.jobs.ask(zoom == 0, key, move |progress| {
            let all = regions::find(&model, &layout, count, progress)?;
            Ok(Regions {
                marks: Arc::new(Marks::of_regions(&all, &layout, model.corpus.len())),
                table: sidebar::region_table(&model, &all),
                all,
            })
        })
    }

    /// The part of the layout to show. It moves only as far as it must to keep the selection in view.
    fn window(&mut self, layout: &Layout, selected: DocId) -> Bounds {
        let whole = whole_window(layout);
        let scale = 0.5_f32.powi(self.zoom as i32);
        let width = whole.width() * scale;
        let height = whole.height() * scale;
        let selection = layout.position(selected);
        let mut centre = self.centre.or(selection).unwrap_or(whole.centre());
        if let Some(selection) = selection {
            centre = Bounds::around(selection, STEADY_SHARE * width, STEADY_SHARE * height)
                .nearest_to(centre);
        }
        // The window never leaves the map.
        let (spare_width, spare_height) = (whole.width() - width, whole.height() - height);
        centre = Bounds::around(whole.centre(), spare_width, spare_height).nearest_to(centre);
        self.centre = Some(centre);
        Bounds::around(centre, width, height)
    }

    fn place_map(&mut self, context: &mut ScreenContext<'_>, area: Rect, answers: &Answers) {
        let model = context.model;
        let selected = context.session.place.doc;
        let inner = area.inner(Margin::new(2, 1));
        let shown = self.live.shown.clone().unwrap_or_default();
        let window = self.window(&shown.layout, selected);
        let lit = answers.lit.value.as_ref().map(|lit| lit.docs.clone());
        let regions = answers.regions.value.as_ref();
        let no_marks = Marks::default();
        let scene = Scene {
            model,
            layout: &shown.layout,
            window,
            marks: answers.marks.value.as_deref().unwrap_or(&no_marks),
            lit: lit.as_deref().map(Vec::as_slice),
            regions: regions.map_or(&[], |regions| &regions.all),
            most_points: inner.area() as usize * POINTS_PER_CELL,
        };
        let corners = [window.low.x, window.low.y, window.high.x, window.high.y].map(f32::to_bits);
        let stamps = [
            answers.regions.stamp,
            answers.marks.stamp,
            answers.lit.stamp,
        ];
        let key = fingerprint((shown.number, corners, inner, stamps));
        let drawn = match self.drawn.take() {
            Some(drawn) if drawn.key == key => drawn,
            _ => draw(&scene, inner, key),
        };
        let mut chart = drawn.chart.clone();
        if self.live.shown.is_none() {
            Arc::make_mut(&mut chart).placeholder = waiting(&answers.map.state);
        }
        let mut markers = drawn.markers.clone();
        markers.extend(selection_markers(&scene, selected, &answers.selection));
        self.drawn = Some(drawn);

        let legend_height =
            legend_rows(&chart, inner.width).min(inner.height / ROWS_PER_LEGEND_ROW);
        let border = self.border(model, answers, &chart);
        let view = MapView {
            chart,
            markers,
            layout: shown.layout.clone(),
            window,
            field: Rect {
                height: inner.height - legend_height,
                ..inner
            },
            selected,
            lit,
        };
        context.panes.place(MAP, area, border, Content::Map(view));
    }

    fn border(&self, model: &Model, answers: &Answers, chart: &Chart) -> Border {
        let mut title = vec![format!("By {}", self.marked_by(model).label(model))];
        if self.zoom > 0 {
            title.push(format!("×{}", 1_u64 << self.zoom));
        }
        title.extend(answers.lit.value.as_ref().map(|lit| lit.caption.clone()));
        let mut border = Border::titled(title.join(" · "));
        border.position.clone_from(&chart.note);
        let sample_size = answers.map.value.as_ref().and_then(|map| map.sample_size);
        let shown = self.live.shown.as_ref();
        let points = shown.map_or(0, |shown| shown.layout.points().len());
        border.remark = match (&answers.map.state, sample_size) {
            (State::Fresh, Some(size)) => format!("placed by a sample of {}", grouped(size as u64)),
            (State::Fresh, None) => waiting(&answers.marks.state),
            (state, _) if points > 0 => {
                format!("{} so far · {}", grouped(points as u64), waiting(state))
            }
            _ => String::new(),
        };
        border
    }
}

fn draw(scene: &Scene<'_>, inner: Rect, key: u64) -> Drawn {
    let cells = inner.area() as usize;
    let most_markers = cells / CELLS_PER_MARKER;
    let on_show =
        (scene.layout.points().iter()).filter(|placed| scene.is_in_window_and_lit(placed));
    let on_show: Vec<&Placed> = on_show.take(most_markers + 1).collect();
    let mut markers = Vec::new();
    if on_show.len() <= most_markers {
        let is_named = on_show.len() <= cells / CELLS_PER_NAME;
        for placed in on_show {
            let colour = scene.marks.colour(placed.doc);
            let name = is_named.then(|| short_title(scene.model, placed.doc));
            let at = point(placed.position);
            markers.push(Marker::new(
                at,
                colour.sign(),
                name.unwrap_or_default(),
                colour,
            ));
        }
    }
    Drawn {
        key,
        chart: Arc::new(scene.chart()),
        markers,
    }
}

/// A document's name without its folder, or the start of its text where names say little.
fn short_title(model: &Model, doc: DocId) -> String {
    let title = if model.corpus.has_excerpts() {
        excerpt(model.corpus.text(doc))
    } else {
        bare_name(model.name(doc)).to_owned()
    };
    clipped(&title, LONGEST_NAME).into_owned()
}

/// A digit on each neighbour in the window, and the selection's own sign on top.
fn selection_markers(
    scene: &Scene<'_>,
    selected: DocId,
    selection: &JobResult<Selection>,
) -> Vec<Marker> {
    let marker = |doc: DocId, sign: char| {
        let position = scene
            .layout
            .position(doc)
            .filter(|&position| scene.window.contains(position))?;
        Some(Marker::new(point(position), sign, "", Colour::Neutral))
    };
    let mut markers = Vec::new();
    if let Some(selection) = selection.fresh() {
        for (neighbour, digit) in selection.neighbours.iter().zip('1'..='9') {
            markers.extend(marker(neighbour.doc, digit));
        }
    }
    // Where several share a cell, the last is seen, and that should be the nearest.
    markers.reverse();
    markers.extend(marker(selected, '@'));
    markers
}
