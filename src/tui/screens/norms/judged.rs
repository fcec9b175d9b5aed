//! The view of the judged queries: each variant's figures and curve, and the queries on which they differ.

use std::sync::Arc;

use anyhow::Result;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::lengths;
use super::variants::{Models, Window};
use crate::analysis::Model;
use crate::analysis::formulas::evaluate::{Bands, Disagreement, Evaluation, Trial};
use crate::analysis::formulas::grid::Grid;
use crate::answers;
use crate::base::Progress;
use crate::base::number::counted;
use crate::chart;
use crate::tui::layout::{
    ListPlacement, Need, ScreenContext, columns, feedback, fitted_rows, is_tall, is_wide, rows,
    sentence,
};
use crate::tui::panes::{Border, Table, theme};
use crate::tui::state::{JobResult, State, on_own_thread_pool};

pub const HELP: &str = "\
Each query is run under each variant, and its ranking is held against the judgements. `MAP` is the mean precision at the \
relevant documents, `P@10` their share of the first ten places, `nDCG` the grades there with a discount for rank, and \
`R@100` the share of them found in the first hundred. A higher `curve` is better. `low` and `high` are MAP's 95% interval, and `p` tests it against the leader's.
The `queries` come with their average precision, from the one on which the variants differ most. `+` moves each query \
towards its best documents, and `m` chooses what varies.";

/// Stands in for the view where there is nothing to evaluate.
const HOW_TO_JUDGE: &str = "
This view measures which formula finds the right documents. It needs a few dozen queries that people really ask, each \
with an id, and a tab between the two:
1   comet tail
2   bread dough

It also needs the documents that answer each query, under the names that Browse gives them. A better answer may have \
a higher grade:
1   space/comets.txt   2
1   space/saturn.txt   1
2   food/bread.txt     2

Files from TREC and BEIR work as they are. To see the view at work, open tfidf without a path: the sample corpus has \
queries of its own.";

/// The longest variant's name, four figures of five digits, the gaps between them and a border.
const FIGURES_WIDTH: u16 = 42;
/// Beside a row for each variant, the figures have headings and a border.
const FIGURES_FRAME_HEIGHT: u16 = 3;
/// The verdict keeps this many lines even while it is short, so that the panes below it hold still.
const VERDICT_HEIGHT: usize = 2;

/// What the view shows.
pub struct Judged {
    pub evaluation: Arc<Evaluation>,
    queries: Arc<Table>,
    sentence: String,
    pub remarks: Vec<String>,
}

/// Evaluates the variants. If that cannot be done, it fills the area with the reason and returns nothing.
pub fn ask(
    context: &mut ScreenContext<'_>,
    area: Rect,
    models: &JobResult<Models>,
    window: Window,
) -> Option<JobResult<Judged>> {
    let model = context.model.clone();
    let feedback = feedback::documents(context.session);
    let judged = context
        .jobs
        .after(models, "judged", feedback, move |models, progress| {
            evaluate(&model, models, window, feedback, progress)
        });
    if let State::Failed(cause) = &judged.state {
        let mut lines = vec![Line::styled(sentence(cause), theme::STRONG)];
        lines.extend(HOW_TO_JUDGE.lines().map(Line::from));
        context.note("no queries", area, Border::titled("Judged queries"), lines);
        return None;
    }
    Some(judged)
}

/// Whether the figures by length fit beside the curves and the queries.
pub fn has_room_for_lengths(area: Rect) -> bool {
    is_tall(area) && is_wide(area)
}

pub fn arrange(
    context: &mut ScreenContext<'_>,
    area: Rect,
    judged: &JobResult<Judged>,
    window: Window,
) {
    let mut areas = Areas::of(area, window, judged.value.as_deref());
    let by_length = has_room_for_lengths(area).then(|| areas.split_off_lengths());
    place_figures(context, areas.figures, judged, window);
    place_verdict(context, areas.verdict, judged);
    place_curves(context, areas.curves, judged, window);
    let placement = ListPlacement::new("queries", areas.queries);
    context.list(placement, &judged.part(|judged| &judged.queries));
    if let Some(areas) = by_length {
        lengths::place(context, areas, judged, window, &[]);
    }
}

struct Areas {
    figures: Rect,
    verdict: Rect,
    curves: Rect,
    queries: Rect,
}

impl Areas {
    /// Gives up the right of the curves and of the queries.
    fn split_off_lengths(&mut self) -> lengths::Areas {
        let [curves, beside_curves] = columns(self.curves, [Fill(1); 2]);
        let [queries, table] = columns(self.queries, [Fill(1), Length(lengths::TABLE_WIDTH)]);
        self.curves = curves;
        self.queries = queries;
        let [curves, sentence] = rows(beside_curves, [Fill(1), Length(VERDICT_HEIGHT as u16)]);
        lengths::Areas {
            table,
            sentence,
            curves,
        }
    }

    fn of(area: Rect, window: Window, judged: Option<&Judged>) -> Self {
        let figures_height = Length(window.all().len() as u16 + FIGURES_FRAME_HEIGHT);
        let query_count = judged.map_or(0, |judged| judged.queries.len);
        let needs = [
            Need::UNLIMITED.with_share(3),
            Need::list_of(query_count)
                .or(Need::cells(lengths::TABLE_HEIGHT.into()))
                .with_share(2),
        ];
        // A line loses about a word at its end.
        let line = usize::from(area.width).saturating_sub(8).max(1);
        let sentence_height = judged.map_or(0, |judged| judged.sentence.len().div_ceil(line));
        let beside_curves = [Length(FIGURES_WIDTH), Fill(1)];
        if is_tall(area) {
            let remarks = judged.map_or(0, |judged| judged.remarks.len());
            let verdict_height = Length(VERDICT_HEIGHT.max(sentence_height + remarks) as u16);
            let [figures, verdict, rest] = rows(area, [figures_height, verdict_height, Fill(1)]);
            let [curves, queries] = fitted_rows(rest, needs);
            Self {
                figures,
                verdict,
                curves,
                queries,
            }
        } else if window.can_slide() {
            // Many variants leave no room below their figures.
            let [top, verdict, queries] = rows(
                area,
                [
                    figures_height,
                    Length(VERDICT_HEIGHT.max(sentence_height) as u16),
                    Fill(1),
                ],
            );
            let [figures, curves] = columns(top, beside_curves);
            Self {
                figures,
                verdict,
                curves,
                queries,
            }
        } else {
            let [top, queries] = fitted_rows(area, needs);
            let [left, curves] = columns(top, beside_curves);
            let [figures, verdict] = rows(left, [figures_height, Fill(1)]);
            Self {
                figures,
                verdict,
                curves,
                queries,
            }
        }
    }
}

fn place_figures(
    context: &mut ScreenContext<'_>,
    area: Rect,
    judged: &JobResult<Judged>,
    window: Window,
) {
    // Bars would cut the variants' names short.
    let has_bars = area.width > FIGURES_WIDTH;
    let table = context.after(judged, "figures", has_bars, move |model, judged, _| {
        Ok(figures(model, judged, window, has_bars))
    });
    let placement = ListPlacement::new("figures", area).about(window.part);
    context.list(placement, &table.part(|table| table));
}

fn place_verdict(context: &mut ScreenContext<'_>, area: Rect, judged: &JobResult<Judged>) {
    let mut lines = Vec::new();
    if let Some(judged) = judged.fresh() {
        lines.push(Line::styled(judged.sentence.clone(), theme::STRONG));
        lines.extend(judged.remarks.iter().cloned().map(Line::from));
    }
    context.note("verdict", area, Border::bare(), lines);
}

fn place_curves(
    context: &mut ScreenContext<'_>,
    area: Rect,
    judged: &JobResult<Judged>,
    window: Window,
) {
    let is_narrow = area.width < FIGURES_WIDTH;
    let curves = context.after(
        judged,
        "curves",
        (window, is_narrow),
        move |_, judged, _| {
            let mut chart = chart::evaluation::precision_recall(
                &judged.evaluation,
                &positions_in(judged, window),
            );
            if is_narrow {
                // The legend needs the room, and the title names this axis too.
                chart.y.label.clear();
            }
            Ok(chart)
        },
    );
    let border = Border {
        remark: window.position(context.model.formula()),
        ..Border::titled("Precision by recall")
    };
    context.plot("curves", area, border, &curves);
}

/// Where the variants on show stand in the evaluation.
pub fn positions_in(judged: &Judged, window: Window) -> Vec<usize> {
    let variants = &judged.evaluation.variants;
    let position = |shown| {
        variants
            .iter()
            .position(|variant| variant.only_variant() == Some(shown))
    };
    window.variants().into_iter().filter_map(position).collect()
}

fn evaluate(
    model: &Model,
    models: &Models,
    window: Window,
    feedback: usize,
    progress: &Progress,
) -> Result<Judged> {
    let matched = model.corpus.judged_queries()?;
    let trial = Trial {
        queries: matched.queries,
        feedback,
        bands: Some(Bands::of(model)),
    };
    let run = |model| trial.run(model, progress);
    let results = on_own_thread_pool(|| models.values().iter().map(run).collect())?;
    let grid = Grid::of(window.part, models.variants());
    let evaluation = Arc::new(Evaluation::new(trial, &grid, results));
    Ok(Judged {
        queries: queries(model, &evaluation, window),
        sentence: evaluation.sentence(),
        remarks: matched.remarks,
        evaluation,
    })
}

fn figures(model: &Model, judged: &Judged, window: Window, has_bars: bool) -> Arc<Table> {
    let evaluation = &judged.evaluation;
    let mut title = evaluation.counted_queries();
    if evaluation.trial.feedback > 0 {
        title += &format!(
            ", feedback from {}",
            counted(evaluation.trial.feedback, "document")
        );
    }
    let mut table = Table::of_answer(title, answers::evaluate::means(model, evaluation)).show(&[
        &evaluation.parts[0].key(),
        "map",
        "p_10",
        "ndcg_10",
        "recall_100",
    ]);
    if !has_bars && !judged.remarks.is_empty() && window.can_slide() {
        // The verdict may then fill its pane, which scrolls to the rest.
        table = table.footnote(format!("{} below", counted(judged.remarks.len(), "remark")));
    }
    if has_bars {
        table = table
            .show(&["low", "high", "p_value"])
            .bar(|row| row.measures.average_precision);
    }
    table.build()
}

fn queries(model: &Model, evaluation: &Arc<Evaluation>, window: Window) -> Arc<Table> {
    let title = "Average precision, from the query with the widest gap";
    let mut table = Table::of(title, model, evaluation.disagreements());
    let shared = evaluation.clone();
    table = table.text("id", move |_, row: &Disagreement| {
        shared.trial.queries[row.query].id.clone()
    });
    let shared = evaluation.clone();
    table = table
        .text("query", move |_, row| {
            shared.trial.queries[row.query].text.clone()
        })
        .number("gap", |_, row| row.gap());
    // Where the variants' own columns may not all fit, these two tell the story.
    let has_many = window.can_slide();
    if has_many {
        let name_unless_tied = |pick: fn(&Disagreement) -> usize| {
            let shared = evaluation.clone();
            move |_: &Model, row: &Disagreement| {
                if row.gap() > 0.0 {
                    shared.variants[pick(row)].label()
                } else {
                    String::new()
                }
            }
        };
        table = table
            .text("best", name_unless_tied(|row| row.best.id))
            .text("worst", name_unless_tied(|row| row.worst.id));
    }
    for (position, variant) in evaluation.variants.iter().enumerate() {
        let shared = evaluation.clone();
        table = table.number(&variant.label(), move |_, row| {
            shared.average_precision(position, row.query)
        });
        if has_many {
            table = table.optional();
        }
    }
    let shared = evaluation.clone();
    table
        .remark(move |_, row| added_terms(&shared, row))
        .bar(Disagreement::gap)
        .exported_as(answers::evaluate::per_query(model, evaluation))
        .build()
}

/// What feedback added to a query under the variant that did best on it.
fn added_terms(evaluation: &Evaluation, row: &Disagreement) -> Option<String> {
    let variant = row.best.id;
    let name = evaluation.variants[variant].label();
    let added = &evaluation.results[variant].by_query[row.query].added;
    (!added.is_empty()).then(|| format!("added under {name}: {}", added.join(", ")))
}
