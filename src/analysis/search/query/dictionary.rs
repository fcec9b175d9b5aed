//! Dictionary-based content analysis: the hits of many categories, found in one pass over the texts.

use std::cmp::Reverse;
use std::ops::Range;

use anyhow::{Result, ensure};
use hashbrown::{HashMap, HashSet};
use icu_normalizer::ComposingNormalizerBorrowed;
use rayon::prelude::*;

use super::matcher::{drop_nested, overlaps_any};
use super::phrases::PhraseSet;
use super::syntax::{Expression, Operand, QUOTES};
use super::{DocCount, lost_signs, pattern};
use crate::analysis::Model;
use crate::base::{Cancelled, DocId, Id, Progress};
use crate::text::{WordTable, is_only_stars};

/// A phrase is followed word by word wherever it starts, so its length multiplies the time.
const LONGEST_PHRASE: usize = 50;

/// A word processor turns the hyphen before a word into one of the others.
const MINUS_SIGNS: [char; 3] = ['-', '–', '−'];

/// Categories of words, phrases and wildcards, ready to be looked for in one model.
pub struct Dictionary {
    model: Model,
    /// In the order in which the table first has them.
    pub categories: Vec<String>,
    /// What reading the table guessed, and which entries the token rule changes.
    pub remarks: Vec<String>,
    entries: Vec<Entry>,
    phrases: PhraseSet,
    /// For each of those phrases, the entries that stand for it.
    entries_by_phrase: Vec<Vec<usize>>,
}

/// One row of the table.
struct Entry {
    category: usize,
    written: String,
    is_exclusion: bool,
}

/// An entry at one place in a text.
struct EntryMatch {
    entry: usize,
    span: Range<usize>,
}

/// How often one entry matched one word or phrase.
pub struct MatchedWord {
    pub category: String,
    /// The entry as the table has it.
    pub entry: String,
    /// What the texts have, after letter case.
    pub word: String,
    /// Its occurrences that no exclusion takes away.
    pub count: u64,
}

/// A text that counts so many times in a document: the document's own, or a row of a count table.
struct Passage<'a> {
    text: &'a str,
    times: u64,
}

impl Dictionary {
    /// Fails on an entry that would match every word, or that is no phrase but a text.
    pub fn new(model: &Model, table: &WordTable) -> Result<Self> {
        let mut dictionary = Self {
            model: model.clone(),
            categories: Vec::new(),
            remarks: table.remarks.clone(),
            entries: Vec::new(),
            phrases: PhraseSet::new(Vec::new()),
            entries_by_phrase: Vec::new(),
        };
        let mut category_ids = HashMap::new();
        let mut respelled = HashSet::new();
        let mut operands = Vec::new();
        for (written, name) in table.words.iter().zip(table.labels.iter()) {
            let category = *category_ids
                .entry(loosely(name))
                .or_insert(dictionary.categories.len());
            match dictionary.categories.get(category) {
                None => dictionary.categories.push(name.to_owned()),
                Some(first) if first != name && respelled.insert(name) => {
                    dictionary.remarks.push(format!(
                        "--dictionary: {name} is taken for the category {first}."
                    ));
                }
                Some(_) => {}
            }
            let excluded = written.strip_prefix(MINUS_SIGNS);
            let operand = operand(excluded.unwrap_or(written));
            let entry = Entry {
                category,
                written: written.to_owned(),
                is_exclusion: excluded.is_some(),
            };
            dictionary.add(entry, &operand)?;
            operands.push(operand);
        }
        let all_entries = Expression {
            sides: vec![operands],
            ..Expression::default()
        };
        dictionary
            .remarks
            .extend(lost_signs::remark(model, &all_entries));
        Ok(dictionary)
    }

    fn add(&mut self, entry: Entry, operand: &Operand) -> Result<()> {
        let category = &self.categories[entry.category];
        ensure!(
            !is_only_stars(&operand.text),
            "the entry {} of {category} has no letter; remove its row",
            entry.written
        );
        for phrase in pattern::phrases(&self.model, std::slice::from_ref(operand)) {
            ensure!(
                phrase.len() <= LONGEST_PHRASE,
                "an entry of {category} is a phrase of more than {LONGEST_PHRASE} words; give each word a row of its own"
            );
            let place = self.phrases.add(phrase);
            self.entries_by_phrase
                .resize(self.phrases.phrases().len(), Vec::new());
            // A table may have a row twice.
            let entries = &mut self.entries_by_phrase[place];
            let is_same = |&other: &usize| {
                self.entries.get(other).is_none_or(|other| {
                    other.category == entry.category && other.written == entry.written
                })
            };
            if !entries.iter().any(is_same) {
                entries.push(self.entries.len());
            }
        }
        self.entries.push(entry);
        Ok(())
    }

    /// For each category, its hits in each document that has any. They are those of a query with all its entries.
    pub fn doc_counts(&self, progress: &Progress) -> Result<Vec<Vec<DocCount>>, Cancelled> {
        progress.begin("Searching", self.model.corpus.len());
        let count_document = |doc: DocId| {
            progress.advance(1)?;
            let mut counts: Vec<(usize, u64)> = Vec::new();
            for passage in self.passages(doc) {
                self.for_each_category(passage.text, |category, matches| {
                    let mut spans = matches.iter().map(|found| found.span.clone()).collect();
                    drop_nested(&mut spans);
                    counts.push((category, passage.times * spans.len() as u64));
                });
            }
            Ok(counts)
        };
        let docs = self.model.corpus.docs();
        let by_document = docs.clone().into_par_iter().map(count_document);
        let by_document: Vec<_> = by_document.collect::<Result<_, Cancelled>>()?;

        let mut by_category: Vec<Vec<DocCount>> = vec![Vec::new(); self.categories.len()];
        for (doc, counts) in docs.zip(by_document) {
            for (category, count) in counts {
                match by_category[category].last_mut() {
                    Some(last) if last.doc == doc => last.count += count,
                    _ => by_category[category].push(DocCount { doc, count }),
                }
            }
        }
        Ok(by_category)
    }

    /// What each entry matches, in the order of the table and then commonest first.
    pub fn matched_words(&self, progress: &Progress) -> Result<Vec<MatchedWord>, Cancelled> {
        type Counts = HashMap<(usize, String), u64>;
        progress.begin("Searching", self.model.corpus.len());
        let count_document = |mut counts: Counts, doc: DocId| {
            progress.advance(1)?;
            for Passage { text, times } in self.passages(doc) {
                self.for_each_category(text, |_, matches| {
                    for found in matches {
                        let words: Vec<&str> =
                            text[found.span.clone()].split_whitespace().collect();
                        let spelling = self.model.analyzer.folded(&words.join(" "));
                        *counts.entry((found.entry, spelling)).or_default() += times;
                    }
                });
            }
            Ok(counts)
        };
        let add_up = |mut counts: Counts, more: Counts| {
            for (key, count) in more {
                *counts.entry(key).or_default() += count;
            }
            Ok::<_, Cancelled>(counts)
        };
        let docs = self.model.corpus.docs().into_par_iter();
        let counts = docs
            .try_fold(Counts::new, count_document)
            .try_reduce(Counts::new, add_up)?;

        let mut sorted: Vec<_> = counts
            .into_iter()
            .map(|((entry, word), count)| (entry, Reverse(count), word))
            .collect();
        sorted.sort_unstable();
        let row = |(entry, Reverse(count), word): (usize, _, _)| MatchedWord {
            category: self.categories[self.entries[entry].category].clone(),
            entry: self.entries[entry].written.clone(),
            word,
            count,
        };
        Ok(sorted.into_iter().map(row).collect())
    }

    fn passages(&self, doc: DocId) -> Vec<Passage<'_>> {
        let corpus = &self.model.corpus;
        let Some(table) = &corpus.counts else {
            let text = corpus.text(doc);
            return vec![Passage { text, times: 1 }];
        };
        let cells = table.columns[doc.index()].iter();
        cells
            .map(|cell| Passage {
                text: &table.terms[cell.row as usize],
                times: cell.count.into(),
            })
            .collect()
    }

    /// Gives each category that has any matches in a text, without those that its exclusions take away.
    fn for_each_category(&self, text: &str, mut emit: impl FnMut(usize, &[&EntryMatch])) {
        // As in a query, an entry has to match the whole of a count table's row.
        let must_be_whole = self.model.corpus.counts.is_some();
        let mut matches = Vec::new();
        for found in self.phrases.find(&self.model.analyzer, text) {
            if must_be_whole && found.span.len() < text.len() {
                continue;
            }
            for &entry in &self.entries_by_phrase[found.phrase] {
                let span = found.span.clone();
                matches.push(EntryMatch { entry, span });
            }
        }
        let category = |found: &EntryMatch| self.entries[found.entry].category;
        matches.sort_by_key(category);
        for of_category in matches.chunk_by(|a, b| category(a) == category(b)) {
            let (excluded, mut wanted): (Vec<&EntryMatch>, _) = of_category
                .iter()
                .partition(|found| self.entries[found.entry].is_exclusion);
            let mut excluded = excluded.iter().map(|found| found.span.clone()).collect();
            drop_nested(&mut excluded);
            wanted.retain(|found| !overlaps_any(&found.span, &excluded));
            if !wanted.is_empty() {
                emit(category(&of_category[0]), &wanted);
            }
        }
    }
}

/// A category's name without what a typist varies: letter case, Unicode form and a last full stop.
fn loosely(name: &str) -> String {
    let normalized = ComposingNormalizerBorrowed::new_nfkc().normalize(name);
    normalized.trim_end_matches('.').to_lowercase()
}

/// A cell is a phrase with or without quotes. Outside quotes, a comma or a semicolon starts another entry.
fn operand(cell: &str) -> Operand {
    let cell = cell.trim();
    let is_quoted = cell.starts_with(QUOTES);
    Operand {
        text: cell.trim_matches(QUOTES).replace(';', ","),
        is_quoted,
        follows_or: false,
    }
}
