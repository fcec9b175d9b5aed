//! The tables of the Predictions view.

use std::sync::Arc;

use super::predictions::Predictions;
use crate::analysis::Model;
use crate::analysis::formulas::significance::{Leaderboard, Place};
use crate::analysis::groups::classify::confusion::{ConfusionMatrix, Outcome, Predicted};
use crate::analysis::groups::classify::{Accuracy, GroupAccuracy, Method, Prediction};
use crate::answers::{Answer, classify};
use crate::base::number::{counted, percent};
use crate::tui::panes::Table;

struct ScoreRow {
    name: &'static str,
    right: usize,
    share: f64,
    balanced: f64,
    /// There is none for the baseline, or for a method with only one row.
    place: Option<Place>,
}

/// Each norm's accuracy, and the baseline.
pub fn scores(model: &Model, predictions: &Predictions) -> Arc<Table> {
    // The number of labelled documents and the baseline are the same under every norm.
    let current = predictions.accuracy(model.norm());
    let row = |name, accuracy: &Accuracy, place| ScoreRow {
        name,
        right: accuracy.right(),
        share: accuracy.share(),
        balanced: accuracy.balanced(),
        place,
    };
    let mut rows = Vec::new();
    let accuracies = predictions.accuracies();
    let leaderboard = Leaderboard::of_accuracies(accuracies.iter().map(|named| named.accuracy));
    for (position, named) in accuracies.iter().enumerate() {
        let place = (accuracies.len() > 1).then(|| leaderboard.place(position));
        rows.push(row(named.name, named.accuracy, place));
    }
    rows.push(row("guess the largest", &current.baseline(), None));
    let mut documents = counted(current.labelled(), "labelled document");
    if predictions.is_sample {
        documents.insert_str(0, "a sample of ");
    }
    let method = predictions.classifier.method;
    let title = format!("{method:?}: predicted right, of {documents}");
    let answer = Answer::new(model, rows)
        .text("method", "method", |_, row| row.name.into())
        .count("right", "right", |_, row| row.right)
        .share("share", "share", |_, row| row.share)
        .share("balanced", "balanced", |_, row| row.balanced)
        // The list has no room for headings.
        .labelled(|_, row| format!("balanced {:>4}", percent(row.balanced)).into())
        .text("verdict", "verdict", |_, row| match row.place {
            Some(Place::Winner) => "wins, beyond chance".into(),
            Some(Place::Level) => "cannot be told apart".into(),
            Some(Place::Beaten) => "worse, beyond chance".into(),
            None => "".into(),
        });
    let footnote = format!("{}, {}", predictions.description, method.precaution());
    // The baseline has no row in this answer, whose summary names it.
    let tested: Vec<Accuracy> = accuracies.iter().map(|it| it.accuracy.clone()).collect();
    let grid = predictions.grid();
    let variants = classify::variants(&predictions.classifier, &grid, &tested, model, false);
    Table::of(title, answer)
        .show_all()
        .exported_as(variants)
        .bar("share")
        .footnote(footnote)
        .build()
}

/// Each group's precision and recall.
pub fn recalls(model: &Model, predictions: &Predictions) -> Arc<Table> {
    let accuracy = predictions.accuracy(model.norm());
    let mut title = match predictions.classifier.method {
        Method::Delta => "Each group".to_owned(),
        Method::Neighbours | Method::Linear => format!("Under {}", model.norm().label()),
    };
    title += predictions.sample_note();
    let never_predicted = match accuracy.never_predicted().len() {
        0 => String::new(),
        groups => format!("» {groups} never predicted"),
    };
    Table::of(title, classify::by_group(model, accuracy))
        .show(&["group", "precision", "recall"])
        .flag("recall", GroupAccuracy::is_never_predicted)
        .footnote(never_predicted)
        .build()
}

/// The documents of one cell of the confusion matrix, with the terms behind their predictions.
pub fn documents(
    model: &Model,
    predictions: &Predictions,
    matrix: &ConfusionMatrix,
    outcome: Outcome,
) -> Arc<Table> {
    let method = predictions.classifier.method;
    let actual = model.grouping().name(outcome.actual);
    let predicted = model.grouping().name(outcome.predicted);
    let title = format!("In {actual}, predicted as {predicted}") + predictions.sample_note();
    let row = |found: &Predicted| classify::Row {
        doc: found.doc,
        prediction: Some(found.prediction.clone()),
    };
    let rows = matrix.docs(outcome).iter().map(row).collect();
    let answer = classify::with_reasons(classify::predictions(model, method, rows), method);
    let mut table = Table::of(title, answer).show(&["doc", "score"]);
    if method == Method::Neighbours {
        let voter = |row: &classify::Row| {
            let nearest = row.prediction.as_ref().and_then(Prediction::voter);
            nearest.unwrap_or(row.doc)
        };
        table = table.paired(voter).extend(|list| {
            list.text("voter", "nearest voter", move |model, row| {
                model.name(voter(row)).into()
            })
        });
    }
    table
        .show(&["reasons"])
        .with_text(model, |row| row.doc)
        .empty("None.")
        .build()
}
