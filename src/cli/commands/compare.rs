//! The `compare` command.

use anyhow::Result;
use clap::Args;

use crate::analysis::neighbours::{self, Neighbour};
use crate::analysis::norms::Comparison;
use crate::base::Value;
use crate::chart::{self, Colour};
use crate::cli::context::Context;
use crate::cli::flags::Top;
use crate::report::svg::Figure;
use crate::weighting::Norm;

/// A document's neighbours under raw, L1 and L2, side by side
#[derive(Args, Clone, Debug)]
pub struct CompareArgs {
    /// The document
    #[arg(long, value_name = "DOC", allow_hyphen_values = true)]
    doc: String,
    /// How many neighbours under each norm
    #[arg(long, value_name = "K|all", default_value = "10")]
    top: Top,
}

pub fn run(args: &CompareArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let doc = model.corpus.find(&args.doc)?;
    let lists = Comparison::of(model, doc, args.top.rows()).lists;
    if context.wants_figure {
        let panel = |(norm, found): (Norm, &Vec<Neighbour>)| {
            chart::neighbours::scores(model, doc, found, norm.label(), Colour::of_norm(norm))
        };
        let title = format!("The neighbours of {} under each norm", model.name(doc));
        return context.draw(&Figure::side_by_side(
            model,
            title,
            lists.iter().map(panel).collect(),
        ));
    }
    let longest = lists.values().iter().map(Vec::len).max().unwrap_or(0);
    if longest == 0 {
        context.console.note(&neighbours::why_alone(model, doc));
    }
    let mut sheet = context.sheet(&[
        "rank",
        "raw",
        "raw_score",
        "l1",
        "l1_score",
        "l2",
        "l2_score",
    ]);
    sheet.extend(longest, |at, rows| {
        let mut cells = vec![Value::from(at + 1)];
        for list in lists.values() {
            let neighbour = list.get(at);
            cells.push(neighbour.map(|other| model.name(other.doc)).into());
            cells.push(neighbour.map(|other| other.score).into());
        }
        rows.push(cells);
    })?;
    Ok(sheet.finish()?)
}
