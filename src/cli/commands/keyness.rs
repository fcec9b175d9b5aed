//! The `keyness` command.

use anyhow::Result;
use clap::Args;

use crate::analysis::groups::keyness::Keyness;
use crate::answers;
use crate::chart;
use crate::cli::context::Context;
use crate::cli::flags::Top;
use crate::output::svg::Figure;

/// The terms that one group over-uses, with the evidence
#[derive(Args, Clone, Debug)]
pub struct KeynessArgs {
    /// The group
    #[arg(long, value_name = "GROUP", allow_hyphen_values = true)]
    group: String,
    /// The group to hold it against (default: all other documents)
    #[arg(long, value_name = "GROUP", allow_hyphen_values = true)]
    other: Option<String>,
    /// How many terms
    #[arg(long, value_name = "K|all", default_value = "10")]
    top: Top,
}

pub fn run(args: &KeynessArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let keyness = Keyness::of_names(model, &args.group, args.other.as_deref())?;
    if context.request.wants_figure() {
        let chart = chart::keyness::figure(model, &keyness, args.top.rows());
        return context.draw(&Figure::single(model, chart));
    }
    context.print(answers::keyness::of(model, &keyness, args.top.rows()))
}
