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
use crate::answers::{self, Answer};
use crate::base::Progress;
use crate::base::number::counted;
use crate::chart;
use crate::tui::layout::{
    ListPlacement, Need, ScreenContext, columns, feedback, fitted_rows, is_tall, is_wide, rows,
    sentence,
};
use crate::tui::panes::{Border, Note, Table, theme};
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
const VERDICT_HEIGHT: u16 = 2;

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
        context.message(
            area,
            "Judged queries",
            &format!("{}\n{HOW_TO_JUDGE}", sentence(cause)),
        );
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
    let areas = Areas::of(area, window, judged.value.as_deref());
    // Bars would cut the variants' names short.
    let has_bars = areas.figures.width > FIGURES_WIDTH;
    let placement = ListPlacement::new("figures", areas.figures).about(window.part);
    context.table_after(placement, judged, has_bars, move |model, judged| {
        figures(model, judged, window, has_bars)
    });
    let lines = judged
        .fresh()
        .map(|judged| verdict(&judged.sentence, &judged.remarks));
    context.note(
        "verdict",
        areas.verdict,
        Border::bare(),
        lines.unwrap_or_default(),
    );

    let (mut curves, mut queries) = (areas.curves, areas.queries);
    let mut by_length = lengths::Areas::default();
    if has_room_for_lengths(area) {
        let beside;
        [curves, beside] = columns(curves, [Fill(1); 2]);
        [queries, by_length.table] = columns(queries, [Fill(1), Length(lengths::TABLE_WIDTH)]);
        [by_length.curves, by_length.sentence] = rows(beside, [Fill(1), Length(VERDICT_HEIGHT)]);
    }
    place_curves(context, curves, judged, window);
    let placement = ListPlacement::new("queries", queries);
    context.list(placement, &judged.part(|judged| &judged.queries));
    if has_room_for_lengths(area) {
        lengths::place(context, by_length, judged, window, &[]);
    }
}

/// A sentence that stands out, and remarks below it.
pub fn verdict(sentence: &str, remarks: &[String]) -> Vec<Line<'static>> {
    let mut lines = vec![Line::styled(sentence.to_owned(), theme::STRONG)];
    lines.extend(remarks.iter().cloned().map(Line::from));
    lines
}

#[derive(Default)]
struct Areas {
    figures: Rect,
    verdict: Rect,
    curves: Rect,
    queries: Rect,
}

impl Areas {
    fn of(area: Rect, window: Window, judged: Option<&Judged>) -> Self {
        let figures_height = Length(window.all().len() as u16 + FIGURES_FRAME_HEIGHT);
        let queries = Need::list_of(judged.map_or(0, |judged| judged.queries.len))
            .or(Need::cells(lengths::TABLE_HEIGHT.into()));
        let needs = [Need::UNLIMITED.with_share(3), queries.with_share(2)];
        let lines = judged.map_or(Vec::new(), |known| verdict(&known.sentence, &known.remarks));
        let wanted = Note::height_of(&lines, area.width).min(area.height / 5);
        let verdict_height = Length(wanted.max(VERDICT_HEIGHT));
        let beside_curves = [Length(FIGURES_WIDTH), Fill(1)];
        let mut areas = Self::default();
        let rest;
        if is_tall(area) {
            [areas.figures, areas.verdict, rest] =
                rows(area, [figures_height, verdict_height, Fill(1)]);
            [areas.curves, areas.queries] = fitted_rows(rest, needs);
        } else if window.can_slide() {
            // Many variants leave no room below their figures.
            [rest, areas.verdict, areas.queries] =
                rows(area, [figures_height, verdict_height, Fill(1)]);
            [areas.figures, areas.curves] = columns(rest, beside_curves);
        } else {
            let left;
            [rest, areas.queries] = fitted_rows(area, needs);
            [left, areas.curves] = columns(rest, beside_curves);
            [areas.figures, areas.verdict] = rows(left, [figures_height, Fill(1)]);
        }
        areas
    }
}

fn place_curves(
    context: &mut ScreenContext<'_>,
    area: Rect,
    judged: &JobResult<Judged>,
    window: Window,
) {
    let is_narrow = area.width < FIGURES_WIDTH;
    let curves = context.after(judged, (window, is_narrow), move |_, judged, _| {
        let shown = positions_in(judged, window);
        let mut chart = chart::evaluation::precision_recall(&judged.evaluation, &shown);
        if is_narrow {
            // The legend needs the room, and the title names this axis too.
            chart.y.label.clear();
        }
        Ok(chart)
    });
    let position = window.position(context.model.formula());
    let border = context.plot("curves", area, "Precision by recall", &curves);
    border.remark = position;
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
        let documents = counted(evaluation.trial.feedback, "document");
        title += &format!(", feedback from {documents}");
    }
    let mut table = Table::of(title, answers::evaluate::means(model, evaluation))
        .show(&[&evaluation.parts[0].key()])
        .show(&["map", "p_10", "ndcg_10", "recall_100"]);
    if !has_bars && !judged.remarks.is_empty() && window.can_slide() {
        // The verdict may then fill its pane, which scrolls to the rest.
        table = table.footnote(format!("{} below", counted(judged.remarks.len(), "remark")));
    }
    if has_bars {
        table = table.show(&["low", "high", "p_value"]).bar("map");
    }
    table.build()
}

fn queries(model: &Model, evaluation: &Arc<Evaluation>, window: Window) -> Arc<Table> {
    let (ids, texts) = (evaluation.clone(), evaluation.clone());
    let mut answer = Answer::new(model, evaluation.disagreements())
        .text("id", "id", move |_, row| {
            ids.trial.queries[row.query].id.clone().into()
        })
        .text("query", "query", move |_, row| {
            texts.trial.queries[row.query].text.clone().into()
        })
        .number("gap", "gap", |_, row| row.gap());
    // Where the variants' own columns may not all fit, these two tell the story.
    let has_many = window.can_slide();
    let names: Vec<String> = evaluation
        .variants
        .iter()
        .map(|variant| variant.label())
        .collect();
    if has_many {
        let (best, worst) = (names.clone(), names.clone());
        answer = answer
            .text("best", "best", move |_, row| {
                (row.gap() > 0.0).then(|| best[row.best.id].clone()).into()
            })
            .text("worst", "worst", move |_, row| {
                (row.gap() > 0.0)
                    .then(|| worst[row.worst.id].clone())
                    .into()
            });
    }
    let title = "Average precision, from the query with the widest gap";
    let mut table = Table::of(title, answer).show_all();
    for (position, name) in names.iter().enumerate() {
        let shared = evaluation.clone();
        let precision =
            move |_: &Model, row: &Disagreement| shared.average_precision(position, row.query);
        table = table.extend(|list| list.number(name, name, precision));
        if has_many {
            table = table.optional(name);
        }
    }
    let shared = evaluation.clone();
    table
        .remark(move |_, row| added_terms(&shared, row))
        .bar("gap")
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
