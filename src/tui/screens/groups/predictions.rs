//! The predicted group of each document, or of a sample of them, under every norm.

use anyhow::Result;

use crate::analysis::formulas::grid::Grid;
use crate::analysis::groups::classify::confusion::ConfusionMatrix;
use crate::analysis::groups::classify::{Accuracy, Classifier, Method, Prediction, SAMPLE};
use crate::analysis::{Model, sample};
use crate::base::{DocId, PerVariant, Progress};
use crate::tui::layout::ScreenContext;
use crate::tui::state::{JobResult, on_own_thread_pool};
use crate::weighting::{FormulaPart, Norm, Variant};

/// The screen learns fifteen times, for five folds under three norms. From so many documents that takes seconds.
pub const MOST_EXAMPLES: usize = 20_000;

/// A document's neighbours take time in proportion to the corpus. Above this size, half the usual sample is predicted.
const LARGE_CORPUS: usize = 500_000;

pub struct Predictions {
    pub classifier: Classifier,
    /// The method in a few words.
    pub description: String,
    /// Whether some documents were left out.
    pub is_sample: bool,
    docs: Vec<DocId>,
    /// Under each norm, or under one if the method takes no notice of it.
    outcomes: PerVariant<Norm, PredictedGroups>,
}

struct PredictedGroups {
    predictions: Vec<Option<Prediction>>,
    accuracy: Accuracy,
}

/// An accuracy, with the name of the norm or method that reached it.
pub struct NamedAccuracy<'a> {
    pub name: &'static str,
    pub accuracy: &'a Accuracy,
}

pub fn ask(context: &mut ScreenContext<'_>, classifier: &Classifier) -> JobResult<Predictions> {
    let norms = context.model.norm().with_usual();
    let key = (classifier, norms);
    let classifier = classifier.clone();
    context.ask_for_any_norm(key, move |model, progress| {
        on_own_thread_pool(|| Predictions::new(model, classifier, progress))
    })
}

/// The norm whose outcome stands for this one. Delta works on counts, so one outcome serves for all.
fn deciding_norm(method: Method, norm: Norm) -> Norm {
    match method {
        Method::Delta => Norm::Raw,
        Method::Neighbours | Method::Linear => norm,
    }
}

impl Predictions {
    fn new(model: &Model, classifier: Classifier, progress: &Progress) -> Result<Self> {
        let is_large = model.corpus.len() > LARGE_CORPUS;
        let size = if is_large { SAMPLE / 2 } else { SAMPLE };
        let docs = sample(model.corpus.docs().collect(), size);
        let mut norms = model.norm().with_usual().to_vec();
        norms.retain(|&norm| deciding_norm(classifier.method, norm) == norm);
        let mut by_norm = classifier.predict_under(model, &norms, &docs, progress)?;
        let outcomes = PerVariant::new(norms, |norm| {
            let predictions = std::mem::take(&mut by_norm[norm]);
            PredictedGroups {
                accuracy: Accuracy::of(&classifier, model, &docs, &predictions),
                predictions,
            }
        });
        Ok(Self {
            description: classifier.description(model),
            classifier,
            is_sample: docs.len() < model.corpus.len(),
            docs,
            outcomes,
        })
    }

    fn outcome(&self, norm: Norm) -> &PredictedGroups {
        let norm = deciding_norm(self.classifier.method, norm);
        // An answer from before the pivoted norm was chosen stays on show until the next is ready.
        let is_known = self.outcomes.variants().any(|known| known == norm);
        &self.outcomes[if is_known { norm } else { Norm::L2 }]
    }

    pub fn accuracy(&self, norm: Norm) -> &Accuracy {
        &self.outcome(norm).accuracy
    }

    /// One for each norm, or one in all for Delta.
    pub fn accuracies(&self) -> Vec<NamedAccuracy<'_>> {
        let mut accuracies = Vec::new();
        for (norm, outcome) in self.outcomes.iter() {
            let norm = (self.classifier.method != Method::Delta).then_some(norm);
            accuracies.push(NamedAccuracy {
                name: norm.map_or("Delta", Norm::label),
                accuracy: &outcome.accuracy,
            });
        }
        accuracies
    }

    /// The norms of [`Predictions::accuracies`].
    pub fn grid(&self) -> Grid {
        let norms = self.outcomes.variants().map(Variant::Norm);
        Grid::of(FormulaPart::Norm, norms)
    }

    /// Under the model's norm.
    pub fn confusion_matrix(&self, model: &Model) -> ConfusionMatrix {
        let predictions = &self.outcome(model.norm()).predictions;
        ConfusionMatrix::new(model.grouping(), &self.docs, predictions)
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
