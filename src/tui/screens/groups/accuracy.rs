//! How often each norm predicts the right group, and where it goes wrong.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::predictions::{Predictions, score_cell, score_heading};
use crate::analysis::Model;
use crate::analysis::classify::{Accuracy, GroupAccuracy, Method};
use crate::analysis::confusion::{ConfusionMatrix, Outcome, Predicted};
use crate::base::number::{counted, grouped, percent};
use crate::base::{Choice, DocId};
use crate::corpus::GroupId;
use crate::tui::layout::context::{
    ListPlacement, ReaderText, ScreenContext, columns, is_tall, is_wide, rows, waiting,
};
use crate::tui::layout::grids::{GridPlacement, Side};
use crate::tui::layout::sizing::{Need, fitted_rows};
use crate::tui::layout::tables;
use crate::tui::panes::{Border, Marking, Table, Target, theme};
use crate::tui::state::jobs::Answer;
use crate::weighting::Norm;

/// The help's second paragraph, which holds for every method.
macro_rules! with_grid_help {
    ($method:literal) => {
        concat!(
            $method,
            "\nIn the `grid`, a row is a true group and a column a predicted one, and the list has the documents of the selected cell. ",
            "`Precision` is the share of a group's predictions that are right, and `recall` the share of its documents that are found. `Balanced` is the mean recall."
        )
    };
}

pub fn help(method: Method) -> &'static str {
    match method {
        Method::Neighbours => with_grid_help!(
            "Each document's nearest neighbours `vote` on its group, each with its score. `+` and `-` change their number, and `m` the method."
        ),
        Method::Linear => with_grid_help!(
            "A `linear SVM` learns a weight for each term and group. Each fifth of the documents is predicted from the other four. `m` changes the method."
        ),
        Method::Delta => with_grid_help!(
            "`Cosine Delta` compares how often a document and a group use the commonest words, whatever the formula. ↓ marks a word that both use little."
        ),
    }
}

const CONFUSIONS: &str = "confusions";

/// Beside a row for each norm, the scores have a box and a row for the baseline.
const SCORES_EXTRA_ROWS: usize = 3;
/// Beside its names, the table of groups has a box, a margin, and the columns of precision and recall.
const RECALL_EXTRA_WIDTH: usize = 24;
/// The grid's box and its row of headings.
const GRID_EXTRA_ROWS: usize = 3;
/// The grid cuts a group's name to these widths. A count needs the least of them.
const LONGEST_ROW_LABEL: usize = 18;
const SHORTEST_HEADING: usize = 6;
const LONGEST_HEADING: usize = 11;
/// The names of so many groups are measured for that.
const MEASURED_GROUPS: usize = 100;

/// The accuracies in one line.
pub fn in_brief(context: &mut ScreenContext<'_>, area: Rect, answer: &Answer<Predictions>) {
    let line = match answer.fresh() {
        Some(predictions) => accuracy_line(predictions, context.model),
        None => Line::raw(format!("Predicted right:  {}", waiting(&answer.state))),
    };
    context.note("accuracy line", area, Border::bare(), vec![line]);
}

fn accuracy_line(predictions: &Predictions, model: &Model) -> Line<'static> {
    let current = predictions.accuracy(model.norm());
    let mut opening = if predictions.is_sample {
        format!(
            "Right in a sample of {}",
            grouped(current.labelled() as u64)
        )
    } else {
        "Predicted right".to_owned()
    };
    if predictions.classifier.method == Method::Linear {
        opening += ", linear";
    }
    let mut line = Line::raw(format!("{opening}:  "));
    for named in predictions.accuracies() {
        let text = format!("{} {}  ", named.name, percent(named.accuracy.share()));
        let style = named.norm.map_or(theme::ACCENT, theme::norm);
        line.push_span(Span::styled(text, style.bold()));
    }
    line.push_span(format!(
        "largest group {}",
        percent(current.baseline().share())
    ));
    line
}

fn longest_name(model: &Model) -> usize {
    let measured = model.grouping().names().iter().take(MEASURED_GROUPS);
    measured.map(String::len).max().unwrap_or(0)
}

struct Areas {
    scores: Rect,
    confusions: Rect,
    recalls: Rect,
    documents: Rect,
    /// Empty unless the terminal is tall.
    texts: Rect,
}

impl Areas {
    fn new(area: Rect, model: &Model, score_rows: usize) -> Self {
        let [area, texts] = rows(area, [Fill(1), Fill(u16::from(is_tall(area)))]);
        let scores_height = (score_rows + SCORES_EXTRA_ROWS) as u16;
        let name_width = longest_name(model).clamp("group".len(), LONGEST_HEADING);
        let recalls_width = Length((name_width + RECALL_EXTRA_WIDTH) as u16);
        let [scores, below] = rows(area, [Length(scores_height), Fill(1)]);
        let grid = Need::cells(model.grouping().len() + GRID_EXTRA_ROWS).with_share(3);
        let [groups, documents] = if is_wide(area) && !grid.fits_in(below.height * 3 / 5) {
            columns(below, [Fill(3), Fill(2)])
        } else {
            fitted_rows(below, [grid, Need::UNLIMITED.with_share(2)])
        };
        let [confusions, recalls] = columns(groups, [Fill(1), recalls_width]);
        Self {
            scores,
            confusions,
            recalls,
            documents,
            texts,
        }
    }
}

/// The predictions under the current norm.
struct Summary {
    method: Method,
    scores: Arc<Table>,
    recalls: Arc<Table>,
    matrix: ConfusionMatrix,
    /// Where the cursor starts.
    commonest_mistake: Option<Outcome>,
    sample_note: &'static str,
}

/// The accuracies, the confusion matrix with each group's precision and recall, and the documents of one cell.
pub fn in_full(context: &mut ScreenContext<'_>, area: Rect, answer: &Answer<Predictions>) {
    let summary = context.after(answer, "accuracy", (), |model, predictions, _| {
        let matrix = predictions.confusion_matrix(model);
        Ok(Summary {
            method: predictions.classifier.method,
            scores: scores_table(model, predictions),
            recalls: recalls_table(model, predictions),
            commonest_mistake: matrix.commonest_mistake(&predictions.classifier.set_aside),
            sample_note: predictions.sample_note(),
            matrix,
        })
    });
    let known = answer.value.as_ref();
    let score_rows = known.map_or(Norm::ALL.len(), |known| known.accuracies().len());
    let areas = Areas::new(area, context.model, score_rows);
    let placement = ListPlacement::new("accuracy", areas.scores).headless(true);
    context.list(placement, &summary.part(|summary| &summary.scores));

    let cursor = place_confusions(context, areas.confusions, &summary);
    let placement = ListPlacement::new("recalls", areas.recalls);
    context.list(placement, &summary.part(|summary| &summary.recalls));
    let documents = context.after(&summary, "filed", cursor, move |model, summary, _| {
        let table = cursor.map(|outcome| documents_table(model, summary, outcome));
        Ok(table.unwrap_or_default())
    });
    let placement = ListPlacement::new("filed", areas.documents).about(cursor);
    let target = context
        .list(placement, &documents.part(|table| table))
        .target();
    let Some(doc) = target.doc.filter(|_| !areas.texts.is_empty()) else {
        return;
    };
    if let Some(voter) = target.other {
        let [left, right] = columns(areas.texts, [Fill(1); 2]);
        place_text(context, "filed text", left, doc, voter);
        place_text(context, "voter's text", right, voter, doc);
    } else {
        let border = Border::titled(context.model.name(doc));
        context.reader("filed text", areas.texts, border, ReaderText::of(doc));
    }
}

fn place_text(
    context: &mut ScreenContext<'_>,
    id: &'static str,
    area: Rect,
    doc: DocId,
    other: DocId,
) {
    let text = ReaderText::of(doc).marked(Marking::SharedWith(other));
    context.reader(id, area, Border::titled(context.model.name(doc)), text);
}

/// Returns the cell under the cursor.
fn place_confusions(
    context: &mut ScreenContext<'_>,
    area: Rect,
    summary: &Answer<Summary>,
) -> Option<Outcome> {
    let grouping = context.model.grouping();
    let known = summary.value.clone();
    let shown_groups = if known.is_some() { grouping.len() } else { 0 };
    let groups: Arc<Vec<GroupId>> = Arc::new((0..shown_groups as GroupId).collect());
    let side = |selected: Option<GroupId>| {
        let grouping = grouping.clone();
        Side::new(groups.clone(), move |group| grouping.name(group).into()).selecting(selected)
    };
    let suggested = known
        .as_ref()
        .and_then(|summary| summary.commonest_mistake)
        .filter(|_| !context.grid_has_moved(CONFUSIONS));
    let longest_name = longest_name(context.model);
    let placement = GridPlacement {
        id: CONFUSIONS,
        area,
        rows: side(suggested.map(|outcome| outcome.actual)),
        columns: side(suggested.map(|outcome| outcome.predicted)),
        target: |_, _| Target::default(),
        label_width: longest_name.min(LONGEST_ROW_LABEL),
        cell_width: longest_name.clamp(SHORTEST_HEADING, LONGEST_HEADING) + 2,
        slow: false,
    };
    let sample_note = known.as_ref().map_or("", |summary| summary.sample_note);
    let title = format!("True ↓ by predicted →{sample_note}");
    let count = move |actual, predicted| {
        let outcome = Outcome { actual, predicted };
        let docs = known
            .as_ref()
            .map_or(0, |summary| summary.matrix.docs(outcome).len());
        docs.into()
    };
    let mut cursor = None;
    context.grid(placement, count, |grid| {
        grid.border.title = title;
        grid.window.placeholder = waiting(&summary.state);
        cursor = grid.cursor.map(|cell| Outcome {
            actual: cell.row,
            predicted: cell.column,
        });
    });
    cursor
}

struct ScoreRow {
    name: &'static str,
    right: usize,
    share: f64,
    balanced: f64,
}

fn scores_table(model: &Model, predictions: &Predictions) -> Arc<Table> {
    // The number of labelled documents and the baseline are the same under every norm.
    let current = predictions.accuracy(model.norm());
    let row = |name, accuracy: &Accuracy| ScoreRow {
        name,
        right: accuracy.right(),
        share: accuracy.share(),
        balanced: accuracy.balanced(),
    };
    let mut rows = Vec::new();
    for named in predictions.accuracies() {
        rows.push(row(named.name, named.accuracy));
    }
    rows.push(row("guess the largest", &current.baseline()));
    let sample = if predictions.is_sample {
        "a sample of "
    } else {
        ""
    };
    let method = predictions.classifier.method;
    let title = format!(
        "Predicted right by {}, of {sample}{}",
        method.name(),
        counted(current.labelled(), "labelled document")
    );
    Table::of(title, model, rows)
        .text("method", |_, row| row.name.into())
        .number("right", |_, row| row.right)
        .number("share", |_, row| percent(row.share))
        .number("balanced", |_, row| {
            format!("balanced {:>4}", percent(row.balanced))
        })
        .bar(|row| row.share)
        .footnote(format!(
            "{}, {}",
            predictions.description,
            method.precaution()
        ))
        .build()
}

fn recalls_table(model: &Model, predictions: &Predictions) -> Arc<Table> {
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
    let grouping = model.grouping().clone();
    Table::of(title, model, accuracy.groups.clone())
        .computed_label("group", move |row| grouping.name(row.group).to_owned())
        .number("precision", |_, row| row.precision().map(percent))
        .number("recall", |_, row| row.recall().map(percent))
        .flag(GroupAccuracy::is_never_predicted)
        .footnote(never_predicted)
        .build()
}

fn documents_table(model: &Model, summary: &Summary, outcome: Outcome) -> Arc<Table> {
    let actual = model.grouping().name(outcome.actual);
    let predicted = model.grouping().name(outcome.predicted);
    let title = format!(
        "In {actual}, predicted as {predicted}{}",
        summary.sample_note
    );
    let mut table = Table::of(title, model, summary.matrix.docs(outcome).to_vec())
        .name("document", |row| row.doc)
        .number(score_heading(summary.method), |_, row| {
            score_cell(&row.prediction)
        });
    let mut heading = "terms behind it";
    if summary.method == Method::Neighbours {
        let voter = |row: &Predicted| row.prediction.voter().unwrap_or(row.doc);
        table = table
            .paired(voter)
            .text("nearest voter", move |model, row| {
                model.name(voter(row)).into()
            });
        heading = "shared terms";
    }
    table = table.prose(heading, |model, row| {
        row.prediction.reasons(model, row.doc).join(", ")
    });
    tables::with_text(table, model, |row| row.doc)
        .empty("None.")
        .build()
}
