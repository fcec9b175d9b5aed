//! The view of the judged queries: each variant's figures and curve, and the queries on which they differ.

use std::sync::Arc;

use anyhow::Result;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::variants::{Models, Window};
use crate::analysis::Model;
use crate::analysis::evaluate::{Disagreement, Evaluation, Measures};
use crate::base::Progress;
use crate::base::number::counted;
use crate::chart;
use crate::tui::layout::context::{ListPlacement, ScreenContext, columns, is_wide, rows, sentence};
use crate::tui::layout::feedback;
use crate::tui::layout::sizing::{Need, fitted_rows};
use crate::tui::panes::{Border, Table, theme};
use crate::tui::state::jobs::{Answer, State, on_own_thread_pool};
use crate::weighting::{FormulaPart, Variant};

pub const HELP: &str = "\
Each query is run under each variant, and its ranking is held against the judgements. `MAP` is the mean precision at the \
relevant documents, `P@10` their share of the first ten places, `nDCG` the grades there with a discount for rank, and \
`R@100` the share of them found in the first hundred. A higher `curve` is better.
The `queries` come with their average precision, from the one on which the variants differ most. `+` moves each query \
towards its best documents, and `m` chooses what varies.";

/// The longest variant's name, four figures of five digits, the gaps between them and a border.
const FIGURES_WIDTH: u16 = 44;

/// What the view shows.
struct Judged {
    evaluation: Arc<Evaluation>,
    figures: Arc<Table>,
    queries: Arc<Table>,
    sentence: String,
    remarks: Vec<String>,
}

pub fn arrange(
    context: &mut ScreenContext<'_>,
    area: Rect,
    models: &Answer<Models>,
    window: Window,
) {
    let model = context.model.clone();
    let feedback = feedback::documents(context.session);
    let judged = context
        .jobs
        .after(models, "judged", feedback, move |models, progress| {
            evaluate(&model, models, window.part, feedback, progress)
        });
    if let State::Failed(cause) = &judged.state {
        let lines = vec![Line::from(sentence(cause))];
        return context.note("no queries", area, Border::titled("Judged queries"), lines);
    }

    let query_count = judged.value.as_ref().map_or(0, |judged| judged.queries.len);
    let needs = [
        Need::UNLIMITED.with_share(3),
        Need::list_of(query_count).with_share(2),
    ];
    let [above, queries] = fitted_rows(area, needs);
    let figures_width = FIGURES_WIDTH.max(if is_wide(area) { area.width / 3 } else { 0 });
    let [left, curves] = columns(above, [Length(figures_width), Fill(1)]);
    place_figures(context, left, &judged, window);
    place_curves(context, curves, &judged, window);
    let placement = ListPlacement::new("queries", queries);
    context.list(placement, &judged.part(|judged| &judged.queries));
}

/// Places the table, and what there is to say about it in the room that it leaves.
fn place_figures(
    context: &mut ScreenContext<'_>,
    area: Rect,
    judged: &Answer<Judged>,
    window: Window,
) {
    // A row for each variant, the headings and a border.
    let table_height = window.part.variants().len() as u16 + 3;
    let [table, below] = rows(area, [Length(table_height), Fill(1)]);
    let placement = ListPlacement::new("figures", table).about(window.part);
    context.list(placement, &judged.part(|judged| &judged.figures));
    let mut lines = Vec::new();
    if let Some(judged) = judged.fresh() {
        lines.push(Line::styled(judged.sentence.clone(), theme::STRONG));
        lines.extend(judged.remarks.iter().cloned().map(Line::from));
    }
    if !below.is_empty() {
        context.note("remarks", below, Border::titled("Verdict"), lines);
    }
}

fn place_curves(
    context: &mut ScreenContext<'_>,
    area: Rect,
    judged: &Answer<Judged>,
    window: Window,
) {
    let curves = context
        .jobs
        .after(judged, "curves", window, move |judged, _| {
            let shown = window.variants();
            Ok(chart::evaluation::precision_recall(
                &judged.evaluation,
                &shown,
            ))
        });
    let border = Border {
        remark: window.position(),
        ..Border::titled("Precision by recall")
    };
    context.plot("curves", area, border, &curves);
}

fn evaluate(
    model: &Model,
    models: &Models,
    part: FormulaPart,
    feedback: usize,
    progress: &Progress,
) -> Result<Judged> {
    let matched = model.corpus.judged_queries()?;
    let evaluation =
        on_own_thread_pool(|| Evaluation::of(models, matched.queries, feedback, progress))?;
    let evaluation = Arc::new(evaluation);
    Ok(Judged {
        figures: figures(model, &evaluation, part),
        queries: queries(model, &evaluation, part),
        sentence: evaluation.sentence(),
        remarks: matched.remarks,
        evaluation,
    })
}

struct VariantRow {
    variant: Variant,
    mean: Measures,
}

fn figures(model: &Model, evaluation: &Evaluation, part: FormulaPart) -> Arc<Table> {
    let rows = evaluation
        .results
        .iter()
        .map(|(variant, result)| VariantRow {
            variant,
            mean: result.mean,
        });
    let mut title = evaluation.counted_queries();
    if evaluation.feedback > 0 {
        title += &format!(
            ", feedback from {}",
            counted(evaluation.feedback, "document")
        );
    }
    Table::of(title, model, rows.collect())
        .text(part.label(), |_, row: &VariantRow| row.variant.label())
        .number("MAP", |_, row| row.mean.average_precision)
        .number("P@10", |_, row| row.mean.precision_10)
        .number("nDCG", |_, row| row.mean.ndcg_10)
        .number("R@100", |_, row| row.mean.recall_100)
        .bar(|row| row.mean.average_precision)
        .build()
}

fn queries(model: &Model, evaluation: &Arc<Evaluation>, part: FormulaPart) -> Arc<Table> {
    let title = "Average precision, from the query with the widest gap";
    let mut table = Table::of(title, model, evaluation.disagreements());
    let shared = evaluation.clone();
    table = table.text("id", move |_, row: &Disagreement| {
        shared.queries[row.query].id.clone()
    });
    let shared = evaluation.clone();
    table = table
        .text("query", move |_, row| {
            shared.queries[row.query].text.clone()
        })
        .number("gap", |_, row| row.gap());
    // Where the variants' own columns may not all fit, these two tell the story.
    let has_many = Window::of(part).can_slide();
    if has_many {
        let unless_tied = |row: &Disagreement, variant: Variant| {
            if row.gap() > 0.0 {
                variant.label()
            } else {
                String::new()
            }
        };
        table = table
            .text("best", move |_, row| unless_tied(row, row.best.id))
            .text("worst", move |_, row| unless_tied(row, row.worst.id));
    }
    for variant in evaluation.results.variants() {
        let shared = evaluation.clone();
        table = table.number(&variant.label(), move |_, row| {
            shared.average_precision(variant, row.query)
        });
        if has_many {
            table = table.optional();
        }
    }
    let shared = evaluation.clone();
    table
        .remark(move |_, row| added_terms(&shared, row))
        .bar(Disagreement::gap)
        .build()
}

/// What feedback added to a query under the variant that did best on it.
fn added_terms(evaluation: &Evaluation, row: &Disagreement) -> Option<String> {
    let variant = row.best.id;
    let added = &evaluation.results[variant].by_query[row.query].added;
    (!added.is_empty()).then(|| format!("added under {}: {}", variant.label(), added.join(", ")))
}
