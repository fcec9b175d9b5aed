//! Fits a model to texts that come in batches, none of which is kept.

use std::sync::Arc;

use anyhow::{Result, ensure};
use hashbrown::HashMap;

use super::FittedModel;
use crate::base::Progress;
use crate::corpus::Corpus;
use crate::index::{Accumulator, Collection, Columns, PruneOptions, UnseenTerms};
use crate::text::{Analyzer, WordKind};
use crate::weighting::{Formula, Norm};

/// Enough text to keep every thread busy.
const LEAST_BATCH_BYTES: usize = 8 << 20;
/// Each batch is merged with the whole vocabulary, so batches grow with that to keep the time linear.
const BATCH_BYTES_PER_TERM: usize = 16;

/// Takes every batch with [`Fitter::add`], and then all of them again until [`Fitter::end_pass`] gives the model.
pub struct Fitter {
    analyzer: Analyzer,
    pruning: PruneOptions,
    formula: Formula,
    unseen_terms: UnseenTerms,
    pass: Pass,
}

/// What one pass over the texts finds out. Each needs the results of those before it.
enum Pass {
    /// How each word is spelled, under `--drop names`.
    Names(HashMap<String, u64>),
    /// The terms and their df. Most models need no other pass.
    Terms(Box<Accumulator>),
    /// Which documents still have terms, once the vocabulary is pruned.
    Tokens(FittedModel, Mean),
    /// The mean L2 length, under the pivoted norm.
    Pivot(FittedModel, Mean),
}

/// A mean over the documents whose value is not 0.
#[derive(Default)]
struct Mean {
    sum: f64,
    documents: u64,
}

impl Mean {
    fn add(&mut self, value: f64) {
        self.sum += value;
        self.documents += u64::from(value > 0.0);
    }
}

impl Fitter {
    /// Why a model cannot be fitted to nothing.
    pub const NO_TEXTS: &str = "there are no texts; give at least one";

    /// Starts the first pass.
    pub fn new(
        analyzer: Analyzer,
        pruning: PruneOptions,
        formula: Formula,
        unseen_terms: UnseenTerms,
    ) -> Self {
        let pass = if analyzer.options().drop.contains(&WordKind::Names) {
            Pass::Names(HashMap::new())
        } else {
            Pass::Terms(Box::default())
        };
        Self {
            analyzer,
            pruning,
            formula,
            unseen_terms,
            pass,
        }
    }

    /// Whether the texts will be needed more than once. It is for asking before the first batch.
    pub fn may_need_several_passes(&self) -> bool {
        matches!(self.pass, Pass::Names(_)) || self.prunes() || self.formula.norm == Norm::Pivoted
    }

    fn prunes(&self) -> bool {
        self.pruning != PruneOptions::default() || self.analyzer.options().vocabulary.is_some()
    }

    /// How much text the next batch should have.
    pub fn batch_bytes(&self) -> usize {
        match &self.pass {
            Pass::Terms(found) => LEAST_BATCH_BYTES.max(BATCH_BYTES_PER_TERM * found.terms()),
            _ => LEAST_BATCH_BYTES,
        }
    }

    /// Takes the next batch of this pass.
    pub fn add(&mut self, batch: &Corpus, progress: &Progress) -> Result<()> {
        match &mut self.pass {
            Pass::Names(spellings) => {
                for (spelling, count) in self.analyzer.spellings(batch.par_texts(), progress)? {
                    *spellings.entry(spelling).or_insert(0) += count;
                }
            }
            Pass::Terms(found) => found.add(batch, &self.analyzer, progress)?,
            Pass::Tokens(model, tokens) => {
                let index = model.count(batch, Columns::Used, progress)?.index;
                for doc in index.docs() {
                    tokens.add(index.doc_stats(doc).tokens as f64);
                }
            }
            Pass::Pivot(model, lengths) => {
                let index = model.count(batch, Columns::Used, progress)?.index;
                let weights = model.weigh(Arc::new(index), progress)?;
                for doc in batch.docs() {
                    lengths.add(weights.lengths(doc).l2);
                }
            }
        }
        Ok(())
    }

    /// The model, or nothing if another pass is needed.
    pub fn end_pass(&mut self) -> Result<Option<FittedModel>> {
        let mut model = match std::mem::replace(&mut self.pass, Pass::Terms(Box::default())) {
            Pass::Names(spellings) => {
                self.analyzer.learn_names_from(spellings);
                return Ok(None);
            }
            Pass::Terms(found) => {
                let model = self.model_of(*found)?;
                if self.prunes() {
                    self.pass = Pass::Tokens(model, Mean::default());
                    return Ok(None);
                }
                model
            }
            Pass::Tokens(mut model, tokens) => {
                ensure!(tokens.documents > 0, "the texts changed between two passes");
                let collection = &mut model.statistics.collection;
                *collection =
                    Collection::from_totals(collection.size, tokens.documents, tokens.sum as u64);
                model
            }
            Pass::Pivot(mut model, lengths) => {
                model.pivot = Some(lengths.sum / lengths.documents.max(1) as f64);
                model
            }
        };
        if self.formula.norm == Norm::Pivoted && model.pivot.is_none() {
            self.pass = Pass::Pivot(model, Mean::default());
            return Ok(None);
        }
        model.formula = self.formula;
        model.unseen_terms = self.unseen_terms;
        Ok(Some(model))
    }

    /// The model as later passes count with it. They need no norm, and meet no unseen term.
    fn model_of(&self, found: Accumulator) -> Result<FittedModel> {
        ensure!(found.documents() > 0, Self::NO_TEXTS);
        let had_terms = found.terms() > 0;
        let statistics = found.finish(&self.analyzer, &self.pruning);
        ensure!(
            had_terms,
            "no term is left: the texts have no word that passes --tokens, --stop-words and the other filters"
        );
        ensure!(
            statistics.terms.len() > 0,
            "no term is left after --vocabulary, --drop-term, --min-df, --max-df or --max-terms; loosen that"
        );
        Ok(FittedModel {
            analyzer: Arc::new(self.analyzer.clone()),
            pruning: Arc::new(self.pruning.clone()),
            statistics,
            formula: self.formula.with_norm(Norm::Raw),
            unseen_terms: UnseenTerms::LeftOut,
            pivot: None,
        })
    }
}
