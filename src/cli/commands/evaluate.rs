//! The `evaluate` command.

use anyhow::{Result, ensure};
use clap::Args;

use crate::analysis::formulas::evaluate::{Evaluation, Measures};
use crate::base::number::counted;
use crate::base::{Choice, Value};
use crate::chart;
use crate::cli::context::Context;
use crate::cli::vary_flag::VaryFlag;
use crate::corpus::NO_JUDGED_QUERIES;
use crate::output::svg::Figure;
use crate::settings::Settings;
use crate::weighting::{FormulaPart, Variant};

const MEASURES: [&str; 4] = ["map", "p_10", "ndcg_10", "recall_100"];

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
    for remark in &matched.remarks {
        context.console.note(remark);
    }
    let models = args.vary.models(&context)?;
    let feedback = context.settings.feedback;
    let evaluation = Evaluation::of(&models, matched.queries, feedback, context.progress)?;
    if context.wants_figure {
        let variants: Vec<Variant> = models.variants().collect();
        let curves = chart::evaluation::precision_recall(&evaluation, &variants);
        return context.draw(&Figure::single(model, curves));
    }
    if args.per_query {
        print_queries(&evaluation, args.vary.part(), &mut context)?;
    } else {
        print_means(&evaluation, args.vary.part(), &mut context)?;
        if let Some(example) = feedback_example(&evaluation) {
            context.console.note(&example);
        }
    }
    context.console.note(&evaluation.sentence());
    Ok(())
}

fn cells(measures: &Measures) -> [Value<'static>; 4] {
    [
        measures.average_precision,
        measures.precision_10,
        measures.ndcg_10,
        measures.recall_100,
    ]
    .map(Value::from)
}

fn print_means(
    evaluation: &Evaluation,
    part: FormulaPart,
    context: &mut Context<'_>,
) -> Result<()> {
    let part_name = part.name();
    let mut columns = vec![part_name.as_str()];
    columns.extend(MEASURES);
    let mut sheet = context.sheet(&columns);
    let variants: Vec<Variant> = evaluation.results.variants().collect();
    sheet.extend(variants.len(), |position, rows| {
        let variant = variants[position];
        let mut row = vec![Value::from(variant.name())];
        row.extend(cells(&evaluation.results[variant].mean));
        rows.push(row);
    })?;
    Ok(sheet.finish()?)
}

fn print_queries(
    evaluation: &Evaluation,
    part: FormulaPart,
    context: &mut Context<'_>,
) -> Result<()> {
    let has_feedback = evaluation.feedback > 0;
    let part_name = part.name();
    let mut columns = vec!["query", part_name.as_str()];
    columns.extend(MEASURES);
    columns.push("text");
    if has_feedback {
        columns.push("added");
    }
    let mut sheet = context.sheet(&columns);
    let disagreements = evaluation.disagreements();
    sheet.extend(disagreements.len(), |place, rows| {
        let position = disagreements[place].query;
        let query = &evaluation.queries[position];
        for (variant, results) in evaluation.results.iter() {
            let result = &results.by_query[position];
            let mut row = vec![Value::from(query.id.as_str()), variant.name().into()];
            row.extend(cells(&result.measures));
            row.push(query.text.as_str().into());
            if has_feedback {
                row.push(Value::List(
                    result.added.iter().map(String::as_str).collect(),
                ));
            }
            rows.push(row);
        }
    })?;
    Ok(sheet.finish()?)
}

/// The terms that feedback added to the first query that gained any.
fn feedback_example(evaluation: &Evaluation) -> Option<String> {
    let (variant, results) = evaluation.results.iter().last()?;
    let mut by_query = evaluation.queries.iter().zip(&results.by_query);
    let (query, result) = by_query.find(|(_, result)| !result.added.is_empty())?;
    Some(format!(
        "Under {}, feedback from {} gave query {} terms such as {}; --per-query shows the other queries.",
        variant.in_prose(),
        counted(evaluation.feedback, "document"),
        query.id,
        result.added.join(", ")
    ))
}
