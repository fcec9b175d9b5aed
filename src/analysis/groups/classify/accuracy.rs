//! Accuracy, balanced accuracy, precision and recall.

use anyhow::Result;

use super::folds::Folds;
use super::{Classifier, Method, Prediction, SAMPLE};
use crate::analysis::formulas::significance::Leaderboard;
use crate::analysis::{Model, sample};
use crate::base::{DocId, PerVariant, Progress};
use crate::corpus::GroupId;
use crate::weighting::Norm;

/// The outcome for one group, among the labelled documents.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GroupAccuracy {
    /// The group.
    pub group: GroupId,
    /// The documents that are in it.
    pub documents: usize,
    /// The documents that were predicted to be in it.
    pub predicted: usize,
    /// The documents that are both.
    pub right: usize,
}

impl GroupAccuracy {
    /// The share of its predictions that are right, unless it was never predicted.
    pub fn precision(&self) -> Option<f64> {
        (self.predicted > 0).then(|| self.right as f64 / self.predicted as f64)
    }

    /// Whether it has documents, but was predicted for none.
    pub fn is_never_predicted(&self) -> bool {
        self.documents > 0 && self.predicted == 0
    }

    /// The share of its documents that were found, unless it has none.
    pub fn recall(&self) -> Option<f64> {
        (self.documents > 0).then(|| self.right as f64 / self.documents as f64)
    }
}

/// The outcome for the labelled documents. One that got no prediction counts as wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct Accuracy {
    /// One for each group, in their order.
    pub groups: Vec<GroupAccuracy>,
    /// Whether each labelled document was predicted right, for a test against another classifier. A baseline has none.
    pub successes: Vec<bool>,
}

impl Accuracy {
    /// Scores the predictions for `docs`.
    pub fn of(
        classifier: &Classifier,
        model: &Model,
        docs: &[DocId],
        predictions: &[Option<Prediction>],
    ) -> Self {
        let untested = |group| GroupAccuracy {
            group,
            ..GroupAccuracy::default()
        };
        let all_groups = 0..model.grouping().len() as GroupId;
        let mut groups: Vec<GroupAccuracy> = all_groups.map(untested).collect();
        let mut successes = Vec::new();
        for (&doc, prediction) in docs.iter().zip(predictions) {
            let Some(label) = classifier.label(model, doc) else {
                continue;
            };
            groups[label as usize].documents += 1;
            successes.push(
                prediction
                    .as_ref()
                    .is_some_and(|winner| winner.group == label),
            );
            if let Some(prediction) = prediction {
                let predicted = &mut groups[prediction.group as usize];
                predicted.predicted += 1;
                predicted.right += usize::from(prediction.group == label);
            }
        }
        Self { groups, successes }
    }

    /// The groups that have a labelled document.
    fn tested(&self) -> impl Iterator<Item = &GroupAccuracy> {
        self.groups.iter().filter(|group| group.documents > 0)
    }

    /// The number of labelled documents.
    pub fn labelled(&self) -> usize {
        self.groups.iter().map(|group| group.documents).sum()
    }

    /// How many of them were predicted right.
    pub fn right(&self) -> usize {
        self.groups.iter().map(|group| group.right).sum()
    }

    /// The share of them that were predicted right.
    pub fn share(&self) -> f64 {
        self.right() as f64 / self.labelled().max(1) as f64
    }

    /// The mean recall, in which a small group counts as much as a large one.
    pub fn balanced(&self) -> f64 {
        let recalls = self.groups.iter().filter_map(GroupAccuracy::recall);
        recalls.fold(0.0, |sum, recall| sum + recall) / self.tested().count().max(1) as f64
    }

    /// The groups that have documents, but were predicted for none.
    pub fn never_predicted(&self) -> Vec<GroupId> {
        let missed = self
            .groups
            .iter()
            .filter(|group| group.is_never_predicted());
        missed.map(|group| group.group).collect()
    }

    /// The outcome of always guessing the largest group.
    pub fn baseline(&self) -> Self {
        let mut groups = self.groups.clone();
        for group in &mut groups {
            group.predicted = 0;
            group.right = 0;
        }
        if let Some(largest) = groups.iter_mut().max_by_key(|group| group.documents) {
            largest.predicted = self.labelled();
            largest.right = largest.documents;
        }
        Self {
            groups,
            successes: Vec::new(),
        }
    }
}

impl Classifier {
    /// The corpus's own labelled documents, or a sample of them if they are many.
    pub fn test_sample(&self, model: &Model) -> Result<Vec<DocId>> {
        let mut docs = self.labelled(model);
        if docs.len() > SAMPLE && self.method != Method::Neighbours {
            // A sample from one fold takes one round of learning, and not five.
            docs = Folds::new(self, model)?.first_fold();
        }
        Ok(sample(docs, SAMPLE))
    }

    /// The accuracy on `docs` under each of some distinct norms.
    pub fn test(
        &self,
        model: &Model,
        norms: &[Norm],
        docs: &[DocId],
        progress: &Progress,
    ) -> Result<PerVariant<Norm, Accuracy>> {
        let score =
            |predictions: &[Option<Prediction>]| Accuracy::of(self, model, docs, predictions);
        if self.method == Method::Delta {
            // Delta works on counts, so one outcome serves for all.
            let accuracy = score(&self.predict(model, docs, progress)?);
            return Ok(PerVariant::new(norms.iter().copied(), |_| accuracy.clone()));
        }
        let predictions = self.predict_under(model, norms, docs, progress)?;
        Ok(PerVariant::new(norms.iter().copied(), |norm| {
            score(&predictions[norm])
        }))
    }
}

impl Leaderboard {
    /// Compares classifiers that were tested on the same documents.
    pub fn of_accuracies<'a>(accuracies: impl IntoIterator<Item = &'a Accuracy>) -> Self {
        let samples = accuracies
            .into_iter()
            .map(|accuracy| &accuracy.successes[..]);
        Self::of_successes(&samples.collect::<Vec<&[bool]>>())
    }
}
