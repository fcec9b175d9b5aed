//! Which documents answer this query?

use std::collections::BTreeMap;

use super::{Model, Scored, ranking, scoring, terms};
use crate::base::{DocId, TermId};
use crate::index::DocStats;
use crate::text::Fate;
use crate::weighting::Lengths;

/// The dropped words whose cause is looked up. The rest are only named.
const EXPLAINED: usize = 3;

/// A query, weighted like a document with the corpus's df.
#[derive(Clone, Debug, Default)]
pub struct Query {
    /// In the order of the vocabulary.
    pub terms: Vec<QueryTerm>,
    /// The words that the vocabulary lacks.
    pub unknown: Vec<String>,
}

/// A term of a query.
#[derive(Clone, Copy, Debug)]
pub struct QueryTerm {
    /// The term.
    pub term: TermId,
    /// How often the query has it.
    pub count: u32,
    /// Its IDF on the query's side.
    pub idf: f64,
    /// Its weight after the norm.
    pub weight: f64,
}

impl Query {
    /// Cuts and weights a text.
    pub fn new(model: &Model, text: &str) -> Self {
        let (mut counts, mut unknown) = (BTreeMap::new(), Vec::new());
        let shortest = model.analyzer.options().ngrams.shortest;
        model
            .analyzer
            .terms(text, |_, term| match model.index.find(term) {
                Some(term) => *counts.entry(term).or_insert(0) += 1,
                None if term.split(' ').count() == shortest => unknown.push(term.to_owned()),
                None => {}
            });
        let mut folded = String::new();
        model.analyzer.words(text, |_, word| {
            if model.analyzer.sift(word, &mut folded) != Fate::Kept {
                unknown.push(folded.clone());
            }
        });
        let mut named = hashbrown::HashSet::new();
        unknown.retain(|word| named.insert(word.clone()));

        let (formula, index) = (model.formula().for_query(), &model.index);
        let shape = DocStats::of(&counts.values().copied().collect::<Vec<u32>>());
        let weigh = |(term, count)| {
            let idf = formula.idf(index.df(term), index.corpus_size());
            QueryTerm {
                term,
                count,
                idf,
                weight: formula.tf(count, shape, index.mean_length()) * idf,
            }
        };
        let mut terms: Vec<QueryTerm> = counts.into_iter().map(weigh).collect();
        let divisor = Lengths::of(terms.iter().map(|term| term.weight)).divisor(formula.norm);
        terms.iter_mut().for_each(|term| term.weight /= divisor);
        Self { terms, unknown }
    }

    /// The best documents with their scores.
    pub fn hits(&self, model: &Model, top: usize) -> Vec<Scored<DocId>> {
        let dots = scoring::dots(
            model,
            self.terms.iter().map(|term| (term.term, term.weight)),
        );
        let matches = model.corpus.docs().zip(dots).filter(|&(_, dot)| dot != 0.0);
        ranking::best(
            matches.map(|(doc, dot)| (doc, scoring::round_score(dot / model.divisor(doc)))),
            top,
        )
    }

    /// What a user should know about the result: the words that were dropped, and why nothing was found.
    pub fn remarks(&self, model: &Model, found_nothing: bool) -> Vec<String> {
        let cause = |word: &String| {
            model
                .find_term(word)
                .err()
                .map(|cause| format!("Dropped: {cause}."))
        };
        let mut remarks: Vec<String> = self
            .unknown
            .iter()
            .take(EXPLAINED)
            .filter_map(cause)
            .collect();
        remarks.extend(
            self.unknown
                .get(EXPLAINED..)
                .filter(|rest| !rest.is_empty())
                .map(|rest| format!("Also dropped: {}.", rest.join(", "))),
        );
        if found_nothing && !self.terms.is_empty() {
            remarks.push("Every word of the query has a weight of 0. Try another IDF.".into());
        } else if found_nothing && self.unknown.is_empty() {
            remarks.push(format!(
                "The query has no word under {}.",
                model.token_rule()
            ));
        }
        remarks
    }

    /// What each term adds to a document's score, most first.
    pub fn shares(&self, model: &Model, doc: DocId) -> Vec<Scored<TermId>> {
        let products = self.terms.iter().map(|term| {
            (
                term.term,
                term.weight * terms::cell(model, doc, term.term).weight,
            )
        });
        ranking::best(
            products.filter(|&(_, product)| product != 0.0),
            ranking::ALL,
        )
    }
}
