//! The curves of the formulas: TF against count, and IDF against df.

use super::{Axis, Chart, Colour, Marker, Point, Series};
use crate::analysis::Model;
use crate::analysis::weights::terms::Cell;
use crate::base::number::{grouped, readable};
use crate::base::{DocId, TermId};
use crate::weighting::{Formula, Tf};

/// About as many points as a wide pane has dots across.
const STEPS: u32 = 120;
/// In a larger corpus nearly every term would crowd against the left edge of a linear axis.
const LARGEST_LINEAR_CORPUS: u64 = 60;
/// A TF curve goes at least to this count, if the document is long enough, so that its bend shows.
const LEAST_COUNTS: u64 = 8;

/// IDF against df, with a term's place on it.
pub fn idf_curve(model: &Model, term: Option<TermId>) -> Chart {
    let mut chart = curve(idf_points(model, model.formula()), df_axis(model));
    chart.title = format!("IDF = {}", model.formula().printed_idf());
    if let Some(term) = term {
        let at = Point::new(model.index.df(term) as f64, model.weights.idf(term));
        chart.markers.push(term_marker(model, term, at));
    }
    chart
}

/// From 1 to N.
pub(super) fn df_axis(model: &Model) -> Axis {
    let size = model.weights.corpus_size();
    if size > LARGEST_LINEAR_CORPUS {
        Axis::logarithmic("df (log scale)", 1.0, size as f64)
    } else {
        Axis::linear("df", 1.0, size as f64)
    }
}

/// A formula's IDF at whole values of df, evenly spread along the [`df_axis`].
pub(super) fn idf_points(model: &Model, formula: Formula) -> Vec<Point> {
    let size = model.weights.corpus_size();
    let point = |df: u64| Point::new(df as f64, formula.idf(df, size));
    if size <= LARGEST_LINEAR_CORPUS {
        return (1..=size).map(point).collect();
    }
    let df_at = |step: u32| {
        (size as f64)
            .powf(f64::from(step) / f64::from(STEPS))
            .round() as u64
    };
    (0..=STEPS).map(df_at).map(point).collect()
}

/// TF against count in one document, with a term's place on it.
pub fn tf_curve(model: &Model, cell: Cell) -> Chart {
    let stats = model.index.doc_stats(cell.doc);
    if stats.tokens == 0 {
        // Several formulas divide by the document's length.
        return Chart::blank("This document has no tokens, so every TF is 0.");
    }
    let most = u64::from(stats.peak).max(stats.tokens.min(LEAST_COUNTS));
    let count_at = |step: u32| (most * u64::from(step) / u64::from(STEPS)) as u32;
    let point = |count| tf_point(model, model.formula(), cell.doc, count);
    let x = Axis::linear(
        count_label(model, cell.doc, &[model.formula().tf]),
        0.0,
        most as f64,
    );
    let mut chart = curve((0..=STEPS).map(count_at).map(point).collect(), x);
    chart.title = format!("TF = {}", model.formula().printed_tf());
    let at = Point::new(cell.count.into(), cell.tf);
    chart.markers.push(term_marker(model, cell.term, at));
    chart
}

/// The name of the axis of counts. It says what these TFs' curves hold fixed, though a real repeat would move it.
pub(super) fn count_label(model: &Model, doc: DocId, drawn: &[Tf]) -> String {
    if drawn.iter().any(|tf| tf.depends_on_document()) {
        format!("count, with L fixed at {}", grouped(model.tokens(doc)))
    } else {
        "count".into()
    }
}

/// The TF that a term would have with this count, in a document that is otherwise the same.
pub(super) fn tf_point(model: &Model, formula: Formula, doc: DocId, count: u32) -> Point {
    let mut stats = model.index.doc_stats(doc);
    stats.peak = stats.peak.max(count);
    let tf = formula.tf(count, stats, model.weights.mean_length());
    Point::new(count.into(), tf)
}

fn curve(points: Vec<Point>, x: Axis) -> Chart {
    Chart {
        x,
        y: Axis::spanning("", points.iter().map(|point| point.y)),
        series: vec![Series::line(points, Colour::Series(0))],
        ..Chart::default()
    }
}

fn term_marker(model: &Model, term: TermId, at: Point) -> Marker {
    let caption = format!("{}: {} → {}", model.word(term), at.x, readable(at.y));
    Marker::new(at, '●', caption, Colour::Series(1))
}
