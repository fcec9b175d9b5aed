//! A document's score for a query, worked out term by term.

use super::working::{self, Addend, Step, number, operand};
use crate::analysis::Model;
use crate::analysis::search::ranked::{QueryTerm, WeightedQuery};
use crate::analysis::similarity::scoring;
use crate::base::{DocId, TermId};
use crate::index::Entries;
use crate::weighting::{Factors, Weigher};

/// The products that the last step spells out, which fit a line of 80 columns.
const SHOWN_PRODUCTS: usize = 3;

/// Three steps for each term that the document has, those that add most first, and then the score.
pub fn steps(model: &Model, query: &WeightedQuery, doc: DocId) -> Vec<Step> {
    let typed = query.terms.iter().filter(|entry| !entry.is_added());
    let (ids, counts): (Vec<TermId>, Vec<u32>) =
        typed.map(|entry| (entry.term, entry.count)).unzip();
    let formula = model.formula().for_query();
    let typed_vector = Weigher::new(&model.reference().index, formula).vector(Entries {
        ids: &ids,
        counts: &counts,
    });

    let row = model.index.row(doc);
    let in_document = |term| {
        model
            .weights
            .factors(doc, term, row.count(term), model.norm())
    };
    let product = |entry: &QueryTerm| entry.weight * in_document(entry.term).weight();
    let mut shared: Vec<&QueryTerm> = query
        .terms
        .iter()
        .filter(|entry| row.count(entry.term) > 0)
        .collect();
    shared.sort_by(|a, b| product(b).total_cmp(&product(a)));

    let mut steps = Vec::new();
    let mut addends = Vec::new();
    for entry in shared {
        let [q, d] = ["q", "d"].map(|side| format!("{side}({})", model.word(entry.term)));
        steps.push(if query.feedback_documents > 0 {
            Step {
                name: "query",
                formula: format!("{q}, after feedback"),
                working: number(entry.weight),
                value: entry.weight,
            }
        } else {
            weight_step("query", &q, typed_vector.factors(entry.term, formula.norm))
        });
        steps.push(weight_step("document", &d, in_document(entry.term)));
        let Addend { working, value } =
            Addend::product(entry.weight, in_document(entry.term).weight());
        steps.push(Step {
            name: "product",
            formula: format!("{q} × {d}"),
            working,
            value,
        });
        addends.push(Addend {
            working: operand(value),
            value,
        });
    }
    steps.push(Step {
        name: "score",
        formula: "Σ q × d".into(),
        working: working::sum(addends, SHOWN_PRODUCTS),
        value: score(model, query, doc),
    });
    steps
}

/// The products are added as a search adds them, in the order of the terms, so that every digit agrees.
fn score(model: &Model, query: &WeightedQuery, doc: DocId) -> f64 {
    let row = model.index.row(doc);
    let mut dot = 0.0;
    for entry in &query.terms {
        let factors = model
            .weights
            .factors(doc, entry.term, row.count(entry.term), model.norm());
        dot += entry.weight * factors.tfidf();
    }
    scoring::round_score(dot / model.divisor(doc))
}

fn weight_step(name: &'static str, symbol: &str, factors: Factors) -> Step {
    let [tf, idf, divisor] = [factors.tf, factors.idf, factors.divisor].map(operand);
    Step {
        name,
        formula: format!("{symbol} = TF × IDF ÷ norm"),
        working: format!("{tf} × {idf} ÷ {divisor}"),
        value: factors.weight(),
    }
}
