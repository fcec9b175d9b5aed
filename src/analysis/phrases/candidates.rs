//! Candidate phrases: the stretches of some texts that start and end with a content word, with their counts.

use std::cmp::Reverse;
use std::iter::successors;

use hashbrown::HashMap;

use super::PhraseFinder;
use super::words::{Gap, Word, WordCode};
use crate::base::{Cancelled, Progress, TermId};

/// The most words in a phrase, small ones included.
const LONGEST: usize = 6;
/// The most small words inside a phrase, as in "state of the art".
const MOST_LINKS: usize = 2;
/// A phrase's spelling is chosen among so many of its occurrences.
const SPELLINGS_COMPARED: usize = 100;

/// The words of a phrase.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key([WordCode; LONGEST]);

impl Key {
    /// The terms of its content words.
    pub fn terms(&self) -> impl Iterator<Item = TermId> + use<> {
        self.0.into_iter().filter_map(WordCode::term)
    }

    /// The number of its words, small ones included.
    pub fn length(&self) -> usize {
        self.0
            .iter()
            .filter(|&&code| code != WordCode::NONE)
            .count()
    }
}

/// What the texts have of one phrase.
#[derive(Default)]
pub struct Candidate {
    pub count: u32,
    /// The occurrences with no content word just before or after.
    pub alone: u32,
    /// The number of words before its first occurrence.
    pub first: usize,
    /// Whether it joins two runs by small words, without being a name such as "Bill of Rights".
    pub is_loose: bool,
    last_occurrence: Option<u32>,
}

/// One entry in the linked list of a phrase's occurrences.
struct Occurrence<'a> {
    written: &'a str,
    previous: Option<u32>,
}

#[derive(Default)]
pub struct Candidates<'a> {
    pub by_key: HashMap<Key, Candidate>,
    /// The occurrences of each term that is not a function word.
    pub term_counts: HashMap<TermId, u32>,
    /// The number of all words.
    pub words: usize,
    occurrences: Vec<Occurrence<'a>>,
}

impl<'a> Candidates<'a> {
    pub fn of(
        finder: &PhraseFinder,
        texts: &[&'a str],
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let mut candidates = Self::default();
        for text in texts {
            let words = finder.words(text);
            for (start, word) in words.iter().enumerate() {
                if let Some(term) = word.code().term() {
                    *candidates.term_counts.entry(term).or_default() += 1;
                }
                if word.in_run && word.gap != Gap::Hyphen {
                    progress.check()?;
                    candidates.add_starting_at(start, &words, text);
                }
            }
            candidates.words += words.len();
        }
        Ok(candidates)
    }

    fn add_starting_at(&mut self, start: usize, words: &[Word], text: &'a str) {
        let continues_run = |at: usize| {
            at > 0
                && words.get(at).is_some_and(|word| {
                    word.gap != Gap::Break
                        && word.in_run
                        && !word.has_object
                        && words[at - 1].in_run
                })
        };
        let mut key = Key([WordCode::NONE; LONGEST]);
        let mut links = 0;
        let mut is_name = true;
        for (end, word) in words.iter().enumerate().skip(start).take(LONGEST) {
            if end > start && word.gap == Gap::Break {
                return;
            }
            key.0[end - start] = word.code();
            if !word.in_run {
                // A phrase has small words at one place only.
                if !word.is_link() || links == MOST_LINKS || (links > 0 && words[end - 1].in_run) {
                    return;
                }
                // "And the" starts a new clause or item far more often than it continues a phrase.
                if links > 0 && &text[words[end - 1].span.clone()] == "and" {
                    return;
                }
                is_name &= links > 0 || &text[word.span.clone()] == "of";
                links += 1;
                continue;
            }
            is_name &= word.is_capitalised();
            let ends_compound = words
                .get(end + 1)
                .is_none_or(|next| next.gap != Gap::Hyphen);
            if ends_compound && word.can_end_phrase() {
                let candidate = self.by_key.entry(key).or_insert_with(|| Candidate {
                    first: self.words + start,
                    is_loose: links > 0 && !is_name,
                    ..Candidate::default()
                });
                candidate.count += 1;
                candidate.alone +=
                    u32::from(!word.has_object && !continues_run(start) && !continues_run(end + 1));
                self.occurrences.push(Occurrence {
                    written: &text[words[start].span.start..word.span.end],
                    previous: candidate
                        .last_occurrence
                        .replace(self.occurrences.len() as u32),
                });
            }
        }
    }

    /// The commonest way in which the texts write a phrase, on one line. A tie goes to the fewest capitals.
    pub fn spelling(&self, candidate: &Candidate) -> String {
        let occurrence = |index: Option<u32>| self.occurrences.get(index? as usize);
        let all = successors(occurrence(candidate.last_occurrence), |later| {
            occurrence(later.previous)
        });
        let mut spellings: Vec<&str> = all
            .take(SPELLINGS_COMPARED)
            .map(|found| found.written)
            .collect();
        spellings.sort_unstable_by_key(|&spelling| Reverse(spelling));
        let commonest = spellings
            .chunk_by(|a, b| a == b)
            .min_by_key(|same| Reverse(same.len()));
        let words: Vec<&str> = commonest
            .map_or("", |same| same[0])
            .split_whitespace()
            .collect();
        words.join(" ")
    }
}
