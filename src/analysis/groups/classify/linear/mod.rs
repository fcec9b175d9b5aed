//! Predicts a group with a linear support vector machine for each group against the rest.
//!
//! The problem is that of scikit-learn's `LinearSVC(class_weight="balanced")`. Vectors are first scaled to a mean
//! squared length of 1, which changes nothing under L2 and keeps its C = 1 fitting under the other norms.

mod machines;

use anyhow::Result;
use rayon::prelude::*;

use self::machines::{LANES, Machines, Row, TrainingSet};
use super::folds::{self, Example, Folds, Round};
use super::{Basis, Clue, Prediction};
use crate::analysis::{Model, top_k};
use crate::base::{Cancelled, DocId, Progress};
use crate::corpus::GroupId;

/// A document without weights gets no prediction.
pub fn predict(
    folds: &Folds,
    model: &Model,
    docs: &[DocId],
    clues: usize,
    progress: &Progress,
) -> Result<Vec<Option<Prediction>>> {
    let reference = model.reference();
    let scale = unit_scale(reference, &folds.examples);
    let row = |example: &Example| Row::of(reference, example, scale);
    let learner = Learner {
        model,
        rows: folds.examples.par_iter().map(row).collect(),
        examples: &folds.examples,
        scale,
        clues,
        progress,
    };
    let rounds = folds.rounds(model, docs);
    progress.begin("Learning", rounds.len() * reference.grouping().len());
    folds::run(&rounds, |round| learner.run(round))
}

/// The factor that gives the examples with weights a mean squared length of 1.
fn unit_scale(model: &Model, examples: &[Example]) -> f64 {
    let mut squares = 0.0;
    let mut count = 0.0;
    for example in examples {
        let length = model.weights.lengths(example.doc).l2 / model.divisor(example.doc);
        if length > 0.0 {
            squares += length * length;
            count += 1.0;
        }
    }
    if squares > 0.0 {
        f64::sqrt(count / squares)
    } else {
        1.0
    }
}

/// What all rounds share.
struct Learner<'a> {
    /// It has the documents that are predicted.
    model: &'a Model,
    examples: &'a [Example],
    /// One for each example.
    rows: Vec<Row<'a>>,
    scale: f64,
    clues: usize,
    progress: &'a Progress,
}

impl Learner<'_> {
    /// Machines are trained, used and dropped a few at a time, so memory does not grow with the number of groups.
    fn run(&self, round: &Round) -> Result<Vec<Option<Prediction>>, Cancelled> {
        let learnt = self.examples.iter().zip(&self.rows);
        let rows = learnt.filter_map(|(example, row)| round.learns_from(example).then_some(row));
        let set = TrainingSet::new(self.model.reference(), rows.collect());
        let predict_among = |groups: &[GroupId]| {
            let machines = Machines::train(&set, groups, self.progress)?;
            self.progress.advance(groups.len())?;
            let docs = round.docs.par_iter();
            Ok(docs.map(|&doc| self.best(&machines, groups, doc)).collect())
        };
        let blocks = set.groups.par_chunks(LANES).with_max_len(1);
        blocks.map(predict_among).try_reduce(
            || vec![None; round.docs.len()],
            |earlier, later| Ok(better_of_each(earlier, later)),
        )
    }

    /// The one of these groups whose machine gives a document the highest value.
    fn best(&self, machines: &Machines, groups: &[GroupId], doc: DocId) -> Option<Prediction> {
        if self.model.weights.lengths(doc).l2 == 0.0 {
            return None;
        }
        let vector = || {
            let weights = self.model.vector(doc);
            weights.map(|(term, weight)| (term, weight * self.scale))
        };
        let values = machines.decide(vector());
        let mut lane = 0;
        for other in 1..groups.len() {
            if values[other] > values[lane] {
                lane = other;
            }
        }
        let mut clues = Vec::new();
        if self.clues > 0 {
            let parts = vector().map(|(term, weight)| (term, weight * machines.weight(term, lane)));
            for part in top_k::best(parts.filter(|&(_, part)| part > 0.0), self.clues) {
                clues.push(Clue {
                    term: part.id,
                    is_avoided: false,
                });
            }
        }
        Some(Prediction {
            group: groups[lane],
            score: values[lane],
            basis: Basis::Clues(clues),
        })
    }
}

/// For each document, the prediction with the higher score. A tie goes to the earlier group.
fn better_of_each(
    mut earlier: Vec<Option<Prediction>>,
    later: Vec<Option<Prediction>>,
) -> Vec<Option<Prediction>> {
    let score = |prediction: &Option<Prediction>| prediction.as_ref().map(|one| one.score);
    for (best, candidate) in earlier.iter_mut().zip(later) {
        if score(&candidate) > score(best) {
            *best = candidate;
        }
    }
    earlier
}
