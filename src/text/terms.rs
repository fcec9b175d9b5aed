//! The terms of one text or of a list of words, found by an [`Analyzer`] with a [`TermFinder`].

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::replacements::Replacements;
use super::vocabulary_list::VocabularyList;
use super::{Analyzer, Role, TermFinder, Token, TokenOptions, WordLists, WordTable};

impl Analyzer {
    /// For options without `--replace`. Fails on a bad pattern, an unknown language or an unreadable list.
    pub fn new(options: &TokenOptions) -> Result<Self> {
        ensure!(
            options.replace.is_none(),
            "the table of --replace has not been read"
        );
        Self::with_replacements(options, Arc::default())
    }

    /// Takes the table of `--replace` from the caller, since this layer reads no tables.
    pub fn with_replacements(options: &TokenOptions, table: Arc<WordTable>) -> Result<Self> {
        Self::with_lists(options, WordLists::read(options)?, table)
    }

    /// Takes every list from the caller, and so reads no file.
    pub fn with_lists(
        options: &TokenOptions,
        lists: WordLists,
        table: Arc<WordTable>,
    ) -> Result<Self> {
        let lists = Arc::new(lists);
        let mut analyzer = Self::without_tables(options, lists.clone())?;
        analyzer.replacements = Arc::new(Replacements::new(&analyzer, table));
        if let Some(list) = &lists.vocabulary {
            analyzer.vocabulary = Some(Arc::new(VocabularyList::new(&analyzer, list)));
        }
        Ok(analyzer)
    }

    /// The table of `--replace` as it was read, which is empty without that option.
    pub fn replacement_table(&self) -> Arc<WordTable> {
        self.replacements.table.clone()
    }

    /// Gives every word, removed or not, and every n-gram, in the order in which they end.
    pub fn tokens(&self, text: &str, emit: impl FnMut(Token<'_>)) {
        TermFinder::new(self, text.len()).tokens(text, emit);
    }

    /// Gives every term of `text` with the range that it came from, in the order in which they end.
    pub fn terms(&self, text: &str, mut emit: impl FnMut(Range<usize>, &str)) {
        self.tokens(text, |token| {
            if token.role.is_term() {
                emit(token.span, token.text);
            }
        });
    }

    /// The terms that one line of a list stands for: an n-gram if its words make one, and otherwise each word.
    pub fn listed_terms(&self, line: &str) -> Vec<String> {
        if self.options().counts_characters() {
            return vec![self.folded(line)];
        }
        let mut terms = Vec::new();
        let mut longest = 1;
        if !self.is_host(line.trim()) {
            self.tokens(line, |token| {
                if let Role::Term { length } = token.role {
                    if length > longest {
                        terms.clear();
                        longest = length;
                    }
                    if length == longest {
                        terms.push(token.text.to_owned());
                    }
                }
            });
        }
        // A host, or a count table's term, is one word however the token rule would cut it.
        terms.push(self.stem(&self.folded(line.trim())).into_owned());
        terms
    }
}
