//! Zipf's or Heaps' law: the observed curve and its fit, on logarithmic axes, where a power law is a straight line.

use super::{Axis, Chart, Colour, Point, Series};
use crate::analysis::teaching::laws::{self, Curve};

/// The curve of one law.
pub fn chart(curve: &Curve) -> Chart {
    let mut chart = Chart {
        title: curve.title(),
        count_formula: Some("The line is a least-squares fit of the logarithms"),
        ..Chart::default()
    };
    let (Some(fit), Some(last)) = (curve.fit, curve.points.last()) else {
        chart.placeholder = laws::NO_FIT.into();
        return chart;
    };
    let highest = curve.points.iter().map(|point| point.y).max().unwrap_or(1);
    // A level line at 1 still needs an axis with two ends.
    let highest = highest.max(2) as f64;
    let label = |name: &str| format!("{name} (log scale)");
    chart.x = Axis::logarithmic(label(curve.law.x_name()), 1.0, last.x as f64);
    chart.y = Axis::logarithmic(label(curve.law.y_name()), 1.0, highest);
    let mut observed = Vec::new();
    let mut fitted = Vec::new();
    for point in &curve.points {
        observed.push(Point::new(point.x as f64, point.y as f64));
        // Past the axis the line would be drawn bent along the edge.
        if point.x >= fit.first_x && (1.0..=highest).contains(&fit.at(point.x)) {
            fitted.push(Point::new(point.x as f64, fit.at(point.x)));
        }
    }
    chart.series = vec![
        Series::line(fitted, Colour::Series(1)).labelled("fitted"),
        Series::dots(observed, Colour::Series(0)).labelled("observed"),
    ];
    chart.note = curve.remark().unwrap_or_else(|| laws::METHOD.into());
    chart
}
