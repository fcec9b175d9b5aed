//! The curves of the judged queries: precision against recall, and relevance and retrieval against length.

use super::{Axis, Chart, Colour, Point, Series, varied_note};
use crate::analysis::formulas::evaluate::{Evaluation, RECALL_STEPS, SharesByLength};
use crate::analysis::formulas::grid::Part;
use crate::base::number::counted;

/// One curve for each of the variants at these positions.
pub fn precision_recall(evaluation: &Evaluation, variants: &[usize]) -> Chart {
    let series = |&variant: &usize| {
        let precisions = evaluation.results[variant].mean.curve;
        let point = |step: usize| Point::new(step as f64 / RECALL_STEPS as f64, precisions[step]);
        curve(evaluation, variant, (0..=RECALL_STEPS).map(point).collect())
    };
    let method = format!(
        "Interpolated precision, averaged over {}.",
        evaluation.counted_queries()
    );
    Chart {
        title: "Precision by recall".into(),
        x: Axis::linear("recall", 0.0, 1.0),
        y: Axis::linear("precision", 0.0, 1.0),
        series: variants.iter().map(series).collect(),
        note: note(evaluation, method, evaluation.sentence()),
        ..Chart::default()
    }
}

/// The curve of the relevant documents, on top of those that the variants at these positions retrieve.
pub fn by_length(evaluation: &Evaluation, shares: &SharesByLength, variants: &[usize]) -> Chart {
    // A logarithmic axis has no place for a band of empty documents.
    let lengths: Vec<f64> = shares.tokens.iter().map(|tokens| tokens.max(1.0)).collect();
    let points = |shares: &[f64]| {
        let bands = lengths.iter().zip(shares);
        bands
            .map(|(&tokens, share)| Point::new(tokens, 100.0 * share))
            .collect()
    };
    let retrieved =
        |&variant: &usize| curve(evaluation, variant, points(&shares.retrieved[variant]));
    let mut series: Vec<Series> = variants.iter().map(retrieved).collect();
    series.push(Series::line(points(&shares.relevant), Colour::Neutral).labelled("relevant"));
    let heights = series
        .iter()
        .flat_map(|series| &series.points)
        .map(|point| point.y);
    // The axis ends at a round number.
    let top = (heights.fold(0.0, f64::max) / 5.0).ceil() * 5.0;
    let shortest = lengths.first().copied().unwrap_or(1.0);
    let longest = lengths.last().copied().unwrap_or(1.0);
    let method = format!(
        "The documents are in {} of equal size. Over {}, each retrieves as many documents as it has relevant ones.",
        counted(lengths.len(), "band"),
        evaluation.counted_queries()
    );
    Chart {
        title: "Retrieved and relevant documents by length".into(),
        x: Axis::logarithmic("tokens (log scale)", shortest, longest),
        y: Axis::linear("share (%)", 0.0, top),
        series,
        note: note(evaluation, method, shares.sentence.clone()),
        ..Chart::default()
    }
}

fn curve(evaluation: &Evaluation, position: usize, points: Vec<Point>) -> Series {
    let combination = &evaluation.variants[position];
    let colour = match combination.only_variant() {
        Some(variant) if !Part::Formula(variant.part()).is_number() => Colour::of_variant(variant),
        _ => Colour::Series(position),
    };
    Series::line(points, colour).labelled(combination.label())
}

fn note(evaluation: &Evaluation, method: String, finding: String) -> String {
    let mut notes = vec![method];
    if evaluation.trial.feedback > 0 {
        let documents = counted(evaluation.trial.feedback, "document");
        notes.push(format!("With feedback from {documents}."));
    }
    for &part in &evaluation.parts {
        notes.push(match part {
            Part::Formula(part) => varied_note(part),
            _ => format!("The option --{} varies as named.", part.flag()),
        });
    }
    notes.push(finding);
    notes.join(" ")
}
