//! The map of the corpus: a mark for each document, and a label on each region.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use anyhow::Result;
use foldhash::quality::FixedState;

use super::{Axis, Chart, Colour, Marker, Point, Scale, Series};
use crate::analysis::Model;
use crate::analysis::similarity::map::regions::{self, Region};
use crate::analysis::similarity::map::{Bounds, Layout, Map, Placed, Position};
use crate::base::number::grouped;
use crate::base::{DocId, Id, Progress};
use crate::corpus::Grouping;

/// Why a map has no points.
const NO_WEIGHTS: &str = "No document has a term with a weight, so there is nothing to map.";

/// The colours that a terminal can tell apart. Regions take turns with them, each always with the same sign.
const REGION_COLOURS: usize = 6;
/// After this many groups, the pairs of six colours and eight signs start again. Of more groups, only the
/// largest are marked, and half as many, since a legend that cannot be complete had better be short.
const MOST_MARKED_GROUPS: usize = 24;
/// The terms in a region's label.
const LABEL_TERMS: usize = 2;
/// The room around the outermost points, as a share of the map's size.
const MARGIN: f32 = 0.03;
/// The regions that a figure labels, unless another number is asked for.
const FIGURE_REGIONS: usize = 24;
/// The points that a figure draws. More would only cover one another, and each takes about 150 bytes of SVG.
const FIGURE_POINTS: usize = 10_000;

/// Which mark each document gets.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// Empty series, each with its colour and its entry in the legend.
    series: Vec<Series>,
    /// For each document, its position in `series`.
    series_of: Vec<Option<u8>>,
}

impl Marks {
    /// A mark for each of the largest groups.
    pub fn of_groups(grouping: &Grouping, corpus_size: usize) -> Self {
        let members = grouping.members();
        let mut groups: Vec<usize> = (0..members.len()).collect();
        if groups.len() > MOST_MARKED_GROUPS {
            groups.sort_by_key(|&group| Reverse(members[group].len()));
            groups.truncate(MOST_MARKED_GROUPS / 2);
        }
        let mut marks = Self::unmarked(corpus_size);
        for (number, &group) in groups.iter().enumerate() {
            marks
                .series
                .push(dots(Colour::Series(number)).labelled(&grouping.names()[group]));
            marks.assign(&members[group], number);
        }
        marks
    }

    /// Marks that tell each region from those beside it. The regions' labels stand in for a legend.
    pub fn of_regions(regions: &[Region], layout: &Layout, corpus_size: usize) -> Self {
        let mut marks = Self::unmarked(corpus_size);
        marks.series = (0..REGION_COLOURS)
            .map(|number| dots(Colour::Series(number)))
            .collect();
        let mut centres_by_colour = vec![Vec::new(); REGION_COLOURS];
        for region in regions {
            let centre = layout.position(region.central_doc).unwrap_or_default();
            let gap = |colour: &usize| {
                let distances = centres_by_colour[*colour]
                    .iter()
                    .map(|&other| centre.squared_distance(other));
                distances.fold(f32::INFINITY, f32::min)
            };
            // The colour whose nearest use is furthest away, and of unused ones the first.
            let colour = (0..REGION_COLOURS)
                .min_by(|a, b| gap(b).total_cmp(&gap(a)))
                .unwrap_or(0);
            centres_by_colour[colour].push(centre);
            marks.assign(&region.docs, colour);
        }
        marks
    }

    fn unmarked(corpus_size: usize) -> Self {
        Self {
            series: Vec::new(),
            series_of: vec![None; corpus_size],
        }
    }

    fn assign(&mut self, docs: &[DocId], series: usize) {
        for doc in docs {
            self.series_of[doc.index()] = Some(series as u8);
        }
    }

    fn series_of(&self, doc: DocId) -> Option<usize> {
        self.series_of
            .get(doc.index())
            .copied()
            .flatten()
            .map(usize::from)
    }

    /// The colour of a document's mark.
    pub fn colour(&self, doc: DocId) -> Colour {
        self.series_of(doc)
            .map_or(Colour::Neutral, |series| self.series[series].colour)
    }
}

fn dots(colour: Colour) -> Series {
    Series::dots(Vec::new(), colour)
}

pub fn point(position: Position) -> Point {
    Point::new(position.x.into(), position.y.into())
}

/// The rectangle that shows a whole layout.
pub fn whole_window(layout: &Layout) -> Bounds {
    let bounds = layout.bounds();
    // Points in a row would have no height, and one point no size at all.
    let least = (bounds.width().max(bounds.height()) / 2.0).max(f32::EPSILON.sqrt());
    let padded = |side: f32| side.max(least) * (1.0 + 2.0 * MARGIN);
    Bounds::around(
        bounds.centre(),
        padded(bounds.width()),
        padded(bounds.height()),
    )
}

/// What to draw of a map.
pub struct Scene<'a> {
    pub model: &'a Model,
    pub layout: &'a Layout,
    /// The part of the layout that is shown.
    pub window: Bounds,
    pub marks: &'a Marks,
    /// For each document, whether it is lit. If this is given, only those that are lit keep their marks.
    pub lit: Option<&'a [bool]>,
    /// The regions to label, of which earlier ones come first where labels would overlap.
    pub regions: &'a [Region],

    /// If there are more in the window, about this many are drawn.
    pub most_points: usize,
}

impl Scene<'_> {
    /// The first series holds the points without a mark, so that it lies below the others.
    pub fn chart(&self) -> Chart {
        let inside: Vec<Placed> = (self.layout.points().iter().copied())
            .filter(|placed| self.window.contains(placed.position))
            .collect();
        let one_in = inside.len().div_ceil(self.most_points.max(1)).max(1);
        let lit_inside = inside
            .iter()
            .filter(|placed| self.is_lit(placed.doc))
            .count();
        let lit_one_in = lit_inside.div_ceil(self.most_points.max(1)).max(1);

        let mut series = vec![dots(Colour::Neutral)];
        series.extend(self.marks.series.iter().cloned());
        for placed in inside {
            let is_lit = self.is_lit(placed.doc);
            if !is_drawn(placed.doc, if is_lit { lit_one_in } else { one_in }) {
                continue;
            }
            let marked = self.marks.series_of(placed.doc).filter(|_| is_lit);
            let series = &mut series[marked.map_or(0, |number| number + 1)];
            series.points.push(point(placed.position));
            series
                .point_names
                .push(self.model.name(placed.doc).to_owned());
        }
        let low = point(self.window.low);
        let high = point(self.window.high);
        let mut chart = Chart {
            x: Axis::new("", low.x, high.x, Scale::Hidden),
            y: Axis::new("", low.y, high.y, Scale::Hidden),
            series,
            markers: self.labels(),
            ..Chart::default()
        };
        if one_in > 1 {
            chart.note = format!("1 in {} drawn", grouped(one_in as u64));
        }
        if self.layout.points().is_empty() {
            chart.placeholder = NO_WEIGHTS.into();
        }
        chart
    }

    /// Whether a point is in the window and keeps its mark.
    pub fn is_in_window_and_lit(&self, placed: &Placed) -> bool {
        self.window.contains(placed.position) && self.is_lit(placed.doc)
    }

    fn is_lit(&self, doc: DocId) -> bool {
        self.lit.is_none_or(|lit| lit[doc.index()])
    }

    fn labels(&self) -> Vec<Marker> {
        let label = |region: &Region| {
            let position = self.layout.position(region.central_doc)?;
            self.window.contains(position).then(|| Marker {
                at: point(position),
                sign: None,
                caption: region.label(LABEL_TERMS),
                colour: Colour::Neutral,
            })
        };
        self.regions.iter().filter_map(label).collect()
    }
}

/// Picks one document in so many. Those that are picked stay picked as the number falls, so zooming only adds points.
fn is_drawn(doc: DocId, one_in: usize) -> bool {
    FixedState::default().hash_one(doc) <= u64::MAX / one_in as u64
}

/// The whole map as a figure, marked by the current grouping or else by region.
pub fn figure(
    model: &Model,
    map: &Map,
    region_count: Option<usize>,
    progress: &Progress,
) -> Result<Chart> {
    let layout = &map.layout;
    let region_count = region_count.unwrap_or(FIGURE_REGIONS);
    let regions = regions::find(model, layout, region_count, progress)?;
    let grouping = model.grouping();
    let marks = if grouping.is_empty() {
        Marks::of_regions(&regions, layout, model.corpus.len())
    } else {
        Marks::of_groups(grouping, model.corpus.len())
    };
    let scene = Scene {
        model,
        layout,
        window: whole_window(layout),
        marks: &marks,
        lit: None,
        regions: &regions,
        most_points: FIGURE_POINTS,
    };
    let mut chart = scene.chart();
    if !grouping.is_empty() && !chart.series[0].points.is_empty() {
        chart.series[0].label = "other".into();
    }
    chart.title = "A map of the documents".into();
    let mut notes = vec![
        "Each document lies near its nearest neighbours (t-SNE); the axes have no unit.".to_owned(),
    ];
    notes.extend(map.sample_note());
    if !chart.note.is_empty() {
        notes.push(format!("Points: {}.", chart.note));
    }
    chart.note = notes.join(" ");
    Ok(chart)
}
