//! The view by length: how often documents of each length are relevant, and how often each variant retrieves them.

use std::sync::Arc;

use anyhow::Context;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use super::judged::{Judged, positions_in, verdict};
use super::variants::Window;
use crate::analysis::Model;
use crate::analysis::formulas::evaluate::{Evaluation, SharesByLength};
use crate::answers::{self, Answer};
use crate::chart::{self, Chart};
use crate::tui::layout::{ListPlacement, ScreenContext, columns, rows};
use crate::tui::panes::{Border, Table};
use crate::tui::state::JobResult;

pub const HELP: &str = "\
The documents are cut into equal bands by length, and `tokens` is a band's median. `relevant` is its share of all \
relevant documents. Each variant's column is its share of those `retrieved`, when a query takes as many documents as it \
has relevant ones.
Where a variant's curve lies above that of relevance, it favours documents of that length. `<` and `>` bring in the \
`pivoted` norm and turn its slope, which tilts its curve.";

/// Five columns of shares with their headings, and a border.
pub const TABLE_WIDTH: u16 = 38;
/// Ten bands, their headings and a border.
pub const TABLE_HEIGHT: u16 = 13;

struct Lengths {
    table: Arc<Table>,
    chart: Arc<Chart>,
    sentence: String,
}

/// Where the panes go.
#[derive(Default)]
pub struct Areas {
    pub table: Rect,
    pub sentence: Rect,
    pub curves: Rect,
}

/// As a view of its own, for a screen that has no room for it beside the queries.
pub fn arrange(
    context: &mut ScreenContext<'_>,
    area: Rect,
    judged: &JobResult<Judged>,
    window: Window,
) {
    let mut areas = Areas::default();
    let left;
    [left, areas.curves] = columns(area, [Length(TABLE_WIDTH), Fill(1)]);
    [areas.table, areas.sentence] = rows(left, [Length(TABLE_HEIGHT), Fill(1)]);
    let remarks = judged.fresh().map_or(&[][..], |judged| &judged.remarks);
    place(context, areas, judged, window, remarks);
}

pub fn place(
    context: &mut ScreenContext<'_>,
    areas: Areas,
    judged: &JobResult<Judged>,
    window: Window,
    remarks: &[String],
) {
    let lengths = context.after(judged, window, move |model, judged, _| {
        let evaluation = &judged.evaluation;
        let shares = evaluation
            .by_length()
            .context("the lengths were not measured")?;
        let shown = positions_in(judged, window);
        let mut chart = chart::evaluation::by_length(evaluation, &shares, &shown);
        // The legend needs the room, and the border names this axis too.
        chart.y.label.clear();
        Ok(Lengths {
            chart: Arc::new(chart),
            sentence: shares.sentence.clone(),
            table: table(model, evaluation, shares, &shown),
        })
    });
    let placement = ListPlacement::new("bands", areas.table);
    context.list(placement, &lengths.part(|lengths| &lengths.table));
    let lines = lengths
        .fresh()
        .map(|found| verdict(&found.sentence, remarks))
        .unwrap_or_default();
    context.note("closest", areas.sentence, Border::bare(), lines);
    let position = window.position(context.model.formula());
    let chart = lengths.part(|lengths| &lengths.chart);
    let border = context.plot(
        "shares",
        areas.curves,
        "Per cent retrieved, by length",
        &chart,
    );
    border.remark = position;
}

/// A row for each band, and a column for each variant on show.
fn table(
    model: &Model,
    evaluation: &Evaluation,
    shares: SharesByLength,
    shown: &[usize],
) -> Arc<Table> {
    let title = format!("Retrieved for {}", evaluation.counted_queries());
    let mut export = answers::evaluate::by_length(model, evaluation, &shares);
    // The command lists one variant after the other, but a row here stands for a band.
    Arc::make_mut(&mut export.rows).sort_by_key(|row| row.band);
    let (tokens, relevant) = (shares.tokens, shares.relevant);
    let mut answer = Answer::<usize>::new(model, (0..tokens.len()).collect())
        .count("tokens", "tokens", move |_, &band| {
            tokens[band].round() as u64
        })
        .share("relevant", "relevant", move |_, &band| relevant[band]);
    for &variant in shown {
        let name = evaluation.variants[variant].label();
        let retrieved = shares.retrieved[variant].clone();
        answer = answer.share(&name, &name, move |_, &band| retrieved[band]);
    }
    Table::of(title, answer)
        .show_all()
        .exported_as(export)
        .build()
}
