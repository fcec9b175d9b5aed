//! The layout of each view. A small terminal shows one pane at a time, and a large one most at once.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use crate::analysis::Model;
use crate::chart;
use crate::tui::layout::{CorpusSizes, Need, columns, fitted_rows, is_tall, is_wide, rows};

/// The list of terms has four columns and a bar.
const TERMS_WIDTH: u16 = 46;

/// A pane with an empty area is not shown.
#[derive(Default)]
pub struct VocabularyAreas {
    pub terms: Rect,
    pub documents: Rect,
    pub idf_curve: Rect,
    pub contexts: Rect,
    pub text: Rect,
    pub collocates: Rect,
    pub trend_chart: Rect,
    pub trend_table: Rect,
}

fn is_large(area: Rect) -> bool {
    is_wide(area) && is_tall(area)
}

/// The height of the trend's table, if its bars say all that a chart would.
fn trend_as_bars(model: &Model, pins: usize) -> Option<Need> {
    let grouping = model.grouping();
    let groups = match grouping.len() {
        0 => model.corpus.len(),
        groups => groups,
    };
    let is_ordered = grouping.positions().is_some();
    let has_bars = chart::trend::has_bars(groups, grouping.is_empty(), is_ordered);
    // There is room for one more query than is pinned, so that borders hold still.
    has_bars.then(|| Need::list_of(groups * (pins + 1)))
}

impl VocabularyAreas {
    pub fn term(area: Rect, model: &Model, pins: usize) -> Self {
        let mut areas = Self::default();
        if is_large(area) {
            let [left, right] = columns(area, [Length(TERMS_WIDTH), Fill(1)]);
            [areas.terms, areas.idf_curve] = rows(left, [Fill(3), Fill(1)]);
            let bars = trend_as_bars(model, pins);
            let mut needs = [Need::UNLIMITED; 3];
            needs[0] = bars.unwrap_or(Need::UNLIMITED);
            let [trend, middle, contexts] = fitted_rows(right, needs);
            match bars {
                Some(_) => areas.trend_table = trend,
                None => areas.trend_chart = trend,
            }
            [areas.documents, areas.collocates] = columns(middle, [Fill(3), Fill(2)]);
            areas.contexts = contexts;
        } else {
            let (above, right);
            [above, areas.contexts] = rows(area, [Fill(3), Fill(2)]);
            [areas.terms, right] = columns(above, [Fill(9), Fill(10)]);
            // The curve cannot be read in less than half of a tall screen.
            let curve_height = if is_tall(area) { right.height / 2 } else { 0 };
            [areas.documents, areas.idf_curve] = rows(right, [Fill(1), Length(curve_height)]);
        }
        areas
    }

    pub fn contexts(area: Rect, model: &Model, is_reading: bool) -> Self {
        let mut areas = Self::default();
        if is_large(area) {
            let [left, right] = columns(area, [Length(TERMS_WIDTH), Fill(1)]);
            [areas.terms, areas.collocates] = rows(left, [Fill(3), Fill(2)]);
            let text = Need::text_of(CorpusSizes::of(model).text_length, right.width);
            let needs = [Need::UNLIMITED.with_share(3), text.with_share(2)];
            [areas.contexts, areas.text] = fitted_rows(right, needs);
        } else if is_reading {
            [areas.contexts, areas.text] = rows(area, [Fill(1), Fill(2)]);
        } else {
            let above;
            [above, areas.contexts] = rows(area, [Fill(2), Fill(3)]);
            [areas.terms, areas.collocates] = columns(above, [Fill(9), Fill(10)]);
        }
        areas
    }

    pub fn trend(area: Rect, model: &Model, pins: usize) -> Self {
        let mut areas = Self::default();
        let rest;
        if let Some(table) = trend_as_bars(model, pins) {
            let width = TERMS_WIDTH.min(area.width * 3 / 10);
            [areas.terms, areas.trend_table] = columns(area, [Length(width), Fill(1)]);
            // A short table leaves room for the hits that it counts.
            if table.fits_in(area.height * 2 / 3) {
                let needs = [table.with_share(2), Need::UNLIMITED];
                [areas.trend_table, areas.contexts] = fitted_rows(areas.trend_table, needs);
            }
        } else if is_large(area) {
            [areas.terms, rest] = columns(area, [Length(TERMS_WIDTH), Fill(1)]);
            [areas.trend_chart, areas.trend_table] = rows(rest, [Fill(3), Fill(2)]);
        } else {
            [rest, areas.trend_chart] = rows(area, [Fill(1), Fill(2)]);
            [areas.terms, areas.trend_table] = columns(rest, [Fill(3), Fill(7)]);
        }
        areas
    }
}
