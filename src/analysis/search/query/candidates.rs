//! Candidate documents for a phrase. The index rules most out, so that only the rest need be read.
//!
//! A phrase matches running words, of which the index knows only those that passed the filters. So it
//! rules a document out only when no filter can have hidden a matching word.

use hashbrown::HashSet;
use rayon::prelude::*;

use super::pattern::Pattern;
use crate::analysis::Model;
use crate::base::{DocId, Id, TermId};
use crate::index::Filter;
use crate::text::Wildcard;

/// Building the posting lists takes about as long as this many passes over the rows.
const MOST_ROW_PASSES: usize = 8;

/// How often one document has something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DocCount {
    pub doc: DocId,
    /// Never 0.
    pub count: u64,
}

/// The documents that may hold any of the phrases, in order.
pub fn with_any(model: &Model, phrases: &[Vec<Pattern>]) -> Vec<DocId> {
    if phrases.len() > MOST_ROW_PASSES {
        model.index.prepare_postings();
    }
    let coverage = Coverage::of(model);
    let mut is_candidate = vec![false; model.corpus.len()];
    for phrase in phrases {
        let Some(docs) = coverage.docs_with_all(phrase) else {
            return model.corpus.docs().collect();
        };
        for doc in docs {
            is_candidate[doc.index()] = true;
        }
    }
    let docs = model.corpus.docs();
    docs.filter(|doc| is_candidate[doc.index()]).collect()
}

/// The documents that may hold all of the phrases, in order.
pub fn with_all(model: &Model, phrases: &[Vec<Pattern>]) -> Vec<DocId> {
    Coverage::of(model)
        .docs_with_all(&phrases.concat())
        .unwrap_or_else(|| model.corpus.docs().collect())
}

/// The terms whose counts add up to exactly the matches of the phrases, if there are such.
pub fn equivalent_terms(model: &Model, phrases: &[Vec<Pattern>]) -> Option<Vec<TermId>> {
    let coverage = Coverage::of(model);
    let mut terms = Vec::new();
    for phrase in phrases {
        let [pattern] = phrase.as_slice() else {
            return None;
        };
        // A stem also counts spellings that the wildcard does not match.
        if matches!(pattern, Pattern::Wildcard(_)) && model.analyzer.options().merges_words() {
            return None;
        }
        terms.extend(coverage.terms(pattern)?);
    }
    terms.sort_unstable();
    terms.dedup();
    Some(terms)
}

/// Under `--stem` or `--replace`, the terms of the corpus's words that a wildcard matches.
pub fn stems_matching(model: &Model, wildcard: &Wildcard) -> HashSet<String> {
    let words = model.index.unstemmed_words();
    let matching = words.filter(|word| wildcard.matches(word));
    matching
        .map(|word| model.analyzer.stem(word).into_owned())
        .collect()
}

/// Which running words the index has counted in full.
struct Coverage<'a> {
    model: &'a Model,
    /// The stop words as running words.
    stop_words: HashSet<String>,
    /// The same before stemming.
    spelled_stop_words: Vec<&'a str>,
    /// Whether a filter removed words of which we have no list.
    has_unlisted_words: bool,
    /// Whether a word that such a filter removed may share its stem with one that was counted.
    has_partly_counted_stems: bool,
}

impl<'a> Coverage<'a> {
    fn of(model: &'a Model) -> Self {
        let analyzer = &model.analyzer;
        let mut has_unlisted_words = false;
        let mut removes_before_stemming = false;
        let mut is_before_stemming = true;
        for filter in Filter::ALL {
            is_before_stemming &= filter != Filter::Stem;
            let is_unlisted = !filter.merges() && filter != Filter::StopWords;
            if is_unlisted && model.index.removed_count(filter) > 0 {
                has_unlisted_words = true;
                removes_before_stemming |= is_before_stemming;
            }
        }
        let stop_words = analyzer.stop_words();
        Self {
            model,
            // A stop word removes both itself and the words that are replaced by it.
            stop_words: stop_words
                .iter()
                .flat_map(|word| [analyzer.stem(word), analyzer.stem_of_replaced(word)])
                .map(String::from)
                .collect(),
            spelled_stop_words: stop_words,
            has_unlisted_words,
            has_partly_counted_stems: removes_before_stemming && analyzer.options().merges_words(),
        }
    }

    /// The terms, in order, under which every match of a pattern was counted, or `None` if a match may have gone uncounted.
    fn terms(&self, pattern: &Pattern) -> Option<Vec<TermId>> {
        let options = self.model.analyzer.options();
        let is_stop_word = match pattern {
            Pattern::Word(word) => self.stop_words.contains(word),
            // Any word may have been replaced by one.
            Pattern::Wildcard(_) if options.replace.is_some() => !self.stop_words.is_empty(),
            Pattern::Wildcard(wildcard) => self
                .spelled_stop_words
                .iter()
                .any(|word| wildcard.matches(word)),
        };
        if !self.model.analyzer.words_are_terms() || self.has_partly_counted_stems || is_stop_word {
            return None;
        }
        let index = &self.model.index;
        // With n-grams, or a token pattern that takes spaces, a term with a space in it may be one word or several.
        let has_ngrams = options.ngram_lengths().longest > 1;
        let has_space = matches!(pattern, Pattern::Word(word) if word.contains(' '));
        if has_ngrams && (has_space || options.token_pattern.is_some()) {
            return None;
        }
        match pattern {
            Pattern::Word(word) => match index.find(word) {
                Some(term) => Some(vec![term]),
                None => (!self.has_unlisted_words).then(Vec::new),
            },
            Pattern::Wildcard(_) if self.has_unlisted_words || pattern.matches_any_word() => None,
            Pattern::Wildcard(wildcard) if options.merges_words() => {
                let stems = stems_matching(self.model, wildcard);
                let mut terms: Vec<TermId> =
                    stems.iter().filter_map(|stem| index.find(stem)).collect();
                terms.sort_unstable();
                Some(terms)
            }
            Pattern::Wildcard(wildcard) => {
                let is_match =
                    |word: &str| wildcard.matches(word) && !(has_ngrams && word.contains(' '));
                let terms = index.terms().into_par_iter();
                Some(terms.filter(|&term| is_match(index.term(term))).collect())
            }
        }
    }

    /// The documents that have a match of every pattern, in order, or `None` if the index can rule none out.
    fn docs_with_all(&self, patterns: &[Pattern]) -> Option<Vec<DocId>> {
        let index = &self.model.index;
        let mut known: Vec<Vec<TermId>> = patterns
            .iter()
            .filter_map(|pattern| self.terms(pattern))
            .collect();
        // Starting with the rarest keeps the list short from the outset.
        known.sort_by_cached_key(|terms| terms.iter().map(|&term| index.df(term)).sum::<u64>());
        let (rarest, others) = known.split_first()?;
        let mut docs = docs_with_any(self.model, rarest);
        for terms in others {
            docs = narrowed(self.model, docs, terms);
        }
        Some(docs)
    }
}

/// The documents that hold any of the terms, in order.
pub fn docs_with_any(model: &Model, terms: &[TermId]) -> Vec<DocId> {
    match *terms {
        [] => Vec::new(),
        [term] if model.index.has_postings() => model.index.postings(term).ids.to_vec(),
        _ => doc_counts(model, terms)
            .iter()
            .map(|found| found.doc)
            .collect(),
    }
}

/// Those of `docs` that hold any of the terms, which are in order.
fn narrowed(model: &Model, docs: Vec<DocId>, terms: &[TermId]) -> Vec<DocId> {
    let holds_any = |&doc: &DocId| {
        let row = model.index.row(doc);
        match *terms {
            [term] => row.count(term) > 0,
            _ => row.ids.iter().any(|term| terms.binary_search(term).is_ok()),
        }
    };
    docs.into_par_iter().filter(holds_any).collect()
}

/// The sum of the terms' counts in each document that has any, in order.
pub fn doc_counts(model: &Model, terms: &[TermId]) -> Vec<DocCount> {
    let index = &model.index;
    let mut counts = vec![0; model.corpus.len()];
    if index.has_postings() {
        for &term in terms {
            for (doc, count) in index.postings(term).iter() {
                counts[doc.index()] += u64::from(count);
            }
        }
    } else {
        // For one question, a pass over the rows is much quicker than building the posting lists.
        let mut is_wanted = vec![false; index.terms().len()];
        for term in terms {
            is_wanted[term.index()] = true;
        }
        let sum = |doc| {
            let cells = index.row(doc).iter();
            let wanted = cells.filter(|(term, _)| is_wanted[term.index()]);
            wanted.map(|(_, count)| u64::from(count)).sum()
        };
        let sums = index.docs().into_par_iter().map(sum);
        sums.collect_into_vec(&mut counts);
    }
    let by_doc = index.docs().zip(counts);
    let found = by_doc.map(|(doc, count)| DocCount { doc, count });
    found.filter(|found| found.count > 0).collect()
}
