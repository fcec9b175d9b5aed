//! Top-k retrieval with MaxScore pruning, for many queries under one model.
//!
//! No document can gain more from a term than that term's bound. So the posting lists are added up from the highest
//! bound down. Once the rest together cannot lift a new document among the best, only the documents already met are
//! followed, and fewer after each list. The long lists of common words come last, and are then only probed. The few
//! documents that are left are scored exactly.

use std::sync::OnceLock;

use super::ranked::{QueryTerm, WeightedQuery};
use crate::analysis::{Model, Scored, top_k};
use crate::base::{DocId, Id, TermId};

/// With a longer ranking, little is pruned and scoring each document twice is a loss.
const LONGEST_RANKING: usize = 1000;

/// Finding one document in a posting list takes about as long as reading this many postings in a row.
const POSTINGS_PER_PROBE: usize = 24;

/// Far more than the rounding errors by which sums in two orders can differ.
const MARGIN: f64 = 1e-9;

/// What the queries share.
pub struct Retriever<'a> {
    model: &'a Model,
    /// By term, made when a query first has it.
    lists: Vec<OnceLock<Box<WeightList>>>,
}

/// A term's weight after the norm in each document of its posting list.
struct WeightList {
    weights: Vec<f64>,
    lowest: f64,
    highest: f64,
}

/// One thread's sums. Between two queries they are all 0.
#[derive(Default)]
pub struct Accumulators {
    by_doc: Vec<f64>,
    /// The documents whose sum is not 0.
    touched: Vec<DocId>,
}

impl<'a> Retriever<'a> {
    pub fn new(model: &'a Model) -> Self {
        model.index.prepare_postings();
        let lists = model.index.terms().map(|_| OnceLock::new()).collect();
        Self { model, lists }
    }

    fn list(&self, term: TermId) -> &WeightList {
        self.lists[term.index()].get_or_init(|| {
            let postings = self.model.weights.column(term);
            let weights: Vec<f64> = postings
                .map(|(doc, tfidf)| tfidf / self.model.divisor(doc))
                .collect();
            Box::new(WeightList {
                lowest: weights.iter().copied().fold(0.0, f64::min),
                highest: weights.iter().copied().fold(0.0, f64::max),
                weights,
            })
        })
    }

    /// The same as [`WeightedQuery::hits`], to the last bit.
    pub fn hits(
        &self,
        query: &WeightedQuery,
        top: usize,
        sums: &mut Accumulators,
    ) -> Vec<Scored<DocId>> {
        // Some IDFs are below 0 for common words, and then a sum so far is no lower bound.
        let can_lower =
            |entry: &QueryTerm| entry.weight < 0.0 || self.list(entry.term).lowest < 0.0;
        if query.has_conditions()
            || !(1..=LONGEST_RANKING).contains(&top)
            || query.terms.iter().any(can_lower)
        {
            return query.hits(self.model, top);
        }
        let candidates = self.candidates(&query.terms, top, sums).into_iter();
        let scores = candidates.map(|doc| (doc, query.score(self.model, doc)));
        top_k::best(scores, top)
    }

    /// The documents that may be among the best, in order.
    fn candidates(&self, terms: &[QueryTerm], top: usize, sums: &mut Accumulators) -> Vec<DocId> {
        let bound = |entry: &QueryTerm| entry.weight * self.list(entry.term).highest;
        let mut terms = terms.to_vec();
        terms.sort_by(|a, b| bound(b).total_cmp(&bound(a)));
        // The sum of the bounds from each term on.
        let mut bounds_from = vec![0.0; terms.len() + 1];
        for (position, entry) in terms.iter().enumerate().rev() {
            bounds_from[position] = bounds_from[position + 1] + bound(entry);
        }

        sums.by_doc.resize(self.model.corpus.len(), 0.0);
        let mut admits_new = true;
        for (entry, &bound) in terms.iter().zip(&bounds_from) {
            let docs = self.model.index.postings(entry.term).ids;
            let weights = &self.list(entry.term).weights;
            // Finding the leaders takes a pass over the sums, which pays only before a list that is as long.
            if docs.len() > sums.touched.len() {
                let needed = sums.lowest_leading(top) - bound;
                if needed > 0.0 {
                    admits_new = false;
                    sums.drop_below(needed);
                }
            }
            if admits_new {
                sums.add(docs, weights, entry.weight);
            } else {
                sums.add_to_touched(docs, weights, entry.weight);
            }
        }
        sums.drop_below(sums.lowest_leading(top));
        let mut candidates = sums.touched.clone();
        candidates.sort_unstable();
        sums.drop_below(f64::INFINITY);
        candidates
    }
}

impl Accumulators {
    fn add(&mut self, docs: &[DocId], weights: &[f64], factor: f64) {
        for (&doc, weight) in docs.iter().zip(weights) {
            let sum = &mut self.by_doc[doc.index()];
            let gain = factor * weight;
            if *sum == 0.0 && gain > 0.0 {
                self.touched.push(doc);
            }
            *sum += gain;
        }
    }

    /// Like [`Self::add`], but a sum of 0 stays 0.
    fn add_to_touched(&mut self, docs: &[DocId], weights: &[f64], factor: f64) {
        if docs.len() > POSTINGS_PER_PROBE * self.touched.len() {
            for doc in &self.touched {
                if let Ok(position) = docs.binary_search(doc) {
                    self.by_doc[doc.index()] += factor * weights[position];
                }
            }
            return;
        }
        for (doc, weight) in docs.iter().zip(weights) {
            let sum = &mut self.by_doc[doc.index()];
            if *sum != 0.0 {
                *sum += factor * weight;
            }
        }
    }

    /// A sum that `top` documents are sure to reach, or 0.
    fn lowest_leading(&self, top: usize) -> f64 {
        if self.touched.len() < top {
            return 0.0;
        }
        // The bits of positive numbers are in the order of their values, and are quicker to compare.
        let bits = |doc: &DocId| self.by_doc[doc.index()].to_bits();
        let mut sums: Vec<u64> = self.touched.iter().map(bits).collect();
        let (_, lowest, _) = sums.select_nth_unstable(self.touched.len() - top);
        f64::from_bits(*lowest) * (1.0 - MARGIN)
    }

    /// Sets each sum under `least` back to 0.
    fn drop_below(&mut self, least: f64) {
        self.touched.retain(|doc| {
            let sum = &mut self.by_doc[doc.index()];
            if *sum < least {
                *sum = 0.0;
            }
            *sum != 0.0
        });
    }
}
