//! How often each norm predicts the right group, and where it goes wrong.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::prediction_tables;
use super::predictions::Predictions;
use crate::analysis::Model;
use crate::analysis::groups::classify::Method;
use crate::analysis::groups::classify::confusion::{ConfusionMatrix, Outcome};
use crate::base::DocId;
use crate::base::number::{grouped, percent};
use crate::corpus::GroupId;
use crate::tui::layout::{
    GridPlacement, ListPlacement, Need, ReaderText, ScreenContext, Side, columns, fitted_columns,
    fitted_rows, is_tall, is_wide, rows, waiting,
};
use crate::tui::panes::{Border, Content, Marking, Motion, Table, Target, ViewOptions, theme};
use crate::tui::state::JobResult;
use crate::weighting::Norm;

/// The help's second paragraph, which holds for every method.
macro_rules! with_grid_help {
    ($method:literal) => {
        concat!(
            $method,
            "\nIn the `grid`, a row is a true group and a column a predicted one, and the list has the documents of the selected cell. ",
            "`Space` makes that row's group count as unlabelled. ",
            "`Precision` is the share of a group's predictions that are right, and `recall` the share of its documents that are found. `Balanced` is the mean recall."
        )
    };
}

pub fn help(method: Method) -> &'static str {
    match method {
        Method::Neighbours => with_grid_help!(
            "Each document's nearest neighbours `vote` on its group, each with its score. `+` and `-` change their number, and `m` the method: linear suits topics, and Delta authorship."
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
pub const DOCUMENTS: &str = "filed";
const RECALLS: &str = "recalls";

const FIRST_CELL: Outcome = Outcome {
    actual: 0,
    predicted: 0,
};

/// Beside a row for each norm, the scores have a box and a row for the baseline.
const SCORES_EXTRA_ROWS: usize = 3;
/// Beside its names, the table of groups has a box, a margin, and the columns of precision and recall.
const RECALL_EXTRA_WIDTH: usize = 23;
/// The grid's box and its row of headings.
const GRID_EXTRA_ROWS: usize = 3;
/// The grid's box, and the marker and the gap around a row's label.
const GRID_EXTRA_WIDTH: usize = 4;
/// The gap before a cell's number, and the cursor's bracket after it.
const CELL_EXTRA_WIDTH: usize = 2;
/// The grid cuts a group's name to these widths. A count needs the least of them.
const SHORTEST_HEADING: usize = 6;
const LONGEST_HEADING: usize = 12;
/// The names of so many groups are measured for that.
const MEASURED_GROUPS: usize = 100;

/// The accuracies in one line.
pub fn in_brief(context: &mut ScreenContext<'_>, area: Rect, answer: &JobResult<Predictions>) {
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

struct GridWidths {
    label: usize,
    groups: usize,
}

impl GridWidths {
    fn of(model: &Model) -> Self {
        let names = model.grouping().names();
        let measured = names.iter().take(MEASURED_GROUPS).map(String::len);
        Self {
            label: measured.max().unwrap_or(0).min(LONGEST_HEADING),
            groups: names.len().max(1),
        }
    }

    fn ample_cell(&self) -> usize {
        self.label.max(SHORTEST_HEADING) + CELL_EXTRA_WIDTH
    }

    /// Cells give up their spare room, and then some of their headings, so that more groups are on show.
    fn cell_within(&self, width: u16) -> usize {
        let room = usize::from(width).saturating_sub(self.label + GRID_EXTRA_WIDTH);
        (room / self.groups).clamp(SHORTEST_HEADING + CELL_EXTRA_WIDTH, self.ample_cell())
    }

    /// The width at which nothing in the grid is cut.
    fn ample(&self) -> usize {
        self.label + GRID_EXTRA_WIDTH + self.groups * self.ample_cell()
    }

    /// The width of the table of precision and recall beside it.
    fn recalls(&self) -> usize {
        self.label.max(SHORTEST_HEADING) + RECALL_EXTRA_WIDTH
    }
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
        let widths = GridWidths::of(model);
        let scores_height = score_rows + SCORES_EXTRA_ROWS;
        let grid_height = widths.groups + GRID_EXTRA_ROWS;
        let [mut above, mut texts] = [area, Rect::ZERO];
        if is_tall(area) {
            let height = usize::from(area.height);
            let height = (scores_height + grid_height).clamp(height * 2 / 5, height * 3 / 4);
            [above, texts] = rows(area, [Length(height as u16), Fill(1)]);
        }
        let [figures, documents] = if is_wide(area) {
            let figures = Need::cells(widths.ample() + widths.recalls()).with_share(3);
            fitted_columns(above, [figures, Need::UNLIMITED.with_share(2)])
        } else {
            let figures = Need::cells(scores_height + grid_height).with_share(7);
            fitted_rows(above, [figures, Need::UNLIMITED.with_share(3)])
        };
        let [scores, groups] = rows(figures, [Length(scores_height as u16), Fill(1)]);
        let [confusions, recalls] = columns(groups, [Fill(1), Length(widths.recalls() as u16)]);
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
    predictions: Arc<Predictions>,
    scores: Arc<Table>,
    recalls: Arc<Table>,
    matrix: ConfusionMatrix,
    /// Where the cursor starts. Without one, it starts in the first cell.
    commonest_mistake: Option<Outcome>,
}

/// The accuracies, the confusion matrix with each group's precision and recall, and the documents of one cell.
/// Returns the true group that is selected.
pub fn in_full(
    context: &mut ScreenContext<'_>,
    area: Rect,
    answer: &JobResult<Predictions>,
) -> Option<GroupId> {
    let summary = context.after(answer, "accuracy", (), |model, predictions, _| {
        let matrix = predictions.confusion_matrix(model);
        Ok(Summary {
            predictions: predictions.clone(),
            scores: prediction_tables::scores(model, predictions),
            recalls: prediction_tables::recalls(model, predictions),
            commonest_mistake: matrix.commonest_mistake(&predictions.classifier.set_aside),
            matrix,
        })
    });
    let known = answer.value.as_ref();
    let score_rows = known.map_or(Norm::USUAL.len(), |known| known.accuracies().len());
    let areas = Areas::new(area, context.model, score_rows);
    let placement = ListPlacement::new("accuracy", areas.scores).headless(true);
    context.list(placement, &summary.part(|summary| &summary.scores));

    let cursor = place_confusions(context, areas.confusions, &summary);
    let group = place_recalls(context, areas.recalls, &summary, cursor);
    let documents = context.after(&summary, "filed", cursor, move |model, summary, _| {
        let table = cursor.map(|outcome| {
            prediction_tables::documents(model, &summary.predictions, &summary.matrix, outcome)
        });
        Ok(table.unwrap_or_default())
    });
    let placement = ListPlacement::new(DOCUMENTS, areas.documents).about(cursor);
    let target = context
        .list(placement, &documents.part(|table| table))
        .target();
    if !areas.texts.is_empty() {
        place_texts(context, areas.texts, target);
    }
    group
}

/// The selected document, beside its nearest voter if it has one.
fn place_texts(context: &mut ScreenContext<'_>, area: Rect, target: Target) {
    let Some(doc) = target.doc else {
        return;
    };
    if let Some(voter) = target.other {
        let [left, right] = columns(area, [Fill(1); 2]);
        place_text(context, "filed text", left, doc, voter);
        place_text(context, "voter's text", right, voter, doc);
    } else {
        let border = Border::titled(context.model.name(doc));
        context.reader("filed text", area, border, ReaderText::of(doc));
    }
}

/// Unless the user has gone there, its cursor keeps to the grid's row, so that the two scroll together.
/// Returns the group under whichever of the two cursors the user moves.
fn place_recalls(
    context: &mut ScreenContext<'_>,
    area: Rect,
    summary: &JobResult<Summary>,
    cursor: Option<Outcome>,
) -> Option<GroupId> {
    let is_focused = context.panes.focus == RECALLS;
    let placement = ListPlacement::new(RECALLS, area);
    let pane = context.list(placement, &summary.part(|summary| &summary.recalls));
    if let Content::List(list) = &mut pane.content
        && !is_focused
        && list.view_options == ViewOptions::default()
        && let (Some(outcome), Some(row)) = (cursor, list.cursor())
    {
        list.shift(Motion::Rows(outcome.actual as isize - row as isize));
        list.label(&mut pane.border);
    }
    if is_focused {
        pane.list()?.row().map(|row| row as GroupId)
    } else {
        cursor.map(|outcome| outcome.actual)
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
    summary: &JobResult<Summary>,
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
        .map(|summary| summary.commonest_mistake.unwrap_or(FIRST_CELL))
        .filter(|_| !context.grid_has_moved(CONFUSIONS));
    let widths = GridWidths::of(context.model);
    let placement = GridPlacement {
        id: CONFUSIONS,
        area,
        rows: side(suggested.map(|outcome| outcome.actual)),
        columns: side(suggested.map(|outcome| outcome.predicted)),
        target: |_, _| Target::default(),
        label_width: widths.label,
        cell_width: widths.cell_within(area.width),
        slow: false,
    };
    let sample_note = known
        .as_ref()
        .map_or("", |summary| summary.predictions.sample_note());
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
