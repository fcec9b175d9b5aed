//! The TF formulas three at a time, or every IDF formula, on axes that hold still while the choice changes.

use super::{Axis, Chart, Colour, Marker, Point, Series, curves};
use crate::analysis::Model;
use crate::base::{Choice, DocId};
use crate::weighting::{Formula, Idf, Tf};

/// Up to this count the logarithms have bent, and the plain count has long left the picture.
const HIGHEST_COUNT: u32 = 10;
/// Most formulas stay below 1, so a higher axis would squeeze them into one line.
const HIGHEST_TF: f64 = 3.0;

/// More curves than this are a tangle.
const TFS_AT_ONCE: usize = 3;

/// The TF in use and two of its neighbours against the count, in a document as long as this one.
pub fn tf_variants(model: &Model, doc: DocId) -> Chart {
    let current = model.formula();
    let first = current.tf.position() / TFS_AT_ONCE * TFS_AT_ONCE;
    let drawn: Vec<Tf> = Tf::all().skip(first).take(TFS_AT_ONCE).collect();
    let count_label = curves::count_label(model, doc, &drawn);
    let mut chart = Chart {
        title: format!(
            "TFs {}-{} of {} by count",
            first + 1,
            first + drawn.len(),
            Tf::all().count()
        ),
        x: Axis::linear(count_label, 0.0, HIGHEST_COUNT.into()),
        y: Axis::linear("TF", 0.0, HIGHEST_TF),
        ..Chart::default()
    };
    let length = u32::try_from(model.tokens(doc)).unwrap_or(u32::MAX);
    for tf in drawn {
        let formula = Formula { tf, ..current };
        // A count cannot exceed the length that these formulas divide by.
        let last = if tf.depends_on_document() {
            length.min(HIGHEST_COUNT)
        } else {
            HIGHEST_COUNT
        };
        let points = (0..=last).map(|count| curves::tf_point(model, formula, doc, count));
        let points = points.take_while(|point| point.y <= HIGHEST_TF).collect();
        // Curves run close together, so their names stand at the end, two thirds and one third of the way in turn.
        let sixths = 6 - 2 * (tf.position() % TFS_AT_ONCE);
        add_curve(&mut chart, tf.name(), points, sixths, tf == current.tf);
    }

    chart.raise_first_marker();
    chart
}

/// Each IDF against df.
pub fn idf_variants(model: &Model) -> Chart {
    let mut chart = Chart {
        title: "Every IDF by df".into(),
        x: curves::df_axis(model),
        ..Chart::default()
    };
    let current = model.formula();
    for idf in Idf::all() {
        let formula = Formula { idf, ..current };
        let points = curves::idf_points(model, formula);
        let sixths = idf_label_sixths(idf);
        add_curve(&mut chart, idf.name(), points, sixths, idf == current.idf);
    }

    chart.raise_first_marker();
    chart.y = Axis::spanning("IDF", chart.points().map(|point| point.y));
    chart
}

/// The chosen curve lies on top, in colour and with a sign of its own, and its name is the first to be placed.
fn add_curve(
    chart: &mut Chart,
    name: String,
    points: Vec<Point>,
    label_sixths: usize,
    is_chosen: bool,
) {
    let Some(&at) = points.get(points.len().saturating_sub(1) * label_sixths / 6) else {
        return;
    };
    if is_chosen {
        let colour = Colour::Series(1);
        chart.markers.insert(0, Marker::new(at, '●', name, colour));
        chart.series.push(Series::line(points, colour));
    } else {
        let colour = Colour::Neutral;
        chart.markers.push(Marker::new(at, '○', name, colour));
        chart.series.insert(0, Series::line(points, colour));
    }
}

/// Five of the curves fall side by side and nearly meet at the end, so each of those is named at a height of its own.
fn idf_label_sixths(idf: Idf) -> usize {
    match idf {
        Idf::Probabilistic => 0,
        Idf::Bm25 => 1,
        Idf::Plain | Idf::Shifted => 2,
        Idf::None => 3,
        Idf::Laplace | Idf::Smooth => 4,
        Idf::Guarded => 6,
    }
}
