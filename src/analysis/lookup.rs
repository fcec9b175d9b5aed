//! Which term does this word stand for, and if none, what removed it?

use anyhow::{Result, bail};

use super::Model;
use crate::base::{Choice, TermId};
use crate::index::Filter;
use crate::text::{Fate, Tokens};

/// What a typed text comes to.
#[derive(Clone, Debug, Default)]
pub struct TypedTerms {
    /// How often it has each term of the vocabulary.
    pub counts: std::collections::BTreeMap<TermId, u32>,
    /// Its words that the vocabulary lacks, each once.
    pub unknown: Vec<String>,
}

impl Model {
    /// The term for a word as a user types it. The error names the step that removed it.
    pub fn find_term(&self, typed: &str) -> Result<TermId> {
        let typed = typed.trim();
        if let Some(term) = self
            .index
            .find(typed)
            .or_else(|| self.index.find(&self.analyzer.folded(typed)))
        {
            return Ok(term);
        }
        let mut stems = Vec::new();
        let mut words = Vec::new();
        self.analyzer
            .words(typed, |_, word| words.push(word.to_owned()));
        for word in &words {
            let mut folded = String::new();
            match self.analyzer.sift(word, &mut folded) {
                Fate::TooShort => bail!("\"{word}\" was removed by {}", Filter::MinLength.flag()),
                Fate::StopWord => bail!("\"{word}\" was removed by {}", Filter::StopWords.flag()),
                Fate::Kept => stems.push(self.analyzer.stem(&folded).into_owned()),
            }
        }
        let (term, ngrams) = (stems.join(" "), self.analyzer.options().ngrams);
        match (self.index.find(&term), self.index.removed_by(&term)) {
            (Some(term), _) => Ok(term),
            (_, Some(filter)) => bail!("\"{term}\" was removed by {}", filter.flag()),
            _ if words.is_empty() => bail!("\"{typed}\" is not a word under {}", self.token_rule()),
            _ if words.len() > ngrams.longest => {
                bail!(
                    "{} cuts \"{typed}\" into {}; ask for one of them, or raise --ngrams",
                    self.token_rule(),
                    stems.join(", ")
                )
            }
            _ if words.len() < ngrams.shortest => {
                bail!("\"{term}\" is too few words for --ngrams {ngrams}")
            }
            _ => bail!("\"{term}\" is in no document{}", self.suggestion(&term)),
        }
    }

    /// The term that a word is, or is cut to, without asking why there is none.
    pub fn exact_term(&self, word: &str) -> Option<TermId> {
        self.index.find(word).or_else(|| {
            self.index
                .find(&self.analyzer.stem(&self.analyzer.folded(word)))
        })
    }

    /// The terms of a text that a user typed, such as a query.
    pub fn typed_terms(&self, text: &str) -> TypedTerms {
        let mut counts = std::collections::BTreeMap::new();
        let mut unknown = Vec::new();
        let shortest = self.analyzer.options().ngrams.shortest;
        self.analyzer
            .terms(text, |_, term| match self.index.find(term) {
                Some(term) => *counts.entry(term).or_insert(0) += 1,
                None if term.split(' ').count() == shortest => unknown.push(term.to_owned()),
                None => {}
            });
        let mut folded = String::new();
        self.analyzer.words(text, |_, word| {
            if self.analyzer.sift(word, &mut folded) != Fate::Kept {
                unknown.push(folded.clone());
            }
        });
        let mut named = hashbrown::HashSet::new();
        unknown.retain(|word| named.insert(word.clone()));
        TypedTerms { counts, unknown }
    }

    /// Fails, with the cause, if there is text but no term came of it.
    pub fn ensure_terms(&self) -> Result<()> {
        match self.why_no_terms() {
            Some(cause) if self.corpus.has_text() => bail!(cause),
            _ => Ok(()),
        }
    }

    /// If the vocabulary is empty, the option that emptied it.
    pub fn why_no_terms(&self) -> Option<String> {
        if !self.index.terms().is_empty() {
            return None;
        }
        let ngrams = self.analyzer.options().ngrams;
        let removers = Filter::ALL
            .into_iter()
            .filter(|&filter| filter != Filter::Stem && self.index.removed_count(filter) > 0);
        let mut causes: Vec<&str> = removers.map(Filter::flag).collect();
        causes.extend((ngrams.shortest > 1).then_some("--ngrams"));
        Some(if !causes.is_empty() {
            format!(
                "no term is left after {}; loosen that",
                causes.join(" and ")
            )
        } else if self
            .corpus
            .docs()
            .all(|doc| self.corpus.text(doc).trim().is_empty())
        {
            "there are no terms, because every document is empty".into()
        } else {
            format!(
                "no term is left: the text has no word under {}; try another rule",
                self.token_rule()
            )
        })
    }

    /// The token rule, as the flag that chooses it.
    pub fn token_rule(&self) -> String {
        let options = self.analyzer.options();
        match (&options.token_pattern, options.tokens.unwrap_or_default()) {
            (Some(pattern), _) => format!("--token-pattern {pattern}"),
            (None, Tokens::Sklearn) => "--tokens sklearn (two or more letters or digits)".into(),
            (None, tokens) => format!("--tokens {}", tokens.name()),
        }
    }

    fn suggestion(&self, wanted: &str) -> String {
        let alike = self
            .index
            .terms()
            .map(|term| self.term(term))
            .filter(|term| term.len().abs_diff(wanted.len()) <= 2);
        let near = alike
            .filter(|term| term.len() < 64)
            .map(|term| (strsim::osa_distance(wanted, term), term))
            .min();
        near.filter(|&(distance, _)| distance <= 2 && distance * 2 < wanted.len())
            .map_or(String::new(), |(_, term)| {
                format!("; the nearest term is \"{term}\"")
            })
    }
}
