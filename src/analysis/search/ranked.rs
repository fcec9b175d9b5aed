//! Ranked retrieval: documents in the order of their score with a query.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use hashbrown::HashSet;
use rayon::prelude::*;

use super::query::{self, Conditions, Expression, Matcher, Pattern, Query};
use crate::analysis::similarity::scoring;
use crate::analysis::weights::terms;
use crate::analysis::{Model, Scored, top_k};
use crate::base::{Cancelled, DocId, Id, Progress, TermId};
use crate::index::Entries;
use crate::text::STAR;
use crate::weighting::Weigher;

/// The dropped words whose cause is looked up. The rest are only named.
const EXPLAINED: usize = 3;

/// Documents are read for the conditions in batches, which start small because the best few are often all that is wanted.
const FIRST_BATCH: usize = 16;
const LARGEST_BATCH: usize = 1 << 16;

/// A query, weighted like a document with the corpus's df.
#[derive(Default)]
pub struct WeightedQuery {
    /// In the order of the vocabulary.
    pub terms: Vec<QueryTerm>,
    /// The words that the vocabulary lacks.
    pub unknown: Vec<String>,
    /// How many documents feedback has moved it towards.
    pub feedback_documents: usize,
    /// The wildcards that stand for no term.
    unmatched_wildcards: Vec<String>,
    conditions: Conditions,
    /// How it was read, where that may not be what the user meant.
    reading_remarks: Vec<String>,
    /// Why a text that is being typed is no query.
    mistake: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct QueryTerm {
    pub term: TermId,
    /// How often the query has it.
    pub count: u32,
    /// Its IDF on the query's side.
    pub idf: f64,
    /// Its weight after the norm.
    pub weight: f64,
}

impl QueryTerm {
    /// Whether it comes from feedback, and not from the user.
    pub fn is_added(&self) -> bool {
        self.count == 0
    }
}

impl WeightedQuery {
    /// Weights a text in which quotes, stars and operators mean nothing.
    pub fn plain(model: &Model, text: &str) -> Self {
        let typed = model.typed_terms(text);
        Self {
            terms: weigh(model, &typed.counts),
            unknown: typed.unknown,
            ..Self::default()
        }
    }

    /// Weights a query's words, those of its phrases, and each term that a wildcard stands for. What it excludes has
    /// no weight.
    pub fn new(model: &Model, query: &Query) -> Result<Self> {
        let reading = query.reading(model)?;
        let expression = &reading.expression;
        let mut words = Vec::new();
        let mut terms = Vec::new();
        let mut unmatched_wildcards = Vec::new();
        for operand in expression.wanted() {
            let chunks = operand.text.split_whitespace();
            for chunk in chunks.filter(|chunk| !chunk.contains(STAR)) {
                // `typed_terms` knows hosts and a count table's terms, and keeps them within their n-grams.
                let is_known = model.analyzer.is_host(chunk) || model.corpus.counts.is_some();
                match query::term_that_is_cut_otherwise(model, chunk) {
                    Some(term) if !is_known => terms.push(term),
                    _ => words.push(chunk),
                }
            }
            // Under `--tokens chars`, a term may have a star of its own.
            if reading.term.is_some() && model.analyzer.options().counts_characters() {
                continue;
            }
            for wildcard in operand.wildcards() {
                let matching = expand(model, wildcard)?;
                if matching.is_empty() {
                    unmatched_wildcards.push(wildcard.to_owned());
                }
                terms.extend(matching);
            }
        }
        // A token pattern may depend on the white space, so ordinary text is left as it is.
        let is_ordinary = query.text().split_whitespace().eq(words.iter().copied());
        let mut typed = if is_ordinary {
            model.typed_terms(query.text())
        } else {
            model.typed_terms(&words.join(" "))
        };
        for term in terms {
            *typed.counts.entry(term).or_insert(0) += 1;
        }
        let mut conditions = Conditions::default();
        if let Some(term) = reading.term {
            typed.counts.entry(term).or_insert(1);
            typed.unknown.clear();
        } else {
            conditions = Conditions::new(model, expression)?;
        }
        let remarks = grouping_remark(expression)
            .into_iter()
            .chain(reading.remark);
        Ok(Self {
            terms: weigh(model, &typed.counts),
            unknown: typed.unknown,
            unmatched_wildcards,
            conditions,
            reading_remarks: remarks.collect(),
            ..Self::default()
        })
    }

    /// Like [`Self::new`], for a text that is still being typed. A mistake in it becomes a remark.
    pub fn while_typing(model: &Model, text: &str) -> Self {
        let weighted = Query::parse_unfinished(text).and_then(|query| Self::new(model, &query));
        weighted.unwrap_or_else(|mistake| Self {
            mistake: Some(format!("{mistake:#}")),
            ..Self::default()
        })
    }

    /// The best documents with their scores.
    pub fn hits(&self, model: &Model, top: usize) -> Vec<Scored<DocId>> {
        // Nobody else has this progress, so it cannot be cancelled.
        self.hits_with_progress(model, top, &Progress::default())
            .unwrap_or_default()
    }

    /// Like [`Self::hits`]. Only a query with phrases or operators has to read texts, and can be slow.
    pub fn hits_with_progress(
        &self,
        model: &Model,
        top: usize,
        progress: &Progress,
    ) -> Result<Vec<Scored<DocId>>, Cancelled> {
        let vector = self.terms.iter().map(|entry| (entry.term, entry.weight));
        let dots = scoring::dots(model, vector);
        let score = |doc: DocId| scoring::round_score(dots[doc.index()] / model.divisor(doc));
        let scored = |doc| (doc, score(doc));
        // A phrase of stop words has no weight, so where something must occur, a score of 0 can still be a match.
        let requires_any = self.conditions.requires_any();
        let docs = model.corpus.docs();
        let matches = docs.filter(|doc| requires_any || dots[doc.index()] != 0.0);
        if !self.has_conditions() {
            return Ok(top_k::best(matches.map(scored), top));
        }
        let mut candidates = matches.collect();
        let passes = self.conditions.narrow(model, &mut candidates);
        let ranked = top_k::best(candidates.into_iter().map(scored), top_k::ALL);
        best_that_pass(&ranked, passes, top, progress)
    }

    /// One document's score. The products are added in the order of the terms, so every digit is that of a search.
    pub fn score(&self, model: &Model, doc: DocId) -> f64 {
        let weights = &model.weights;
        let row = model.index.row(doc);
        let mut dot = 0.0;
        for entry in &self.terms {
            let count = row.count(entry.term);
            if count > 0 {
                dot += entry.weight * (weights.tf(doc, count) * weights.idf(entry.term));
            }
        }
        scoring::round_score(dot / model.divisor(doc))
    }

    /// Whether phrases or operators rule out documents that have a score.
    pub(super) fn has_conditions(&self) -> bool {
        self.conditions.requires_any() || self.conditions.excludes_any()
    }

    /// Whether every word counts, in the way that the user will expect.
    pub(super) fn is_as_typed(&self) -> bool {
        self.unknown.is_empty()
            && self.unmatched_wildcards.is_empty()
            && self.reading_remarks.is_empty()
    }

    /// Where a document has the query's phrases, if the query has any.
    pub fn phrases(&self) -> Option<&Matcher> {
        self.conditions.phrases()
    }

    /// What a user should know about the result: the words that were dropped or added, and why nothing was found.
    pub fn remarks(&self, model: &Model, found_nothing: bool) -> Vec<String> {
        if let Some(mistake) = &self.mistake {
            return vec![format!("No search: {mistake}.")];
        }
        let mut remarks = self.reading_remarks.clone();
        let (explained, named) = self.unknown.split_at(self.unknown.len().min(EXPLAINED));
        // A word that must occur has to do so even if it is no term.
        let fate = if self.conditions.requires_any() {
            "Not scored"
        } else {
            "Dropped"
        };
        for word in explained {
            if let Err(cause) = model.find_term(word) {
                remarks.push(format!("{fate}: {cause}."));
            }
        }
        if !named.is_empty() {
            let words = named.join(", ");
            remarks.push(format!("Also {}: {words}.", fate.to_lowercase()));
        }
        if !self.unmatched_wildcards.is_empty() {
            let wildcards = self.unmatched_wildcards.join(" or ");
            remarks.push(format!("No term matches {wildcards}."));
        }
        remarks.extend(self.feedback_remark(model));
        if found_nothing {
            remarks.extend(self.why_no_hits(model));
        }
        remarks
    }

    /// There is nothing to add if the other remarks have accounted for every word.
    fn why_no_hits(&self, model: &Model) -> Option<String> {
        let has_terms = !self.terms.is_empty();
        // A saved model has terms that these documents lack.
        let is_absent = |entry: &QueryTerm| model.index.docs_with(entry.term) == 0;
        Some(if has_terms && self.conditions.excludes_any() {
            "No document matches without what the query excludes.".into()
        } else if self.conditions.requires_any() {
            "No document has all that quotes and AND require.".into()
        } else if has_terms && self.terms.iter().all(is_absent) {
            "No document has a word of the query.".into()
        } else if has_terms {
            "Every word of the query has a weight of 0. Try another IDF.".into()
        } else if self.unknown.is_empty() && self.unmatched_wildcards.is_empty() {
            format!("The query has no word under {}.", model.token_rule())
        } else {
            return None;
        })
    }

    /// What each term adds to a document's score, most first.
    pub fn shares(&self, model: &Model, doc: DocId) -> Vec<Scored<TermId>> {
        let product = |term: &QueryTerm| term.weight * terms::cell(model, doc, term.term).weight;
        let products = self.terms.iter().map(|term| (term.term, product(term)));
        top_k::best(products.filter(|&(_, product)| product != 0.0), top_k::ALL)
    }
}

/// Search engines disagree on what `a b AND c` means, so a query of that shape is told how it was read.
fn grouping_remark(expression: &Expression) -> Option<String> {
    let sides = &expression.sides;
    if sides.len() < 2 || sides.iter().all(|side| side.len() == 1) {
        return None;
    }
    let mut written = Vec::new();
    for side in sides {
        let mut text = String::new();
        for operand in side {
            text += if operand.follows_or { " OR " } else { " " };
            text += &operand.written();
        }
        written.push(format!("({})", text.trim().trim_matches(['(', ')'])));
    }
    Some(format!("Read as {}.", written.join(" AND ")))
}

fn weigh(model: &Model, counts: &BTreeMap<TermId, u32>) -> Vec<QueryTerm> {
    let ids: Vec<TermId> = counts.keys().copied().collect();
    let counts: Vec<u32> = counts.values().copied().collect();
    let entries = Entries {
        ids: &ids,
        counts: &counts,
    };
    let formula = model.formula().for_query();
    let vector = Weigher::new(&model.index, formula)
        .vector(entries)
        .with_pivot(model.weights.pivot());
    let query_term = |(term, count)| {
        let factors = vector.factors(term, formula.norm);
        QueryTerm {
            term,
            count,
            idf: factors.idf,
            weight: factors.weight(),
        }
    };
    entries.iter().map(query_term).collect()
}

/// The terms that a wildcard stands for: the words that match it or their stems, or where only n-grams are counted,
/// those that hold such a word.
fn expand(model: &Model, wildcard: &str) -> Result<Vec<TermId>> {
    let analyzer = &model.analyzer;
    ensure!(
        !analyzer.options().counts_characters(),
        "under --tokens chars the terms are pieces of words, so {wildcard} stands for none; leave out the star"
    );
    let mut words = HashSet::new();
    let mut wildcards = Vec::new();
    for pattern in query::patterns_of_chunk(model, wildcard) {
        match pattern {
            Pattern::Word(word) => words.extend([word]),
            Pattern::Wildcard(wildcard) if analyzer.options().merges_words() => {
                words.extend(query::stems_matching(model, &wildcard));
            }
            Pattern::Wildcard(wildcard) => wildcards.push(wildcard),
        }
    }
    let matches = |word: &str| {
        words.contains(word) || wildcards.iter().any(|wildcard| wildcard.matches(word))
    };
    let has_ngrams = analyzer.options().ngram_lengths().longest > 1;
    let is_wanted = |term: &str| {
        if has_ngrams && term.contains(' ') {
            !analyzer.words_are_terms() && term.split(' ').any(matches)
        } else {
            matches(term)
        }
    };
    let terms = model.index.terms().into_par_iter();
    Ok(terms.filter(|&term| is_wanted(model.term(term))).collect())
}

/// Reads the ranked documents, best first, until `top` of them have passed.
fn best_that_pass(
    ranked: &[Scored<DocId>],
    passes: impl Fn(DocId) -> bool + Sync,
    top: usize,
    progress: &Progress,
) -> Result<Vec<Scored<DocId>>, Cancelled> {
    progress.begin("Searching", ranked.len());
    let mut hits = Vec::new();
    let mut unread = ranked;
    let mut batch_len = FIRST_BATCH;
    while hits.len() < top && !unread.is_empty() {
        let (batch, rest) = unread.split_at(batch_len.min(unread.len()));
        hits.par_extend(batch.par_iter().filter(|hit| passes(hit.id)).copied());
        progress.advance(batch.len())?;
        unread = rest;
        batch_len = LARGEST_BATCH.min(batch_len * 2);
    }
    hits.truncate(top);
    Ok(hits)
}
