//! The views of Zipf's law and of Heaps' law: a curve with its fit, and the points behind it.

use std::slice;
use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use crate::analysis::Model;
use crate::analysis::teaching::laws::{self, Curve, Law};
use crate::answers;
use crate::base::number::{grouped, readable};
use crate::chart::{self, Chart};
use crate::tui::layout::{ListPlacement, ScreenContext, columns};
use crate::tui::panes::Table;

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
    /// How good the fit is.
    remark: String,
}

pub fn arrange(context: &mut ScreenContext<'_>, area: Rect, law: Law) {
    // No formula changes a count, so the question goes straight to the jobs and outlives a change of weights.
    let model = context.model.clone();
    let answer = context.jobs.ask(("law", law), (), move |progress| {
        let curve = laws::curve(&model, law, progress)?;
        Ok(LawContent {
            table: points_table(&model, &curve),
            chart: Arc::new(chart::laws::chart(&curve)),
            remark: curve.fit.map_or(String::new(), |fit| {
                let (r_squared, first) = (readable(fit.r_squared), grouped(fit.first_x));
                format!("R² = {r_squared}, fitted for {} ≥ {first}", law.x_name())
            }),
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
    let border = context.plot("law", plot, "", &answer.part(|content| &content.chart));
    if let Some(content) = &answer.value {
        border.remark.clone_from(&content.remark);
    }
}

fn points_table(model: &Model, curve: &Curve) -> Arc<Table> {
    let answer = answers::laws::points(model, slice::from_ref(curve));
    Table::of("Points of the fit", answer)
        .show(&["x", "y", "fitted"])
        .heading("x", curve.law.x_name())
        .heading("y", curve.law.y_name())
        .empty("There are no terms.")
        .build()
}
