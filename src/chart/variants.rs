//! The TF formulas three at a time, or every IDF formula, on axes that hold still while the choice changes.

use super::{Axis, Chart, Colour, Marker, Point, Scale, Series, SeriesKind, curves};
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
    let first = model.formula().tf.position() / TFS_AT_ONCE * TFS_AT_ONCE;
    let drawn: Vec<Tf> = Tf::all().skip(first).take(TFS_AT_ONCE).collect();
    let count_label = curves::count_label(model, doc, &drawn);
    let mut chart = Chart {
        title: format!(
            "TFs {}-{} of {} by count",
            first + 1,
            first + drawn.len(),
            Tf::all().count()
        ),
        x: Axis::new(count_label, 0.0, HIGHEST_COUNT.into(), Scale::Linear),
        y: Axis::new("TF", 0.0, HIGHEST_TF, Scale::Linear),
        ..Chart::default()
    };
    let length = u32::try_from(model.tokens(doc)).unwrap_or(u32::MAX);
    for tf in drawn {
        let formula = Formula {
            tf,
            ..model.formula()
        };
        // A count cannot exceed the length that these formulas divide by.
        let last = if tf.depends_on_document() {
            length.min(HIGHEST_COUNT)
        } else {
            HIGHEST_COUNT
        };
        let points = (0..=last).map(|count| curves::tf_point(model, formula, doc, count));
        let points = points.take_while(|point| point.y <= HIGHEST_TF).collect();
        add_curve(
            &mut chart,
            tf,
            points,
            tf_label_sixths(tf),
            tf == model.formula().tf,
        );
    }
    raise_chosen(&mut chart);
    chart
}

/// Each IDF against df.
pub fn idf_variants(model: &Model) -> Chart {
    let mut chart = Chart {
        title: "Every IDF by df".into(),
        x: curves::df_axis(model),
        ..Chart::default()
    };
    for idf in Idf::all() {
        let formula = Formula {
            idf,
            ..model.formula()
        };
        let points = curves::idf_points(model, formula);
        add_curve(
            &mut chart,
            idf,
            points,
            idf_label_sixths(idf),
            idf == model.formula().idf,
        );
    }
    raise_chosen(&mut chart);
    let points = chart.series.iter().flat_map(|series| &series.points);
    chart.y = Axis::spanning("IDF", points.map(|point| point.y));
    chart
}

/// The chosen curve lies on top, in colour and with a sign of its own, and its name is the first to be placed.
fn add_curve<V: Choice>(
    chart: &mut Chart,
    variant: V,
    points: Vec<Point>,
    label_sixths: usize,
    is_chosen: bool,
) {
    let Some(&at) = points.get(points.len().saturating_sub(1) * label_sixths / 6) else {
        return;
    };
    if is_chosen {
        let colour = Colour::Series(1);
        chart
            .markers
            .insert(0, Marker::new(at, '●', variant.name(), colour));
        chart
            .series
            .push(Series::new(SeriesKind::Line, points, colour));
    } else {
        let colour = Colour::Neutral;
        chart
            .markers
            .push(Marker::new(at, '○', variant.name(), colour));
        chart
            .series
            .insert(0, Series::new(SeriesKind::Line, points, colour));
    }
}

/// Later signs lie on top, so the chosen curve's is drawn once more, in case another stands in the same place.
fn raise_chosen(chart: &mut Chart) {
    if let Some(mut chosen) = chart.markers.first().cloned() {
        chosen.caption.clear();
        chart.markers.push(chosen);
    }
}

/// Curves run close together, so their names stand at the end, two thirds and one third of the way in turn.
fn tf_label_sixths(tf: Tf) -> usize {
    6 - 2 * (tf.position() % TFS_AT_ONCE)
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
