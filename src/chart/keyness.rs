//! Each term's rate in two sets of documents. The further a term lies from the diagonal, the more the rates differ.

use super::{Axis, Chart, Colour, Marker, Point, Series};
use crate::analysis::Model;
use crate::analysis::groups::keyness::{self, Keyness, Sample};
use crate::analysis::search::trend;
use crate::base::TermId;
use crate::base::number::{counted, grouped};

/// In a figure, more dots would only blacken the corner of the rare terms.
const MOST_DOTS: usize = 1000;

/// More captions than this cover one another.
const MOST_CAPTIONS: usize = 30;

/// A scatter of the commonest terms, with captions on the `top` key terms of each side.
pub fn scatter(model: &Model, keyness: &Keyness, top: usize, most_dots: usize) -> Chart {
    let Keyness { target, reference } = keyness;
    let common = keyness.commonest(most_dots);
    let points = common.iter().map(|&term| point(keyness, term)).collect();
    let mut dots = Series::dots(points, Colour::Neutral);
    dots.point_names = common
        .iter()
        .map(|&term| model.word(term).to_owned())
        .collect();

    let captions = top.min(MOST_CAPTIONS);
    let mut markers = Vec::new();
    let mut key_series = Vec::new();
    let sides = [[target, reference], [reference, target]];
    for (number, [more, less]) in sides.into_iter().enumerate() {
        let colour = Colour::Series(number);
        let mut series =
            Series::dots(Vec::new(), colour).labelled(format!("more in {}", more.name));
        for key in more.overused(less, captions) {
            let at = point(keyness, key.term);
            series.points.push(at);
            series.point_names.push(model.word(key.term).to_owned());
            markers.push(Marker::new(at, colour.sign(), model.word(key.term), colour));
        }
        key_series.push(series);
    }

    // Both axes have one range, so that equal rates lie on the diagonal.
    let shown = dots
        .points
        .iter()
        .chain(markers.iter().map(|marker| &marker.at));
    let rates: Vec<f64> = shown.flat_map(|point| [point.x, point.y]).collect();
    let lowest = rates.iter().copied().fold(f64::INFINITY, f64::min);
    let highest = rates.iter().copied().fold(lowest * 2.0, f64::max);
    let low = to_one_digit(lowest, f64::floor);
    let high = to_one_digit(highest, f64::ceil);
    let axis =
        |sample: &Sample| Axis::logarithmic(format!("per 10,000 in {}", sample.name), low, high);
    let diagonal = vec![Point::new(low, low), Point::new(high, high)];
    let mut series = vec![dots, Series::line(diagonal, Colour::Neutral)];
    series.extend(key_series);
    Chart {
        count_formula: Some("Rate = 10,000 × count ÷ tokens"),
        title: format!("Terms in {} against {}", target.name, reference.name),
        x: axis(reference),
        y: axis(target),
        series,
        markers,
        note: note(common.len(), most_dots),
        ..Chart::default()
    }
}

/// The scatter with an entry in the legend for every kind of mark. A pane has room only for the key terms' entries.
pub fn figure(model: &Model, keyness: &Keyness, top: usize) -> Chart {
    let mut chart = scatter(model, keyness, top, MOST_DOTS);
    chart.series[0].label = "other terms".into();
    chart.series[1].label = "equal rates".into();
    let marked = counted(top.min(MOST_CAPTIONS), "key term");
    chart.note += &format!(" Up to {marked} of each side are marked, by G².");
    chart
}

/// Marks one term more strongly than the others, and lets its caption choose its place first.
pub fn point_out(chart: &mut Chart, model: &Model, keyness: &Keyness, term: TermId) {
    let at = point(keyness, term);
    chart.markers.retain(|marker| marker.at != at);
    let colour = Colour::Series(2);
    let marker = Marker::new(at, colour.sign(), model.word(term), colour);
    chart.markers.insert(0, marker);
    chart.raise_first_marker();
}

/// Rounds a positive number up or down to one significant digit, for the end of an axis.
fn to_one_digit(value: f64, round: fn(f64) -> f64) -> f64 {
    let unit = 10_f64.powf(value.log10().floor());
    round(value / unit) * unit
}

fn point(keyness: &Keyness, term: TermId) -> Point {
    let rate =
        |sample: &Sample| trend::RATE_WORDS * keyness::share(sample.count(term), sample.tokens);
    Point::new(rate(&keyness.reference), rate(&keyness.target))
}

fn note(dots: usize, most_dots: usize) -> String {
    let scales = "log scales; 0 is drawn as 0.5";
    if dots < most_dots {
        format!("All terms; {scales}.")
    } else {
        let dots = grouped(dots as u64);
        format!("The key terms and the {dots} commonest; {scales}.")
    }
}
