//! Key phrases: the runs of content words that weigh most in a document or a group.
//!
//! | Step | Where |
//! | --- | --- |
//! | Choose the function words | `language`, with `english` |
//! | Mark the runs of content words in a text | `words` |
//! | Count the stretches that could be phrases | `candidates` |
//! | Score them, and leave out repeats | this file, with `listed` |
//! | Or find the phrase in which a term mostly stands | `labels` |

mod candidates;
mod english;
pub mod labels;
mod language;
mod listed;
mod sample;
#[cfg(test)]
mod tests;
mod words;

use anyhow::{Result, ensure};
use hashbrown::HashMap;

use self::candidates::{Candidate, Candidates, Key};
pub use self::language::Language;
use self::listed::Listed;
use self::words::Spelling;
use super::Model;
use super::groups::distinctive::Profile;
use super::similarity::scoring;
use crate::base::{Cancelled, DocId, Progress, TermId};
use crate::text::SpellingCache;

/// A phrase of several words counts so many times as much as one word, since indexers choose such phrases far more often.
const SEVERAL_WORDS: f64 = 3.0;
/// A phrase that occurs once loses half its score when this many words stand before it.
const HALVING_DISTANCE: f64 = 200.0;
/// This share of a text's words counts as standing before every phrase, so that in a long text one occurrence is little.
const LENGTH_SHARE: f64 = 0.2;
/// No phrase is farther than this, since beyond the length of an article a place says little.
const GREATEST_DISTANCE: f64 = 1_200.0;
/// What counts as the number of times that a phrase stands alone, if it is always part of a longer run.
const NEVER_ALONE: f64 = 0.5;
/// A group with more text is sampled, which keeps its time under a second and its memory within bounds.
const GROUP_MEGABYTES: usize = 16;

/// A key phrase of a document or a group.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    /// As the text most often writes it.
    pub text: String,
    pub count: u32,
    pub score: f64,
    /// Its heaviest term.
    pub term: TermId,
}

/// Finds phrases under one model's weights. It remembers the words that it has met, and threads can share it.
pub struct PhraseFinder {
    model: Model,
    language: Language,
    spellings: SpellingCache<Spelling>,
}

/// Fails unless the model has texts, and weights for single words.
pub fn ensure_possible(model: &Model) -> Result<()> {
    ensure!(
        model.corpus.counts.is_none(),
        "a count table has no text to take phrases from; give the documents themselves"
    );
    ensure!(
        model.analyzer.words_are_terms(),
        "phrases are scored by the weights of single words; leave out --tokens chars, and start --ngrams at 1"
    );
    Ok(())
}

/// What to say if a set of documents is too large to be read whole.
pub fn sample_remark(model: &Model, name: &str, docs: &[DocId]) -> Option<String> {
    let bytes: usize = docs.iter().map(|&doc| model.corpus.size(doc)).sum();
    (bytes > GROUP_MEGABYTES << 20)
        .then(|| format!("The phrases of {name} are counted in a sample of {GROUP_MEGABYTES} MB."))
}

impl PhraseFinder {
    pub fn new(model: &Model) -> Self {
        Self {
            model: model.clone(),
            language: Language::of(model),
            spellings: SpellingCache::default(),
        }
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn language(&self) -> &Language {
        &self.language
    }

    /// A document's best phrases, by its own weights.
    pub fn of_document(
        &self,
        doc: DocId,
        top: usize,
        progress: &Progress,
    ) -> Result<Vec<Phrase>, Cancelled> {
        let candidates = Candidates::of(self, &[self.model.corpus.text(doc)], progress)?;
        let weights = self.model.vector(doc).collect();
        Ok(self.best(&candidates, &weights, |candidate| candidate.first, top))
    }

    /// A set's best phrases. A word's weight is its mean in the set less that outside, for the profile's terms.
    pub fn of_set(
        &self,
        profile: &Profile,
        top: usize,
        progress: &Progress,
    ) -> Result<Vec<Phrase>, Cancelled> {
        let texts = profile.docs.iter().map(|&doc| self.model.corpus.text(doc));
        let texts = sample::spread_over(texts, GROUP_MEGABYTES << 20);
        let candidates = Candidates::of(self, &texts, progress)?;
        let leads = profile.terms.iter().map(|found| (found.term, found.lead()));
        // The order of a set's documents means nothing, so no phrase comes early.
        Ok(self.best(&candidates, &leads.collect(), |_| 0, top))
    }

    fn best(
        &self,
        candidates: &Candidates<'_>,
        weights: &HashMap<TermId, f64>,
        words_before: impl Fn(&Candidate) -> usize,
        top: usize,
    ) -> Vec<Phrase> {
        let weight = |term: TermId| weights.get(&term).copied().unwrap_or(0.0);
        let mut ranked: Vec<RankedCandidate<'_>> = Vec::new();
        for (key, candidate) in &candidates.by_key {
            if !self.is_phrase(key, candidate) {
                continue;
            }
            let alone = f64::from(self.alone(candidate)).max(NEVER_ALONE);
            let part =
                |term| weight(term) * (alone / f64::from(candidates.term_counts[&term])).sqrt();
            let mean = key.terms().map(part).sum::<f64>() / key.terms().count() as f64;
            let length_factor = if key.length() > 1 { SEVERAL_WORDS } else { 1.0 };
            let count = f64::from(candidate.count);
            let distance = words_before(candidate) as f64 + LENGTH_SHARE * candidates.words as f64;
            let prominence = count / (count + distance.min(GREATEST_DISTANCE) / HALVING_DISTANCE);
            let score = scoring::round_score(mean * length_factor * prominence);
            if score > 0.0 {
                ranked.push(RankedCandidate {
                    key,
                    candidate,
                    score,
                });
            }
        }
        // No two candidates have the same start and length, so the order of the map makes no difference.
        let place = |ranked: &RankedCandidate<'_>| (ranked.candidate.first, ranked.key.length());
        ranked.sort_unstable_by(|a, b| {
            b.score
                .total_cmp(&a.score)
                .then_with(|| place(a).cmp(&place(b)))
        });

        let mut listed = Listed::new(self);
        let mut phrases = Vec::new();
        for next in ranked {
            let RankedCandidate { key, candidate, .. } = next;
            if phrases.len() == top {
                break;
            }
            // A long run that repeats would otherwise fill the list with its overlapping parts.
            let is_overlap = candidate.alone == 0 && listed.shares_word_with(key);
            let heaviest = key.terms().max_by(|&a, &b| weight(a).total_cmp(&weight(b)));
            if let Some(term) = heaviest
                && !is_overlap
                && listed.add(key)
            {
                phrases.push(Phrase {
                    text: candidates.spelling(candidate),
                    count: candidate.count,
                    score: next.score,
                    term,
                });
            }
        }
        phrases
    }

    /// How often a phrase stands by itself. Outside English no list knows the verbs, and one of those often adjoins a
    /// phrase such as "pouvoir d'achat", so there every occurrence counts.
    fn alone(&self, candidate: &Candidate) -> u32 {
        if candidate.is_loose && !self.language.is_english() {
            candidate.count
        } else {
            candidate.alone
        }
    }

    /// Words make a phrase if they are a whole run, or if they come together more than once.
    fn is_phrase(&self, key: &Key, candidate: &Candidate) -> bool {
        if key.terms().all(|term| is_letter(self.model.term(term))) {
            false
        } else if candidate.is_loose {
            self.alone(candidate) > 1
        } else {
            key.length() == 1 || candidate.alone > 0 || candidate.count > 1
        }
    }
}

struct RankedCandidate<'a> {
    key: &'a Key,
    candidate: &'a Candidate,
    score: f64,
}

/// Whether a term is one letter of an alphabet, such as an initial. An ideograph is a word.
fn is_letter(term: &str) -> bool {
    term.parse()
        .is_ok_and(|only: char| only.is_lowercase() || only.is_uppercase())
}
