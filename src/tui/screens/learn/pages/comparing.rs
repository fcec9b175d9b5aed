//! The steps that score whole documents: against one another, and against a query.

use unicode_width::UnicodeWidthStr;

use crate::analysis::Model;
use crate::analysis::formulas::nearest::{NearestByNorm, Outcome};
use crate::analysis::search::ranked::WeightedQuery;
use crate::analysis::similarity::neighbours;
use crate::analysis::teaching::cosine::WorkedCosine;
use crate::analysis::teaching::explain;
use crate::analysis::teaching::working::{self, Addend, number};
use crate::analysis::weights::terms;
use crate::base::DocId;
use crate::base::number::counted;
use crate::tui::screens::learn::example::{Example, quoted_name};
use crate::tui::screens::learn::page::Page;
use crate::weighting::{Idf, Norm, Tf};

/// The width of the words on a screen of 80 columns.
const NARROWEST_LINE: usize = 34;
/// Two products and the sum of the rest take two lines of a small screen.
const SHOWN_PRODUCTS: usize = 2;

/// As in `“farm” (65 tokens)`.
fn with_length(model: &Model, doc: DocId) -> String {
    format!(
        "{} ({})",
        quoted_name(model, doc),
        counted(model.tokens(doc), "token")
    )
}

fn outcome(model: &Model, outcome: &Outcome) -> String {
    match outcome {
        Outcome::Winner(doc) => with_length(model, *doc),
        Outcome::Tie(_) => "a tie".into(),
        Outcome::Nobody => "nobody".into(),
    }
}

pub fn length(model: &Model, example: &Example, selected: Option<DocId>) -> Page {
    let nearest_by_norm = NearestByNorm::of(model, example.doc, 1);
    let mut idea = String::from(
        "To compare two documents, multiply their weights term by term and add: the `dot product`.",
    );
    let mut working = Vec::new();
    if let Some(other) = selected {
        idea += &format!(" With {}:", quoted_name(model, other));
        let dot = WorkedCosine::of_documents(model, example.doc, other, SHOWN_PRODUCTS).dot;
        working.push(format!("raw = {}", dot.arithmetic()));
    }
    Page {
        idea,
        working,
        finding: effect_of_length(model, example.doc, &nearest_by_norm),
        question: "Does this TF allow for length?".into(),
        answer: allowance_for_length(model).into(),
    }
}

fn effect_of_length(model: &Model, doc: DocId, nearest_by_norm: &NearestByNorm) -> String {
    let raw = &nearest_by_norm.outcomes[Norm::Raw];
    let normalised = &nearest_by_norm.outcomes[model.norm().or_l2()];
    match (raw, normalised) {
        (Outcome::Nobody, _) => neighbours::why_alone(model, doc),
        (Outcome::Winner(winner), _) if raw == normalised => format!(
            "Here {} wins both raw and `normalised`, with length divided out. `]` tries another document.",
            with_length(model, *winner)
        ),
        // Under a TF such as c/L, size is no advantage, and a longer winner has won for another reason.
        (Outcome::Winner(long), Outcome::Winner(short))
            if model.tokens(*long) > model.tokens(*short)
                && !model.formula().tf.depends_on_document() =>
        {
            format!(
                "{} wins on size. `Normalised`, with length divided out, {} wins.",
                with_length(model, *long),
                with_length(model, *short)
            )
        }
        _ => format!(
            "Raw gives {}. `Normalised`, with length divided out, it is {}.",
            outcome(model, raw),
            outcome(model, normalised)
        ),
    }
}

fn allowance_for_length(model: &Model) -> &'static str {
    let formula = model.formula();
    match formula.tf {
        Tf::Relative => {
            "Yes: c/L divides by the number of tokens. Most libraries normalise the whole vector instead."
        }
        Tf::Bm25 if formula.bm25.k1 > 0.0 && formula.bm25.b > 0.0 => {
            "Yes: BM25 lowers the TF in a longer text, and its b says how much."
        }
        Tf::Augmented | Tf::LogAverage => {
            "In part: it sets a count against the text's other counts, but a long text still has more terms."
        }
        _ => {
            "No: it ignores the rest of the text. c/L would, but most libraries normalise the whole vector instead."
        }
    }
}

pub fn query(model: &Model, example: &Example, selected: Option<DocId>) -> Page {
    let query = WeightedQuery::while_typing(model, &example.query);
    let mut idea = String::from(
        "A `query` is a very short document. Weight it too, and rank by the dot product with it.",
    );
    let mut working = Vec::new();
    let mut finding = query_formula(model);
    if let Some(doc) = selected {
        idea += &format!(" For {}:", quoted_name(model, doc));
        let products = query
            .terms
            .iter()
            .map(|term| Addend::product(term.weight, terms::cell(model, doc, term.term).weight));
        let products: Vec<Addend> = products.filter(|product| product.value != 0.0).collect();
        let score = number(products.iter().map(|product| product.value).sum());
        working.push(format!(
            "score = {} = {score}",
            working::sum(products, SHOWN_PRODUCTS)
        ));
    }
    let remarks = query.remarks(model, selected.is_none());
    if !remarks.is_empty() {
        finding = remarks.join(" ").replace('`', "ˋ");
    }
    let answer = if model.formula().for_query().idf == Idf::None {
        "Here it is 1 for every word. A word that no document has is dropped."
    } else {
        "It comes from the corpus. The query counts in neither N nor df, and a word that no document has is dropped."
    };
    Page {
        idea,
        working,
        finding,
        question: "What is a query word's IDF?".into(),
        answer: answer.into(),
    }
}

fn query_formula(model: &Model) -> String {
    let documents = model.formula();
    let query = documents.for_query();
    let advice = "Press `f` to type your own.";
    if query == documents {
        return format!("It has the documents' formula. {advice}");
    }
    format!(
        "Here the query has a formula of its own: {}. {advice}",
        query.printed_with_norm()
    )
}

pub fn which_norm(model: &Model, example: &Example) -> Page {
    let nearest_by_norm = NearestByNorm::of(model, example.doc, 1);
    Page {
        idea: format!(
            "Each norm asks its own question of {}. `Raw`: who puts most weight on my words? `L1`: who has little \
             else? `L2`: who has the same mix?",
            quoted_name(model, example.doc)
        ),
        working: winners(model, &nearest_by_norm),
        finding: verdict(model, example.doc, &nearest_by_norm),
        question: "So when do I leave it raw?".into(),
        answer: "When the amount matters, when you report the weights themselves, or when the TF allows for length, \
                 as BM25's does. To compare topics, use L2."
            .into(),
    }
}

/// A line for each norm. The winners' lengths are left to the table where they would break the lines.
fn winners(model: &Model, nearest_by_norm: &NearestByNorm) -> Vec<String> {
    let line = |norm: Norm, winner: String| format!("{:4} {winner}", format!("{}:", norm.label()));
    let outcomes = || {
        Norm::USUAL
            .into_iter()
            .map(|norm| (norm, &nearest_by_norm.outcomes[norm]))
    };
    let lines: Vec<String> = outcomes()
        .map(|(norm, result)| line(norm, outcome(model, result)))
        .collect();
    if lines.iter().all(|line| line.width() <= NARROWEST_LINE) {
        return lines;
    }
    let name = |result: &Outcome| match result.winner() {
        Some(doc) => quoted_name(model, doc),
        None => outcome(model, result),
    };
    outcomes()
        .map(|(norm, result)| line(norm, name(result)))
        .collect()
}

fn verdict(model: &Model, doc: DocId, nearest_by_norm: &NearestByNorm) -> String {
    if nearest_by_norm.candidates.is_empty() {
        return neighbours::why_alone(model, doc);
    }
    let winners: Option<Vec<DocId>> = Norm::USUAL
        .iter()
        .map(|&norm| nearest_by_norm.outcomes[norm].winner())
        .collect();
    let mut winners = winners.unwrap_or_default();
    winners.sort_unstable();
    winners.dedup();
    let verdict = match winners.len() {
        0 => "A tie has no winner.",
        1 => "Here all three agree.",
        2 => "Here two agree, and one differs.",
        _ => "Three norms, `three winners`.",
    };
    format!("{verdict} Press `v` for a fourth norm, or `→` to finish.")
}

pub fn pivoting(model: &Model, example: &Example, selected: Option<DocId>) -> Page {
    let doc = selected.unwrap_or(example.doc);
    let pivot = model.weights.pivot();
    let length = model.weights.lengths(doc).l2;
    let mut working = vec![
        format!("pivot = {}", number(pivot.length)),
        format!("L2 = {}", number(length)),
    ];
    if length > 0.0 {
        let divisor = explain::document_divisor(model, doc, Norm::Pivoted);
        working.push(format!("divisor = {}", divisor.arithmetic()));
    }
    let outcomes = NearestByNorm::of(model, example.doc, 1).outcomes;
    let agrees = |norm| outcomes[norm] == outcomes[Norm::Pivoted];
    let result = match (
        &outcomes[Norm::Pivoted],
        agrees(Norm::Raw),
        agrees(Norm::L2),
    ) {
        (Outcome::Nobody, ..) => "nobody scores".into(),
        (Outcome::Tie(_), ..) => "it is a tie".into(),
        (Outcome::Winner(winner), as_raw, as_l2) => {
            let company = match (as_raw, as_l2) {
                (true, true) => "as under both raw and L2",
                (true, false) => "as under raw",
                (false, true) => "as under L2",
                (false, false) => "unlike under raw or L2",
            };
            format!("{} wins, {company}", quoted_name(model, *winner))
        }
    };
    Page {
        idea: format!(
            "`Pivoting` divides by a blend of a text's L2 length and the mean of all, the `pivot`. For {}:",
            quoted_name(model, doc)
        ),
        working,
        finding: format!("With a `slope` of {}, {result}. `<` and `>` turn it.", pivot.slope),
        question: "Who gains from a lower slope?".into(),
        answer: "Texts whose L2 length is above the pivot, since their divisor falls. A slope of 0 ranks as raw does, and 1 is L2.".into(),
    }
}
