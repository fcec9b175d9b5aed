//! How often each norm predicts the right group, and where it goes wrong.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::predictions::Predictions;
use crate::analysis::Model;
use crate::analysis::confusion::{ConfusionMatrix, Outcome};
use crate::base::DocId;
use crate::base::number::{counted, grouped, percent};
use crate::corpus::GroupId;
use crate::tui::layout::context::{
    ListPlacement, ReaderText, ScreenContext, columns, is_tall, is_wide, rows, waiting,
};
use crate::tui::layout::grids::{GridPlacement, Side};
use crate::tui::layout::tables;
use crate::tui::panes::{Border, Marking, Table, Target, theme};
use crate::tui::state::jobs::Answer;

pub const HELP: &str = "\
Each document's nearest neighbours `vote` on its group, each with its score. A document never votes for itself. `+` and `-` change the number of voters.
In the `grid`, a row is a true group and a column a predicted one, so mistakes lie off the diagonal. The list has the documents of the selected cell, and Enter on one compares it with its nearest voter.";

const CONFUSIONS: &str = "confusions";

/// A box around a row for each norm and one for the baseline.
const SCORES_HEIGHT: u16 = 6;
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
    let current = predictions.accuracies[model.norm()];
    let mut line = if predictions.is_sample {
        Line::raw(format!(
            "Right in a sample of {}:  ",
            grouped(current.labelled as u64)
        ))
    } else {
        Line::raw("Predicted right:  ")
    };
    for (norm, accuracy) in predictions.accuracies.iter() {
        let text = format!(
            "{} {}  ",
            norm.label(),
            percent(accuracy.share(accuracy.right))
        );
        line.push_span(Span::styled(text, theme::norm(norm).bold()));
    }
    line.push_span(format!(
        "largest group {}",
        percent(current.share(current.baseline))
    ));
    line
}

struct Areas {
    scores: Rect,
    confusions: Rect,
    documents: Rect,
    /// Empty unless the terminal is tall.
    texts: Rect,
}

impl Areas {
    fn new(area: Rect, groups: usize) -> Self {
        let [area, texts] = rows(area, [Fill(1), Fill(u16::from(is_tall(area)))]);
        if is_wide(area) {
            let [left, documents] = columns(area, [Fill(1); 2]);
            let [scores, confusions] = rows(left, [Length(SCORES_HEIGHT), Fill(1)]);
            return Self {
                scores,
                confusions,
                documents,
                texts,
            };
        }
        let most_rows = area.height.saturating_sub(SCORES_HEIGHT) * 3 / 5;
        let grid_height = (groups + GRID_EXTRA_ROWS).min(most_rows.into()) as u16;
        let [scores, confusions, documents] =
            rows(area, [Length(SCORES_HEIGHT), Length(grid_height), Fill(1)]);
        Self {
            scores,
            confusions,
            documents,
            texts,
        }
    }
}

/// The predictions under the current norm.
struct Summary {
    scores: Arc<Table>,
    matrix: ConfusionMatrix,
    /// Where the cursor starts.
    commonest_mistake: Option<Outcome>,
    sample_note: &'static str,
}

/// The accuracies, the confusion matrix and the documents of one of its cells.
pub fn in_full(context: &mut ScreenContext<'_>, area: Rect, answer: &Answer<Predictions>) {
    let areas = Areas::new(area, context.model.grouping().len());
    let summary = context.after(answer, "accuracy", (), |model, predictions, _| {
        let matrix = predictions.confusion_matrix(model);
        Ok(Summary {
            scores: scores_table(model, predictions),
            commonest_mistake: matrix.commonest_mistake(&predictions.vote.set_aside),
            sample_note: predictions.sample_note(),
            matrix,
        })
    });
    let placement = ListPlacement::new("accuracy", areas.scores).headless(true);
    context.list(placement, &summary.part(|summary| &summary.scores));

    let cursor = place_confusions(context, areas.confusions, &summary);
    let documents = context.after(&summary, "filed", cursor, move |model, summary, _| {
        let table = cursor.map(|outcome| documents_table(model, summary, outcome));
        Ok(table.unwrap_or_default())
    });
    let placement = ListPlacement::new("filed", areas.documents).about(cursor);
    let target = context
        .list(placement, &documents.part(|table| table))
        .target();
    if let (Some(doc), Some(voter)) = (target.doc, target.other)
        && !areas.texts.is_empty()
    {
        let [left, right] = columns(areas.texts, [Fill(1); 2]);
        place_text(context, "filed text", left, doc, voter);
        place_text(context, "voter's text", right, voter, doc);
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
    let measured = grouping.names().iter().take(MEASURED_GROUPS);
    let longest_name = measured.map(String::len).max().unwrap_or(0);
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
    let title = format!(
        "True group ↓ by predicted → under {}{sample_note}",
        context.model.norm().label()
    );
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
    method: &'static str,
    right: usize,
    share: f64,
}

fn scores_table(model: &Model, predictions: &Predictions) -> Arc<Table> {
    // The number of labelled documents and the baseline are the same under every norm.
    let current = predictions.accuracies[model.norm()];
    let row = |method, right| ScoreRow {
        method,
        right,
        share: current.share(right),
    };
    let mut rows = Vec::new();
    for (norm, accuracy) in predictions.accuracies.iter() {
        rows.push(row(norm.label(), accuracy.right));
    }
    rows.push(row("guess the largest", current.baseline));
    let sample = if predictions.is_sample {
        "a sample of "
    } else {
        ""
    };
    let title = format!(
        "Predicted right, of {sample}{}",
        counted(current.labelled, "labelled document")
    );
    Table::of(title, model, rows)
        .text("method", |_, row| row.method.into())
        .number("right", |_, row| row.right)
        .number("share", |_, row| percent(row.share))
        .bar(|row| row.share)
        .footnote(format!(
            "by the vote of its {} nearest, never itself",
            predictions.vote.voters
        ))
        .build()
}

fn documents_table(model: &Model, summary: &Summary, outcome: Outcome) -> Arc<Table> {
    let actual = model.grouping().name(outcome.actual);
    let predicted = model.grouping().name(outcome.predicted);
    let title = format!(
        "In {actual}, predicted as {predicted}{}",
        summary.sample_note
    );
    Table::of(title, model, summary.matrix.docs(outcome).to_vec())
        .name("document", |row| row.doc)
        .paired(|row| row.prediction.witness)
        .number("vote", |_, row| percent(row.prediction.share))
        .text("nearest voter", |model, row| {
            model.name(row.prediction.witness).into()
        })
        .prose("shared terms", |model, row| {
            tables::reasons(model, row.doc, row.prediction.witness)
        })
        .empty("None.")
        .build()
}
