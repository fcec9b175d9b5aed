//! Labels for a set of texts: its leading terms, each in the phrase or the spelling that the texts mostly use.

use std::cmp::Reverse;

use hashbrown::HashMap;
use rayon::prelude::*;

use super::candidates::{Candidate, Candidates, Key};
use super::listed::Listed;
use super::{PhraseFinder, sample};
use crate::analysis::groups::distinctive::Profile;
use crate::base::{Cancelled, Progress, TermId};

/// The bytes of text that are read to label all sets together, which takes some tens of milliseconds.
const ALL_BYTES: usize = 768 << 10;
/// The least for each set, however many there are.
const LEAST_BYTES: usize = 16 << 10;
/// A longer phrase would crowd out the other labels.
const MOST_WORDS: usize = 4;

/// A term as a reader would print it.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub term: TermId,
    /// A word, or a phrase that has it.
    pub text: String,
}

/// Labels on one line.
pub fn joined(labels: &[Label], most: usize) -> String {
    let texts: Vec<&str> = labels
        .iter()
        .take(most)
        .map(|label| label.text.as_str())
        .collect();
    texts.join(", ")
}

/// The name of a cluster or a topic, such as `2 gold, silver, currency`.
pub fn numbered(number: usize, labels: &[Label]) -> String {
    const IN_NAME: usize = 3;
    format!("{number} {}", joined(labels, IN_NAME))
        .trim_end()
        .to_owned()
}

impl PhraseFinder {
    /// At most so many labels for each profile.
    pub fn label_profiles(
        &self,
        profiles: &[Profile],
        most: usize,
        progress: &Progress,
    ) -> Result<Vec<Vec<Label>>, Cancelled> {
        let label = |profile: &Profile| {
            let terms: Vec<TermId> = profile.terms.iter().map(|found| found.term).collect();
            let texts = profile.docs.iter().map(|&doc| self.model.corpus.text(doc));
            let mut labels = self.labels(&terms, texts, profiles.len(), progress)?;
            labels.truncate(most);
            Ok(labels)
        };
        profiles.par_iter().map(label).collect()
    }

    /// Labels for terms, in their order. `texts` are those of one of so many `sets` that are being labelled.
    ///
    /// Function words get no label, and nor does a term that an earlier label has already.
    pub fn labels<'a>(
        &self,
        terms: &[TermId],
        texts: impl Iterator<Item = &'a str> + Clone,
        sets: usize,
        progress: &Progress,
    ) -> Result<Vec<Label>, Cancelled> {
        let texts = sample::spread_over(texts, (ALL_BYTES / sets.max(1)).max(LEAST_BYTES));
        let candidates = Candidates::of(self, &texts, progress)?;
        let usual = usual_phrases(&candidates);
        let mut listed = Listed::new(self);
        let mut labels = Vec::new();
        for &term in terms {
            if let Some((key, candidate)) = usual.get(&term)
                && self.is_phrase(key, candidate)
                && listed.add(key)
            {
                let text = candidates.spelling(candidate);
                labels.push(Label { term, text });
            }
        }
        // A count table has no text, and runs of characters are no words, so there the terms must do.
        if labels.is_empty() {
            let as_it_is = |&term: &TermId| Label {
                term,
                text: self.model.word(term).to_owned(),
            };
            labels.extend(terms.iter().map(as_it_is));
        }
        Ok(labels)
    }
}

/// For each term, the longest repeated phrase that has at least half of its occurrences, or else the word alone.
fn usual_phrases<'a>(candidates: &'a Candidates<'_>) -> HashMap<TermId, (&'a Key, &'a Candidate)> {
    let merit = |key: &Key, candidate: &Candidate| {
        (key.length(), candidate.count, Reverse(candidate.first))
    };
    let mut usual: HashMap<TermId, (&Key, &Candidate)> = HashMap::new();
    for (key, candidate) in &candidates.by_key {
        let is_word = key.length() == 1;
        if !is_word && (candidate.alone < 2 || key.length() > MOST_WORDS) {
            continue;
        }
        for term in key.terms() {
            if is_word || 2 * candidate.count >= candidates.term_counts[&term] {
                let best = usual.entry(term).or_insert((key, candidate));
                if merit(key, candidate) > merit(best.0, best.1) {
                    *best = (key, candidate);
                }
            }
        }
    }
    usual
}
