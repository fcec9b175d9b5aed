//! The `norms` command.

use anyhow::Result;
use clap::Args;

use crate::analysis::formulas::norms;
use crate::answers;
use crate::base::DocId;
use crate::cli::context::Context;
use crate::cli::flags::Top;
use crate::cli::vary_flag::VaryFlag;

/// What each norm, TF, IDF or preset does to everybody's neighbours
#[derive(Args, Clone, Debug)]
pub struct NormsArgs {
    /// How many neighbours of each document are measured
    #[arg(long, value_name = "K|all", default_value = "10")]
    top: Top,
    #[command(flatten)]
    pub(super) vary: VaryFlag,
}

pub fn run(args: &NormsArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let docs: Vec<DocId> = model.corpus.docs().collect();
    let models = args.vary.models(&context)?;
    let figures = norms::bias(&models, &docs, args.top.rows(), context.progress)?;
    context.print(answers::norms::of(model, args.vary.part(), figures))
}
