//! The steps from a text to its counts.

use crate::analysis::Model;
use crate::analysis::formulas::nearest::{NearestByNorm, Outcome};
use crate::analysis::teaching::explain;
use crate::analysis::weights::terms::{self, Cell};
use crate::base::DocId;
use crate::base::number::{counted, grouped};
use crate::tui::screens::learn::example::{Example, quoted_name, quoted_term, quoted_word};
use crate::tui::screens::learn::page::Page;
use crate::tui::screens::learn::pictures::opening;
use crate::weighting::Norm;

pub fn text(model: &Model, example: &Example) -> Page {
    let nearest_by_norm = NearestByNorm::of(model, example.doc, 1);
    let answer = match &nearest_by_norm.outcomes[Norm::L2] {
        Outcome::Winner(doc) => format!(
            "By the cosine, which step 9 works out, it is {}.",
            quoted_name(model, *doc)
        ),
        Outcome::Tie(_) => "By the cosine, which step 9 works out, several tie.".into(),
        Outcome::Nobody => "None: no other text shares a word that has any weight.".into(),
    };
    Page {
        idea: "Which words make a text special, and which texts are alike? A computer cannot read, but it can \
               count. `TF-IDF` answers both by counting."
            .into(),
        working: vec![format!("N = {}", explain::documents_in_n(model))],
        finding: "Together they are the `corpus`. Press `→` to go on, or `C` to type a corpus of your own.".into(),
        question: format!("Which is most like {}?", quoted_name(model, example.doc)),
        answer,
    }
}

pub fn tokens(model: &Model, example: &Example) -> Page {
    let stats = model.index.doc_stats(example.doc);
    let mut answer = String::from("No, since each term is a token at least once.");
    if let Some(top) = commonest(model, example.doc).filter(|top| top.count > 1) {
        let term = quoted_term(model, top.term);
        answer += &format!(
            " Here {term} is one term but {}.",
            counted(top.count, "token")
        );
    }
    Page {
        idea: format!(
            "First cut the text into pieces, called `tokens`. Each distinct token is a `term`. In {}:",
            quoted_name(model, example.doc)
        ),
        working: vec![
            format!("L = {}", counted(stats.tokens, "token")),
            format!("    {}", counted(stats.terms, "distinct term")),
        ],
        finding: format!(
            "{} Press `o` to change how text is cut.",
            spelling(model, example.doc)
        ),
        question: "Can a text have more terms than tokens?".into(),
        answer,
    }
}

/// What cutting did to the first word that it changed.
fn spelling(model: &Model, doc: DocId) -> String {
    if model.corpus.counts.is_some() {
        return "This corpus came already counted.".into();
    }
    let text = opening(model, doc);
    let mut changed = None;
    model.analyzer.terms(text, |span, token| {
        let written = text.get(span).unwrap_or(token);
        if changed.is_none() && written != token {
            changed = Some(format!(
                "Here {} became {}.",
                quoted_word(written),
                quoted_word(token)
            ));
        }
    });
    changed.unwrap_or_else(|| "These tokens are spelled just as in the text.".into())
}

pub fn counts(model: &Model, example: &Example) -> Page {
    let name = quoted_name(model, example.doc);
    let count = terms::cell(model, example.doc, example.term).count;
    Page {
        idea: format!(
            "Now count each term in each document. A document has become a row of numbers, a `vector`, and the \
             order of its tokens is lost. For {} in {name}:",
            quoted_term(model, example.term)
        ),
        working: vec![format!("c = {count}")],
        finding: String::new(),
        question: "Does the highest count say what a text is about?".into(),
        answer: commonest(model, example.doc)
            .map_or_else(String::new, |top| highest_count(model, top)),
    }
}

fn highest_count(model: &Model, top: Cell) -> String {
    let size = model.weights.corpus_size();
    let facts = format!(
        "The highest is {}, for {}, which is in {} of {}",
        grouped(top.count.into()),
        quoted_term(model, top.term),
        grouped(top.df),
        counted(size, "document")
    );
    if top.df > size / 2 {
        format!("Not here. {facts}. A word that most texts have says little about one.")
    } else {
        format!("Here it may. {facts}. In longer texts, words like “the” take the lead.")
    }
}

/// The first of a document's terms with the highest count.
fn commonest(model: &Model, doc: DocId) -> Option<Cell> {
    terms::commonest(model, doc).first().copied()
}
