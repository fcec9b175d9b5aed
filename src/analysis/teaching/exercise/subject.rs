//! Chooses the documents and the term that an exercise asks about, so that no answer is trivial.

use crate::analysis::Model;
use crate::analysis::similarity::{pair, scoring};
use crate::analysis::weights::terms::{self, Cell};
use crate::base::{DocId, TermId};
use crate::weighting::{Formula, Idf, Norm, Tf};

/// A winner must score this many times as much as the loser, so that rounding by hand cannot change the result.
const CLEAR_LEAD: f64 = 1.05;
/// A cosine outside these could be guessed from the texts.
const COSINES: std::ops::Range<f64> = 0.1..0.95;
/// A number this close to 1 is 1 to a student who keeps three digits.
const LEAST_DIFFERENCE: f64 = 0.005;

/// What the questions are about.
#[derive(Clone, Copy, Debug)]
pub struct Subject {
    /// The document whose vector is worked out.
    pub doc: DocId,
    /// The term that leads from a count to a weight.
    pub term: TermId,
    /// The document that has the higher cosine with `doc`.
    pub nearer: DocId,
    /// The document that beats it under another norm.
    pub candidate: DocId,
}

impl Subject {
    /// The first choice that makes every question worth asking, if there is one.
    /// `without_idf` is the same corpus as a student would weight it who forgot the IDF.
    pub fn find(model: &Model, without_idf: &Model) -> Option<Self> {
        for doc in model.corpus.docs() {
            let Some(term) = telling_term(model, doc) else {
                continue;
            };
            let others = || model.corpus.docs().filter(|&other| other != doc);
            for nearer in others().filter(|&other| has_telling_cosine(model, doc, other)) {
                let candidate =
                    others().find(|&candidate| norms_disagree(model, doc, nearer, candidate));
                let subject = candidate.map(|candidate| Self {
                    doc,
                    term,
                    nearer,
                    candidate,
                });
                if subject.is_some_and(|subject| subject.needs_idf(model, without_idf)) {
                    return subject;
                }
            }
        }
        None
    }

    /// Whether leaving the IDF out spoils the normalised weight and the cosine, in which equal IDFs would cancel.
    fn needs_idf(self, model: &Model, without_idf: &Model) -> bool {
        let differs = |answer: &dyn Fn(&Model) -> f64| {
            let ratio = answer(model) / answer(without_idf);
            ratio.max(1.0 / ratio) > CLEAR_LEAD
        };
        let weight = |model: &Model| {
            terms::cell(&model.with_norm(model.norm().or_l2()), self.doc, self.term).weight
        };
        let cosine = |model: &Model| scoring::cosine(model, self.doc, self.nearer);
        model.formula().idf == Idf::None || (differs(&weight) && differs(&cosine))
    }
}

/// A term that is repeated and shared, and whose numbers are neither 0 nor 1 unless the formula makes them so.
fn telling_term(model: &Model, doc: DocId) -> Option<TermId> {
    let formula = model.formula();
    let is_telling = |value: f64| value != 0.0 && (value - 1.0).abs() > LEAST_DIFFERENCE;
    let suits = |cell: &Cell| {
        cell.count > 1
            && cell.df > 1
            && cell.df < model.weights.corpus_size()
            && cell.tfidf > 0.0
            && (is_tf_always_one(formula) || is_telling(cell.tf))
            && (formula.idf == Idf::None || is_telling(cell.idf))
            && (formula.norm == Norm::Raw || is_telling(cell.weight))
    };
    let row = model.index.row(doc);
    let mut cells = row.ids.iter().map(|&term| terms::cell(model, doc, term));
    cells.find(suits).map(|cell| cell.term)
}

/// Whether the TF is not worth a question. BM25's is c/(c + about k1), which is all but 1 when k1 is all but 0.
pub fn is_tf_always_one(formula: Formula) -> bool {
    formula.tf == Tf::Binary || (formula.tf == Tf::Bm25 && formula.bm25.k1 < 0.05)
}

/// Both vectors need two weights, or a length would be no calculation.
fn has_telling_cosine(model: &Model, doc: DocId, other: DocId) -> bool {
    let weights = |doc| model.vector(doc).filter(|&(_, weight)| weight != 0.0);
    let cosine = pair::score(&model.with_norm(Norm::L2), doc, other);
    weights(doc).count() > 1 && weights(other).count() > 1 && COSINES.contains(&cosine)
}

/// Whether every norm has a clear winner, which is `nearer` under L2 and `candidate` under another.
fn norms_disagree(model: &Model, doc: DocId, nearer: DocId, candidate: DocId) -> bool {
    let mut candidate_wins = false;
    for norm in Norm::USUAL {
        let model = model.with_norm(norm);
        let ours = pair::score(&model, doc, nearer);
        let theirs = pair::score(&model, doc, candidate);
        if norm != Norm::L2 && theirs > ours * CLEAR_LEAD {
            candidate_wins = true;
        } else if theirs <= 0.0 || ours <= theirs * CLEAR_LEAD {
            return false;
        }
    }
    candidate_wins
}
