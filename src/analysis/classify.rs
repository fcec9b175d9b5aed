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
    let filter = NeighbourFilter {
        among: Some(&voters),
        ..NeighbourFilter::top(top)
    };
    all_pairs::for_each(model, docs, filter, progress, |_, lists| {
        predictions.extend(lists.iter().map(|voters| vote(corpus, voters)));
        Ok(())
    })?;
    Ok(predictions)
}

/// One voter's part in a vote.
struct Ballot {
    group: GroupId,
    /// Its place among the neighbours, from the nearest.
    rank: usize,
    score: f64,
}

/// A tie goes to the group with the nearest voter.
fn vote(corpus: &Corpus, voters: &[Neighbour]) -> Option<Prediction> {
    let mut ballots = Vec::with_capacity(voters.len());
    for (rank, voter) in voters.iter().enumerate() {
        if let Some(group) = corpus.group(voter.doc) {
            ballots.push(Ballot {
                group,
                rank,
                score: voter.score,
            });
        }
    }
    ballots.sort_unstable_by_key(|ballot| (ballot.group, ballot.rank));
    let total = |ballots: &[Ballot]| ballots.iter().map(|ballot| ballot.score).sum::<f64>();
    // Each group is known by the rank of its nearest voter, which so breaks a tie.
    let tallies = ballots
        .chunk_by(|a, b| a.group == b.group)
        .map(|ballots| Scored {
            id: ballots[0].rank,
            score: scoring::round_score(total(ballots)),
        });
    let winner = tallies.min_by(ranking::better_first)?;
    let witness = voters[winner.id].doc;
    Some(Prediction {
        group: corpus.group(witness)?,
        share: scoring::round_score(winner.score / total(&ballots)).min(1.0),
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

impl Accuracy {
    /// A number of documents as a share of the labelled ones.
    pub fn share(&self, count: usize) -> f64 {
        count as f64 / self.labelled.max(1) as f64
    }
}

/// Scores the predictions for `docs`.
pub fn accuracy(
    corpus: &Corpus,
    docs: &[DocId],
    predictions: &[Option<Prediction>],
    set_aside: &[GroupId],
) -> Accuracy {
    let mut sizes = vec![0; corpus.groups().len()];
    let mut right = 0;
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
