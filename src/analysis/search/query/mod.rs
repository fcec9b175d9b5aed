//! The query language: words, `"a phrase"`, `wild*cards`, `-word`, `NOT`, `AND` and `OR`.
//!
//! A [`Query`] is only text and syntax, and knows no corpus. A [`Matcher`] finds its hits in the texts of a model.
//! `ranked::WeightedQuery` ranks documents by it, among those that meet its [`Conditions`].

mod candidates;
mod conditions;
mod dictionary;
mod lost_signs;
mod matcher;
mod pattern;
mod phrases;
mod syntax;
mod table_rows;
#[cfg(test)]
mod tests;

use anyhow::{Result, anyhow, ensure};
pub use candidates::DocCount;
pub(super) use candidates::stems_matching;
pub(super) use conditions::Conditions;
pub use dictionary::{Dictionary, MatchedWord};
pub use matcher::{Hit, Matcher};
pub(super) use pattern::{Pattern, patterns_of_chunk, term_that_is_cut_otherwise};
pub(super) use syntax::Expression;

use crate::analysis::Model;
use crate::base::TermId;

/// Room for a long article that is used as a query.
pub const MAX_QUERY_BYTES: usize = 1_000_000;

/// What a user asked for.
#[derive(Clone, Debug)]
pub struct Query {
    typed: String,
    /// Or the mistake in it. That is reported only once the model is known, since the text may be one of its terms.
    expression: Result<Expression, String>,
}

/// A query as one model reads it.
pub(super) struct Reading {
    pub expression: Expression,
    /// The term that the whole query spells, exactly as `vocab` prints it.
    pub term: Option<TermId>,
    /// What was looked for, if that may not be what the user meant.
    pub remark: Option<String>,
}

impl Query {
    /// Reads a finished query.
    pub fn parse(text: &str) -> Result<Self> {
        Self::new(text, syntax::State::Finished)
    }

    /// Reads a query that is still being typed. An open quote runs to the end, and a last operator is passed over.
    pub fn parse_unfinished(text: &str) -> Result<Self> {
        Self::new(text, syntax::State::BeingTyped)
    }

    fn new(text: &str, state: syntax::State) -> Result<Self> {
        ensure!(
            text.len() <= MAX_QUERY_BYTES,
            "the query is longer than 1 MB; shorten it"
        );
        Ok(Self {
            typed: text.to_owned(),
            expression: syntax::parse(text, state).map_err(|mistake| mistake.to_string()),
        })
    }

    /// The query as it was typed.
    pub fn text(&self) -> &str {
        self.typed.trim()
    }

    /// Fails on a mistake of syntax. Every term must find itself, so in a query that is a term nothing is an operator.
    pub(super) fn reading(&self, model: &Model) -> Result<Reading> {
        // Under `--tokens chars`, a space at either end is part of the term.
        let spellings = [
            &self.typed,
            self.typed.trim_end_matches(['\r', '\n']),
            self.text(),
        ];
        let term = spellings.iter().find_map(|text| model.index.find(text));
        let expression = match (&self.expression, term) {
            (Ok(expression), None) => expression.clone(),
            (Err(mistake), None) => return Err(anyhow!(mistake.clone())),
            (Ok(expression), Some(_)) if !expression.has_operators => expression.clone(),
            (_, Some(_)) => Expression::default(),
        };
        let remark = match term {
            Some(term) => term_remark(model, term),
            None => lost_signs::remark(model, &expression),
        };
        Ok(Reading {
            expression,
            term,
            remark,
        })
    }
}

/// Says so if a query is a term, and may also be meant as a word.
fn term_remark(model: &Model, term: TermId) -> Option<String> {
    let text = model.term(term);
    if model.analyzer.options().counts_characters() {
        return Some(format!(
            "Looked for the term \"{text}\", within words too. In quotes, it stands for a whole word."
        ));
    }
    let stem = model.analyzer.stem(text);
    (stem != text && model.index.find(&stem).is_some()).then(|| {
        format!(
            "Looked for the terms {text} and {stem}. In quotes, the word stands only for {stem}."
        )
    })
}
