//! How often each norm predicts the right group, and where it goes wrong.

use std::sync::Arc;

use hashbrown::HashMap;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::analysis::classify::{self, Accuracy, Prediction};
use crate::analysis::{Model, sample};
use crate::base::number::{counted, percent};
use crate::base::{DocId, PerVariant};
use crate::corpus::GroupId;
use crate::tui::layout::context::{
    ListPlacement, ReaderText, ScreenContext, columns, is_tall, is_wide, rows, waiting,
};
use crate::tui::layout::grids::{GridPlacement, Side};
use crate::tui::layout::tables;
use crate::tui::panes::theme;
use crate::tui::panes::{Border, Marking, Table, Target};
use crate::tui::state::jobs::{Answer, on_own_thread_pool};
use crate::weighting::Norm;

/// The most documents that are predicted.
const SAMPLE: usize = 5000;
pub const VOTERS: usize = 10;

/// Every prediction under each of [`Norm::ALL`].
pub struct Verdicts {
    docs: Vec<DocId>,
    predictions: PerVariant<Norm, Vec<Option<Prediction>>>,
    accuracies: PerVariant<Norm, Accuracy>,
    voters: usize,
    set_aside: Vec<GroupId>,
}

impl Verdicts {
    pub fn of(&self, doc: DocId, norm: Norm) -> Option<Prediction> {
        self.predictions[norm][self.docs.binary_search(&doc).ok()?]
    }

    /// Each document that has both a group and a prediction, with its cell in the confusion table.
    fn filed<'a>(
        &'a self,
        model: &'a Model,
    ) -> impl Iterator<Item = ((GroupId, GroupId), DocId, Prediction)> + 'a {
        let both = self.docs.iter().zip(&self.predictions[model.norm()]);
        both.filter_map(|(&doc, &won)| Some(((model.corpus.group(doc)?, won?.group), doc, won?)))
    }

    fn share(&self, count: usize) -> f64 {
        count as f64 / self.accuracies[Norm::Raw].labelled.max(1) as f64
    }
}

pub fn ask(
    context: &mut ScreenContext<'_>,
    voters: usize,
    set_aside: &[GroupId],
) -> Answer<Verdicts> {
    let set_aside = set_aside.to_vec();
    context.ask_for_any_norm(
        "verdicts",
        (voters, set_aside.clone()),
        move |model, progress| {
            let docs = sample(model.corpus.docs().collect(), SAMPLE);
            let predict = |norm| {
                on_own_thread_pool(|| {
                    classify::predict(&model.with_norm(norm), &docs, voters, &set_aside, progress)
                })
            };
            let predictions = PerVariant::try_new(Norm::ALL, predict)?;
            let accuracies = PerVariant::all(|norm| {
                classify::accuracy(&model.corpus, &docs, &predictions[norm], &set_aside)
            });
            Ok(Verdicts {
                docs,
                predictions,
                accuracies,
                voters,
                set_aside,
            })
        },
    )
}

pub fn in_brief(context: &mut ScreenContext<'_>, area: Rect, answer: &Answer<Verdicts>) {
    let mut line = Line::raw("Predicted right:  ");
    match answer.fresh() {
        Some(verdicts) => {
            let right = |norm: Norm| percent(verdicts.share(verdicts.accuracies[norm].right));
            line.extend(Norm::ALL.map(|norm| {
                Span::styled(
                    format!("{} {}  ", norm.label(), right(norm)),
                    theme::norm(norm).bold(),
                )
            }));
            line.push_span(format!(
                "largest group {}",
                percent(verdicts.share(verdicts.accuracies[Norm::Raw].baseline))
            ));
        }
        None => line.push_span(waiting(&answer.state)),
    }
    context.note("accuracy line", area, Border::bare(), vec![line]);
}

pub fn in_full(context: &mut ScreenContext<'_>, area: Rect, answer: &Answer<Verdicts>) {
    let groups = context.model.corpus.groups().len();
    let [area, texts] = rows(area, [Fill(1), Fill(u16::from(is_tall(area)))]);
    let (scores, confusions, cell);
    if is_wide(area) {
        let left;
        [left, cell] = columns(area, [Fill(1); 2]);
        [scores, confusions] = rows(left, [Length(6), Fill(1)]);
    } else {
        let grid = (groups as u16)
            .saturating_add(3)
            .min(area.height.saturating_sub(6) * 3 / 5);
        [scores, confusions, cell] = rows(area, [Length(6), Length(grid), Fill(1)]);
    }
    let summary = context.after(answer, "accuracy", (), |model, verdicts, _| {
        Ok(Summary::new(model, verdicts))
    });
    context.list(
        ListPlacement::new("accuracy", scores).headless(true),
        &summary.part(|summary| &summary.table),
    );

    let (model, mut cursor) = (context.model, None);
    let ids = Arc::new(
        (0..groups as GroupId)
            .filter(|_| summary.value.is_some())
            .collect::<Vec<GroupId>>(),
    );
    let longest = model
        .corpus
        .groups()
        .iter()
        .take(100)
        .map(String::len)
        .max()
        .unwrap_or(0);
    let suggested = match &summary.value {
        Some(summary) if !context.grid_has_moved("confusions") => summary.worst,
        _ => [None; 2],
    };
    let [actual, predicted] = suggested.map(|selected| {
        let model = model.clone();
        let name = move |group: GroupId| model.corpus.groups()[group as usize].clone();
        Side::new(ids.clone(), name).selecting(selected)
    });
    let placement = GridPlacement {
        id: "confusions",
        area: confusions,
        rows: actual,
        columns: predicted,
        target: |_, _| Target::default(),
        label_width: longest.min(18),
        cell_width: longest.clamp(6, 11) + 2,
        slow: false,
    };
    let counted = summary.value.clone();
    let count = move |actual, predicted| {
        let count = counted
            .as_ref()
            .and_then(|summary| summary.counts.get(&(actual, predicted)));
        count.copied().unwrap_or(0).into()
    };
    context.grid(placement, count, |grid| {
        grid.border.title = format!("True group ↓ by predicted → under {}", model.norm().label());
        grid.window.placeholder = waiting(&summary.state);
        cursor = grid.cursor.map(|cell| (cell.row, cell.column));
    });
    let filed = context.after(answer, "filed", cursor, move |model, verdicts, _| {
        Ok(cursor
            .map(|cell| filed(model, verdicts, cell))
            .unwrap_or_default())
    });
    let target = context
        .list(
            ListPlacement::new("filed", cell).about(cursor),
            &filed.part(|table| table),
        )
        .target();
    if let Some((doc, voter)) = target.doc.zip(target.other).filter(|_| !texts.is_empty()) {
        let [left, right] = columns(texts, [Fill(1); 2]);
        for (id, area, doc, other) in [
            ("filed text", left, doc, voter),
            ("voter's text", right, voter, doc),
        ] {
            context.reader(
                id,
                area,
                Border::titled(model.name(doc)),
                ReaderText::of(doc).marked(Marking::SharedWith(other)),
            );
        }
    }
}

struct Summary {
    table: Arc<Table>,
    counts: HashMap<(GroupId, GroupId), usize>,
    /// The commonest confusion, where the cursor starts.
    worst: [Option<GroupId>; 2],
}

impl Summary {
    fn new(model: &Model, verdicts: &Verdicts) -> Self {
        let mut counts = HashMap::new();
        verdicts
            .filed(model)
            .for_each(|(cell, ..)| *counts.entry(cell).or_insert(0) += 1);
        let confused = counts.iter().filter(|(cell, _)| cell.0 != cell.1);
        let worst = confused.max_by_key(|&(&cell, &count)| {
            (
                verdicts.set_aside.contains(&cell.0),
                count,
                std::cmp::Reverse(cell),
            )
        });
        let worst = worst.map_or([None; 2], |(cell, _)| [Some(cell.0), Some(cell.1)]);

        let Accuracy {
            labelled, baseline, ..
        } = verdicts.accuracies[Norm::Raw];
        let by_norm = Norm::ALL.map(|norm| (norm.label(), verdicts.accuracies[norm].right));
        let rows = by_norm
            .into_iter()
            .chain([("guess the largest", baseline)])
            .map(|(name, right)| (name, right, verdicts.share(right)));
        let whose = if verdicts.docs.len() < model.corpus.len() {
            "a sample of "
        } else {
            ""
        };
        let table = Table::of(
            format!(
                "Predicted right, of {whose}{}",
                counted(labelled, "labelled document")
            ),
            model,
            rows.collect(),
        )
        .text("method", |_, row| row.0.into())
        .number("right", |_, row| row.1)
        .number("share", |_, row| percent(row.2))
        .bar(|row| row.2)
        .footnote(format!(
            "by the vote of its {} nearest, never itself",
            verdicts.voters
        ));
        Self {
            table: table.build(),
            counts,
            worst,
        }
    }
}

fn filed(model: &Model, verdicts: &Verdicts, cell: (GroupId, GroupId)) -> Arc<Table> {
    let rows = verdicts
        .filed(model)
        .filter(|filed| filed.0 == cell)
        .map(|(_, doc, won)| (doc, won))
        .collect();
    let [actual, predicted] = [cell.0, cell.1].map(|group| &model.corpus.groups()[group as usize]);
    let table = Table::of(
        format!("In {actual}, predicted as {predicted}"),
        model,
        rows,
    )
    .name("document", |row: &(DocId, Prediction)| row.0)
    .paired(|row| row.1.witness)
    .number("vote", |_, row| percent(row.1.share))
    .text("nearest voter", |model, row| {
        model.name(row.1.witness).into()
    })
    .prose("shared terms", |model, row| {
        tables::reasons(model, row.0, row.1.witness)
    });
    table.empty("None.").build()
}
