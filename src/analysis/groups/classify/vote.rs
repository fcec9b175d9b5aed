//! Predicts a group by the vote of the nearest labelled documents.

use anyhow::Result;

use super::{Basis, Classifier, Prediction};
use crate::analysis::similarity::neighbours::{self, Neighbour, NeighbourFilter};
use crate::analysis::similarity::{all_pairs, scoring};
use crate::analysis::{Model, Scored, top_k};
use crate::base::{DocId, PerVariant, Progress};
use crate::corpus::{Corpus, GroupId};
use crate::weighting::Norm;

/// A document without a labelled neighbour gets no prediction.
pub fn predict(
    classifier: &Classifier,
    model: &Model,
    norms: &[Norm],
    docs: &[DocId],
    progress: &Progress,
) -> Result<PerVariant<Norm, Vec<Option<Prediction>>>> {
    let reference = model.reference();
    let voters = neighbours::mask(reference, &classifier.labelled(reference));
    let filter = NeighbourFilter {
        among: Some(&voters),
        ..NeighbourFilter::top(classifier.voters)
    };
    let mut predictions = PerVariant::new(norms.iter().copied(), |_| Vec::new());
    all_pairs::for_each_under(model, norms, docs, filter, progress, |norm, _, lists| {
        predictions[norm].extend(lists.iter().map(|voters| vote(&reference.corpus, voters)));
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
    let winner = tallies.min_by(top_k::better_first)?;
    let voter = voters[winner.id].doc;
    Some(Prediction {
        group: corpus.group(voter)?,
        score: scoring::round_score(winner.score / total(&ballots)).min(1.0),
        basis: Basis::Voter(voter),
    })
}
