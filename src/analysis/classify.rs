//! Which group does this document belong to, by its neighbours?

use anyhow::Result;

use super::neighbours::{Neighbour, NeighbourFilter};
use super::{Model, Scored, all_pairs, ranking, scoring};
use crate::base::{DocId, Progress};
use crate::corpus::{Corpus, GroupId};

/// The outcome of one document's vote.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prediction {
    /// The group with the highest sum of scores.
    pub group: GroupId,
    /// Its share of all the scores.
    pub share: f64,
    /// Its nearest voter.
    pub witness: DocId,
}

/// A document's group, unless that is one whose label is set aside.
pub fn label(corpus: &Corpus, doc: DocId, set_aside: &[GroupId]) -> Option<GroupId> {
    corpus.group(doc).filter(|group| !set_aside.contains(group))
}

/// Lets the `top` nearest labelled documents vote on each of `docs`. One without any gets no prediction.
pub fn predict(
    model: &Model,
    docs: &[DocId],
    top: usize,
    set_aside: &[GroupId],
    progress: &Progress,
) -> Result<Vec<Option<Prediction>>> {
    let corpus = &model.corpus;
    let voters: Vec<bool> = corpus
        .docs()
        .map(|doc| label(corpus, doc, set_aside).is_some())
        .collect();
    let mut predictions = Vec::with_capacity(docs.len());
    all_pairs::for_each(
        model,
        docs,
        NeighbourFilter {
            among: Some(&voters),
            ..NeighbourFilter::top(top)
        },
        progress,
        |_, lists| {
            predictions.extend(lists.iter().map(|voters| vote(corpus, voters)));
            Ok(())
        },
    )?;
    Ok(predictions)
}

/// A tie goes to the group with the nearest voter.
fn vote(corpus: &Corpus, voters: &[Neighbour]) -> Option<Prediction> {
    let mut ballots: Vec<(GroupId, u32)> = (0..)
        .zip(voters)
        .filter_map(|(at, voter)| Some((corpus.group(voter.doc)?, at)))
        .collect();
    ballots.sort_unstable();
    let sum = |ballots: &[(GroupId, u32)]| {
        ballots
            .iter()
            .map(|&(_, at)| voters[at as usize].score)
            .sum::<f64>()
    };
    let tallies = ballots.chunk_by(|a, b| a.0 == b.0).map(|group| Scored {
        id: group[0].1,
        score: scoring::round_score(sum(group)),
    });
    let winner = tallies.min_by(ranking::better_first)?;
    let witness = voters[winner.id as usize].doc;
    Some(Prediction {
        group: corpus.group(witness)?,
        share: scoring::round_score(winner.score / sum(&ballots)).min(1.0),
        witness,
    })
}

/// How well predictions match labels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Accuracy {
    /// The labelled documents among those judged.
    pub labelled: usize,
    /// How many of them were predicted right.
    pub right: usize,
    /// How many are in the largest group, which is what always guessing that would get right.
    pub baseline: usize,
}

/// Scores the predictions for `docs`.
pub fn accuracy(
    corpus: &Corpus,
    docs: &[DocId],
    predictions: &[Option<Prediction>],
    set_aside: &[GroupId],
) -> Accuracy {
    let (mut sizes, mut right) = (vec![0; corpus.groups().len()], 0);
    for (&doc, prediction) in docs.iter().zip(predictions) {
        if let Some(group) = label(corpus, doc, set_aside) {
            sizes[group as usize] += 1;
            right += usize::from(prediction.is_some_and(|prediction| prediction.group == group));
        }
    }
    Accuracy {
        labelled: sizes.iter().sum(),
        right,
        baseline: sizes.into_iter().max().unwrap_or(0),
    }
}
