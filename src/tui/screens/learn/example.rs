//! The lesson's running example: its document and its terms.

use anyhow::{Result, bail, ensure};

use super::step::Step;
use crate::analysis::Model;
use crate::analysis::teaching::plane::{self, Plane};
use crate::base::{DocId, TermId};
use crate::tui::panes::{clipped, short_name};

/// Two names or two terms of this many columns fit on a line of the lesson with a word between them.
const NAME_WIDTH: usize = 14;

/// A document and two terms.
#[derive(Clone, Debug, Hash)]
pub struct Example {
    pub doc: DocId,
    /// The term in the formulas, and the horizontal axis.
    pub term: TermId,
    /// The vertical axis. It is the same as `term` only if the corpus has no other.
    pub second: TermId,
    pub query: String,
}

impl Example {
    pub fn plane(&self) -> Plane {
        Plane {
            x: self.term,
            y: self.second,
        }
    }
}

/// What the user has typed. It is kept as text, so that it outlives a change of vocabulary.
#[derive(Default)]
pub struct Choices {
    pub query: Option<String>,
    axes: Vec<String>,
}

impl Choices {
    /// The example for a step, around the selected term if that suits. A document without terms has none.
    pub fn example(
        &self,
        model: &Model,
        step: Step,
        doc: DocId,
        selected: Option<TermId>,
    ) -> Option<Example> {
        let telling = plane::telling_terms(model, doc);
        if telling.is_empty() {
            return None;
        }
        let mut wanted: Vec<TermId> = Vec::new();
        if step.has_arrows() {
            wanted.extend(self.axes.iter().filter_map(|text| model.exact_term(text)));
        }
        wanted.extend(selected.filter(|&term| can_show(model, step, doc, term)));
        let mut terms = wanted.into_iter().chain(telling).chain(model.index.terms());
        let term = terms.next()?;
        let second = terms.find(|&other| other != term).unwrap_or(term);
        let suggested_query = || format!("{} {}", model.word(term), model.word(second));
        Some(Example {
            doc,
            term,
            second,
            query: self.query.clone().unwrap_or_else(suggested_query),
        })
    }

    /// Takes one or two terms, with a comma or a space between them. None goes back to the lesson's own choice.
    pub fn choose_axes(&mut self, model: &Model, text: &str) -> Result<()> {
        let words: Vec<&str> = if text.contains(',') {
            text.split(',')
                .map(str::trim)
                .filter(|word| !word.is_empty())
                .collect()
        } else {
            text.split_whitespace().collect()
        };
        ensure!(
            words.len() <= 2,
            "a picture has two axes, so give two terms"
        );
        let terms = words.iter().map(|word| model.find_term(word));
        let terms = terms.collect::<Result<Vec<TermId>>>()?;
        if matches!(terms[..], [x, y] if x == y) {
            bail!("those are the same term; give two that differ");
        }
        self.axes = terms
            .iter()
            .map(|&term| model.term(term).to_owned())
            .collect();
        Ok(())
    }
}

/// Whether a selected term gives a step something to show.
pub fn can_show(model: &Model, step: Step, doc: DocId, term: TermId) -> bool {
    let is_in_document = model.index.row(doc).count(term) > 0;
    match step {
        Step::Counts => true,
        // A term of one document, or of all, would flatten the arrows and rank nothing.
        Step::Length | Step::Norms | Step::Cosine | Step::Query => {
            is_in_document && (2..model.weights.corpus_size()).contains(&model.index.df(term))
        }
        _ => is_in_document,
    }
}

/// A document's name in a sentence. It is in quotes, because a document is often named after its words.
pub fn quoted_name(model: &Model, doc: DocId) -> String {
    quoted(&short_name(model.name(doc), NAME_WIDTH))
}

/// A term in a sentence.
pub fn quoted_term(model: &Model, term: TermId) -> String {
    quoted_word(model.word(term))
}

/// Any word of the corpus in a sentence.
pub fn quoted_word(word: &str) -> String {
    quoted(&clipped(word, NAME_WIDTH))
}

/// A backtick would switch the emphasis of the rest of the sentence, so it gives way to the sign that looks like it.
fn quoted(text: &str) -> String {
    format!("“{}”", text.replace('`', "ˋ"))
}
