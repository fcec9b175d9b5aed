//! The Boolean part of a ranked query: what a document must have, and what it must not.

use anyhow::{Context, Result, ensure};

use super::Matcher;
use super::syntax::{Expression, Operand};
use crate::analysis::Model;
use crate::analysis::similarity::neighbours;
use crate::base::{DocId, Id};

/// Each condition reads a document again, so their number multiplies the time.
const MAX_CONDITIONS: usize = 100;

/// What `search` asks of a document besides a score.
#[derive(Default)]
pub struct Conditions {
    /// The phrases that must all occur.
    phrases: Option<Matcher>,
    /// Each of these must have a hit: the sides of `AND`, and phrases with the alternatives that `OR` gives them.
    alternatives: Vec<Matcher>,
    /// This must have none.
    excluded: Option<Matcher>,
}

impl Conditions {
    /// Fails if something that must occur has no word.
    pub fn new(model: &Model, expression: &Expression) -> Result<Self> {
        let mut phrases = Vec::new();
        let mut choices: Vec<&[Operand]> = Vec::new();
        for side in &expression.sides {
            for joined in side.chunk_by(|_, next| next.follows_or) {
                match joined {
                    [phrase] if phrase.is_quoted => phrases.push(phrase.clone()),
                    _ if joined.iter().any(|operand| operand.is_quoted) => choices.push(joined),
                    _ => {}
                }
            }
            // A side with a phrase is already met by that phrase.
            if expression.sides.len() > 1 && !side.iter().any(|operand| operand.is_quoted) {
                choices.push(side);
            }
        }
        ensure!(
            choices.len() <= MAX_CONDITIONS,
            "the query has more than {MAX_CONDITIONS} parts that must all occur; remove some"
        );
        let matcher = |operands: &[Operand]| {
            let written = || operands.first().map(Operand::written).unwrap_or_default();
            Matcher::of_operands(model, operands, None, &[])
                .with_context(|| format!("cannot look for {}", written()))
        };
        let if_any = |operands: &[Operand]| (!operands.is_empty()).then(|| matcher(operands));
        Ok(Self {
            phrases: if_any(&phrases).transpose()?,
            alternatives: choices.into_iter().map(matcher).collect::<Result<_>>()?,
            excluded: if_any(&expression.excluded).transpose()?,
        })
    }

    /// Whether anything must occur. If so, a document that has it is a match even with a score of 0.
    pub fn requires_any(&self) -> bool {
        self.phrases.is_some() || !self.alternatives.is_empty()
    }

    pub fn excludes_any(&self) -> bool {
        self.excluded.is_some()
    }

    /// Where a document has the phrases that must all occur.
    pub fn phrases(&self) -> Option<&Matcher> {
        self.phrases.as_ref()
    }

    /// Keeps those of `docs` that the counts cannot rule out, and gives the test that settles each of them.
    pub fn narrow(
        &self,
        model: &Model,
        docs: &mut Vec<DocId>,
    ) -> impl Fn(DocId) -> bool + Sync + use<'_> {
        let mask = |docs: Vec<DocId>| neighbours::mask(model, &docs);
        let with_phrases = self.phrases.iter().map(Matcher::candidates_for_all);
        for candidates in with_phrases.chain(self.alternatives.iter().map(Matcher::candidates)) {
            let is_candidate = mask(candidates);
            docs.retain(|doc| is_candidate[doc.index()]);
        }
        let may_be_excluded = mask(self.excluded.iter().flat_map(Matcher::candidates).collect());
        move |doc| {
            let has_hit = |matcher: &Matcher| matcher.has_any(doc);
            !(may_be_excluded[doc.index()] && self.excluded.iter().any(has_hit))
                && self.alternatives.iter().all(has_hit)
                && self.phrases.iter().all(|phrases| phrases.has_all(doc))
        }
    }
}
