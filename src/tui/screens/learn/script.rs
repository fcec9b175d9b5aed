//! The words of the lesson. Every number in them comes from the engine.

use super::arrows::{Contest, Triangle};
use super::{Example, Step};
use crate::analysis::plane::Arrow;
use crate::analysis::search::{QueryTerm, WeightedQuery};
use crate::analysis::{Model, Scored, explain, pair, terms, vocabulary};
use crate::base::number::{counted, readable};
use crate::base::{DocId, TermId};
use crate::tui::panes::{clipped, short_name};
use crate::weighting::{Norm, Tf};

/// One idea, its arithmetic, and a question that learners ask. Backticks mark emphasis.
pub struct Page {
    pub idea: String,
    pub working: Vec<String>,
    pub question: &'static str,
    pub answer: String,
}

impl Step {
    pub fn title(self) -> &'static str {
        match self {
            Self::Text => "Text",
            Self::Tokens => "Tokens",
            Self::Counts => "Counts",
            Self::Tf => "Term frequency",
            Self::Idf => "Inverse document frequency",
            Self::Product => "TF-IDF",
            Self::Length => "Why length misleads",
            Self::Norms => "L1 and L2",
            Self::Cosine => "Cosine",
            Self::Query => "A query",
            Self::Exceptions => "When not to normalise",
        }
    }
}

fn written<const N: usize>(
    idea: impl Into<String>,
    working: [String; N],
    question: &'static str,
    answer: impl Into<String>,
) -> Page {
    Page {
        idea: idea.into(),
        working: working
            .into_iter()
            .filter(|line| !line.is_empty())
            .collect(),
        question,
        answer: answer.into(),
    }
}

/// Documents are in quotes, because they are often named after their words.
fn name(model: &Model, doc: DocId) -> String {
    format!("“{}”", short_name(model.name(doc), 14))
}

fn word(model: &Model, term: TermId) -> String {
    clipped(model.term(term), 14).into()
}

pub fn page(model: &Model, step: Step, example: &Example) -> Page {
    match step {
        Step::Text | Step::Tokens | Step::Counts => counting(model, step, example),
        Step::Tf | Step::Idf | Step::Product => weighting(model, step, example),
        Step::Length => length(model, example),
        Step::Norms => norms(model, example),
        Step::Cosine => cosine(model, example),
        Step::Query => query(model, example),
        Step::Exceptions => exceptions(model, example),
    }
}

fn counting(model: &Model, step: Step, &Example { doc, term, .. }: &Example) -> Page {
    let (shape, name) = (model.index.doc_stats(doc), name(model, doc));
    match step {
        Step::Text => written(
            "Which words make a text special, and which texts are alike? A computer cannot read, but it can count. \
             `TF-IDF` answers both questions by counting.",
            [format!(
                "N = {}",
                counted(model.index.corpus_size(), "document")
            )],
            "How do I go on?",
            "Press `→` for the next step. The texts together are the corpus; `↑` and `↓` show each one.",
        ),
        Step::Tokens => written(
            "First cut the text into words, called `tokens`. Capitals and punctuation go. Each distinct token is a `term`.",
            [
                format!("L = {} in {name}", counted(shape.tokens, "token")),
                format!("    {}", counted(shape.terms, "distinct term")),
            ],
            "Where did my word go?",
            "Tools drop short or common words, or cut endings. Press `o` to try that. Press `e`, then `f`, to trace any word.",
        ),
        _ => written(
            "Now count each term in each document. A document has become a row of numbers: a `vector`. The order of its \
             words is lost.",
            [format!(
                "c = {} for {} in {name}",
                terms::cell(model, doc, term).count,
                word(model, term)
            )],
            "Are counts not enough?",
            "No. The commonest words are common everywhere, so the highest counts say the least.",
        ),
    }
}

fn weighting(model: &Model, step: Step, &Example { doc, term, .. }: &Example) -> Page {
    let (steps, word, name) = (
        <explain::Quantity as crate::base::Choice>::all()
            .map(|quantity| explain::step(model, doc, term, quantity))
            .collect::<Vec<_>>(),
        word(model, term),
        name(model, doc),
    );
    let worked = |label: &str, at: usize| {
        let (step, indent) = (&steps[at], " ".repeat(label.len()));
        [
            format!("{label} = {}", step.formula),
            format!("{indent} = {}", step.working),
            format!("{indent} = {}", readable(step.value)),
        ]
    };
    match step {
        Step::Tf => written(
            format!(
                "A word that a text repeats probably matters to it. `TF` turns the count c into a score. For `{word}` in {name}:"
            ),
            worked("TF", 1),
            "Why are there several TFs?",
            "Is a word said ten times ten times as important? Under log TF it is not. Press `t` to compare the curves.",
        ),
        Step::Idf => written(
            format!(
                "A word in few documents tells them apart. `df` counts the documents that have it, and `IDF` falls as df grows. For `{word}`:"
            ),
            worked("IDF", 3),
            "Why a log? Does its base matter?",
            format!(
                "It stops rare words from swamping the rest. The base (`b`) only rescales, unless 1 is added. A word in every \
                 document gets {} here; some libraries add 1 to keep it (`i`).",
                readable(
                    model
                        .formula()
                        .idf(model.index.corpus_size(), model.index.corpus_size())
                )
            ),
        ),
        _ => written(
            format!(
                "Multiply the two. A term weighs most when it is `frequent here` and `rare elsewhere`. For `{word}` in {name}:"
            ),
            worked("weight", 4),
            "Equal counts, different weights?",
            "The terms differ in df, so the rarer one wins. If a library gives you another number, press `e` to see at which \
             step it parts from this one.",
        ),
    }
}

fn length(model: &Model, example: &Example) -> Page {
    let contest = Contest::of(model, example.doc);
    let winner = |label: &str, norm: Norm| match contest.winner(norm) {
        Some(doc) => format!(
            "{label}: {}, {}",
            name(model, doc),
            counted(model.tokens(doc), "token")
        ),
        None => format!("{label}: no neighbour"),
    };
    let answer = match model.formula().tf {
        Tf::Relative => {
            "Yes: c/L is itself a cure for length, so this step uses plain counts. Most libraries normalise instead."
        }
        _ => {
            "Dividing counts by L helps. Most libraries normalise the whole vector instead, which is the next step."
        }
    };
    written(
        format!(
            "To compare two documents, multiply their weights term by term and add: the `dot product`. A long text has more \
             of everything, so it tends to win, until length is divided out: `normalised`. Nearest to {}:",
            name(model, example.doc)
        ),
        [winner("raw", Norm::Raw), winner("normalised", Norm::L2)],
        "Could TF not cure that?",
        answer,
    )
}

fn norms(model: &Model, example: &Example) -> Page {
    let arrow = Arrow::of(model, example.doc, [example.term, example.second]);
    let point = |norm: Norm| {
        let (x, y) = arrow.under(norm);
        format!(
            "{:3} ÷ {:4} = ({}, {})",
            norm.label(),
            norm.printed(),
            readable(x),
            readable(y)
        )
    };
    written(
        format!(
            "With two terms, a document is an arrow. To `normalise`, divide it by its length. `L2` measures straight, and puts \
             every tip on the circle ●. `L1` adds the weights, and puts it on the diamond ◆. For {}:",
            name(model, example.doc)
        ),
        Norm::ALL.map(point),
        "What is left of a document?",
        "Its direction: the mix of its words, whatever its size. Press `n` to see the arrows land.",
    )
}

fn cosine(model: &Model, example: &Example) -> Page {
    let working = match Triangle::of(model, example) {
        Some(triangle) => [
            format!(
                "{} to {}",
                name(model, example.doc),
                name(model, triangle.arrows[1].doc)
            ),
            format!(
                "2 terms: cos {:.0}° = {}",
                triangle.angle.to_degrees(),
                readable(triangle.angle.cos())
            ),
            format!(
                "all terms: {}",
                readable(pair::scores(model, example.doc, triangle.arrows[1].doc)[Norm::L2])
            ),
        ],
        None => [
            "No two documents have weight on these terms.".into(),
            String::new(),
            String::new(),
        ],
    };
    written(
        "Alike documents point the same way. The `cosine` of their angle is 1 for the same mix of words, and 0 for none in common.",
        working,
        "How do TF-IDF and cosine differ?",
        "TF-IDF makes the arrows; the cosine compares them. It is A·B ÷ (|A| |B|). After L2 both lengths are 1, so the dot \
         product is enough.",
    )
}

fn query(model: &Model, example: &Example) -> Page {
    let query = WeightedQuery::while_typing(model, &example.query);
    let working = match query.hits(model, 1).first() {
        Some(&Scored { id: doc, score }) => {
            let product = |term: &QueryTerm| {
                format!(
                    "{}×{}",
                    readable(term.weight),
                    readable(terms::cell(model, doc, term.term).weight)
                )
            };
            let products: Vec<String> = query.terms.iter().take(2).map(product).collect();
            let more = if query.terms.len() > 2 { " + …" } else { "" };
            [
                format!("score of {}", name(model, doc)),
                format!("= {}{more}", products.join(" + ")),
                format!("= {}", readable(score)),
            ]
        }
        None => [
            query
                .remarks(model, true)
                .into_iter()
                .next()
                .unwrap_or_default(),
            String::new(),
            String::new(),
        ],
    };
    written(
        "A `query` is a very short document. Weight it in the same way, and rank the documents by their dot product with it.",
        working,
        "What is a query's IDF?",
        "The corpus's. The query does not count in N or df, and a word that no document has is dropped. Press `f` to type your own.",
    )
}

fn exceptions(model: &Model, example: &Example) -> Page {
    let contest = Contest::of(model, example.doc);
    let leader = |label: &str, norm: Norm| {
        let cells = vocabulary::holders(&contest.model.with_norm(norm), example.term, 1);
        cells.first().map_or(String::new(), |cell| {
            format!(
                "{label}: {}, {}× in {}",
                name(model, cell.doc),
                cell.count,
                model.tokens(cell.doc)
            )
        })
    };
    written(
        format!(
            "Normalising throws length away, and sometimes length is the point. A short text can beat one that has far more to \
             say. Best on `{}`:",
            word(model, example.term)
        ),
        [leader("raw", Norm::Raw), leader("L2", Norm::L2)],
        "So when do I leave it raw?",
        "When amount matters, when you report the weights themselves, or when TF already allows for length, as BM25's does. \
         To compare topics, use L2. Press `2` to see all three at work.",
    )
}
