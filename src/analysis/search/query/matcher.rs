//! Finds a query or a term in the texts, by reading the documents that could hold it.

use std::ops::Range;

use anyhow::{Result, bail, ensure};
use hashbrown::HashMap;
use rayon::prelude::*;

use super::candidates::{self, DocCount};
use super::pattern::{self, Pattern, running_word};
use super::phrases::PhraseSet;
use super::{Query, SpellingCache};
use crate::analysis::Model;
use crate::base::{Cancelled, DocId, Progress, TermId};
use crate::corpus::CountTable;

/// The text that is read between two deliveries of hits. It takes about two milliseconds, so the first hits come at
/// once, and doubles from there so that the threads rarely have to wait for each other.
const FIRST_BATCH_BYTES: usize = 256 << 10;
const LARGEST_BATCH_BYTES: usize = 16 << 20;

/// One occurrence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    /// The document.
    pub doc: DocId,
    /// Its bytes in the document's text.
    pub span: Range<usize>,
}

/// A query or a term, ready to be looked for in one model.
pub struct Matcher {
    model: Model,
    label: String,
    target: Target,
}

enum Target {
    /// Any of these phrases, among the running words.
    Phrases(PhraseSet),
    /// A term wherever it was counted. The cache tells whether a spelling gives it.
    Term {
        term: TermId,
        gives_term: SpellingCache<bool>,
    },
    /// For each word or phrase of the query, the rows of a count table that it matches.
    TableRows(Vec<Vec<usize>>),
}

impl Matcher {
    /// Fails if the query has no word, or asks a count table for an order of words.
    pub fn new(model: &Model, query: &Query) -> Result<Self> {
        let target = match &model.corpus.counts {
            Some(table) => Target::TableRows(table_rows(model, table, query)?),
            None => {
                let phrases = pattern::phrases(&model.analyzer, query);
                ensure!(
                    !phrases.is_empty(),
                    "the query has no word under {}",
                    model.token_rule()
                );
                Target::Phrases(PhraseSet::new(phrases)?)
            }
        };
        Ok(Self {
            model: model.clone(),
            label: query.text().to_owned(),
            target,
        })
    }

    /// Finds exactly the occurrences that were counted as this term, which may be a stem or an n-gram.
    pub fn of_term(model: &Model, term: TermId) -> Self {
        Self {
            model: model.clone(),
            label: model.term(term).to_owned(),
            target: Target::Term {
                term,
                gives_term: SpellingCache::new(),
            },
        }
    }

    /// The query as it was typed, or the term.
    pub fn label(&self) -> &str {
        &self.label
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
    pub(in crate::analysis) fn candidates_for_all(&self) -> Vec<DocId> {
        match &self.target {
            Target::Phrases(set) => candidates::with_all(&self.model, set.phrases()),
            _ => self.candidates(),
        }
    }

    /// Whether a document has every one of the query's phrases.
    pub(in crate::analysis) fn has_all(&self, doc: DocId) -> bool {
        match &self.target {
            Target::Phrases(set) => {
                let mut is_found = vec![false; set.phrases().len()];
                for found in set.find(&self.model.analyzer, self.model.corpus.text(doc)) {
                    is_found[found.phrase] = true;
                }
                !is_found.contains(&false)
            }
            Target::Term { term, .. } => self.model.index.row(doc).count(*term) > 0,
            Target::TableRows(all_rows) => {
                all_rows.iter().all(|rows| self.table_count(doc, rows) > 0)
            }
        }
    }

    /// The bytes of each hit in a document, in order. Words that match twice over are one hit.
    pub fn spans(&self, doc: DocId) -> Vec<Range<usize>> {
        let analyzer = &self.model.analyzer;
        let text = self.model.corpus.text(doc);
        let mut spans = Vec::new();
        match &self.target {
            Target::Phrases(set) => {
                spans.extend(set.find(analyzer, text).into_iter().map(|found| found.span));
                spans.sort_by_key(|span| (span.start, span.end));
                spans.dedup();
            }
            Target::Term { term, gives_term }
                if self.model.analyzer.words_are_terms()
                    && !self.model.term(*term).contains(' ') =>
            {
                let wanted = self.model.term(*term);
                let compute = |spelling: &str| {
                    analyzer
                        .word_term(spelling)
                        .is_some_and(|term| term == wanted)
                };
                gives_term.words(analyzer, text, compute, |span, &is_wanted| {
                    if is_wanted {
                        spans.push(span);
                    }
                });
            }
            Target::Term { term, .. } => {
                let wanted = self.model.term(*term);
                analyzer.terms(text, |span, term| {
                    if term == wanted {
                        spans.push(span);
                    }
                });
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
                match candidates::equivalent_terms(&self.model, set.phrases()) {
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
        let has_stems = self.model.analyzer.options().stem.is_some();
        if has_stems && self.label.contains(super::STAR) {
            return format!(
                "No document has {}. Under --stem, a wildcard must match the stem.",
                self.label
            );
        }
        format!("No document has {}.", self.label)
    }
}

fn table_rows(model: &Model, table: &CountTable, query: &Query) -> Result<Vec<Vec<usize>>> {
    let mut rows_by_word: HashMap<String, Vec<usize>> = HashMap::new();
    for (row, term) in table.terms.iter().enumerate() {
        rows_by_word
            .entry(running_word(&model.analyzer, term))
            .or_default()
            .push(row);
    }
    let mut all_rows = Vec::new();
    for pattern in pattern::table_patterns(&model.analyzer, query) {
        let rows: Vec<usize> = match &pattern {
            Pattern::Word(word) => rows_by_word.get(word).cloned().unwrap_or_default(),
            Pattern::Wildcard(_) => {
                let matching = rows_by_word
                    .iter()
                    .filter(|(word, _)| pattern.matches(word));
                matching.flat_map(|(_, rows)| rows).copied().collect()
            }
        };
        if let Pattern::Word(phrase) = &pattern
            && rows.is_empty()
            && phrase.contains(' ')
        {
            bail!(
                "the count table has no row \"{phrase}\", and no text in which to find a phrase; leave out the quotes"
            );
        }
        all_rows.push(rows);
    }
    ensure!(!all_rows.is_empty(), "the query has no word");
    Ok(all_rows)
}
