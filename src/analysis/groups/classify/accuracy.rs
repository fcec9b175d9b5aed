//! How well do predictions match labels?

use super::{Classifier, Prediction};
use crate::analysis::Model;
use crate::base::DocId;
use crate::corpus::GroupId;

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
        for (&doc, prediction) in docs.iter().zip(predictions) {
            let Some(label) = classifier.label(model, doc) else {
                continue;
            };
            groups[label as usize].documents += 1;
            if let Some(prediction) = prediction {
                let predicted = &mut groups[prediction.group as usize];
                predicted.predicted += 1;
                predicted.right += usize::from(prediction.group == label);
            }
        }
        Self { groups }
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
        Self { groups }
    }
}
