//! One document's nearest neighbours under each variant of the formula.

use std::sync::Arc;

use crate::analysis::similarity::neighbours::{DotProducts, Neighbour, NeighbourFilter};
use crate::analysis::{Model, Scored, top_k};
use crate::base::{DocId, PerVariant};

/// One document's neighbours under each of several variants, such as raw, L1 and L2.
pub struct Comparison<V> {
    pub lists: PerVariant<V, Vec<Neighbour>>,
    scorers: PerVariant<V, Scorer>,
    doc: DocId,
}

/// What gives the document's score with any other under one variant.
#[derive(Clone)]
struct Scorer {
    model: Model,
    dot_products: Arc<DotProducts>,
}

impl<V: Copy + PartialEq> Comparison<V> {
    /// The models must have the same documents. Those that differ only in the norm share their dot products.
    pub fn of(models: &PerVariant<V, Model>, doc: DocId, top: usize) -> Self {
        let mut previous: Option<Scorer> = None;
        let scorers = PerVariant::new(models.variants(), |variant| {
            let model = models[variant].clone();
            let dot_products = match &previous {
                Some(other) if Arc::ptr_eq(&other.model.weights, &model.weights) => {
                    other.dot_products.clone()
                }
                _ => Arc::new(DotProducts::of(&model, doc)),
            };
            let scorer = Scorer {
                model,
                dot_products,
            };
            previous = Some(scorer.clone());
            scorer
        });
        let lists = PerVariant::new(models.variants(), |variant| {
            let scorer = &scorers[variant];
            let filter = NeighbourFilter::top(top);
            scorer.dot_products.nearest(&scorer.model, filter)
        });
        Self {
            lists,
            scorers,
            doc,
        }
    }

    /// The document's score with another under a variant.
    pub fn score(&self, variant: V, other: DocId) -> f64 {
        let scorer = &self.scorers[variant];
        scorer.dot_products.score(&scorer.model, other)
    }

    /// For each neighbour under `variant`, how many places higher it stands than under `baseline`.
    pub fn climbs(&self, variant: V, baseline: V) -> Vec<i64> {
        let scorer = &self.scorers[baseline];
        let under_baseline = |doc| Scored {
            id: doc,
            score: scorer.dot_products.score(&scorer.model, doc),
        };
        let listed: Vec<Scored<DocId>> = self.lists[variant]
            .iter()
            .map(|neighbour| under_baseline(neighbour.doc))
            .collect();
        let others = scorer.model.corpus.docs().filter(|&doc| doc != self.doc);
        let baseline_ranks = top_k::ranks_among(&listed, others.map(under_baseline));
        (1..)
            .zip(baseline_ranks)
            .map(|(rank, baseline_rank)| baseline_rank as i64 - rank)
            .collect()
    }
}
