//! Term lookup: the term for a typed word, or the reason why there is none.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use hashbrown::HashSet;

use crate::analysis::Model;
use crate::base::{Choice, TermId};
use crate::text::{Filter, Role, Tokens};

/// A count table's term is looked for among runs of at most this many typed words, as many as `--ngrams` allows.
const LONGEST_TABLE_TERM: usize = 8;

/// A term is suggested if at most this many slips of the hand lead to it.
const MOST_SLIPS: usize = 2;
/// Comparing two words takes the product of their lengths, and nobody mistypes a longer one than this.
const LONGEST_SUGGESTION: usize = 64;

/// What a typed text comes to.
#[derive(Clone, Debug, Default)]
pub struct TypedTerms {
    /// How often it has each term of the vocabulary.
    pub counts: BTreeMap<TermId, u32>,
    /// Its words that the vocabulary lacks, each once.
    pub unknown: Vec<String>,
}

impl Model {
    /// A term as a reader is shown it. A stem appears as its commonest spelling, and any other term as it is.
    pub fn word(&self, term: TermId) -> &str {
        self.index.word(term)
    }

    /// The term for a word as a user types it. The error names the step that removed it.
    pub fn find_term(&self, typed: &str) -> Result<TermId> {
        // Under `--tokens chars`, a space at either end is part of the term.
        let spellings =
            [typed, typed.trim()].map(|text| [text.to_owned(), self.analyzer.folded(text)]);
        for spelling in spellings.as_flattened() {
            if let Some(term) = self.index.find(spelling) {
                return Ok(term);
            }
            if let Some(filter) = self.index.removed_by(spelling) {
                bail!("\"{spelling}\" was removed by {}", filter.flag());
            }
        }
        let typed = typed.trim();
        let words = self.kept_words(typed)?;
        let text = words.join(" ");
        if let Some(term) = self.index.find(&text).or_else(|| self.exact_term(typed)) {
            return Ok(term);
        }
        if let Some(filter) = self.index.removed_by(&text) {
            bail!("\"{text}\" was removed by {}", filter.flag());
        }
        bail!(self.why_never_counted(typed, &words))
    }

    /// The typed words as they are counted. Fails if a filter removes one.
    fn kept_words(&self, typed: &str) -> Result<Vec<String>> {
        let mut words = Vec::new();
        let mut first_removal = None;
        let word_role = self.analyzer.role_of_kept_words();
        self.analyzer.tokens(typed, |token| {
            if let Role::Removed(filter) = token.role {
                let written = &typed[token.span];
                first_removal.get_or_insert_with(|| {
                    format!("\"{written}\" was removed by {}", filter.flag())
                });
            } else if token.role == word_role {
                words.push(token.text.to_owned());
            }
        });
        match first_removal {
            Some(cause) => bail!(cause),
            None => Ok(words),
        }
    }

    fn why_never_counted(&self, typed: &str, words: &[String]) -> String {
        let options = self.analyzer.options();
        let ngrams = options.ngram_lengths();
        let rule = self.token_rule();
        let text = words.join(" ");
        if words.is_empty() {
            format!("\"{typed}\" is not a word under {rule}")
        } else if options.counts_characters() {
            format!("\"{typed}\" is not among the runs of {ngrams} characters that {rule} found")
        } else if words.len() > ngrams.longest {
            let pieces = words.join(", ");
            format!("{rule} cuts \"{typed}\" into {pieces}; ask for one of them, or raise --ngrams")
        } else if words.len() < ngrams.shortest {
            format!("\"{text}\" is too few words for --ngrams {ngrams}")
        } else if let Some(nearest) = self.nearest_term(&text) {
            format!("\"{text}\" is in no document; the nearest term is \"{nearest}\"")
        } else {
            format!("\"{text}\" is in no document")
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
        let mut typed = TypedTerms::default();
        let text = if self.corpus.counts.is_some() {
            self.take_table_terms(text, &mut typed)
        } else {
            self.with_hosts_as_links(text)
        };
        let options = self.analyzer.options();
        let shortest = options.ngram_lengths().shortest;
        self.analyzer.tokens(&text, |token| match token.role {
            Role::Term { length } => match self.index.find(token.text) {
                Some(term) => *typed.counts.entry(term).or_insert(0) += 1,
                // Most longer runs are unknown, and say nothing new about the words.
                None if usize::from(length) <= shortest => {
                    typed.unknown.push(token.text.to_owned())
                }
                None => {}
            },
            Role::Removed(_) => typed.unknown.push(token.text.to_owned()),
            Role::Part => {}
        });
        let mut named = HashSet::new();
        let mut distinct = Vec::new();
        for word in typed.unknown {
            if named.insert(word.clone()) {
                distinct.push(word);
            }
        }
        typed.unknown = distinct;
        typed
    }

    /// Counts the runs of words that are terms as the table has them, such as `new york`, and returns the rest.
    fn take_table_terms(&self, text: &str, typed: &mut TypedTerms) -> String {
        let words: Vec<&str> = text.split_whitespace().collect();
        let mut others = Vec::new();
        let mut rest = words.as_slice();
        while let Some(&first) = rest.first() {
            let mut lengths = (1..=rest.len().min(LONGEST_TABLE_TERM)).rev();
            let longest = lengths.find_map(|length| {
                let run = rest[..length].join(" ");
                let bare = run.trim_matches(|edge: char| edge.is_ascii_punctuation());
                let term = self.exact_term(&run).or_else(|| self.exact_term(bare))?;
                Some((term, length))
            });
            match longest {
                Some((term, length)) => {
                    *typed.counts.entry(term).or_insert(0) += 1;
                    rest = &rest[length..];
                }
                None => {
                    others.push(first);
                    rest = &rest[1..];
                }
            }
        }
        others.join(" ")
    }

    /// Users type a host as the vocabulary shows it, but the token rule knows `t.co` for one word only in a link.
    fn with_hosts_as_links(&self, text: &str) -> String {
        let mut linked = String::with_capacity(text.len());
        for piece in text.split_inclusive(char::is_whitespace) {
            let word = piece.trim_end();
            if self.analyzer.is_host(word) && self.exact_term(word).is_some() {
                linked.push_str("https://");
            }
            linked.push_str(piece);
        }
        linked
    }

    /// Fails, with the cause, if the vocabulary is empty.
    pub fn ensure_vocabulary(&self) -> Result<()> {
        match self.why_no_terms() {
            Some(cause) => bail!(cause),
            None => Ok(()),
        }
    }

    /// The same, except that documents with no text at all pass, since they can still be listed.
    pub fn ensure_terms(&self) -> Result<()> {
        if self.corpus.has_text() {
            self.ensure_vocabulary()?;
        }
        Ok(())
    }

    /// If the vocabulary is empty, the option that emptied it.
    pub fn why_no_terms(&self) -> Option<String> {
        if !self.index.terms().is_empty() {
            return None;
        }
        let mut causes: Vec<&str> = Filter::ALL
            .into_iter()
            .filter(|&filter| !filter.merges() && self.index.removed_count(filter) > 0)
            .map(Filter::flag)
            .collect();
        let options = self.analyzer.options();
        if options.ngram_lengths().shortest > 1 && !options.counts_characters() {
            causes.push("--ngrams");
        }
        let is_blank = |doc| self.corpus.text(doc).trim().is_empty();
        Some(if !causes.is_empty() {
            format!(
                "no term is left after {}; loosen that",
                causes.join(" and ")
            )
        } else if self.corpus.docs().all(is_blank) {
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

    /// The term that a mistyped word most likely meant.
    fn nearest_term(&self, wanted: &str) -> Option<&str> {
        let (slips, term) = self
            .index
            .terms()
            .map(|term| self.term(term))
            .filter(|term| term.len().abs_diff(wanted.len()) <= MOST_SLIPS)
            .filter(|term| term.len() < LONGEST_SUGGESTION)
            .map(|term| (strsim::osa_distance(wanted, term), term))
            .min()?;
        // Any short word is within two slips of some other.
        (slips <= MOST_SLIPS && 2 * slips < wanted.len()).then_some(term)
    }
}
