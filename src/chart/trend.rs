//! The rate of some queries from group to group.

use super::{Axis, Bar, Chart, Colour, Marker, Point, Series, SeriesKind, Tick};
use crate::analysis::search::trend::{self, Trend, TrendSeries};
use crate::base::number::counted;

/// A chart has no room for more points than this. With more groups, neighbours are pooled.
const MOST_POINTS: usize = 500;

/// So few groups or documents are drawn as bars in their own order. More groups are sorted by their rates.
const FEW_GROUPS: usize = 10;

/// A figure has no room for more bars than this.
const MOST_BARS: usize = 60;

/// A dictionary may have a hundred categories, which only the legend names.
const MOST_NAMED_QUERIES: usize = 8;

const RATE_LABEL: &str = "per 10,000 words";

/// Neighbouring groups that share one point.
struct Pool {
    groups: std::ops::Range<usize>,
    x: f64,
}

/// Bars if the groups have no order, and otherwise a line for each query.
pub fn of(trend: &Trend) -> Chart {
    let queries: Vec<&str> = trend.series.iter().map(|series| &*series.query).collect();
    let is_ordered = trend.positions.is_some();
    let mut chart = if has_bars(trend.names.len(), trend.is_by_document, is_ordered) {
        bars(trend)
    } else {
        lines(trend)
    };
    chart.title = match queries.len() {
        count if count > MOST_NAMED_QUERIES => format!("{count} queries by {}", trend.unit),
        _ => format!("{} by {}", queries.join(", "), trend.unit),
    };
    chart.count_formula = Some("Rate = 10,000 × hits ÷ running words");
    chart
}

/// Whether a trend is drawn as bars. A line needs an order: of numbers, of dates, or of many documents in the corpus.
pub fn has_bars(groups: usize, is_by_document: bool, has_positions: bool) -> bool {
    !has_positions && (!is_by_document || groups <= FEW_GROUPS)
}

/// A bar for each group and query, with a colour for each query.
fn bars(trend: &Trend) -> Chart {
    let queries = trend.series.len();
    let groups = groups_with_bars(trend);
    let mut bars = Vec::new();
    for &group in &groups {
        for query in 0..queries {
            let row = trend.row(group * queries + query);
            let label = match queries {
                1 => row.group.to_owned(),
                _ => format!("{}: {}", row.group, row.query),
            };
            bars.push(Bar::new(label, row.rate));
        }
    }
    let mut chart = Chart::bars("", RATE_LABEL, &bars, Colour::Series(0));
    if queries > 1 {
        let tips = chart.series.remove(0).points;
        for (query, series) in trend.series.iter().enumerate() {
            // The tips are listed from the bottom up.
            let own = tips.iter().rev().skip(query).step_by(queries).copied();
            let own = Series::new(SeriesKind::Bars, own.collect(), Colour::Series(query));
            chart.series.push(own.labelled(&series.query));
        }
    }
    chart.y.label.clone_from(&trend.unit);
    chart.note = if groups.len() < trend.names.len() {
        let all = counted(trend.names.len(), "group");
        format!("The {} highest rates of {all}.", groups.len())
    } else {
        "Hits per 10,000 words.".into()
    };
    chart
}

/// The groups that get bars, from the top.
fn groups_with_bars(trend: &Trend) -> Vec<usize> {
    let mut groups: Vec<usize> = (0..trend.names.len()).collect();
    if groups.len() > FEW_GROUPS {
        let rate = |group: usize| {
            let hits = trend.series.iter().map(|series| series.counts[group]);
            trend::rate(hits.sum(), trend.words[group])
        };
        groups.sort_by(|&left, &right| rate(right).total_cmp(&rate(left)));
        groups.truncate(MOST_BARS.div_ceil(trend.series.len().max(1)));
    }
    groups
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
            let marker = Marker::new(points[peak], colour.sign(), &trend.names[peak], colour);
            chart.markers.push(marker);
        }
        let mut line = Series::line(points, colour).labelled(&series.query);
        line.point_names = pools
            .iter()
            .map(|pool| trend.names[pool.groups.start].clone())
            .collect();
        chart.series.push(line);
    }
    chart.y = Axis::spanning(RATE_LABEL, chart.points().map(|point| point.y));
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
        ..Axis::linear(&trend.unit, low, high)
    }
}
