//! Five-fold cross-validation: a labelled document is predicted by what was learnt without its fold.

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::{Classifier, Prediction};
use crate::analysis::{Model, sample};
use crate::base::{Cancelled, Choice, DocId, Id};
use crate::corpus::GroupId;

const FOLDS: usize = 5;
/// Any fixed seed makes the folds the same on every run.
const SEED: u64 = 0;

/// A labelled document of the corpus.
#[derive(Clone, Copy)]
pub struct Example {
    pub doc: DocId,
    pub group: GroupId,
    fold: u8,
}

/// The labelled documents, dealt into folds that each have the same share of every group.
pub struct Folds {
    /// Those that are learnt from, in the corpus's order.
    pub examples: Vec<Example>,
    /// By document of the corpus.
    fold_of: Vec<Option<u8>>,
}

/// One round of learning, with the documents that it predicts.
pub struct Round {
    /// The fold that is not learnt from. Unlabelled and new documents need none.
    held_out: Option<u8>,
    pub docs: Vec<DocId>,
    /// Where each of `docs` stands among all that were asked for.
    positions: Vec<usize>,
}

impl Round {
    pub fn learns_from(&self, example: &Example) -> bool {
        self.held_out != Some(example.fold)
    }
}

impl Folds {
    /// Fails unless there are two groups to tell apart.
    pub fn new(classifier: &Classifier, model: &Model) -> Result<Self> {
        let labelled = classifier.labelled(model);
        let group_of = |doc: &DocId| model.corpus.group(*doc);
        let mut dealt = labelled.clone();
        // Neighbouring documents are often alike, and their order may have a period of five.
        fastrand::Rng::with_seed(SEED).shuffle(&mut dealt);
        dealt.sort_by_key(group_of);
        ensure!(
            dealt.first().and_then(group_of) != dealt.last().and_then(group_of),
            "the method {} needs labelled documents of two groups or more",
            classifier.method.name()
        );
        let mut fold_of = vec![None; model.corpus.len()];
        for (position, doc) in dealt.iter().enumerate() {
            fold_of[doc.index()] = Some((position % FOLDS) as u8);
        }
        let example = |doc: DocId| {
            Some(Example {
                doc,
                group: group_of(&doc)?,
                fold: fold_of[doc.index()]?,
            })
        };
        let learnt = sample(labelled, classifier.most_examples);
        let examples = learnt.into_iter().filter_map(example).collect();
        Ok(Self { examples, fold_of })
    }

    /// A fifth of the examples.
    pub fn first_fold(&self) -> Vec<DocId> {
        let members = self.examples.iter().filter(|example| example.fold == 0);
        members.map(|example| example.doc).collect()
    }

    /// The rounds that it takes to predict these documents of `model`.
    pub fn rounds(&self, model: &Model, docs: &[DocId]) -> Vec<Round> {
        let held_out = (0..FOLDS as u8).map(Some).chain([None]);
        let empty_round = |held_out| Round {
            held_out,
            docs: Vec::new(),
            positions: Vec::new(),
        };
        let mut rounds: Vec<Round> = held_out.map(empty_round).collect();
        for (position, &doc) in docs.iter().enumerate() {
            let fold = if model.is_new() {
                None
            } else {
                self.fold_of[doc.index()]
            };
            let round = &mut rounds[fold.map_or(FOLDS, usize::from)];
            round.docs.push(doc);
            round.positions.push(position);
        }
        rounds.retain(|round| !round.docs.is_empty());
        rounds
    }
}

/// Runs the rounds side by side, and puts their predictions in the order in which the documents were asked for.
pub fn run(
    rounds: &[Round],
    predict: impl Fn(&Round) -> Result<Vec<Option<Prediction>>, Cancelled> + Send + Sync,
) -> Result<Vec<Option<Prediction>>> {
    let outcomes = rounds.par_iter().with_max_len(1).map(predict);
    let outcomes: Vec<Vec<Option<Prediction>>> = outcomes.collect::<Result<_, Cancelled>>()?;
    let mut predictions = vec![None; rounds.iter().map(|round| round.docs.len()).sum()];
    for (round, outcome) in rounds.iter().zip(outcomes) {
        for (&position, prediction) in round.positions.iter().zip(outcome) {
            predictions[position] = prediction;
        }
    }
    Ok(predictions)
}
