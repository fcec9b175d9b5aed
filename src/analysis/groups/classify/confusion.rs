//! The confusion matrix: how often each group is predicted for each other one.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Prediction;
use crate::base::DocId;
use crate::corpus::{GroupId, Grouping};

/// A cell of a confusion matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Outcome {
    /// The group that a document is in.
    pub actual: GroupId,
    /// The group that it was predicted to be in.
    pub predicted: GroupId,
}

/// A document with its prediction.
#[derive(Clone, Debug, PartialEq)]
pub struct Predicted {
    /// The document.
    pub doc: DocId,
    /// What was predicted for it.
    pub prediction: Prediction,
}

/// The documents that have both a group and a prediction, sorted by the two.
#[derive(Clone, Debug, Default)]
pub struct ConfusionMatrix {
    cells: BTreeMap<Outcome, Vec<Predicted>>,
}

impl ConfusionMatrix {
    /// Sorts `docs`, each of which has its place in `predictions`.
    pub fn new(grouping: &Grouping, docs: &[DocId], predictions: &[Option<Prediction>]) -> Self {
        let mut matrix = Self::default();
        for (&doc, prediction) in docs.iter().zip(predictions) {
            if let Some(actual) = grouping.group(doc)
                && let Some(prediction) = prediction.clone()
            {
                let outcome = Outcome {
                    actual,
                    predicted: prediction.group,
                };
                matrix
                    .cells
                    .entry(outcome)
                    .or_default()
                    .push(Predicted { doc, prediction });
            }
        }
        matrix
    }

    /// The documents of one cell, in their order.
    pub fn docs(&self, outcome: Outcome) -> &[Predicted] {
        self.cells.get(&outcome).map_or(&[], Vec::as_slice)
    }

    /// The fullest cell off the diagonal. Groups that are set aside come first, since they are what the user asks about.
    pub fn commonest_mistake(&self, set_aside: &[GroupId]) -> Option<Outcome> {
        let mistakes = self
            .cells
            .keys()
            .filter(|outcome| outcome.actual != outcome.predicted);
        mistakes.copied().max_by_key(|&outcome| {
            (
                set_aside.contains(&outcome.actual),
                self.docs(outcome).len(),
                Reverse(outcome),
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::groups::classify::Basis;
    use crate::base::Id;

    #[test]
    fn each_document_with_a_group_and_a_prediction_is_in_one_cell() {
        let actual = vec![Some(0), Some(0), Some(0), Some(1), Some(1), None];
        let grouping = Grouping::new("kind", vec!["a".into(), "b".into()], actual);
        let predict = |group| Prediction {
            group,
            score: 1.0,
            basis: Basis::Voter(DocId::new(0)),
        };
        let predictions =
            [Some(1), Some(0), Some(1), Some(0), None, Some(1)].map(|group| group.map(predict));
        let matrix =
            ConfusionMatrix::new(&grouping, &[0, 1, 2, 3, 4, 5].map(DocId::new), &predictions);
        let cell = |actual, predicted| Outcome { actual, predicted };
        let sizes =
            [cell(0, 0), cell(0, 1), cell(1, 0), cell(1, 1)].map(|cell| matrix.docs(cell).len());
        assert_eq!(sizes, [1, 2, 1, 0]);
        assert_eq!(matrix.commonest_mistake(&[]), Some(cell(0, 1)));
        assert_eq!(matrix.commonest_mistake(&[1]), Some(cell(1, 0)));
    }
}
