//! The model: a corpus with its index and its weights.

pub(super) mod file;
mod fitted;
mod fitter;
pub mod new_documents;
mod sparse_rows;
mod term_lookup;

use std::sync::Arc;

use anyhow::Result;
pub use fitted::FittedModel;
pub use fitter::Fitter;
pub use sparse_rows::SparseRows;

use crate::base::{DocId, PerVariant, Progress, TermId};
use crate::corpus::{Corpus, Grouping};
use crate::index::{Columns, Index, PruneOptions, UnknownTerms, UnseenTerms};
use crate::text::Analyzer;
use crate::weighting::{Formula, Norm, Variant, Weights};

/// Cheap to clone, and safe to hand to another thread.
#[derive(Clone)]
pub struct Model {
    /// The texts.
    pub corpus: Arc<Corpus>,
    /// What made terms of them.
    pub analyzer: Arc<Analyzer>,
    /// What limited the vocabulary.
    pub pruning: Arc<PruneOptions>,
    /// The counts.
    pub index: Arc<Index>,
    /// The counts under the formula.
    pub weights: Arc<Weights>,
    formula: Formula,
    /// If the documents are new ones, the corpus that gave them their vocabulary, df and N.
    reference: Option<Arc<Self>>,
    /// If the vocabulary, df and N are not those of these documents, the model that gave them.
    applied: Option<Arc<FittedModel>>,
    /// What the vocabulary of that model lacks.
    unknown: UnknownTerms,
}

impl Model {
    /// Counts and weights a corpus.
    pub fn build(
        corpus: Arc<Corpus>,
        mut analyzer: Analyzer,
        pruning: PruneOptions,
        formula: Formula,
        progress: &Progress,
    ) -> Result<Self> {
        let index = Arc::new(Index::build(&corpus, &mut analyzer, &pruning, progress)?);
        let weights = Arc::new(Weights::new(index.clone(), formula, progress)?);
        Ok(Self {
            corpus,
            analyzer: Arc::new(analyzer),
            pruning: Arc::new(pruning),
            index,
            weights,
            formula,
            reference: None,
            applied: None,
            unknown: UnknownTerms::default(),
        })
    }

    /// Counts documents under a fitted model's vocabulary, and weights them by its df and N.
    pub fn under(
        fitted: FittedModel,
        corpus: Arc<Corpus>,
        formula: Formula,
        progress: &Progress,
    ) -> Result<Self> {
        let with_formula = fitted.with_formula(formula);
        let counted = with_formula.count(&corpus, Columns::All, progress)?;
        let index = Arc::new(counted.index);
        Ok(Self {
            corpus,
            analyzer: fitted.analyzer.clone(),
            pruning: fitted.pruning.clone(),
            weights: Arc::new(with_formula.weigh(index.clone(), progress)?),
            index,
            formula,
            reference: None,
            applied: Some(Arc::new(fitted)),
            unknown: counted.unknown,
        })
    }

    /// All that it takes to weight other documents as these are weighted.
    pub fn fitted(&self, unseen_terms: UnseenTerms) -> FittedModel {
        match &self.applied {
            Some(applied) => FittedModel {
                unseen_terms,
                ..applied.with_formula(self.formula)
            },
            None => FittedModel {
                analyzer: self.analyzer.clone(),
                pruning: self.pruning.clone(),
                statistics: self.index.statistics(),
                formula: self.formula,
                unseen_terms,
                pivot: Some(self.weights.pivot().length),
            },
        }
    }

    /// Whether df and N come from `--model`, and so from no documents that are at hand.
    pub fn is_under_saved_model(&self) -> bool {
        self.reference().applied.is_some()
    }

    /// Fails if [`Model::with_norm`] could not give the right weights, because a saved model lacks the pivot.
    pub fn ensure_norm(&self, norm: Norm) -> Result<()> {
        match &self.reference().applied {
            Some(saved) => saved
                .with_formula(self.formula.with_norm(norm))
                .ensure_usable(),
            None => Ok(()),
        }
    }

    /// The same documents, with the terms that `--model` never had counted or left out. Without that flag nothing changes.
    pub fn with_unseen_terms(
        &self,
        unseen_terms: UnseenTerms,
        progress: &Progress,
    ) -> Result<Self> {
        let applied = match &self.applied {
            Some(applied) if applied.unseen_terms != unseen_terms => applied,
            _ => return Ok(self.clone()),
        };
        let fitted = FittedModel {
            unseen_terms,
            ..FittedModel::clone(applied)
        };
        if unseen_terms == UnseenTerms::Counted {
            return Self::under(fitted, self.corpus.clone(), self.formula, progress);
        }
        let index = Arc::new(self.index.without_unseen_terms());
        let weights = fitted
            .with_formula(self.formula)
            .weigh(index.clone(), progress)?;
        Ok(Self {
            index,
            weights: Arc::new(weights),
            applied: Some(Arc::new(fitted)),
            ..self.clone()
        })
    }

    /// Whether the documents are new ones, from outside the corpus.
    pub fn is_new(&self) -> bool {
        self.reference.is_some()
    }

    /// The model whose documents these are compared with: the corpus if they are new, and otherwise this one.
    ///
    /// A neighbour, a voter and the second document of a pair are documents of that model.
    #[inline]
    pub fn reference(&self) -> &Self {
        self.reference.as_deref().unwrap_or(self)
    }

    /// The same counts under another formula.
    pub fn with_formula(&self, formula: Formula, progress: &Progress) -> Result<Self> {
        if formula == self.formula.with_norm(formula.norm) {
            self.ensure_norm(formula.norm)?;
            return Ok(self.with_norm(formula.norm));
        }
        let mut changed = Self {
            formula,
            ..self.clone()
        };
        if let (Some(reference), Some(applied)) = (&self.reference, &self.applied) {
            // The corpus is at hand, and can give the pivot under any formula.
            let reference = reference.with_formula(formula, progress)?;
            changed.applied = Some(Arc::new(reference.fitted(applied.unseen_terms)));
            changed.reference = Some(Arc::new(reference));
        }
        changed.ensure_norm(formula.norm)?;
        let index = self.index.clone();
        changed.weights = Arc::new(match &changed.applied {
            Some(applied) => applied.with_formula(formula).weigh(index, progress)?,
            None => Weights::new(index, formula, progress)?,
        });
        Ok(changed)
    }

    /// Makes the posting lists now, so that no later question has to wait for them.
    pub fn with_postings(self) -> Self {
        self.index.prepare_postings();
        self
    }

    /// The same weights under another norm, which costs nothing.
    pub fn with_norm(&self, norm: Norm) -> Self {
        let reference = self.reference.as_ref();
        Self {
            formula: self.formula.with_norm(norm),
            reference: reference.map(|reference| Arc::new(reference.with_norm(norm))),
            ..self.clone()
        }
    }

    /// The same weights under raw, L1 and L2.
    pub fn under_each_norm(&self) -> PerVariant<Variant, Self> {
        let under = |norm| (Variant::Norm(norm), self.with_norm(norm));
        Norm::USUAL.map(under).into_iter().collect()
    }

    /// The same weights with the documents grouped in another way, which counts nothing again.
    pub fn with_grouping(&self, grouping: Arc<Grouping>) -> Self {
        Self {
            corpus: Arc::new(self.corpus.with_grouping(grouping)),
            ..self.clone()
        }
    }

    pub fn grouping(&self) -> &Arc<Grouping> {
        self.corpus.grouping()
    }

    pub fn formula(&self) -> Formula {
        self.formula
    }

    pub fn norm(&self) -> Norm {
        self.formula.norm
    }

    /// What the norm divides a document by.
    #[inline]
    pub fn divisor(&self, doc: DocId) -> f64 {
        self.weights.lengths(doc).divisor(self.formula.norm)
    }

    /// A document's terms, each with its weight after the norm.
    pub fn vector(&self, doc: DocId) -> impl ExactSizeIterator<Item = (TermId, f64)> {
        let divisor = self.divisor(doc);
        self.weights
            .row(doc)
            .map(move |(term, tfidf)| (term, tfidf / divisor))
    }

    pub fn name(&self, doc: DocId) -> &str {
        self.corpus.name(doc)
    }

    pub fn term(&self, term: TermId) -> &str {
        self.index.term(term)
    }

    /// L: a document's number of tokens.
    pub fn tokens(&self, doc: DocId) -> u64 {
        self.index.doc_stats(doc).tokens
    }
}
