//! A document's score for a query, worked out term by term.

use super::working::{self, Addend, Step, number, operand};
use crate::analysis::Model;
use crate::analysis::search::ranked::{QueryTerm, WeightedQuery};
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
    let weights = &model.weights;
    let in_document = |term| weights.factors(doc, term, row.count(term), model.norm());
    let product = |entry: &QueryTerm| entry.weight * in_document(entry.term).weight();
    let mut shared: Vec<&QueryTerm> = query.terms.iter().collect();
    shared.retain(|entry| row.count(entry.term) > 0);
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
        value: query.score(model, doc),
    });
    steps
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
