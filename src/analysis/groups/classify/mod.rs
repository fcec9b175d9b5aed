//! Text classification: predicts each document's group, by one of three methods.
//!
//! | File | Its part |
//! | --- | --- |
//! | `vote` | The vote of the nearest labelled documents. |
//! | `linear` | A linear support vector machine. |
//! | `delta` | Cosine Delta, for authorship. |
//! | `folds` | Keeps those two from learning the answer that they are asked for. |
//! | `accuracy` | Holds predictions against labels. |

mod accuracy;
pub mod confusion;
mod delta;
mod folds;
mod linear;
#[cfg(test)]
mod tests;
mod vote;

pub use accuracy::{Accuracy, GroupAccuracy};
use anyhow::Result;
use clap::ValueEnum;

use self::folds::Folds;
use crate::analysis::similarity::pair;
use crate::analysis::{ALL, Model};
use crate::base::number::grouped;
use crate::base::{DocId, PerVariant, Progress, TermId};
use crate::corpus::GroupId;
use crate::weighting::Norm;

/// How many neighbours vote, unless the user says otherwise.
pub const DEFAULT_VOTERS: usize = 10;

/// So many documents put an accuracy within 1.4 points, 19 times out of 20.
pub const SAMPLE: usize = 5000;

/// The terms that are named as the reasons for a prediction.
const CLUES: usize = 8;

/// A way to predict a group.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, ValueEnum)]
pub enum Method {
    /// The nearest labelled documents vote
    #[default]
    #[value(alias = "neighbors")]
    Neighbours,
    /// A class-balanced linear SVM, which suits topics
    Linear,
    /// Cosine Delta on the commonest words, which suits authorship
    Delta,
}

impl Method {
    /// How a labelled document is kept from seeing its own answer, in a few words.
    pub fn precaution(self) -> &'static str {
        match self {
            Self::Neighbours => "leaving each one out",
            Self::Linear | Self::Delta => "in five folds",
        }
    }
}

/// A method with its settings.
#[derive(Clone, Debug, Hash)]
pub struct Classifier {
    /// How it predicts.
    pub method: Method,
    /// How many neighbours vote.
    pub voters: usize,
    /// The groups whose documents count as unlabelled.
    pub set_aside: Vec<GroupId>,
    /// Of more labelled documents than this, the methods that learn take a sample.
    pub most_examples: usize,
    /// Whether [`Prediction::reasons`] will be asked for.
    pub explains: bool,
}

/// The group that a document is put in.
#[derive(Clone, Debug, PartialEq)]
pub struct Prediction {
    /// The group with the highest score.
    pub group: GroupId,
    /// Its share of the vote, the SVM's decision value, or the cosine with the group's profile.
    pub score: f64,
    /// What it rests on.
    pub basis: Basis,
}

/// What a prediction rests on.
#[derive(Clone, Debug, PartialEq)]
pub enum Basis {
    /// The nearest document that voted for the group.
    Voter(DocId),
    /// The terms that add most to the score.
    Clues(Vec<Clue>),
}

/// A term that speaks for a group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clue {
    /// The term.
    pub term: TermId,
    /// Whether it does so by being rare, in the document as in the group.
    pub is_avoided: bool,
}

impl Prediction {
    /// The nearest voter, if there was a vote.
    pub fn voter(&self) -> Option<DocId> {
        match self.basis {
            Basis::Voter(voter) => Some(voter),
            Basis::Clues(_) => None,
        }
    }

    /// The terms behind the prediction for `doc`, strongest first. One that tells by being rare ends in `↓`.
    pub fn reasons(&self, model: &Model, doc: DocId) -> Vec<String> {
        let written = |clue: &Clue| {
            let sign = if clue.is_avoided { "↓" } else { "" };
            format!("{}{sign}", model.word(clue.term))
        };
        match &self.basis {
            Basis::Clues(clues) => clues.iter().map(written).collect(),
            Basis::Voter(voter) => pair::telling(model, doc, *voter, CLUES)
                .into_iter()
                .map(|term| model.word(term).to_owned())
                .collect(),
        }
    }
}

impl Classifier {
    /// The method with its usual settings.
    pub fn new(method: Method) -> Self {
        Self {
            method,
            voters: DEFAULT_VOTERS,
            set_aside: Vec::new(),
            most_examples: ALL,
            explains: false,
        }
    }

    /// A document's group, unless that is set aside.
    pub fn label(&self, model: &Model, doc: DocId) -> Option<GroupId> {
        let group = model.corpus.group(doc)?;
        (!self.set_aside.contains(&group)).then_some(group)
    }

    /// The documents that have a label.
    fn labelled(&self, model: &Model) -> Vec<DocId> {
        let docs = model.corpus.docs();
        docs.filter(|&doc| self.label(model, doc).is_some())
            .collect()
    }

    /// Predicts each of `docs` from the labelled documents of [`Model::reference`], but never from its own label.
    ///
    /// A document that gives the method nothing to go by gets no prediction.
    pub fn predict(
        &self,
        model: &Model,
        docs: &[DocId],
        progress: &Progress,
    ) -> Result<Vec<Option<Prediction>>> {
        let norm = model.norm();
        let mut predictions = self.predict_under(model, &[norm], docs, progress)?;
        Ok(std::mem::take(&mut predictions[norm]))
    }

    /// The same under each of some distinct norms.
    pub fn predict_under(
        &self,
        model: &Model,
        norms: &[Norm],
        docs: &[DocId],
        progress: &Progress,
    ) -> Result<PerVariant<Norm, Vec<Option<Prediction>>>> {
        let learn = match self.method {
            Method::Neighbours => return vote::predict(self, model, norms, docs, progress),
            Method::Linear => linear::predict,
            Method::Delta => delta::predict,
        };
        let clues = if self.explains { CLUES } else { 0 };
        PerVariant::try_new(norms.iter().copied(), |norm| {
            let model = &model.with_norm(norm);
            let folds = Folds::new(self, model.reference())?;
            learn(&folds, model, docs, clues, progress)
        })
    }

    /// The accuracy on the corpus's own labelled documents, or on a sample if they are many.
    pub fn test_on_corpus(&self, model: &Model, progress: &Progress) -> Result<Accuracy> {
        let docs = self.test_sample(model)?;
        let predictions = self.predict(model, &docs, progress)?;
        Ok(Accuracy::of(self, model, &docs, &predictions))
    }

    /// Whether some labelled documents are left out of an accuracy.
    pub fn is_sample(&self, model: &Model, accuracy: &Accuracy) -> bool {
        accuracy.labelled() < self.labelled(model).len()
    }

    /// The method in a few words, which can follow "by".
    pub fn description(&self, model: &Model) -> String {
        let method = match self.method {
            Method::Neighbours if self.voters == ALL => return "the vote of all others".into(),
            Method::Neighbours => return format!("the vote of the {} nearest", self.voters),
            Method::Linear => "a linear SVM".to_owned(),
            Method::Delta => format!("cosine Delta on {}", delta::description(model.reference())),
        };
        if self.labelled(model.reference()).len() > self.most_examples {
            let examples = grouped(self.most_examples as u64);
            return format!("{method} from a sample of {examples}");
        }
        method
    }
}
