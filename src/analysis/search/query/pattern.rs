//! Word patterns: what one word of a query matches, and how a query is cut into such words.

use super::syntax::Operand;
use crate::analysis::Model;
use crate::base::TermId;
use crate::text::{Analyzer, Wildcard, is_only_stars};

/// A test for one running word.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// This word, after case and stems.
    Word(String),
    /// Any word that is spelled so, after case and before stems.
    Wildcard(Wildcard),
}

impl Pattern {
    /// The pattern for one word as it was typed.
    pub fn new(analyzer: &Analyzer, word: &str) -> Self {
        match Wildcard::new(analyzer, word) {
            Some(wildcard) => Self::Wildcard(wildcard),
            None => Self::Word(running_word(analyzer, word)),
        }
    }

    /// Whether it is a star by itself.
    pub fn matches_any_word(&self) -> bool {
        matches!(self, Self::Wildcard(wildcard) if wildcard.matches_any_word())
    }
}

/// A spelling after case and stems.
fn running_word(analyzer: &Analyzer, spelling: &str) -> String {
    analyzer.stem(&analyzer.folded(spelling)).into_owned()
}

/// The patterns of the words in a chunk of a query, without the punctuation around them.
pub fn patterns_of_chunk(model: &Model, chunk: &str) -> Vec<Pattern> {
    let analyzer = &model.analyzer;
    if model.corpus.counts.is_some() {
        return vec![Pattern::new(analyzer, chunk)];
    }
    let spans = analyzer.typed_words(chunk).into_iter();
    spans
        .map(|span| &chunk[span])
        .filter(|word| !is_only_stars(word))
        .map(|word| Pattern::new(analyzer, word))
        .collect()
}

/// The term that a chunk spells, if the token rule makes something else of the chunk when it stands alone.
///
/// A host is one word only in a link, a dictionary cuts Chinese by its neighbours, and a stem may have a shorter stem.
pub fn term_that_is_cut_otherwise(model: &Model, chunk: &str) -> Option<TermId> {
    let analyzer = &model.analyzer;
    if !analyzer.words_are_terms() {
        return None;
    }
    let term = model.index.find(&analyzer.folded(chunk))?;
    let is_term = |word: &str| model.index.find(&running_word(analyzer, word)).is_some();
    let spans = analyzer.typed_words(chunk);
    let is_one_known_word = spans.len() == 1 && is_term(&chunk[spans[0].clone()]);
    (!is_one_known_word).then_some(term)
}

/// The phrases of which any may match. A single word is a phrase of one pattern.
pub fn phrases(model: &Model, operands: &[Operand]) -> Vec<Vec<Pattern>> {
    let analyzer = &model.analyzer;
    let mut phrases = Vec::new();
    for operand in operands {
        phrases.extend(phrases_of_operand(analyzer, operand));
        // Whatever the filters have left of the vocabulary, a link to a host is one running word.
        let folded = analyzer.folded(&operand.text);
        if analyzer.is_host(&folded) || term_that_is_cut_otherwise(model, &operand.text).is_some() {
            phrases.push(vec![Pattern::Word(folded)]);
        }
    }
    phrases.retain(|phrase| !phrase.iter().all(Pattern::matches_any_word));
    phrases
}

/// Whether a term is running words with a space between each two. A run of characters is not, and a token pattern or
/// an Arabic ligature can put a space inside one word.
pub fn has_plain_words(model: &Model, term: TermId) -> bool {
    let options = model.analyzer.options();
    let text = model.term(term);
    let spans = model.analyzer.typed_words(text);
    let mut word_starts = text.match_indices(' ').map(|(space, _)| space + 1);
    !options.counts_characters()
        && text.split(' ').count() <= options.ngram_lengths().longest
        && word_starts.all(|start| spans.iter().any(|span| span.start == start))
}

/// The [plain](has_plain_words) running words that a term is made of, each as a phrase.
pub fn phrases_of_term(model: &Model, term: TermId) -> Vec<Vec<Pattern>> {
    let phrase = |word: &str| vec![Pattern::Word(word.to_owned())];
    model.term(term).split(' ').map(phrase).collect()
}

/// Outside quotes, words that are written as one stay together: `well-known`, or a run of Chinese.
fn phrases_of_operand(analyzer: &Analyzer, operand: &Operand) -> Vec<Vec<Pattern>> {
    let mut phrases = Vec::new();
    let mut phrase = Vec::new();
    let mut previous_end = 0;
    for span in analyzer.typed_words(&operand.text) {
        let gap = &operand.text[previous_end..span.start];
        if !operand.is_quoted && gap.contains([',', '，', '、']) {
            phrases.push(std::mem::take(&mut phrase));
        }
        previous_end = span.end;
        phrase.push(Pattern::new(analyzer, &operand.text[span]));
    }
    phrases.push(phrase);
    phrases
}
