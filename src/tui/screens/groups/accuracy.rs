//! How often each norm predicts the right group, and where it goes wrong.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use super::prediction_tables;
use super::predictions::Predictions;
use crate::analysis::Model;
use crate::analysis::groups::classify::confusion::{ConfusionMatrix, Outcome};
use crate::corpus::GroupId;
use crate::tui::layout::{
    ListPlacement, Need, ReaderText, ScreenContext, columns, fitted_columns, fitted_rows, is_tall,
    is_wide, rows, waiting,
};
use crate::tui::panes::{
    Border, Content, Grid, GridAxis, GridTable, Marking, Motion, Table, Target, ViewOptions,
};
use crate::tui::state::JobResult;
use crate::weighting::Norm;

pub const HELP: &str = "\
`m` picks the method. `Neighbours` vote, each with its score, and `+` and `-` change their number. A `linear` SVM suits topics, and predicts each fifth of the documents from the other four. \
Cosine `Delta` suits authorship: it compares how often the commonest words are used, whatever the formula, and ↓ marks a word that both use little.
In the `grid`, a row is a true group and a column a predicted one, and the list has the documents of the selected cell. `Space` makes that row's group count as unlabelled. \
`Precision` is the share of a group's predictions that are right, and `recall` the share of its documents that are found. `Balanced` is the mean recall.";

const CONFUSIONS: &str = "confusions";
pub const DOCUMENTS: &str = "filed";
const RECALLS: &str = "recalls";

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
const SHORTEST_HEADING: usize = 5;
const USUAL_HEADING: usize = 6;
const LONGEST_HEADING: usize = 12;
/// The names of so many groups are measured for that.
const MEASURED_GROUPS: usize = 100;

/// The height of the table of accuracies.
pub fn scores_height(answer: &JobResult<Predictions>) -> u16 {
    let known = answer.value.as_ref();
    (known.map_or(Norm::USUAL.len(), |known| known.accuracies().len()) + SCORES_EXTRA_ROWS) as u16
}

pub fn place_scores(context: &mut ScreenContext<'_>, area: Rect, answer: &JobResult<Predictions>) {
    let placement = ListPlacement::new("accuracy", area).headless(true);
    context.table_after(placement, answer, (), prediction_tables::scores);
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
        self.label.max(USUAL_HEADING) + CELL_EXTRA_WIDTH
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
        self.label.max(USUAL_HEADING) + RECALL_EXTRA_WIDTH
    }
}

#[derive(Default)]
struct Areas {
    scores: Rect,
    confusions: Rect,
    recalls: Rect,
    documents: Rect,
    /// Empty unless the terminal is tall.
    texts: Rect,
}

impl Areas {
    fn new(area: Rect, model: &Model, scores_height: u16) -> Self {
        let widths = GridWidths::of(model);
        let figures_height = usize::from(scores_height) + widths.groups + GRID_EXTRA_ROWS;
        let mut areas = Self::default();
        let mut above = area;
        if is_tall(area) {
            let height = usize::from(area.height);
            let height = figures_height.clamp(height * 2 / 5, height * 3 / 4);
            [above, areas.texts] = rows(area, [Length(height as u16), Fill(1)]);
        }
        let (figures, groups);
        [figures, areas.documents] = if is_wide(area) {
            let figures = Need::cells(widths.ample() + widths.recalls()).with_share(3);
            fitted_columns(above, [figures, Need::UNLIMITED.with_share(2)])
        } else {
            let figures = Need::cells(figures_height).with_share(7);
            fitted_rows(above, [figures, Need::UNLIMITED.with_share(3)])
        };
        [areas.scores, groups] = rows(figures, [Length(scores_height), Fill(1)]);
        let recalls = Length(widths.recalls() as u16);
        [areas.confusions, areas.recalls] = columns(groups, [Fill(1), recalls]);
        areas
    }
}

/// The predictions under the current norm.
struct Summary {
    predictions: Arc<Predictions>,
    recalls: Arc<Table>,
    matrix: ConfusionMatrix,
    /// Where the cursor starts. Without one, it starts in the first cell.
    commonest_mistake: Option<Outcome>,
}

/// The accuracies, the confusion matrix with each group's precision and recall, and the documents of one cell.
/// Returns the true group that is selected.
pub fn arrange(
    context: &mut ScreenContext<'_>,
    area: Rect,
    answer: &JobResult<Predictions>,
) -> Option<GroupId> {
    let summary = context.after(answer, (), |model, predictions, _| {
        let matrix = predictions.confusion_matrix(model);
        Ok(Summary {
            predictions: predictions.clone(),
            recalls: prediction_tables::recalls(model, predictions),
            commonest_mistake: matrix.commonest_mistake(&predictions.classifier.set_aside),
            matrix,
        })
    });
    let areas = Areas::new(area, context.model, scores_height(answer));
    place_scores(context, areas.scores, answer);

    let cursor = place_confusions(context, areas.confusions, &summary);
    let group = place_recalls(context, areas.recalls, &summary, cursor);
    let placement = ListPlacement::new(DOCUMENTS, areas.documents).about(cursor);
    let documents = context.table_after(placement, &summary, cursor, move |model, summary| {
        let table = cursor.map(|outcome| {
            prediction_tables::documents(model, &summary.predictions, &summary.matrix, outcome)
        });
        table.unwrap_or_default()
    });
    let target = documents.target();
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
        let text = |doc, other| ReaderText::of(doc).marked(Marking::SharedWith(other));
        context.reader("filed text", left, text(doc, voter));
        context.reader("voter's text", right, text(voter, doc));
    } else {
        context.reader("filed text", area, ReaderText::of(doc));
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
        pane.row().map(|row| row as GroupId)
    } else {
        cursor.map(|outcome| outcome.actual)
    }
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
    let axis = || {
        let grouping = grouping.clone();
        GridAxis::new(&groups, move |group| grouping.name(group).into())
    };
    let count = move |actual, predicted| {
        let docs =
            |summary: &Arc<Summary>| summary.matrix.docs(Outcome { actual, predicted }).len();
        known.as_ref().map_or(0, docs).into()
    };
    let table = GridTable::new(axis(), axis(), count, |_, _| Target::default());
    let widths = GridWidths::of(context.model);
    let earlier = context.panes.take_grid(CONFUSIONS);
    let mut grid = Grid::new(
        table,
        area,
        widths.label,
        widths.cell_within(area.width),
        earlier,
    );
    let mut border = Border::titled("True ↓ by predicted →");
    if let Some(summary) = &summary.value {
        border.title += summary.predictions.sample_note();
        if !grid.has_moved {
            let mistake = summary.commonest_mistake;
            grid.rows.jump(mistake.map_or(0, |at| at.actual as usize));
            grid.columns
                .jump(mistake.map_or(0, |at| at.predicted as usize));
        }
    }
    grid.fill();
    grid.placeholder = waiting(&summary.state);
    let cursor = grid.cursor();
    if grid.columns.visible().len() < shown_groups {
        border.position = format!("column {}/{shown_groups}", grid.columns.cursor + 1);
    }
    context
        .panes
        .place(CONFUSIONS, area, border, Content::Grid(grid));
    cursor.map(|at| Outcome {
        actual: groups[at.row],
        predicted: groups[at.column],
    })
}
