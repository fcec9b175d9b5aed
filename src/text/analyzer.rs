//! The analyzer: the tokenizer and the token filters that the options describe.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result};
use frostem::{Algorithm, Stemmer};
use hashbrown::{HashMap, HashSet};
use rayon::prelude::*;
use regex::{Regex, RegexBuilder};
use unicode_segmentation::UnicodeSegmentation;

use super::fold::fold;
use super::names::Names;
use super::options::stemmer;
use super::prepare::Prepared;
use super::replacements::Replacements;
use super::rules::Rule;
use super::scan::scan;
use super::vocabulary_list::VocabularyList;
use super::{Filter, Role, TokenOptions, Tokens, WordKind, WordLists, links, tweets};
use crate::base::{Cancelled, Progress};

/// No language has a longer word, and some stemmers take quadratic time.
const LONGEST_STEMMED: usize = 256;

/// [`TokenOptions`], checked and ready to run.
#[derive(Clone)]
pub struct Analyzer {
    options: TokenOptions,
    lists: Arc<WordLists>,
    rule: Rule,
    pattern: Option<Regex>,
    pub(super) replacements: Arc<Replacements>,
    stemmer: Option<Algorithm>,
    stop_words: Arc<HashSet<String>>,
    /// The stop lists' lines, uncut, since a count table's term such as `new york` is one word.
    stop_lines: Arc<HashSet<String>>,
    /// There are none before [`Analyzer::learn_names`].
    names: Arc<Names>,
    pub(super) vocabulary: Option<Arc<VocabularyList>>,
}

impl Analyzer {
    /// All but `--replace` and `--vocabulary`, whose lines have to pass through an analyzer first.
    pub(super) fn without_tables(options: &TokenOptions, lists: Arc<WordLists>) -> Result<Self> {
        let rule = Rule::new(options);
        let pattern = options.token_pattern.as_deref();
        let mut analyzer = Self {
            options: options.clone(),
            lists: lists.clone(),
            rule,
            pattern: pattern.map(|pattern| compile(pattern, rule)).transpose()?,
            stemmer: options.stem.as_deref().map(stemmer).transpose()?,
            replacements: Arc::default(),
            stop_words: Arc::default(),
            stop_lines: Arc::default(),
            names: Arc::default(),
            vocabulary: None,
        };
        for list in &lists.stop_words {
            analyzer.add_stop_words(list);
        }
        Ok(analyzer)
    }

    fn add_stop_words(&mut self, list: &str) {
        for line in list.split(['\r', '\n']).map(str::trim) {
            let whole = self.folded(line);
            let mut words = Vec::new();
            self.words(line, |_, word| words.push(self.folded(word)));
            if self.is_host(line) {
                words.push(whole);
            } else if !words.contains(&whole) {
                Arc::make_mut(&mut self.stop_lines).insert(whole);
            }
            Arc::make_mut(&mut self.stop_words).extend(words);
        }
    }

    /// Under `--drop names`, finds out from the corpus which words those are.
    pub fn learn_names<'a>(
        &mut self,
        texts: impl ParallelIterator<Item = &'a str>,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        if self.options.drop.contains(&WordKind::Names) {
            progress.begin("Finding names", 0);
            let spellings = self.spellings(texts, progress)?;
            self.learn_names_from(spellings);
        }
        Ok(())
    }

    /// The same, from the corpus's [`Analyzer::spellings`].
    pub fn learn_names_from(&mut self, spellings: HashMap<String, u64>) {
        self.names = Arc::new(Names::find(spellings, |word| self.folded(word)));
    }

    /// The words that `--drop names` removes, sorted.
    pub fn names(&self) -> Vec<&str> {
        self.names.sorted()
    }

    /// Takes the [`Analyzer::names`] that another corpus gave.
    pub fn set_names(&mut self, names: Vec<String>) {
        self.names = Arc::new(Names::listed(names));
    }

    /// The lists that the options name.
    pub fn lists(&self) -> &WordLists {
        &self.lists
    }

    /// How often these texts have each word, as it is written.
    pub fn spellings<'a>(
        &self,
        texts: impl ParallelIterator<Item = &'a str>,
        progress: &Progress,
    ) -> Result<HashMap<String, u64>, Cancelled> {
        let count_text = |mut counts: HashMap<String, u64>, text| {
            progress.check()?;
            self.words(text, |_, word| *counts.entry_ref(word).or_insert(0) += 1);
            Ok(counts)
        };
        let add_up = |mut counts: HashMap<String, u64>, more: HashMap<String, u64>| {
            for (spelling, count) in more {
                *counts.entry(spelling).or_insert(0) += count;
            }
            Ok(counts)
        };
        texts
            .try_fold(HashMap::new, count_text)
            .try_reduce(HashMap::new, add_up)
    }

    /// The options that this was made from.
    pub fn options(&self) -> &TokenOptions {
        &self.options
    }

    /// Gives every word with its range, before any folding or filter.
    pub fn words(&self, text: &str, mut emit: impl FnMut(Range<usize>, &str)) {
        let prepared = self.prepare(text);
        self.spans(&prepared.text, |span| {
            emit(prepared.written_span(span.clone()), &prepared.text[span]);
        });
    }

    /// A word's spelling before any filter or stem.
    pub fn folded(&self, word: &str) -> String {
        let mut folded = String::new();
        fold(self.rule, word, &mut folded);
        folded
    }

    /// What `--replace` makes of a folded word.
    pub fn replaced<'a>(&'a self, folded: &'a str) -> &'a str {
        self.replacements.apply(folded)
    }

    /// What a folded word counts as after `--replace` and `--stem`. Without them, that is the word itself.
    pub fn stem<'a>(&'a self, folded: &'a str) -> Cow<'a, str> {
        self.stem_of_replaced(self.replaced(folded))
    }

    /// The second half of [`Analyzer::stem`].
    pub fn stem_of_replaced<'a>(&self, folded: &'a str) -> Cow<'a, str> {
        let Some(algorithm) = self.stemmer else {
            return folded.into();
        };
        let is_tag = self.rule.tokens == Tokens::Tweets && tweets::is_tag(folded);
        if folded.len() > LONGEST_STEMMED || is_tag || self.is_host(folded) {
            return folded.into();
        }
        let stem = Stemmer::new(algorithm).stem(folded);
        if stem.is_empty() { folded.into() } else { stem }
    }

    /// What becomes of a word that passes the filters.
    pub fn role_of_kept_words(&self) -> Role {
        if self.options.counts_characters() || self.options.ngram_lengths().shortest > 1 {
            Role::Part
        } else {
            Role::Term { length: 1 }
        }
    }

    /// Whether every word that passes the filters is a term by itself.
    pub fn words_are_terms(&self) -> bool {
        self.role_of_kept_words().is_term()
    }

    /// One word from [`Analyzer::words`], folded and stemmed, unless a filter removes it.
    pub fn word_term(&self, word: &str) -> Option<String> {
        let mut folded = String::new();
        let filter = self.fold_and_filter(word, &mut folded);
        filter.is_none().then(|| self.stem(&folded).into_owned())
    }

    /// Whether the token rule could have made this word of a link.
    pub fn is_host(&self, word: &str) -> bool {
        self.rule.tokens.reads_markup() && !self.rule.has_pattern && links::is_host(word)
    }

    /// The stop words as they are compared, sorted.
    pub fn stop_words(&self) -> Vec<&str> {
        let mut words: Vec<&str> = self.stop_words.iter().map(String::as_str).collect();
        words.sort_unstable();
        words
    }

    /// A test of whether `--vocabulary` lets a term stay. Where words are merged, it needs them unmerged.
    pub fn vocabulary_test<'w>(
        &self,
        unstemmed: impl Iterator<Item = &'w str>,
    ) -> impl Fn(&str) -> bool {
        let list = self.vocabulary.as_ref();
        let is_listed = list.map(|list| list.test(self, unstemmed));
        move |term| is_listed.as_ref().is_none_or(|is_listed| is_listed(term))
    }

    /// What to tell a user if `--drop names` has removed far more than names, or the table of `--replace` is in doubt.
    pub fn warning(&self) -> Option<String> {
        let mut warnings = self.replacements.warnings().to_vec();
        warnings.extend(self.names.warning());
        (!warnings.is_empty()).then(|| warnings.join(" "))
    }

    /// The text in which [`Analyzer::spans`] looks for words.
    #[inline]
    pub(super) fn prepare<'a>(&self, text: &'a str) -> Prepared<'a> {
        Prepared::new(self.rule, text)
    }

    /// Gives the range of every word in a prepared text.
    #[inline]
    pub(super) fn spans(&self, text: &str, mut emit: impl FnMut(Range<usize>)) {
        let Some(pattern) = &self.pattern else {
            return scan(self.rule, text, emit);
        };
        for found in pattern.find_iter(text).filter(|found| !found.is_empty()) {
            emit(found.range());
        }
    }

    /// Folds a word into `folded`, and names the filter that removes it, if one does.
    pub(super) fn fold_and_filter(&self, word: &str, folded: &mut String) -> Option<Filter> {
        fold(self.rule, word, folded);
        let replaced = self.replaced(folded);
        if self.is_too_short(replaced) {
            Some(Filter::MinLength)
        } else if self.options.drop.contains(&WordKind::Numbers) && is_number(replaced) {
            Some(Filter::Numbers)
        } else if self.names.contains(folded) {
            Some(Filter::Names)
        } else if self.is_stop_word(folded) || replaced != folded && self.is_stop_word(replaced) {
            Some(Filter::StopWords)
        } else {
            None
        }
    }

    fn is_stop_word(&self, folded: &str) -> bool {
        self.stop_words.contains(folded) || self.stop_lines.contains(folded)
    }

    fn is_too_short(&self, folded: &str) -> bool {
        let Some(least) = self.options.min_length.filter(|&least| least > 1) else {
            return folded.is_empty();
        };
        // A letter with its marks is one character, except to scikit-learn.
        match self.rule.tokens {
            Tokens::Sklearn => folded.chars().take(least).count() < least,
            _ => folded.graphemes(true).take(least).count() < least,
        }
    }
}

fn compile(pattern: &str, rule: Rule) -> Result<Regex> {
    // scikit-learn matches in text that it has already lower-cased.
    let any_case = rule.tokens == Tokens::Sklearn && !rule.keep_case;
    RegexBuilder::new(pattern)
        .case_insensitive(any_case)
        .build()
        .context("--token-pattern is not a regular expression")
}

fn is_number(word: &str) -> bool {
    word.contains(char::is_numeric) && !word.contains(char::is_alphabetic)
}
