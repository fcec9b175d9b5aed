//! A corpus with its counts and weights: all that a question needs.

pub mod new_documents;
mod term_lookup;

use std::sync::Arc;

use anyhow::Result;

use crate::base::{Cancelled, DocId, PerVariant, Progress, TermId};
use crate::corpus::{Corpus, Grouping};
use crate::index::{Index, PruneOptions};
use crate::text::Analyzer;
use crate::weighting::{Formula, FormulaPart, Norm, Variant, Weights};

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
        })
    }

    /// Weights new documents, which `index` has counted under this model's vocabulary.
    pub(super) fn applied_to(
        &self,
        corpus: Arc<Corpus>,
        index: Index,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let index = Arc::new(index);
        let weights = Weights::new(index.clone(), self.formula, progress)?;
        Ok(Self {
            corpus,
            weights: Arc::new(weights.with_pivot(self.weights.pivot())),
            index,
            reference: Some(Arc::new(self.clone())),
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
    pub fn with_formula(&self, formula: Formula, progress: &Progress) -> Result<Self, Cancelled> {
        if formula == self.formula.with_norm(formula.norm) {
            return Ok(self.with_norm(formula.norm));
        }
        let reference = match &self.reference {
            Some(reference) => Some(Arc::new(reference.with_formula(formula, progress)?)),
            None => None,
        };
        let mut weights = Weights::new(self.index.clone(), formula, progress)?;
        if let Some(reference) = &reference {
            weights = weights.with_pivot(reference.weights.pivot());
        }
        Ok(Self {
            reference,
            weights: Arc::new(weights),
            formula,
            ..self.clone()
        })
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
        PerVariant::new(FormulaPart::Norm.variants(), |variant| match variant {
            Variant::Norm(norm) => self.with_norm(norm),
            _ => self.clone(),
        })
    }

    /// The same weights with the documents grouped in another way, which counts nothing again.
    pub fn with_grouping(&self, grouping: Arc<Grouping>) -> Self {
        Self {
            corpus: Arc::new(self.corpus.with_grouping(grouping)),
            ..self.clone()
        }
    }

    /// How the documents are grouped.
    pub fn grouping(&self) -> &Arc<Grouping> {
        self.corpus.grouping()
    }

    /// The formula.
    pub fn formula(&self) -> Formula {
        self.formula
    }

    /// The formula's norm.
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

    /// A document's name.
    pub fn name(&self, doc: DocId) -> &str {
        self.corpus.name(doc)
    }

    /// A term's text.
    pub fn term(&self, term: TermId) -> &str {
        self.index.term(term)
    }

    /// L: a document's number of tokens.
    pub fn tokens(&self, doc: DocId) -> u64 {
        self.index.doc_stats(doc).tokens
    }
}
