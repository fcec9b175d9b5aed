//! Commands about groups and clusters.

use anyhow::{Context as _, Result, ensure};

use super::{Context, chosen};
use crate::analysis::clusters::{self, Search};
use crate::analysis::{classify, groups};
use crate::base::number::{counted, percent};
use crate::base::{DocId, Id, Value};
use crate::corpus::{Corpus, GroupId};

fn group_names(corpus: &Corpus) -> Result<&[String]> {
    ensure!(
        !corpus.groups().is_empty(),
        "no document has a group; sort the files into folders, name a --group-column, or try tfidf clusters"
    );
    Ok(corpus.groups())
}

pub fn groups(mut context: Context<'_>, top: usize) -> Result<()> {
    let model = context.model;
    let names = group_names(&model.corpus)?;
    let profiles = groups::of_corpus(model, top, context.progress)?;
    Ok(context
        .sheet(&["group", "documents", "terms"])
        .list(&profiles, |at, profile| {
            [
                names[at].as_str().into(),
                profile.docs.len().into(),
                Value::List(profile.words(model, top)),
            ]
        })?)
}

pub fn classify(
    mut context: Context<'_>,
    doc: Option<&str>,
    unlabelled: &[String],
    top: usize,
) -> Result<()> {
    let Context {
        model,
        console,
        progress,
        ..
    } = context;
    let names = group_names(&model.corpus)?;
    let find = |wanted: &String| {
        let found = names
            .iter()
            .position(|name| name == wanted)
            .map(|at| at as GroupId);
        found.with_context(|| format!("no group is called {wanted}; tfidf groups lists them"))
    };
    let set_aside: Vec<GroupId> = unlabelled.iter().map(find).collect::<Result<_>>()?;
    let docs = chosen(model, doc)?;
    let predictions = classify::predict(model, &docs, top, &set_aside, progress)?;
    context
        .sheet(&["doc", "group", "predicted", "score"])
        .list(&predictions, |at, prediction| {
            let (group, share) = prediction
                .map(|won| (names[won.group as usize].as_str(), won.share))
                .unzip();
            [
                model.name(docs[at]).into(),
                model.corpus.group_name(docs[at]).into(),
                group.into(),
                share.into(),
            ]
        })?;
    let accuracy = classify::accuracy(&model.corpus, &docs, &predictions, &set_aside);
    if accuracy.labelled > 1 {
        let share = |count: usize| percent(count as f64 / accuracy.labelled as f64);
        let (right, baseline, judged) = (
            share(accuracy.right),
            share(accuracy.baseline),
            counted(accuracy.labelled, "labelled document"),
        );
        console.note(&format!(
            "{right} of {judged} are predicted right; guessing the largest group gives {baseline}."
        ));
    }
    Ok(())
}

pub fn clusters(mut context: Context<'_>, count: usize, starts: usize, seed: u64) -> Result<()> {
    let model = context.model;
    let found = clusters::find(
        model,
        Search {
            count,
            starts,
            seed,
        },
        context.progress,
    )
    .with_context(|| format!("--count {count}"))?;
    let names: Vec<String> = (0..count as u32)
        .map(|cluster| found.name(model, cluster))
        .collect();
    Ok(context
        .sheet(&["doc", "cluster", "score"])
        .list(&found.places, |doc, place| {
            let (name, cosine) = place
                .map(|(cluster, cosine)| (names[cluster as usize].as_str(), cosine))
                .unzip();
            [
                model.name(DocId::new(doc)).into(),
                name.into(),
                cosine.into(),
            ]
        })?)
}
