//! Distinctive terms: those whose mean weight in a set of documents most exceeds that in the rest.

use rayon::prelude::*;

use crate::analysis::Model;
use crate::analysis::similarity::scoring;
use crate::analysis::top_k::TopCollector;
use crate::base::{Cancelled, DocId, Id, Progress, TermId};

/// The mean outside a set comes from a subtraction, so a lead below this share of the mean inside is only rounding.
const LEAST_RELATIVE_LEAD: f64 = 1e-9;

/// A set of documents with its distinctive terms.
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    /// The documents, in their order.
    pub docs: Vec<DocId>,
    /// Best first.
    pub terms: Vec<Distinctive>,
}

/// A term that weighs more in a set of documents than outside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Distinctive {
    /// The term.
    pub term: TermId,
    /// Its mean weight in the set.
    pub inside: f64,
    /// Its mean weight in all other documents.
    pub outside: f64,
}

impl Distinctive {
    /// How much more it weighs in the set.
    pub fn lead(&self) -> f64 {
        self.inside - self.outside
    }
}

impl Profile {
    /// The first so many terms.
    pub fn words<'a>(&self, model: &'a Model, most: usize) -> Vec<&'a str> {
        let leading = self.terms.iter().take(most);
        leading
            .map(|distinctive| model.word(distinctive.term))
            .collect()
    }
}

/// The profile of each group in the model's grouping.
pub fn of_corpus(
    model: &Model,
    top: usize,
    progress: &Progress,
) -> Result<Vec<Profile>, Cancelled> {
    profiles(model, model.grouping().members(), top, progress)
}

/// For each set, the terms whose mean weight in it most exceeds their mean weight outside.
pub fn profiles(
    model: &Model,
    sets: Vec<Vec<DocId>>,
    top: usize,
    progress: &Progress,
) -> Result<Vec<Profile>, Cancelled> {
    progress.begin("Profiling", sets.len());
    let totals = total_weights(model);
    let profile = |sums: &mut Vec<f64>, docs: Vec<DocId>| {
        let candidates = mean_weights(model, &docs, &totals, sums);
        progress.advance(1)?;
        Ok(Profile {
            docs,
            terms: most_distinctive(&candidates, top),
        })
    };
    sets.into_par_iter()
        .map_init(|| vec![0.0; totals.len()], profile)
        .collect()
}

/// The sum of each term's weights in the whole corpus. One thread adds them, so that their order is fixed.
fn total_weights(model: &Model) -> Vec<f64> {
    let mut totals = vec![0.0; model.index.terms().len()];
    for doc in model.corpus.docs() {
        for (term, weight) in model.vector(doc) {
            totals[term.index()] += weight;
        }
    }
    totals
}

/// The terms that have weight in a set, in the vocabulary's order.
///
/// `sums` has a 0 for each term, before and after. It is reused so that a small set costs only its own terms.
fn mean_weights(
    model: &Model,
    docs: &[DocId],
    totals: &[f64],
    sums: &mut [f64],
) -> Vec<Distinctive> {
    let mut held = Vec::new();
    for &doc in docs {
        for (term, weight) in model.vector(doc).filter(|&(_, weight)| weight > 0.0) {
            if sums[term.index()] == 0.0 {
                held.push(term);
            }
            sums[term.index()] += weight;
        }
    }
    held.sort_unstable();
    let docs_outside = (model.corpus.len() - docs.len()).max(1);
    let mut means = Vec::with_capacity(held.len());
    for term in held {
        let sum = std::mem::take(&mut sums[term.index()]);
        means.push(Distinctive {
            term,
            inside: sum / docs.len() as f64,
            outside: (totals[term.index()] - sum).max(0.0) / docs_outside as f64,
        });
    }
    means
}

fn most_distinctive(candidates: &[Distinctive], top: usize) -> Vec<Distinctive> {
    let mut collector = TopCollector::new(top);
    for (position, candidate) in candidates.iter().enumerate() {
        let lead = scoring::round_score(candidate.lead());
        if lead > LEAST_RELATIVE_LEAD * candidate.inside {
            collector.offer(position, lead);
        }
    }
    let best = collector.finish().into_iter();
    best.map(|scored| candidates[scored.id]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::tests::counts_only;
    use crate::weighting::Norm;

    #[test]
    fn a_term_is_distinctive_by_its_mean_weight_inside_less_that_outside() {
        // Under L1 the vectors are (cat 3/4, the 1/4), (cat 1/4, dog 1/2, the 1/4), (cat 1/2, the 1/2) and (the 1).
        let texts = ["cat cat cat the", "cat dog dog the", "cat the", "the"];
        let model = counts_only(&texts).with_norm(Norm::L1);
        let set = vec![DocId::new(0), DocId::new(1)];
        let found = profiles(&model, vec![set], 10, &Progress::default()).unwrap();
        let rows: Vec<_> = found[0]
            .terms
            .iter()
            .map(|row| (model.term(row.term), row.inside, row.outside))
            .collect();
        // Both lead by 1/4, so they stand in the order of the alphabet. "the" weighs more outside.
        assert_eq!(rows, [("cat", 0.5, 0.25), ("dog", 0.25, 0.0)]);
    }
}
