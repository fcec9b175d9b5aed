//! Passages: the documents cut into stretches that are short enough to have one topic each, with their counts.

use std::ops::Range;

use rayon::prelude::*;

use crate::analysis::Model;
use crate::base::{Cancelled, DocId, Id, Progress, TermId};
use crate::index::Entries;
use crate::text::{Found, TermFinder};

/// About 400 words of English. On labelled news, passages of that length gave the topics nearest to the labels.
const USUAL_BYTES: usize = 2_400;
/// A small corpus gets shorter passages, so that each topic has a few, but none shorter than a long sentence.
const LEAST_BYTES: usize = 200;
const PASSAGES_FOR_A_TOPIC: usize = 3;
/// A cut moves on by at most one part in so many of a passage, to reach the end of a sentence.
const REACH: usize = 8;
const SENTENCE_ENDS: [char; 6] = ['.', '?', '!', '。', '।', '؟'];

/// A stretch of a document, or all of a short one.
pub struct Passage {
    pub doc: DocId,
    pub span: Range<usize>,
    /// None if the passage is its whole document, whose counts the index has.
    own_counts: Option<Box<Counts>>,
}

#[derive(Default)]
struct Counts {
    terms: Vec<TermId>,
    counts: Vec<u32>,
}

impl Passage {
    pub fn text<'a>(&self, model: &'a Model) -> &'a str {
        &model.corpus.text(self.doc)[self.span.clone()]
    }

    /// The counts of its terms that are in the model's vocabulary.
    pub fn row<'a>(&'a self, model: &'a Model) -> Entries<'a, TermId> {
        match &self.own_counts {
            Some(own) => Entries {
                ids: &own.terms,
                counts: &own.counts,
            },
            None => model.index.row(self.doc),
        }
    }
}

/// The passages for so many topics, in the order of the corpus. Those of one document are about equally long.
pub fn cut(model: &Model, topics: usize, progress: &Progress) -> Result<Vec<Passage>, Cancelled> {
    let corpus = &model.corpus;
    let all_bytes: usize = corpus.docs().map(|doc| corpus.size(doc)).sum();
    let bytes = (all_bytes / topics.saturating_mul(PASSAGES_FOR_A_TOPIC).max(1))
        .clamp(LEAST_BYTES, USUAL_BYTES);
    let mut passages = Vec::with_capacity(corpus.len());
    for doc in corpus.docs() {
        let text = corpus.text(doc);
        let count = ((text.len() + bytes / 2) / bytes).max(1);
        let mut start = 0;
        for left in (1..=count).rev() {
            let end = end_near(text, start + (text.len() - start) / left, bytes / REACH);
            passages.push(Passage {
                doc,
                span: start..end,
                own_counts: (count > 1).then(Box::default),
            });
            start = end;
        }
    }

    let mut parts: Vec<&mut Passage> = passages
        .iter_mut()
        .filter(|passage| passage.own_counts.is_some())
        .collect();
    progress.begin("Counting passages", parts.len());
    let for_each_thread = parts.len().div_ceil(rayon::current_num_threads()).max(1);
    parts
        .par_chunks_mut(for_each_thread)
        .try_for_each(|parts| count_terms(model, parts, progress))?;
    Ok(passages)
}

/// The first end of a sentence within `reach` bytes after an offset, or else of a word, or else of a character.
fn end_near(text: &str, offset: usize, reach: usize) -> usize {
    let offset = text.ceil_char_boundary(offset);
    let window = &text[offset..text.floor_char_boundary(offset + reach)];
    let sentence_ends = window
        .match_indices(SENTENCE_ENDS)
        .map(|(at, sign)| at + sign.len());
    // A point inside a number or an address ends nothing.
    let mut sentence_ends = sentence_ends
        .filter(|&end| !text[offset + end..].starts_with(|next: char| next.is_ascii_graphic()));
    offset
        + sentence_ends
            .next()
            .or_else(|| window.find(char::is_whitespace))
            .unwrap_or(0)
}

fn count_terms(
    model: &Model,
    passages: &mut [&mut Passage],
    progress: &Progress,
) -> Result<(), Cancelled> {
    let bytes = passages.iter().map(|passage| passage.span.len()).sum();
    let mut finder = TermFinder::new(&model.analyzer, bytes);
    // By the finder's own ids.
    let mut terms: Vec<Option<TermId>> = Vec::new();
    // By term. All are 0 between two passages.
    let mut counts = vec![0; model.index.terms().len()];
    for passage in passages {
        let mut own = Counts::default();
        finder.occurrences(&[passage.text(model)], |found| {
            let Found::Batch(lexicon, occurrences) = found else {
                return;
            };
            for id in terms.len()..lexicon.roles.len() {
                let term = model.index.find(&lexicon.texts[id]);
                terms.push(term.filter(|_| lexicon.roles[id].is_term()));
            }
            let ids = occurrences.iter().map(|occurrence| occurrence.id as usize);
            for term in ids.filter_map(|id| terms[id]) {
                if counts[term.index()] == 0 {
                    own.terms.push(term);
                }
                counts[term.index()] += 1;
            }
        });
        own.terms.sort_unstable();
        own.counts.reserve_exact(own.terms.len());
        for term in &own.terms {
            own.counts.push(std::mem::take(&mut counts[term.index()]));
        }
        passage.own_counts = Some(Box::new(own));
        progress.advance(1)?;
    }
    Ok(())
}
