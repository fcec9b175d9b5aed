//! Rocchio's relevance feedback: a query moves towards the documents that it found first.
//!
//! ```text
//! moved = query + 0.75 × |query| × mean(document / |document|)
//! ```
//!
//! The lengths are Euclidean. They give a document the same pull under every formula and norm, however long it is.

use hashbrown::HashMap;

use super::ranked::{QueryTerm, WeightedQuery};
use crate::analysis::{Model, Scored, top_k};
use crate::base::number::{counted, grouped};
use crate::base::{Cancelled, DocId, Progress, TermId};
use crate::weighting::{Lengths, Norm, Pivot, Weigher};

/// The documents' weight beside the query's 1, which Manning, Raghavan and Schütze suggest (2008, section 9.1.1).
const DOCUMENTS_WEIGHT: f64 = 0.75;

/// How many added terms are named. A long document adds thousands.
pub const NAMED_TERMS: usize = 8;

impl WeightedQuery {
    /// Searches, and moves the query towards the best `documents`. With 0 it stays as it is.
    pub fn apply_feedback(
        &mut self,
        model: &Model,
        documents: usize,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        if documents > 0 {
            let hits = self.hits_with_progress(model, documents, progress)?;
            self.move_towards(model, &hits);
        }
        Ok(())
    }

    /// Adds the documents' terms, and then applies the query's norm again, so that a score under L2 stays a cosine.
    pub fn move_towards(&mut self, model: &Model, hits: &[Scored<DocId>]) {
        let query_length = self.lengths().l2;
        if hits.is_empty() || query_length == 0.0 {
            return;
        }
        let pull = DOCUMENTS_WEIGHT * query_length / hits.len() as f64;
        let mut gains = sum_of_unit_vectors(model, hits);
        for entry in &mut self.terms {
            entry.weight += pull * gains.remove(&entry.term).unwrap_or(0.0);
        }
        let formula = model.formula().for_query();
        let weigher = Weigher::new(&model.index, formula);
        for (term, gain) in gains {
            if gain != 0.0 {
                self.terms.push(QueryTerm {
                    term,
                    count: 0,
                    idf: weigher.idf(term),
                    weight: pull * gain,
                });
            }
        }
        self.terms.sort_unstable_by_key(|entry| entry.term);
        let divisor = match formula.norm {
            // The weights have been divided once, so their length is not on the pivot's scale. It is kept as it was.
            Norm::Pivoted => self.lengths().divisor(Norm::L2) / query_length,
            norm => self.lengths().divisor(norm),
        };
        for entry in &mut self.terms {
            entry.weight /= divisor;
        }
        self.feedback_documents = hits.len();
    }

    fn lengths(&self) -> Lengths {
        Lengths::of(self.terms.iter().map(|entry| entry.weight), Pivot::NONE)
    }

    /// The heaviest terms that feedback has added, each with its weight.
    pub fn added_terms(&self, top: usize) -> Vec<Scored<TermId>> {
        let added = self.terms.iter().filter(|entry| entry.is_added());
        top_k::best(added.map(|entry| (entry.term, entry.weight)), top)
    }

    /// What feedback has done, in a sentence, if it had a document to go by.
    pub(super) fn feedback_remark(&self, model: &Model) -> Option<String> {
        if self.feedback_documents == 0 {
            return None;
        }
        let source = counted(self.feedback_documents, "document");
        let named = self.added_terms(NAMED_TERMS);
        let names: Vec<&str> = named.iter().map(|added| model.word(added.id)).collect();
        let added_count = self.terms.iter().filter(|entry| entry.is_added()).count();
        let added = match added_count - names.len() {
            _ if names.is_empty() => "no term".to_owned(),
            0 => names.join(", "),
            unnamed => format!("{} and {} more", names.join(", "), grouped(unnamed as u64)),
        };
        Some(format!("Feedback from {source} added {added}."))
    }
}

fn sum_of_unit_vectors(model: &Model, hits: &[Scored<DocId>]) -> HashMap<TermId, f64> {
    let mut sums = HashMap::new();
    for hit in hits {
        let length = model.weights.lengths(hit.id).divisor(Norm::L2);
        for (term, tfidf) in model.weights.row(hit.id) {
            *sums.entry(term).or_insert(0.0) += tfidf / length;
        }
    }
    sums
}
