//! Precision against recall, for the judged queries.

use super::{Axis, Chart, Colour, Point, Scale, Series, SeriesKind, varied_note};
use crate::analysis::formulas::evaluate::{Evaluation, RECALL_STEPS};
use crate::base::number::counted;
use crate::weighting::Variant;

/// One curve for each of `variants`, which the evaluation has.
pub fn precision_recall(evaluation: &Evaluation, variants: &[Variant]) -> Chart {
    let curve = |&variant: &Variant| {
        let precisions = evaluation.results[variant].mean.curve;
        let point = |step: usize| Point::new(step as f64 / RECALL_STEPS as f64, precisions[step]);
        let points = (0..=RECALL_STEPS).map(point).collect();
        Series::new(SeriesKind::Line, points, Colour::of_variant(variant)).labelled(variant.label())
    };
    let mut notes = vec![format!(
        "Interpolated precision, averaged over {}.",
        evaluation.counted_queries()
    )];
    if evaluation.feedback > 0 {
        let documents = counted(evaluation.feedback, "document");
        notes.push(format!("With feedback from {documents}."));
    }
    notes.extend(variants.first().map(|first| varied_note(first.part())));
    notes.push(evaluation.sentence());
    Chart {
        title: "Precision by recall".into(),
        x: Axis::new("recall", 0.0, 1.0, Scale::Linear),
        y: Axis::new("precision", 0.0, 1.0, Scale::Linear),
        series: variants.iter().map(curve).collect(),
        note: notes.join(" "),
        ..Chart::default()
    }
}
