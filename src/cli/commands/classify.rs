//! The `classify` command.

use anyhow::{Result, bail};
use clap::Args;

use super::groups::group_names;
use crate::analysis::classify::{self, Accuracy};
use crate::base::number::{counted, percent};
use crate::cli::context::Context;
use crate::cli::flags::Top;
use crate::corpus::GroupId;

/// Predict each document's group from its neighbours
#[derive(Args, Clone, Debug)]
pub struct ClassifyArgs {
    /// Only this document
    #[arg(long, value_name = "DOC", allow_hyphen_values = true)]
    doc: Option<String>,
    /// Keep this group from voting, as if it had no label (repeatable)
    #[arg(long, value_name = "GROUP")]
    unlabelled: Vec<String>,
    /// How many neighbours vote
    #[arg(long, value_name = "K|all", default_value = "10")]
    top: Top,
}

pub fn run(args: &ClassifyArgs, mut context: Context<'_>) -> Result<()> {
    let model = context.model;
    let names = group_names(&model.corpus)?;
    let mut set_aside = Vec::new();
    for name in &args.unlabelled {
        set_aside.push(find_group(names, name)?);
    }
    let docs = context.chosen_docs(args.doc.as_deref())?;
    let predictions =
        classify::predict(model, &docs, args.top.rows(), &set_aside, context.progress)?;
    let sheet = context.sheet(&["doc", "group", "predicted", "score"]);
    sheet.list(&predictions, |at, prediction| {
        let predicted = prediction.map(|winner| names[winner.group as usize].as_str());
        [
            model.name(docs[at]).into(),
            model.corpus.group_name(docs[at]).into(),
            predicted.into(),
            prediction.map(|winner| winner.share).into(),
        ]
    })?;
    let accuracy = classify::accuracy(&model.corpus, &docs, &predictions, &set_aside);
    if accuracy.labelled > 1 {
        context.console.note(&summary(&accuracy));
    }
    Ok(())
}

fn find_group(names: &[String], wanted: &str) -> Result<GroupId> {
    match names.iter().position(|name| name == wanted) {
        Some(position) => Ok(position as GroupId),
        None => bail!("no group is called {wanted}; tfidf groups lists them"),
    }
}

fn summary(accuracy: &Accuracy) -> String {
    let share = |count: usize| percent(count as f64 / accuracy.labelled as f64);
    let right = share(accuracy.right);
    let baseline = share(accuracy.baseline);
    let judged = counted(accuracy.labelled, "labelled document");
    format!("{right} of {judged} are predicted right; guessing the largest group gives {baseline}.")
}
