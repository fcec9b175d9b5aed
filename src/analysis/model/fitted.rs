//! A fitted model: all that weights a new text, and nothing of the texts that it came from.

use std::fmt;
use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::base::{Cancelled, Progress};
use crate::corpus::Corpus;
use crate::index::{Columns, Index, PruneOptions, Statistics, Transformed, UnseenTerms};
use crate::text::Analyzer;
use crate::weighting::{Formula, Norm, Pivot, Weights};

/// What `export --output FILE.tfidf` saves, and what `--new` and `--model` apply. It is cheap to clone.
#[derive(Clone)]
pub struct FittedModel {
    /// The token rules with their lists.
    pub analyzer: Arc<Analyzer>,
    /// What limited the vocabulary.
    pub pruning: Arc<PruneOptions>,
    /// The vocabulary, df, N and the mean lengths.
    pub statistics: Statistics,
    pub formula: Formula,
    pub unseen_terms: UnseenTerms,
    /// The corpus's mean L2 length under the formula, if it is known.
    pub pivot: Option<f64>,
}

impl FittedModel {
    /// The same under another formula. Only the corpus could give the pivot for other raw weights.
    pub fn with_formula(&self, formula: Formula) -> Self {
        let with_same_raw_weights = Formula {
            norm: formula.norm,
            slope: formula.slope,
            query: formula.query,
            ..self.formula
        };
        Self {
            formula,
            pivot: self.pivot.filter(|_| formula == with_same_raw_weights),
            ..self.clone()
        }
    }

    /// Fails if the norm needs a pivot that is not known.
    pub fn ensure_usable(&self) -> Result<()> {
        ensure!(
            self.formula.norm != Norm::Pivoted || self.pivot.is_some(),
            "the model has no pivot for this TF and IDF, and only its corpus can give one; \
             choose another --norm, or make the model again with this formula"
        );
        Ok(())
    }

    pub fn idf(&self) -> Vec<f64> {
        let size = self.formula.corpus_size(self.statistics.collection);
        let df = self.statistics.df.iter();
        df.map(|&df| self.formula.idf(df, size)).collect()
    }

    /// Counts new documents under the vocabulary.
    pub fn count(
        &self,
        new: &Corpus,
        columns: Columns,
        progress: &Progress,
    ) -> Result<Transformed> {
        self.ensure_usable()?;
        self.statistics.transform(
            new,
            &self.analyzer,
            &self.pruning,
            self.unseen_terms,
            columns,
            progress,
        )
    }

    /// Weights what [`FittedModel::count`] has counted.
    pub fn weigh(&self, index: Arc<Index>, progress: &Progress) -> Result<Weights, Cancelled> {
        let slope = self.formula.slope;
        let pivot = self.pivot.map(|length| Pivot { length, slope });
        let weights = Weights::new(index, self.formula, progress)?;
        Ok(weights.with_pivot(pivot.unwrap_or(Pivot::NONE)))
    }
}

impl fmt::Debug for FittedModel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("FittedModel")
            .field("terms", &self.statistics.terms.len())
            .field("formula", &self.formula)
            .finish_non_exhaustive()
    }
}
