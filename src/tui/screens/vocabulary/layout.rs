//! The layout of each view. A small terminal shows one pane at a time, and a large one most at once.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use crate::analysis::Model;
use crate::chart;
use crate::tui::layout::{BORDER, CorpusSizes, Need, columns, fitted_rows, is_tall, is_wide, rows};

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

/// The heights that the trend's two panes can fill.
pub struct TrendNeeds {
    chart: Need,
    table: Need,
    /// Whether the chart would only repeat the table's bars.
    has_bars: bool,
}

impl TrendNeeds {
    /// With any pin, there is room for one more query than is pinned, so that borders hold still.
    pub fn of(model: &Model, pins: usize) -> Self {
        let grouping = model.grouping();
        let groups = if grouping.is_empty() {
            model.corpus.len()
        } else {
            grouping.len()
        };
        let queries = pins + 1;
        let has_bars =
            chart::trend::has_bars(groups, grouping.is_empty(), grouping.positions().is_some());
        Self {
            chart: if has_bars {
                Need::cells(groups * queries + BORDER)
            } else {
                Need::UNLIMITED
            },
            table: Need::list_of(groups * queries),
            has_bars,
        }
    }
}

fn is_large(area: Rect) -> bool {
    is_wide(area) && is_tall(area)
}

impl VocabularyAreas {
    pub fn term(area: Rect, trend: &TrendNeeds) -> Self {
        if is_large(area) {
            let [left, right] = columns(area, [Length(TERMS_WIDTH), Fill(1)]);
            let [terms, idf_curve] = rows(left, [Fill(3), Fill(1)]);
            let [trend_chart, middle, contexts] =
                fitted_rows(right, [trend.chart, Need::UNLIMITED, Need::UNLIMITED]);
            let [documents, collocates] = columns(middle, [Fill(3), Fill(2)]);
            return Self {
                terms,
                documents,
                idf_curve,
                contexts,
                collocates,
                trend_chart,
                ..Self::default()
            };
        }
        let [above, contexts] = rows(area, [Fill(3), Fill(2)]);
        let [terms, right] = columns(above, [Fill(9), Fill(10)]);
        // The curve cannot be read in less than half of a tall screen.
        let curve_height = if is_tall(area) { right.height / 2 } else { 0 };
        let [documents, idf_curve] = rows(right, [Fill(1), Length(curve_height)]);
        Self {
            terms,
            documents,
            idf_curve,
            contexts,
            ..Self::default()
        }
    }

    pub fn contexts(area: Rect, model: &Model, is_reading: bool) -> Self {
        if is_large(area) {
            let [left, right] = columns(area, [Length(TERMS_WIDTH), Fill(1)]);
            let [terms, collocates] = rows(left, [Fill(3), Fill(2)]);
            let text = Need::text_of(CorpusSizes::of(model).text_length, right.width);
            let [contexts, text] =
                fitted_rows(right, [Need::UNLIMITED.with_share(3), text.with_share(2)]);
            return Self {
                terms,
                collocates,
                contexts,
                text,
                ..Self::default()
            };
        }
        if is_reading {
            let [contexts, text] = rows(area, [Fill(1), Fill(2)]);
            return Self {
                contexts,
                text,
                ..Self::default()
            };
        }
        let [above, contexts] = rows(area, [Fill(2), Fill(3)]);
        let [terms, collocates] = columns(above, [Fill(9), Fill(10)]);
        Self {
            terms,
            collocates,
            contexts,
            ..Self::default()
        }
    }

    pub fn trend(area: Rect, needs: &TrendNeeds) -> Self {
        if needs.has_bars {
            let width = TERMS_WIDTH.min(area.width * 3 / 10);
            let [terms, right] = columns(area, [Length(width), Fill(1)]);
            // A short table leaves room for the hits that it counts.
            let [trend_table, contexts] = if needs.table.fits_in(area.height * 2 / 3) {
                fitted_rows(right, [needs.table.with_share(2), Need::UNLIMITED])
            } else {
                [right, Rect::ZERO]
            };
            return Self {
                terms,
                trend_table,
                contexts,
                ..Self::default()
            };
        }
        if is_large(area) {
            let [terms, right] = columns(area, [Length(TERMS_WIDTH), Fill(1)]);
            let [trend_chart, trend_table] = fitted_rows(
                right,
                [needs.chart.with_share(3), needs.table.with_share(2)],
            );
            return Self {
                terms,
                trend_chart,
                trend_table,
                ..Self::default()
            };
        }
        let [above, trend_chart] = fitted_rows(area, [Need::UNLIMITED, needs.chart.with_share(2)]);
        let [terms, trend_table] = columns(above, [Fill(3), Fill(7)]);
        Self {
            terms,
            trend_chart,
            trend_table,
            ..Self::default()
        }
    }
}
