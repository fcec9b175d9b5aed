//! The `evaluate` command.

use anyhow::{Result, ensure};
use clap::Args;

use crate::analysis::formulas::evaluate::{Bands, Evaluation, Trial};
use crate::analysis::formulas::grid::Part;
use crate::answers;
use crate::base::PerVariant;
use crate::chart::{self, Chart};
use crate::cli::context::Context;
use crate::cli::vary_flag::VaryFlag;
use crate::corpus::NO_JUDGED_QUERIES;
use crate::output::svg::Figure;
use crate::settings::Settings;
use crate::weighting::FormulaPart;

/// How well each norm, or any varied formula, answers judged queries
#[derive(Args, Clone, Debug)]
pub struct EvaluateArgs {
    #[command(flatten)]
    vary: VaryFlag,
    /// Print each query's figures, from the one on which the variants differ most
    #[arg(long)]
    pub(super) per_query: bool,
    /// Print how often documents of each length are relevant, and how often they are retrieved
    #[arg(long, conflicts_with = "per_query")]
    by_length: bool,
}

pub fn check(args: &EvaluateArgs, settings: &Settings) -> Result<()> {
    ensure!(settings.corpus.has_judged_queries(), NO_JUDGED_QUERIES);
    args.vary.check(settings)
}

pub fn run(args: &EvaluateArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let matched = model.corpus.judged_queries()?;
    context.remark(&matched.remarks);
    let (settings, progress) = (context.settings, context.progress);
    let trial = Trial {
        queries: matched.queries,
        feedback: settings.feedback,
        bands: args.by_length.then(|| Bands::of(model)),
    };
    let grid = args.vary.grid(settings);
    let results = settings.measure_grid(model, &grid, progress, |model, norms| {
        PerVariant::try_new(norms.iter().copied(), |norm| {
            trial.run(&model.with_norm(norm), progress)
        })
    })?;
    let evaluation = Evaluation::new(trial, &grid, results);
    let shown: Vec<usize> = (0..grid.size()).collect();
    let figure = |mut chart: Chart| {
        // The caption gives the model's own formula, which then has no slope.
        if args.vary.lists_pivoted()
            && !evaluation
                .parts
                .contains(&Part::Formula(FormulaPart::Slope))
        {
            chart.note += &format!(
                " The pivoted norm has a slope of {}.",
                model.formula().slope
            );
        }
        Figure::single(model, chart)
    };
    match evaluation.by_length() {
        Some(lengths) if context.request.wants_figure() => {
            let shares = chart::evaluation::by_length(&evaluation, &lengths, &shown);
            context.draw(&figure(shares))
        }
        Some(lengths) => context.print(answers::evaluate::by_length(model, &evaluation, &lengths)),
        None if context.request.wants_figure() => {
            let curves = chart::evaluation::precision_recall(&evaluation, &shown);
            context.draw(&figure(curves))
        }
        None if args.per_query => context.print(answers::evaluate::per_query(model, &evaluation)),
        None => context.print(answers::evaluate::means(model, &evaluation)),
    }
}
