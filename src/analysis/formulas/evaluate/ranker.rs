//! Finds where the relevant documents stand in `search`'s whole ranking, without making that ranking.

use std::sync::OnceLock;

use super::measures::Found;
use crate::analysis::search::ranked::WeightedQuery;
use crate::analysis::similarity::scoring;
use crate::analysis::{Model, Scored, top_k};
use crate::base::{DocId, Id, TermId};
use crate::corpus::Relevant;

/// What many queries under one model share.
pub struct Ranker<'a> {
    model: &'a Model,
    /// By term: the TF-IDF of each of its postings. Common words come up in query after query, and a TF such as
    /// BM25's costs several times as much to work out as to read.
    columns: Vec<OnceLock<Vec<f64>>>,
    /// By document.
    divisors: Vec<f64>,
}

impl<'a> Ranker<'a> {
    pub fn new(model: &'a Model) -> Self {
        model.index.prepare_postings();
        Self {
            model,
            columns: vec![OnceLock::new(); model.index.terms().len()],
            divisors: model.corpus.docs().map(|doc| model.divisor(doc)).collect(),
        }
    }

    fn column(&self, term: TermId) -> &[f64] {
        self.columns[term.index()].get_or_init(|| {
            let postings = self.model.weights.column(term);
            postings.map(|(_, tfidf)| tfidf).collect()
        })
    }

    /// Fills `scores` with every document's score. The arithmetic is that of `search`, to the last bit.
    pub fn score(&self, query: &WeightedQuery, scores: &mut Vec<f64>) {
        scores.clear();
        scores.resize(self.divisors.len(), 0.0);
        let sums = scores.as_mut_slice();
        for entry in query.terms.iter().filter(|entry| entry.weight != 0.0) {
            let docs = self.model.index.postings(entry.term).ids;
            let weight = entry.weight;
            for (doc, tfidf) in docs.iter().zip(self.column(entry.term)) {
                sums[doc.index()] += weight * tfidf;
            }
        }
        for (sum, divisor) in sums.iter_mut().zip(&self.divisors) {
            *sum = scoring::round_score(*sum / divisor);
        }
    }
}

/// The documents that match, in their order, as far as they reach a score.
fn matches(scores: &[f64], least: f64) -> impl Iterator<Item = Scored<DocId>> {
    let scored = scores.iter().enumerate().map(|(index, &score)| Scored {
        id: DocId::new(index),
        score,
    });
    scored.filter(move |hit| hit.score >= least && hit.score != 0.0)
}

/// The first documents of the ranking.
pub fn best(scores: &[f64], top: usize) -> Vec<Scored<DocId>> {
    let all = matches(scores, f64::NEG_INFINITY);
    top_k::best(all.map(|hit| (hit.id, hit.score)), top)
}

/// The relevant documents that match, by rank.
pub fn find_relevant(scores: &[f64], relevant: &[Relevant]) -> Vec<Found> {
    let mut listed = Vec::new();
    let mut grades = Vec::new();
    for judged in relevant {
        if let Some(doc) = judged.doc
            && scores[doc.index()] != 0.0
        {
            let score = scores[doc.index()];
            listed.push(Scored { id: doc, score });
            grades.push(judged.grade);
        }
    }
    let Some(least) = listed.iter().map(|hit| hit.score).reduce(f64::min) else {
        return Vec::new();
    };
    let ranks = top_k::ranks_among(&listed, matches(scores, least));
    let mut found: Vec<Found> = ranks
        .into_iter()
        .zip(grades)
        .map(|(rank, grade)| Found { rank, grade })
        .collect();
    found.sort_unstable_by_key(|hit| hit.rank);
    found
}
