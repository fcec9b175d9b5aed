//! The `classify` command.

use anyhow::{Result, ensure};
use clap::Args;

use super::groups::group_names;
use crate::analysis::Model;
use crate::analysis::groups::classify::{Accuracy, Classifier, Method};
use crate::answers::classify::{self, Row};
use crate::base::Choice;
use crate::cli::context::Context;
use crate::cli::flags::Top;
use crate::cli::vary_flag::VaryFlag;
use crate::settings::Settings;

/// Predict each document's group
#[derive(Args, Clone, Debug)]
pub struct ClassifyArgs {
    /// Only this document
    #[arg(long, value_name = "DOC", allow_hyphen_values = true)]
    doc: Option<String>,
    /// How groups are predicted
    #[arg(long, value_name = "METHOD", default_value = "neighbours")]
    method: Method,
    /// Learn nothing from this group, as if it had no label (repeatable)
    #[arg(long, value_name = "GROUP")]
    unlabelled: Vec<String>,
    /// How many neighbours vote (default: 10)
    #[arg(long, value_name = "K|all")]
    top: Option<Top>,
    /// Add the terms behind each prediction
    #[arg(long)]
    reasons: bool,
    /// Print each group's precision and recall in place of the predictions
    #[arg(long, conflicts_with_all = ["doc", "reasons"])]
    by_group: bool,
    #[command(flatten)]
    vary: VaryFlag,
}

/// Refuses early, before a large corpus has been read for nothing.
pub fn check(args: &ClassifyArgs, settings: &Settings) -> Result<()> {
    ensure!(
        args.top.is_none() || args.method == Method::Neighbours,
        "--top cannot apply, because no neighbours vote under --method {}; leave it out",
        args.method.name()
    );
    ensure!(
        !args.vary.is_given() || !(args.doc.is_some() || args.reasons || args.by_group),
        "--vary prints each variant's accuracy, so --doc, --reasons and --by-group cannot apply"
    );
    args.vary.check(settings)
}

pub fn run(args: &ClassifyArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let reference = model.reference();
    group_names(&reference.corpus)?;
    let classifier = classifier(args, model)?;
    if args.vary.is_given() {
        return compare_variants(args, &classifier, context);
    }
    let docs = context.chosen_docs(args.doc.as_deref())?;
    let predictions = classifier.predict(model, &docs, context.progress)?;
    let mut tested = model;
    let mut accuracy = Accuracy::of(&classifier, model, &docs, &predictions);
    let mut summary = None;
    if args.doc.is_none() {
        if has_only_unlabelled_new(&classifier, model) {
            tested = reference;
            accuracy = classifier.test_on_corpus(reference, context.progress)?;
        }
        summary = (accuracy.labelled() > 0)
            .then(|| classify::summary(&classifier, &accuracy, tested, model.is_new()));
    }
    if args.by_group {
        return context.print(classify::by_group(model, &accuracy).with_summary(summary));
    }
    let pairs = docs.into_iter().zip(predictions);
    let rows: Vec<Row> = pairs
        .map(|(doc, prediction)| Row { doc, prediction })
        .collect();
    let unpredicted = classify::unpredicted(model, &rows);
    let mut answer = classify::predictions(model, args.method, rows);
    if args.reasons {
        answer = classify::with_reasons(answer, args.method);
    }
    context.print(answer.with_remarks(unpredicted).with_summary(summary))
}

fn compare_variants(
    args: &ClassifyArgs,
    classifier: &Classifier,
    mut context: Context<'_>,
) -> Result<()> {
    let (model, settings, progress) = (context.model, context.settings, context.progress);
    let (tested, docs) = if has_only_unlabelled_new(classifier, model) {
        (
            model.reference(),
            classifier.test_sample(model.reference())?,
        )
    } else {
        let has_label = |&doc: &_| classifier.label(model, doc).is_some();
        (model, model.corpus.docs().filter(has_label).collect())
    };
    ensure!(
        !docs.is_empty(),
        "no document has a label, so --vary has no accuracy to compare"
    );
    let grid = args.vary.grid(settings);
    let accuracies = settings.measure_grid(tested, &grid, progress, |model, norms| {
        classifier.test(model, norms, &docs, progress)
    })?;
    context.print(classify::variants(
        classifier,
        &grid,
        &accuracies,
        tested,
        model.is_new(),
    ))
}

fn classifier(args: &ClassifyArgs, model: &Model) -> Result<Classifier> {
    let mut classifier = Classifier::new(args.method);
    classifier.explains = args.reasons;
    if let Some(top) = args.top {
        classifier.voters = top.rows();
    }
    for name in &args.unlabelled {
        classifier.set_aside.push(model.grouping().find(name)?);
    }
    Ok(classifier)
}

/// New documents may be in folders such as `inbox`, which are no labels unless the corpus has one of them too.
fn has_only_unlabelled_new(classifier: &Classifier, model: &Model) -> bool {
    let known_groups = model.reference().grouping().len();
    let mut labels = model
        .corpus
        .docs()
        .filter_map(|doc| classifier.label(model, doc));
    model.is_new() && labels.all(|group| group as usize >= known_groups)
}
