//! The predicted group of each document, or of a sample of them, under every norm.

use anyhow::Result;

use crate::analysis::classify::{self, Accuracy, Prediction};
use crate::analysis::confusion::ConfusionMatrix;
use crate::analysis::{Model, sample};
use crate::base::{DocId, PerVariant, Progress};
use crate::corpus::GroupId;
use crate::tui::layout::context::ScreenContext;
use crate::tui::state::jobs::{Answer, on_own_thread_pool};
use crate::weighting::Norm;

/// As in the `classify` command.
pub const DEFAULT_VOTERS: usize = 10;

/// The most documents that are predicted. So many put an accuracy within 1.4 points, 19 times out of 20.
const SAMPLE: usize = 5000;

/// How a document's neighbours vote.
#[derive(Clone, Debug, Hash)]
pub struct Vote {
    pub voters: usize,
    /// The groups that do not vote.
    pub set_aside: Vec<GroupId>,
}

pub struct Predictions {
    pub vote: Vote,
    pub accuracies: PerVariant<Norm, Accuracy>,
    /// Whether some documents were left out.
    pub is_sample: bool,
    docs: Vec<DocId>,
    predictions: PerVariant<Norm, Vec<Option<Prediction>>>,
}

/// What became of one document.
pub enum Verdict {
    Predicted(Prediction),
    /// It shares no term with a document that votes.
    NoVoters,
    NotSampled,
}

pub fn ask(context: &mut ScreenContext<'_>, vote: &Vote) -> Answer<Predictions> {
    let key = (vote, context.model.grouping().key());
    let vote = vote.clone();
    context.ask_for_any_norm("predictions", key, move |model, progress| {
        on_own_thread_pool(|| Predictions::new(model, vote, progress))
    })
}

impl Predictions {
    fn new(model: &Model, vote: Vote, progress: &Progress) -> Result<Self> {
        let docs = sample(model.corpus.docs().collect(), SAMPLE);
        let predictions = PerVariant::try_new(Norm::ALL, |norm| {
            classify::predict(
                &model.with_norm(norm),
                &docs,
                vote.voters,
                &vote.set_aside,
                progress,
            )
        })?;
        let accuracies = PerVariant::all(|norm| {
            classify::accuracy(&model.corpus, &docs, &predictions[norm], &vote.set_aside)
        });
        Ok(Self {
            vote,
            accuracies,
            is_sample: docs.len() < model.corpus.len(),
            docs,
            predictions,
        })
    }

    pub fn verdict(&self, doc: DocId, norm: Norm) -> Verdict {
        match self.docs.binary_search(&doc) {
            Ok(position) => {
                self.predictions[norm][position].map_or(Verdict::NoVoters, Verdict::Predicted)
            }
            Err(_) => Verdict::NotSampled,
        }
    }

    /// Under the model's norm.
    pub fn confusion_matrix(&self, model: &Model) -> ConfusionMatrix {
        ConfusionMatrix::new(
            model.grouping(),
            &self.docs,
            &self.predictions[model.norm()],
        )
    }

    /// The end of a title, which says that its numbers rest on a sample if they do.
    pub fn sample_note(&self) -> &'static str {
        if self.is_sample {
            ", in the sample"
        } else {
            ""
        }
    }
}
