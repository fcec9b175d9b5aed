//! Which documents answer this query?

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::query::{Matcher, Pattern, Query};
use crate::analysis::similarity::scoring;
use crate::analysis::weights::terms;
use crate::analysis::{Model, Scored, top_k};
use crate::base::{Cancelled, DocId, Id, Progress, TermId};
use crate::index::Entries;
use crate::weighting::Weigher;

/// The dropped words whose cause is looked up. The rest are only named.
const EXPLAINED: usize = 3;

/// Documents are read for phrases in batches, which start small because the best few are often all that is wanted.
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
    /// The phrases that must all occur, if there are any.
    phrases: Option<Matcher>,
    /// Why a text that is being typed is no query.
    mistake: Option<String>,
}

/// A term of a query.
#[derive(Clone, Copy, Debug)]
pub struct QueryTerm {
    /// The term.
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
    /// Weights a text in which quotes and stars mean nothing.
    pub fn plain(model: &Model, text: &str) -> Self {
        let typed = model.typed_terms(text);
        Self {
            terms: weigh(model, &typed.counts),
            unknown: typed.unknown,
            ..Self::default()
        }
    }

    /// Weights a query's words, those of its phrases, and each term that a wildcard stands for.
    pub fn new(model: &Model, query: &Query) -> Result<Self> {
        let mut typed = model.typed_terms(&query.without_wildcards());
        let mut unmatched_wildcards = Vec::new();
        for wildcard in query.wildcards() {
            let terms = expand(model, wildcard)?;
            if terms.is_empty() {
                unmatched_wildcards.push(wildcard.to_owned());
            }
            for term in terms {
                *typed.counts.entry(term).or_insert(0) += 1;
            }
        }
        let quoted = query.phrases();
        let phrases = if quoted.is_empty() {
            None
        } else {
            Some(Matcher::new(model, &quoted).context("cannot look for what stands in quotes")?)
        };
        Ok(Self {
            terms: weigh(model, &typed.counts),
            unknown: typed.unknown,
            unmatched_wildcards,
            phrases,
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

    /// Like [`Self::hits`]. Only a query with phrases has to read texts, and can be slow.
    pub fn hits_with_progress(
        &self,
        model: &Model,
        top: usize,
        progress: &Progress,
    ) -> Result<Vec<Scored<DocId>>, Cancelled> {
        let dots = scoring::dots(
            model,
            self.terms.iter().map(|term| (term.term, term.weight)),
        );
        let scored = |doc: DocId| {
            (
                doc,
                scoring::round_score(dots[doc.index()] / model.divisor(doc)),
            )
        };
        let Some(phrases) = &self.phrases else {
            let matches = model.corpus.docs().filter(|doc| dots[doc.index()] != 0.0);
            return Ok(top_k::best(matches.map(scored), top));
        };
        // A phrase of stop words has no weight, so here a score of 0 can still be a match.
        let candidates = phrases.candidates_for_all().into_iter().map(scored);
        best_with_phrases(&top_k::best(candidates, top_k::ALL), phrases, top, progress)
    }

    /// Where a document has the query's phrases, if the query has any.
    pub fn phrases(&self) -> Option<&Matcher> {
        self.phrases.as_ref()
    }

    /// What a user should know about the result: the words that were dropped or added, and why nothing was found.
    pub fn remarks(&self, model: &Model, found_nothing: bool) -> Vec<String> {
        if let Some(mistake) = &self.mistake {
            return vec![format!("No search: {mistake}.")];
        }
        let mut remarks = Vec::new();
        let (explained, named) = self.unknown.split_at(self.unknown.len().min(EXPLAINED));
        // A word of a phrase must occur even if it is no term.
        let fate = if self.phrases.is_some() {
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
            remarks.push(format!(
                "Also {}: {}.",
                fate.to_lowercase(),
                named.join(", ")
            ));
        }
        if !self.unmatched_wildcards.is_empty() {
            let noun = if model.analyzer.options().stem.is_some() {
                "stem"
            } else {
                "term"
            };
            remarks.push(format!(
                "No {noun} matches {}.",
                self.unmatched_wildcards.join(" or ")
            ));
        }
        remarks.extend(self.feedback_remark(model));
        if !found_nothing {
            return remarks;
        }
        if self.phrases.is_some() {
            remarks.push("No document has all that stands in quotes.".into());
        } else if !self.terms.is_empty() {
            remarks.push("Every word of the query has a weight of 0. Try another IDF.".into());
        } else if self.unknown.is_empty() && self.unmatched_wildcards.is_empty() {
            remarks.push(format!(
                "The query has no word under {}.",
                model.token_rule()
            ));
        }
        remarks
    }

    /// What each term adds to a document's score, most first.
    pub fn shares(&self, model: &Model, doc: DocId) -> Vec<Scored<TermId>> {
        let product = |term: &QueryTerm| term.weight * terms::cell(model, doc, term.term).weight;
        let products = self.terms.iter().map(|term| (term.term, product(term)));
        top_k::best(products.filter(|&(_, product)| product != 0.0), top_k::ALL)
    }
}

fn weigh(model: &Model, counts: &BTreeMap<TermId, u32>) -> Vec<QueryTerm> {
    let ids: Vec<TermId> = counts.keys().copied().collect();
    let counts: Vec<u32> = counts.values().copied().collect();
    let entries = Entries {
        ids: &ids,
        counts: &counts,
    };
    let formula = model.formula().for_query();
    let vector = Weigher::new(&model.index, formula).vector(entries);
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

/// The terms that a wildcard stands for: the words that match it, or where only n-grams are counted, those that hold
/// such a word.
fn expand(model: &Model, wildcard: &str) -> Result<Vec<TermId>> {
    let analyzer = &model.analyzer;
    ensure!(
        !analyzer.options().counts_characters(),
        "under --tokens chars the terms are pieces of words, so {wildcard} stands for none; leave out the star"
    );
    let patterns = match model.corpus.counts {
        Some(_) => vec![Pattern::new(analyzer, wildcard)],
        None => Pattern::of_chunk(analyzer, wildcard),
    };
    let matches = |word: &str| patterns.iter().any(|pattern| pattern.matches(word));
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

/// Reads the ranked documents, best first, until `top` of them have had all the phrases.
fn best_with_phrases(
    ranked: &[Scored<DocId>],
    phrases: &Matcher,
    top: usize,
    progress: &Progress,
) -> Result<Vec<Scored<DocId>>, Cancelled> {
    progress.begin("Searching", ranked.len());
    let mut hits = Vec::new();
    let mut unread = ranked;
    let mut batch_len = FIRST_BATCH;
    while hits.len() < top && !unread.is_empty() {
        let (batch, rest) = unread.split_at(batch_len.min(unread.len()));
        hits.par_extend(
            batch
                .par_iter()
                .filter(|hit| phrases.has_all(hit.id))
                .copied(),
        );
        progress.advance(batch.len())?;
        unread = rest;
        batch_len = LARGEST_BATCH.min(batch_len * 2);
    }
    hits.truncate(top);
    Ok(hits)
}
