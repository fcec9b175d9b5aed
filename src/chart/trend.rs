//! The rate of some queries from group to group.

use super::{Axis, Bar, Chart, Colour, Marker, Point, Scale, Series, SeriesKind, Tick};
use crate::analysis::search::trend::{self, Trend, TrendSeries};
use crate::base::number::counted;

/// A chart has no room for more points than this. With more groups, neighbours are pooled.
const MOST_POINTS: usize = 500;

/// So many bars fit the chart's pane in a terminal of 24 rows.
const MOST_BARS: usize = 10;

const RATE_LABEL: &str = "per 10,000 words";

/// Neighbouring groups that share one point.
struct Pool {
    groups: std::ops::Range<usize>,
    x: f64,
}

/// Bars for one query in a few groups that lie on no axis, and otherwise a line for each query.
pub fn of(trend: &Trend) -> Chart {
    Chart {
        count_formula: Some("Rate = 10,000 × hits ÷ running words"),
        ..bars_or_lines(trend)
    }
}

fn bars_or_lines(trend: &Trend) -> Chart {
    let queries: Vec<&str> = trend
        .series
        .iter()
        .map(|series| series.query.as_str())
        .collect();
    let title = format!("{} by {}", queries.join(", "), trend.unit);
    if has_bars(
        trend.series.len(),
        trend.names.len(),
        trend.positions.is_some(),
    ) {
        bars(trend, title)
    } else {
        Chart {
            title,
            ..lines(trend)
        }
    }
}

/// Whether a trend of this shape is drawn as bars, one to a row.
pub fn has_bars(queries: usize, groups: usize, has_positions: bool) -> bool {
    queries == 1 && !has_positions && groups <= MOST_BARS
}

fn bars(trend: &Trend, title: String) -> Chart {
    let rows = (0..trend.row_count()).map(|number| trend.row(number));
    let bars: Vec<Bar> = rows
        .map(|row| Bar {
            label: row.group.to_owned(),
            value: row.rate,
        })
        .collect();
    let mut chart = Chart::bars(title, RATE_LABEL, &bars, Colour::Series(0));
    chart.y.label.clone_from(&trend.unit);
    chart.note = "Hits per 10,000 words.".into();
    chart
}

/// A line for each query, with a caption at its peak.
fn lines(trend: &Trend) -> Chart {
    let groups_per_point = trend.names.len().div_ceil(MOST_POINTS).max(1);
    let pools = pools(trend, groups_per_point);
    let mut chart = Chart {
        x: x_axis(trend, &pools),
        ..Chart::default()
    };
    for (number, series) in trend.series.iter().enumerate() {
        let colour = Colour::Series(number);
        let points: Vec<Point> = pools
            .iter()
            .map(|pool| point(trend, series, pool))
            .collect();
        if let Some(peak) = trend.peak(series).filter(|_| groups_per_point == 1) {
            chart.markers.push(Marker::new(
                points[peak],
                colour.sign(),
                &trend.names[peak],
                colour,
            ));
        }
        let mut line = Series::new(SeriesKind::Line, points, colour).labelled(&series.query);
        line.point_names = pools
            .iter()
            .map(|pool| trend.names[pool.groups.start].clone())
            .collect();
        chart.series.push(line);
    }
    let points = chart.series.iter().flat_map(|series| &series.points);
    chart.y = Axis::spanning(RATE_LABEL, points.map(|point| point.y));
    if groups_per_point > 1 {
        let noun = if trend.is_by_document {
            "document"
        } else {
            "group"
        };
        chart.note = format!("Each point pools {}.", counted(groups_per_point, noun));
    }
    chart
}

fn pools(trend: &Trend, groups_per_point: usize) -> Vec<Pool> {
    let pool = |first: usize| Pool {
        groups: first..trend.names.len().min(first + groups_per_point),
        x: trend
            .positions
            .as_ref()
            .map_or(first as f64, |positions| positions[first]),
    };
    (0..trend.names.len())
        .step_by(groups_per_point)
        .map(pool)
        .collect()
}

fn point(trend: &Trend, series: &TrendSeries, pool: &Pool) -> Point {
    let count = series.counts[pool.groups.clone()].iter().sum();
    let words = trend.words[pool.groups.clone()].iter().sum();
    Point::new(pool.x, trend::rate(count, words))
}

fn x_axis(trend: &Trend, pools: &[Pool]) -> Axis {
    let mut low = pools.first().map_or(0.0, |pool| pool.x);
    let mut high = pools.last().map_or(0.0, |pool| pool.x);
    // Names need room on both sides, and so does a single point.
    if trend.positions.is_none() || low == high {
        low -= 0.5;
        high += 0.5;
    }
    let tick = |pool: &Pool| Tick {
        at: pool.x,
        label: trend.names[pool.groups.start].clone(),
    };
    Axis {
        ticks: pools.iter().map(tick).collect(),
        ..Axis::new(&trend.unit, low, high, Scale::Linear)
    }
}
