//! What sets these documents apart from the rest?

use rayon::prelude::*;

use super::{Model, ranking, scoring};
use crate::base::{Cancelled, DocId, Id, Progress, TermId};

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

/// The documents of each of `count` sets, given the set of each document.
pub fn members(count: usize, sets: impl Iterator<Item = Option<u32>>) -> Vec<Vec<DocId>> {
    let mut members = vec![Vec::new(); count];
    (0..)
        .map(DocId::new)
        .zip(sets)
        .filter_map(|(doc, set)| Some((doc, set?)))
        .for_each(|(doc, set)| members[set as usize].push(doc));
    members
}

/// The profile of each folder or label.
pub fn of_corpus(
    model: &Model,
    top: usize,
    progress: &Progress,
) -> Result<Vec<Profile>, Cancelled> {
    let corpus = &model.corpus;
    profiles(
        model,
        members(
            corpus.groups().len(),
            corpus.docs().map(|doc| corpus.group(doc)),
        ),
        top,
        progress,
    )
}

/// For each set, the terms whose mean weight in it most exceeds their mean weight outside.
pub fn profiles(
    model: &Model,
    sets: Vec<Vec<DocId>>,
    top: usize,
    progress: &Progress,
) -> Result<Vec<Profile>, Cancelled> {
    progress.begin("Profiling", sets.len());
    let total = |term| {
        model
            .weights
            .column(term)
            .map(|(doc, tfidf)| tfidf / model.divisor(doc))
            .sum()
    };
    let totals: Vec<f64> = model.index.terms().into_par_iter().map(total).collect();
    let profile = |sums: &mut Vec<f64>, docs: Vec<DocId>| {
        let mut held = Vec::new();
        for (term, weight) in docs
            .iter()
            .flat_map(|&doc| model.vector(doc))
            .filter(|&(_, weight)| weight > 0.0)
        {
            if sums[term.index()] == 0.0 {
                held.push(term);
            }
            sums[term.index()] += weight;
        }
        held.sort_unstable();
        let others = (model.corpus.len() - docs.len()).max(1) as f64;
        let measure = |term: TermId| {
            let sum = std::mem::take(&mut sums[term.index()]);
            Distinctive {
                term,
                inside: sum / docs.len() as f64,
                outside: (totals[term.index()] - sum).max(0.0) / others,
            }
        };
        let all: Vec<Distinctive> = held.into_iter().map(measure).collect();
        let leads = (0..)
            .zip(&all)
            .map(|(at, term)| (at, scoring::round_score(term.inside - term.outside)));
        let best = ranking::best(
            leads.filter(|&(at, lead)| lead > 1e-9 * all[at as usize].inside),
            top,
        );
        progress.advance(1)?;
        Ok(Profile {
            terms: best.into_iter().map(|lead| all[lead.id as usize]).collect(),
            docs,
        })
    };
    sets.into_par_iter()
        .map_init(|| vec![0.0; totals.len()], profile)
        .collect()
}

impl Profile {
    /// The first so many terms.
    pub fn words<'a>(&self, model: &'a Model, most: usize) -> Vec<&'a str> {
        self.terms
            .iter()
            .take(most)
            .map(|distinctive| model.term(distinctive.term))
            .collect()
    }
}
