//! The views of Zipf's law and of Heaps' law: a curve with its fit, and the points behind it.

use std::slice;
use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use crate::analysis::Model;
use crate::analysis::teaching::laws::{self, Curve, Law, PowerLaw};
use crate::answers;
use crate::base::number::{grouped, readable};
use crate::chart::{self, Chart};
use crate::tui::layout::{ListPlacement, ScreenContext, columns};
use crate::tui::panes::{Border, Table};

/// Of a heading such as `fitted`, and of a number with decimals.
const LEAST_COLUMN_WIDTH: usize = 7;
/// The list's border, its margins, and the gaps between its three columns.
const LIST_EXTRAS: usize = 9;

pub const ZIPF_HELP: &str = "\
`Zipf's law` says that a term's count falls as a power of its `rank` among the commonest. On logarithmic axes that is a \
straight line, and in natural language its `exponent` is near −1.
The line is fitted by least squares on the logarithms of the listed points. `R²` is 1 for a perfect fit.";

pub const HEAPS_HELP: &str = "\
`Heaps' law` says that the number of distinct `terms` grows as a power of the number of `tokens` read, here in the \
order of the corpus. An `exponent` below 1 means that new words come ever more slowly, but never stop.
The line is fitted by least squares on the logarithms, without the first points, where nearly every word is new. `R²` is 1 for a perfect fit.";

struct LawContent {
    table: Arc<Table>,
    chart: Arc<Chart>,
    title: String,
    fit: Option<PowerLaw>,
}

pub fn arrange(context: &mut ScreenContext<'_>, area: Rect, law: Law) {
    // No formula changes a count, so the question goes straight to the jobs and outlives a change of weights.
    let model = context.model.clone();
    let answer = context.jobs.ask(("law", law), (), move |progress| {
        let curve = laws::curve(&model, law, progress)?;
        Ok(LawContent {
            table: points_table(&model, &curve),
            chart: Arc::new(chart::laws::chart(&curve)),
            title: curve.title(),
            fit: curve.fit,
        })
    });
    // No number in the list is much above that of the tokens.
    let column_width = grouped(context.model.index.tokens())
        .len()
        .max(LEAST_COLUMN_WIDTH);
    let width = 3 * column_width + LIST_EXTRAS;
    let [points, plot] = columns(area, [Length(width as u16), Fill(1)]);
    let placement = ListPlacement::new("law points", points).about(law);
    context.list(placement, &answer.part(|content| &content.table));
    let mut border = Border::titled(law.title());
    if let Some(content) = &answer.value {
        border.title.clone_from(&content.title);
        if let Some(fit) = content.fit {
            border.remark = format!(
                "R² = {}, fitted for {} ≥ {}",
                readable(fit.r_squared),
                law.x_name(),
                grouped(fit.first_x)
            );
        }
    }
    context.plot("law", plot, border, &answer.part(|content| &content.chart));
}

fn points_table(model: &Model, curve: &Curve) -> Arc<Table> {
    let answer = answers::laws::points(model, slice::from_ref(curve));
    Table::of_answer("Points of the fit", answer)
        .show(&["x"])
        .heading(curve.law.x_name())
        .show(&["y"])
        .heading(curve.law.y_name())
        .show(&["fitted"])
        .empty("There are no terms.")
        .build()
}
