//! The `classify` command.

use anyhow::{Result, ensure};
use clap::Args;

use super::groups::group_names;
use crate::analysis::Model;
use crate::analysis::groups::classify::{Accuracy, Classifier, GroupAccuracy, Method, Prediction};
use crate::base::number::{counted, percent};
use crate::base::{Choice, DocId, Value};
use crate::cli::context::Context;
use crate::cli::flags::Top;

/// The summary names at most so many groups that are never predicted.
const GROUPS_NAMED: usize = 8;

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
}

/// Refuses early, before a large corpus has been read for nothing.
pub fn check(args: &ClassifyArgs) -> Result<()> {
    ensure!(
        args.top.is_none() || args.method == Method::Neighbours,
        "--top cannot apply, because no neighbours vote under --method {}; leave it out",
        args.method.name()
    );
    Ok(())
}

pub fn run(args: &ClassifyArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let reference = model.reference();
    group_names(&reference.corpus)?;
    let classifier = classifier(args, model)?;
    let docs = context.chosen_docs(args.doc.as_deref())?;
    let predictions = classifier.predict(model, &docs, context.progress)?;
    if !args.by_group {
        print_predictions(&mut context, &docs, &predictions, args.reasons)?;
        let pairs = docs.iter().zip(&predictions);
        let open = pairs.filter(|(_, prediction)| prediction.is_none());
        let unpredicted: Vec<DocId> = open.map(|(&doc, _)| doc).collect();
        context.note_documents("Nothing to go by, and so no prediction, for", &unpredicted);
    }
    if args.doc.is_some() {
        return Ok(());
    }
    let mut tested = model;
    let mut accuracy = Accuracy::of(&classifier, model, &docs, &predictions);
    if model.is_new() && !has_label_of_corpus(&accuracy, reference) {
        tested = reference;
        accuracy = classifier.test_on_corpus(reference, context.progress)?;
    }
    if args.by_group {
        print_groups(&mut context, &accuracy)?;
    }
    if accuracy.labelled() > 0 {
        let summary = summary(&classifier, &accuracy, tested, model.is_new());
        context.console.note(&summary);
    }
    Ok(())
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
fn has_label_of_corpus(accuracy: &Accuracy, reference: &Model) -> bool {
    let mut shared_groups = accuracy.groups.iter().take(reference.grouping().len());
    shared_groups.any(|group| group.documents > 0)
}

fn print_predictions(
    context: &mut Context<'_>,
    docs: &[DocId],
    predictions: &[Option<Prediction>],
    has_reasons: bool,
) -> Result<()> {
    let model = context.model;
    let mut columns = vec!["doc", "group", "predicted", "score"];
    if has_reasons {
        columns.push("reasons");
    }
    let mut sheet = context.sheet(&columns);
    sheet.extend(docs.len(), |position, rows| {
        let doc = docs[position];
        let prediction = predictions[position].as_ref();
        let predicted = prediction.map(|winner| model.grouping().name(winner.group));
        let mut row: Vec<Value<'_>> = vec![
            model.name(doc).into(),
            model.corpus.group_name(doc).into(),
            predicted.into(),
            prediction.map(|winner| winner.score).into(),
        ];
        let explained = prediction.filter(|_| has_reasons);
        let reasons = explained.map_or(Vec::new(), |winner| winner.reasons(model, doc));
        if has_reasons {
            row.push(Value::List(reasons.iter().map(String::as_str).collect()));
        }
        rows.push(row);
    })?;
    Ok(sheet.finish()?)
}

fn print_groups(context: &mut Context<'_>, accuracy: &Accuracy) -> Result<()> {
    let grouping = context.model.grouping();
    let sheet = context.sheet(&["group", "documents", "precision", "recall"]);
    sheet.list(&accuracy.groups, |_, group: &GroupAccuracy| {
        [
            grouping.name(group.group).into(),
            group.documents.into(),
            group.precision().into(),
            group.recall().into(),
        ]
    })?;
    Ok(())
}

/// `tested` has the documents that the accuracy was measured on. `has_new` says that `--new` was given.
fn summary(classifier: &Classifier, accuracy: &Accuracy, tested: &Model, has_new: bool) -> String {
    let labelled = accuracy.labelled();
    let mut documents = if tested.is_new() {
        counted(labelled, "labelled new document")
    } else {
        counted(labelled, "labelled document")
    };
    if classifier.is_sample(tested, accuracy) {
        documents = format!("a sample of {documents}");
    }
    let mut preface = "";
    if has_new && !tested.is_new() {
        preface = "No new document has one of the corpus's labels. In the corpus, ";
    }
    let mut method = classifier.description(tested);
    if !tested.is_new() {
        method = format!("{method}, {}", classifier.method.precaution());
    }
    format!(
        "{preface}{} of {documents} are predicted right by {method}; guessing the largest group gives {}. Balanced accuracy is {}.{}",
        percent(accuracy.share()),
        percent(accuracy.baseline().share()),
        percent(accuracy.balanced()),
        never_predicted(accuracy, tested)
    )
}

/// A sentence with a space before it, or nothing if every group is predicted.
fn never_predicted(accuracy: &Accuracy, model: &Model) -> String {
    let groups = accuracy.never_predicted();
    let named = groups.iter().take(GROUPS_NAMED);
    let names: Vec<&str> = named.map(|&group| model.grouping().name(group)).collect();
    let names = names.join(", ");
    match groups.len() {
        0 => String::new(),
        1 => format!(" The group {names} is never predicted."),
        2..=GROUPS_NAMED => format!(" These groups are never predicted: {names}."),
        count => format!(
            " {} are never predicted, among them {names}.",
            counted(count, "group")
        ),
    }
}
