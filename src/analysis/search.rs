//! Which documents answer this query?

use super::{Model, Scored, ranking, scoring, terms};
use crate::base::{DocId, TermId};
use crate::index::Entries;
use crate::weighting::Weigher;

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
        let typed = model.typed_terms(text);
        let ids: Vec<TermId> = typed.counts.keys().copied().collect();
        let counts: Vec<u32> = typed.counts.values().copied().collect();
        let formula = model.formula().for_query();
        let entries = Entries {
            ids: &ids,
            counts: &counts,
        };
        let vector = Weigher::new(&model.index, formula).vector(entries);
        let weigh = |(term, count)| {
            let factors = vector.factors(term, formula.norm);
            QueryTerm {
                term,
                count,
                idf: factors.idf,
                weight: factors.weight(),
            }
        };
        let terms = entries.iter().map(weigh).collect();
        let unknown = typed.unknown;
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
