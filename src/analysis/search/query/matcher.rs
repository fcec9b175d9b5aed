//! Finds a query or a term in the texts, by reading the documents that could hold it.

use std::cmp::Reverse;
use std::ops::Range;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::candidates::{self, DocCount};
use super::phrases::PhraseSet;
use super::syntax::Operand;
use super::{Pattern, Query, pattern, table_rows};
use crate::analysis::Model;
use crate::base::{Cancelled, DocId, Progress, TermId};
use crate::text::SpellingCache;

/// The text that is read between two deliveries of hits. It takes about two milliseconds, so the first hits come at
/// once, and doubles from there so that the threads rarely have to wait for each other.
const FIRST_BATCH_BYTES: usize = 256 << 10;
const LARGEST_BATCH_BYTES: usize = 16 << 20;

/// At worst, every word of every phrase is compared at every word of the corpus. Single words are only looked up.
const MAX_WORDS_IN_PHRASES: usize = 2000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    pub doc: DocId,
    /// Its bytes in the document's text.
    pub span: Range<usize>,
}

/// A query or a term, ready to be looked for in one model.
pub struct Matcher {
    model: Model,
    label: String,
    target: Target,
    /// A hit that shares a word with one of these phrases does not count.
    excluded: Option<PhraseSet>,
    remark: Option<String>,
}

enum Target {
    /// Any of these phrases, among the running words.
    Phrases(Box<PhraseSet>),
    /// A term wherever it was counted. The cache tells whether a spelling gives it.
    Term {
        term: TermId,
        gives_term: SpellingCache<bool>,
    },
    /// For each word or phrase of the query, the rows of a count table that it matches.
    TableRows(Vec<Vec<usize>>),
}

impl Matcher {
    /// Fails if the query has a mistake, `AND` or no word, or asks a count table for an order of words.
    pub fn new(model: &Model, query: &Query) -> Result<Self> {
        let reading = query.reading(model)?;
        let expression = &reading.expression;
        ensure!(
            !expression.has_and,
            "AND picks documents, and so works only in search; a space finds the hits of both words, and quotes a phrase"
        );
        if let Some(term) = reading.term
            && !pattern::has_plain_words(model, term)
        {
            return Ok(Self {
                label: model.term(term).to_owned(),
                remark: reading.remark,
                ..Self::of_term(model, term)
            });
        }
        let wanted = expression.sides.concat();
        let matcher = Self::of_operands(model, &wanted, reading.term, &expression.excluded)?;
        Ok(Self {
            label: query.text().to_owned(),
            remark: reading.remark,
            ..matcher
        })
    }

    /// Finds the `wanted` operands and the words of `term`, except where they are part of an `excluded` one.
    pub(super) fn of_operands(
        model: &Model,
        wanted: &[Operand],
        term: Option<TermId>,
        excluded: &[Operand],
    ) -> Result<Self> {
        let mut excluded_phrases = Vec::new();
        let target = match &model.corpus.counts {
            Some(table) => {
                Target::TableRows(table_rows::matching(model, table, wanted, term, excluded)?)
            }
            None => {
                let mut phrases = pattern::phrases(model, wanted);
                if let Some(term) = term {
                    phrases.extend(pattern::phrases_of_term(model, term));
                }
                ensure!(
                    !phrases.is_empty(),
                    "the query has no word under {}",
                    model.token_rule()
                );
                excluded_phrases = pattern::phrases(model, excluded);
                Target::Phrases(Box::new(phrase_set(phrases)?))
            }
        };
        let excluded = (!excluded_phrases.is_empty()).then(|| phrase_set(excluded_phrases));
        Ok(Self {
            model: model.clone(),
            label: String::new(),
            target,
            excluded: excluded.transpose()?,
            remark: None,
        })
    }

    /// Finds exactly the occurrences that were counted as this term, which may be a stem or an n-gram.
    pub fn of_term(model: &Model, term: TermId) -> Self {
        Self {
            model: model.clone(),
            label: model.word(term).to_owned(),
            target: Target::Term {
                term,
                gives_term: SpellingCache::default(),
            },
            excluded: None,
            remark: None,
        }
    }

    /// The query as it was typed, or the term.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// What was looked for, if that is not what was typed.
    pub fn remark(&self) -> Option<&str> {
        self.remark.as_deref()
    }

    /// The documents that may have a hit, in order.
    pub fn candidates(&self) -> Vec<DocId> {
        match &self.target {
            Target::Phrases(set) => candidates::with_any(&self.model, set.phrases()),
            Target::Term { term, .. } => candidates::docs_with_any(&self.model, &[*term]),
            Target::TableRows(_) => self.model.corpus.docs().collect(),
        }
    }

    /// The documents that may have every one of the query's phrases, in order.
    pub(super) fn candidates_for_all(&self) -> Vec<DocId> {
        match &self.target {
            Target::Phrases(set) => candidates::with_all(&self.model, set.phrases()),
            _ => self.candidates(),
        }
    }

    /// Whether a document has every one of the query's phrases.
    pub(super) fn has_all(&self, doc: DocId) -> bool {
        match &self.target {
            Target::Phrases(set) => {
                let mut is_found = vec![false; set.phrases().len()];
                for found in set.find(&self.model.analyzer, self.model.corpus.text(doc)) {
                    is_found[found.phrase] = true;
                }
                !is_found.contains(&false)
            }
            Target::Term { .. } => self.has_any(doc),
            Target::TableRows(all_rows) => {
                all_rows.iter().all(|rows| self.table_count(doc, rows) > 0)
            }
        }
    }

    pub(super) fn has_any(&self, doc: DocId) -> bool {
        match &self.target {
            Target::TableRows(all_rows) => {
                all_rows.iter().any(|rows| self.table_count(doc, rows) > 0)
            }
            _ => !self.spans(doc).is_empty(),
        }
    }

    /// The bytes of each hit in a document, in order. A match inside another one is no hit of its own.
    pub fn spans(&self, doc: DocId) -> Vec<Range<usize>> {
        let analyzer = &self.model.analyzer;
        let text = self.model.corpus.text(doc);
        let mut spans = Vec::new();
        match &self.target {
            Target::Phrases(set) => {
                spans = set.spans(analyzer, text);
                if let Some(excluded) = &self.excluded
                    && !spans.is_empty()
                {
                    let mut excluded = excluded.spans(analyzer, text);
                    drop_nested(&mut excluded);
                    spans.retain(|span| !overlaps_any(span, &excluded));
                }
                drop_nested(&mut spans);
            }
            Target::Term { term, gives_term } => {
                let wanted = self.model.term(*term);
                if analyzer.words_are_terms() && !wanted.contains(' ') {
                    let compute =
                        |word: &str| analyzer.word_term(word).is_some_and(|term| term == wanted);
                    gives_term.words(analyzer, text, compute, |span, &is_wanted| {
                        if is_wanted {
                            spans.push(span);
                        }
                    });
                } else {
                    analyzer.terms(text, |span, term| {
                        if term == wanted {
                            spans.push(span);
                        }
                    });
                }
            }
            Target::TableRows(_) => {}
        }
        spans
    }

    /// Delivers the first `most` hits in `docs`, in order and a batch at a time.
    pub fn for_each_batch(
        &self,
        docs: &[DocId],
        most: usize,
        progress: &Progress,
        mut deliver: impl FnMut(Vec<Hit>) -> Result<()>,
    ) -> Result<()> {
        progress.begin("Searching", docs.len());
        let mut unread = docs;
        let mut wanted = most;
        let mut batch_bytes = FIRST_BATCH_BYTES;
        while wanted > 0 && !unread.is_empty() {
            let (batch, rest) = unread.split_at(self.batch_len(unread, batch_bytes));
            let hits_in = |&doc: &DocId| {
                self.spans(doc)
                    .into_iter()
                    .map(move |span| Hit { doc, span })
            };
            let mut hits: Vec<Hit> = batch.par_iter().flat_map_iter(hits_in).collect();
            hits.truncate(wanted);
            wanted -= hits.len();
            progress.advance(batch.len())?;
            deliver(hits)?;
            unread = rest;
            batch_bytes = LARGEST_BATCH_BYTES.min(batch_bytes * 2);
        }
        Ok(())
    }

    /// The first `most` hits in `docs`, in order.
    pub fn hits(&self, docs: &[DocId], most: usize, progress: &Progress) -> Result<Vec<Hit>> {
        let mut hits = Vec::new();
        self.for_each_batch(docs, most, progress, |batch| {
            hits.extend(batch);
            Ok(())
        })?;
        Ok(hits)
    }

    /// How many of the documents it takes to reach so many bytes.
    fn batch_len(&self, docs: &[DocId], bytes: usize) -> usize {
        let mut total = 0;
        for (position, &doc) in docs.iter().enumerate() {
            total += self.model.corpus.size(doc);
            if total >= bytes {
                return position + 1;
            }
        }
        docs.len()
    }

    /// The number of hits in each document that has any, in order. Single words need no text to be read.
    pub fn doc_counts(&self, progress: &Progress) -> Result<Vec<DocCount>, Cancelled> {
        match &self.target {
            Target::Term { term, .. } => Ok(candidates::doc_counts(&self.model, &[*term])),
            Target::Phrases(set) => {
                let terms = candidates::equivalent_terms(&self.model, set.phrases());
                match terms.filter(|_| self.excluded.is_none()) {
                    Some(terms) => Ok(candidates::doc_counts(&self.model, &terms)),
                    None => self.count_candidates(progress, |doc| self.spans(doc).len() as u64),
                }
            }
            Target::TableRows(all_rows) => {
                let mut rows = all_rows.concat();
                rows.sort_unstable();
                rows.dedup();
                self.count_candidates(progress, |doc| self.table_count(doc, &rows))
            }
        }
    }

    fn count_candidates(
        &self,
        progress: &Progress,
        count: impl Fn(DocId) -> u64 + Sync,
    ) -> Result<Vec<DocCount>, Cancelled> {
        let docs = self.candidates();
        progress.begin("Searching", docs.len());
        let mut counts = Vec::new();
        let mut unread = docs.as_slice();
        while !unread.is_empty() {
            let (batch, rest) = unread.split_at(self.batch_len(unread, LARGEST_BATCH_BYTES));
            let counted = batch.par_iter().map(|&doc| DocCount {
                doc,
                count: count(doc),
            });
            counts.par_extend(counted.filter(|found| found.count > 0));
            progress.advance(batch.len())?;
            unread = rest;
        }
        Ok(counts)
    }

    fn table_count(&self, doc: DocId, rows: &[usize]) -> u64 {
        let Some(table) = &self.model.corpus.counts else {
            return 0;
        };
        rows.iter()
            .map(|&row| u64::from(table.count(doc, row)))
            .sum()
    }

    /// What to say when there is no hit.
    pub fn why_none(&self) -> String {
        format!("No document has {}.", self.label)
    }
}

fn phrase_set(phrases: Vec<Vec<Pattern>>) -> Result<PhraseSet> {
    let lengths = phrases.iter().map(Vec::len);
    ensure!(
        lengths.filter(|&length| length > 1).sum::<usize>() <= MAX_WORDS_IN_PHRASES,
        "the query's phrases have more than {MAX_WORDS_IN_PHRASES} words; shorten them"
    );
    Ok(PhraseSet::new(phrases))
}

/// Sorts spans, and drops each that lies within another. Both the starts and the ends of the rest then rise.
pub(super) fn drop_nested(spans: &mut Vec<Range<usize>>) {
    spans.sort_by_key(|span| (span.start, Reverse(span.end)));
    spans.dedup_by(|span, kept| span.end <= kept.end);
}

/// Whether a span has a byte in common with any of these, which [`drop_nested`] has put in order.
pub(super) fn overlaps_any(span: &Range<usize>, others: &[Range<usize>]) -> bool {
    let next = others.partition_point(|other| other.end <= span.start);
    others.get(next).is_some_and(|other| other.start < span.end)
}
