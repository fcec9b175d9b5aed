//! The `evaluate` command.

use anyhow::{Result, ensure};
use clap::Args;

use crate::analysis::formulas::evaluate::Evaluation;
use crate::answers;
use crate::chart;
use crate::cli::context::Context;
use crate::cli::vary_flag::VaryFlag;
use crate::corpus::NO_JUDGED_QUERIES;
use crate::output::svg::Figure;
use crate::settings::Settings;
use crate::weighting::Variant;

/// How well each norm, TF, IDF or preset answers judged queries
#[derive(Args, Clone, Debug)]
pub struct EvaluateArgs {
    #[command(flatten)]
    vary: VaryFlag,
    /// Print each query's figures, from the one on which the variants differ most
    #[arg(long)]
    pub(super) per_query: bool,
}

pub fn check(args: &EvaluateArgs, settings: &Settings) -> Result<()> {
    ensure!(settings.corpus.has_judged_queries(), NO_JUDGED_QUERIES);
    args.vary.check(settings)
}

pub fn run(args: &EvaluateArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let matched = model.corpus.judged_queries()?;
    context.remark(&matched.remarks);
    let models = args.vary.models(&context)?;
    let feedback = context.settings.feedback;
    let evaluation = Evaluation::of(&models, matched.queries, feedback, context.progress)?;
    if context.wants_figure {
        let variants: Vec<Variant> = models.variants().collect();
        let curves = chart::evaluation::precision_recall(&evaluation, &variants);
        return context.draw(&Figure::single(model, curves));
    }
    let part = args.vary.part();
    if args.per_query {
        context.print(answers::evaluate::per_query(model, &evaluation, part))
    } else {
        context.print(answers::evaluate::means(model, &evaluation, part))
    }
}
