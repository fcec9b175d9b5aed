//! A stop list made from the terms that `--drop-term` has dropped.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use hashbrown::HashSet;

use crate::analysis::Model;
use crate::base::{Cancelled, Progress};
use crate::text::Filter;

/// The dropped terms, as far as a stop list can hold them.
#[derive(Clone, Debug)]
pub struct DroppedWords {
    terms: HashSet<String>,
    /// The dropped n-grams, which are left out: a stop list would drop each of their words.
    pub ngrams: usize,
}

impl DroppedWords {
    /// Fails if no single word has been dropped.
    pub fn of(model: &Model) -> Result<Self> {
        let options = model.analyzer.options();
        // A dropped term may since have gone to an earlier filter, and then only the flag still has it.
        let typed = model.pruning.drop_term.iter();
        let mut dropped: HashSet<String> = typed.map(|term| model.analyzer.folded(term)).collect();
        dropped.extend(
            model
                .index
                .removed_terms(Filter::DropTerm)
                .map(String::from),
        );
        let is_word = |term: &String| {
            !(options.counts_characters() || options.has_ngrams() && term.contains(' '))
        };
        let (words, ngrams): (HashSet<String>, HashSet<String>) =
            dropped.into_iter().partition(is_word);
        ensure!(
            !words.is_empty() || ngrams.is_empty(),
            "a stop list holds words, and only n-grams are dropped; use --drop-term"
        );
        ensure!(
            !words.is_empty(),
            "no term has been dropped; d drops the selected one"
        );
        Ok(Self {
            terms: words,
            ngrams: ngrams.len(),
        })
    }

    /// The text of the list: one word on each line, sorted.
    pub fn stop_list(&self, model: &Model, progress: &Progress) -> Result<String, Cancelled> {
        // Stop words go before stemming, so a stem stands for all the words that were cut to it.
        let words: BTreeSet<String> = if model.analyzer.options().merges_words() {
            self.words_with_these_stems(model, progress)?
        } else {
            self.terms.iter().cloned().collect()
        };
        let mut list = String::new();
        for word in &words {
            // A bare `t.co` would drop `t` and `co` too.
            if model.analyzer.is_host(word) {
                list.push_str("https://");
            }
            list.push_str(word);
            list.push('\n');
        }
        Ok(list)
    }

    fn words_with_these_stems(
        &self,
        model: &Model,
        progress: &Progress,
    ) -> Result<BTreeSet<String>, Cancelled> {
        let analyzer = &model.analyzer;
        let mut spellings: Vec<String> = match &model.corpus.counts {
            Some(table) => table.terms.iter().map(|term| term.to_string()).collect(),
            None => {
                let texts = model.corpus.par_texts();
                analyzer.spellings(texts, progress)?.into_keys().collect()
            }
        };
        for spelling in &mut spellings {
            *spelling = analyzer.folded(spelling);
        }
        spellings
            .retain(|word| self.terms.contains(word) || self.terms.contains(&*analyzer.stem(word)));
        Ok(spellings.into_iter().collect())
    }
}
