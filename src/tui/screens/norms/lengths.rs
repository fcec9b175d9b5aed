//! The view by length: how often documents of each length are relevant, and how often each variant retrieves them.

use std::sync::Arc;

use anyhow::Context;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::judged::{Judged, positions_in};
use super::variants::Window;
use crate::analysis::Model;
use crate::analysis::formulas::evaluate::{Evaluation, SharesByLength};
use crate::answers;
use crate::base::Value;
use crate::base::number::percent;
use crate::chart::{self, Chart};
use crate::tui::layout::{ListPlacement, ScreenContext, columns, rows};
use crate::tui::panes::{Border, Table, theme};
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
    let [left, curves] = columns(area, [Length(TABLE_WIDTH), Fill(1)]);
    let [table, sentence] = rows(left, [Length(TABLE_HEIGHT), Fill(1)]);
    let remarks = judged.fresh().map_or(&[][..], |judged| &judged.remarks);
    place(
        context,
        Areas {
            table,
            sentence,
            curves,
        },
        judged,
        window,
        remarks,
    );
}

pub fn place(
    context: &mut ScreenContext<'_>,
    areas: Areas,
    judged: &JobResult<Judged>,
    window: Window,
    remarks: &[String],
) {
    let lengths = context.after(judged, "lengths", window, move |model, judged, _| {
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
    context.list(
        ListPlacement::new("bands", areas.table),
        &lengths.part(|lengths| &lengths.table),
    );
    let mut lines = Vec::new();
    if let Some(lengths) = lengths.fresh() {
        lines.push(Line::styled(lengths.sentence.clone(), theme::STRONG));
        lines.extend(remarks.iter().cloned().map(Line::from));
    }
    context.note("closest", areas.sentence, Border::bare(), lines);
    let border = Border {
        remark: window.position(context.model.formula()),
        ..Border::titled("Per cent retrieved, by length")
    };
    context.plot(
        "shares",
        areas.curves,
        border,
        &lengths.part(|lengths| &lengths.chart),
    );
}

/// A row for each band, and a column for each variant on show.
fn table(
    model: &Model,
    evaluation: &Evaluation,
    shares: SharesByLength,
    shown: &[usize],
) -> Arc<Table> {
    let title = format!("Retrieved for {}", evaluation.counted_queries());
    let export = answers::evaluate::by_length(model, evaluation, &shares);
    let bands: Vec<usize> = (0..shares.tokens.len()).collect();
    let tokens = shares.tokens;
    let mut table = Table::of(title, model, bands).number("tokens", move |_, &band| {
        Value::plainest(tokens[band].round())
    });
    let mut columns = vec![("relevant".to_owned(), shares.relevant)];
    for &variant in shown {
        columns.push((
            evaluation.variants[variant].label(),
            shares.retrieved[variant].clone(),
        ));
    }
    for (heading, shares) in columns {
        let to_show = shares.clone();
        table = table
            .number(&heading, move |_, &band| shares[band])
            .shown_as(move |_, &band| percent(to_show[band]));
    }
    table.exported_as(export).build()
}
