//! The whole way from a text to its terms.

use std::borrow::Cow;
use std::ops::Range;

use anyhow::{Context, Result};
use frostem::{Algorithm, Stemmer};
use hashbrown::HashSet;
use regex::{Regex, RegexBuilder};
use unicode_segmentation::UnicodeSegmentation;

use super::fold::{fold, settle_sigmas};
use super::options::stemmer;
use super::rules::Rule;
use super::scan::scan;
use super::{TokenOptions, Tokens, stop_words};

/// No language has a longer word, and some stemmers take quadratic time.
const LONGEST_STEMMED: usize = 256;

/// What the filters do with a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It is counted.
    Kept,
    /// `--min-length` drops it.
    TooShort,
    /// `--stop-words` drops it.
    StopWord,
}

/// [`TokenOptions`], checked and ready to run.
#[derive(Clone)]
pub struct Analyzer {
    options: TokenOptions,
    rule: Rule,
    pattern: Option<Regex>,
    stop_words: HashSet<String>,
    stemmer: Option<Algorithm>,
}

impl Analyzer {
    /// Fails on a bad pattern, an unknown language or an unreadable list.
    pub fn new(options: &TokenOptions) -> Result<Self> {
        let rule = Rule {
            tokens: options.tokens.unwrap_or_default(),
            keep_case: options.keep_case,
        };
        // scikit-learn matches in text that it has already lower-cased.
        let any_case = rule.tokens == Tokens::Sklearn && !rule.keep_case;
        let compile = |pattern: &str| {
            RegexBuilder::new(pattern)
                .case_insensitive(any_case)
                .build()
        };
        let pattern = options.token_pattern.as_deref().map(compile).transpose();
        let mut analyzer = Self {
            options: options.clone(),
            rule,
            pattern: pattern.context("--token-pattern is not a regular expression")?,
            stop_words: HashSet::new(),
            stemmer: options.stem.as_deref().map(stemmer).transpose()?,
        };
        if let Some(source) = &options.stop_words {
            let mut listed = HashSet::new();
            for line in stop_words::list(source)?.split(['\r', '\n']) {
                analyzer.words(line, |_, word| {
                    listed.insert(analyzer.folded(word));
                });
            }
            analyzer.stop_words = listed;
        }
        Ok(analyzer)
    }

    /// The options that this was made from.
    pub fn options(&self) -> &TokenOptions {
        &self.options
    }

    /// The text in which [`Analyzer::spans`] looks for words. Its offsets are those of `text`.
    pub fn prepare<'a>(&self, text: &'a str) -> Cow<'a, str> {
        settle_sigmas(self.rule, text)
    }

    /// Gives the range of every word in a prepared text.
    #[inline]
    pub fn spans(&self, text: &str, emit: impl FnMut(Range<usize>)) {
        match &self.pattern {
            Some(pattern) => pattern
                .find_iter(text)
                .filter(|found| !found.is_empty())
                .map(|found| found.range())
                .for_each(emit),
            None => scan(self.rule, text, emit),
        }
    }

    /// Gives every word with its range.
    pub fn words(&self, text: &str, mut emit: impl FnMut(Range<usize>, &str)) {
        let text = self.prepare(text);
        self.spans(&text, |span| emit(span.clone(), &text[span]));
    }

    /// Gives every running word with its range: after case and stems, and before the filters.
    pub fn running_words(&self, text: &str, mut emit: impl FnMut(Range<usize>, &str)) {
        let mut folded = String::new();
        self.words(text, |span, word| {
            fold(self.rule, word, &mut folded);
            emit(span, &self.stem(&folded));
        });
    }

    /// A word's spelling before any filter or stem.
    pub fn folded(&self, word: &str) -> String {
        let mut folded = String::new();
        fold(self.rule, word, &mut folded);
        folded
    }

    /// Folds a word into `folded`, and says whether it passes the filters.
    pub fn sift(&self, word: &str, folded: &mut String) -> Fate {
        fold(self.rule, word, folded);
        // A letter with its marks is one character, except to scikit-learn.
        let too_short = |least: usize| match self.rule.tokens {
            Tokens::Sklearn => folded.chars().take(least).count() < least,
            _ => folded.graphemes(true).take(least).count() < least,
        };
        if folded.is_empty() || self.options.min_length.is_some_and(too_short) {
            Fate::TooShort
        } else if self.stop_words.contains(folded.as_str()) {
            Fate::StopWord
        } else {
            Fate::Kept
        }
    }

    /// The stem of a folded word, or the word itself without `--stem`.
    pub fn stem<'a>(&self, folded: &'a str) -> Cow<'a, str> {
        let algorithm = self.stemmer.filter(|_| folded.len() <= LONGEST_STEMMED);
        let stem = algorithm.map(|algorithm| Stemmer::new(algorithm).stem(folded));
        stem.filter(|stem| !stem.is_empty())
            .unwrap_or(Cow::Borrowed(folded))
    }

    /// Gives every term of `text` with the range of the words that make it.
    pub fn terms(&self, text: &str, mut emit: impl FnMut(Range<usize>, &str)) {
        let (mut folded, mut recent) = (String::new(), Vec::new());
        self.words(text, |span, word| {
            if self.sift(word, &mut folded) != Fate::Kept {
                return;
            }
            for run in self
                .options
                .ngrams
                .slide(&mut recent, (span.start, self.stem(&folded).into_owned()))
            {
                match run {
                    [(start, word)] => emit(*start..span.end, word),
                    _ => {
                        let words: Vec<&str> = run.iter().map(|(_, word)| word.as_str()).collect();
                        emit(run[0].0..span.end, &words.join(" "));
                    }
                }
            }
        });
    }

    /// The stop words as they are compared, sorted.
    pub fn stop_words(&self) -> Vec<&str> {
        let mut words: Vec<&str> = self.stop_words.iter().map(String::as_str).collect();
        words.sort_unstable();
        words
    }
}
