//! Concordance, or keyword in context (KWIC): each hit with the words around it.

use std::ops::Range;

use anyhow::{Result, ensure};

use super::query::Hit;
use crate::analysis::Model;
use crate::base::{Cancelled, DocId, Progress, TermId};

/// The words on each side of a hit, unless the user says otherwise. Two such stretches fill a line of a terminal.
pub const DEFAULT_WORDS: usize = 5;

/// The words beside a hit that decide its place in a sorted list. Further ones rarely differ first.
const SORTED_WORDS: usize = 3;

/// A first guess at a word's length with its space. English takes about six bytes, and Russian about twelve.
const BYTES_PER_WORD: usize = 12;

/// A long text is searched in pieces of about this size, so that the search can stop early.
const PIECE: usize = 16 << 10;
/// How far pieces overlap, so that an n-gram across a seam is found.
const OVERLAP: usize = 512;

/// Fails for a count table.
pub fn ensure_text(model: &Model) -> Result<()> {
    ensure!(
        model.corpus.counts.is_none(),
        "a count table has no text around its terms; load the documents themselves"
    );
    Ok(())
}

pub fn matched<'a>(model: &'a Model, hit: &Hit) -> &'a str {
    &model.corpus.text(hit.doc)[hit.span.clone()]
}

/// The text of up to `words` running words before a hit.
pub fn left<'a>(model: &'a Model, hit: &Hit, words: usize) -> &'a str {
    let before = &model.corpus.text(hit.doc)[..hit.span.start];
    let mut reach = first_reach(words);
    loop {
        let stretch = &before[before.floor_char_boundary(before.len().saturating_sub(reach))..];
        let spans = word_spans(model, stretch);
        if has_enough(&spans, words) || stretch.len() == before.len() {
            let earliest = spans.get(spans.len().saturating_sub(words));
            return earliest.map_or("", |span| &stretch[span.start..]);
        }
        reach = reach.saturating_mul(2);
    }
}

/// The text of up to `words` running words after a hit.
pub fn right<'a>(model: &'a Model, hit: &Hit, words: usize) -> &'a str {
    let after = &model.corpus.text(hit.doc)[hit.span.end..];
    let mut reach = first_reach(words);
    loop {
        let stretch = &after[..after.floor_char_boundary(reach)];
        let spans = word_spans(model, stretch);
        if has_enough(&spans, words) || stretch.len() == after.len() {
            let last = spans.iter().take(words).next_back();
            return last.map_or("", |span| &stretch[..span.end]);
        }
        reach = reach.saturating_mul(2);
    }
}

/// A stretch may begin or end in the middle of a word, which in an unspaced script also unsettles the next. So two
/// more words are read than are shown.
const SPARE_WORDS: usize = 2;

fn first_reach(words: usize) -> usize {
    words
        .saturating_add(SPARE_WORDS)
        .saturating_mul(BYTES_PER_WORD)
}

fn has_enough(spans: &[Range<usize>], words: usize) -> bool {
    spans.len() >= words.saturating_add(SPARE_WORDS)
}

fn word_spans(model: &Model, text: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    model.analyzer.words(text, |span, _| spans.push(span));
    spans
}

/// Orders hits by the word to their left, then by the one before that, and so on.
pub fn left_sort_key(model: &Model, hit: &Hit) -> String {
    let mut words = lower_case_words(model, left(model, hit, SORTED_WORDS));
    words.reverse();
    words.join(" ")
}

/// Orders hits by their own words, in any letter case.
pub fn match_sort_key(model: &Model, hit: &Hit) -> String {
    on_one_line(matched(model, hit)).to_lowercase()
}

/// Orders hits by the words to their right.
pub fn right_sort_key(model: &Model, hit: &Hit) -> String {
    lower_case_words(model, right(model, hit, SORTED_WORDS)).join(" ")
}

fn lower_case_words(model: &Model, text: &str) -> Vec<String> {
    let mut words = Vec::new();
    model
        .analyzer
        .words(text, |_, word| words.push(word.to_lowercase()));
    words
}

/// The text with each run of white space as one space.
pub fn on_one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for character in text.chars() {
        if !character.is_whitespace() {
            line.push(character);
        } else if !line.ends_with(' ') {
            line.push(' ');
        }
    }
    line
}

/// The offset of a term's first occurrence in a document.
pub fn first_occurrence(
    model: &Model,
    doc: DocId,
    term: TermId,
    progress: &Progress,
) -> Result<Option<usize>, Cancelled> {
    if model.index.row(doc).count(term) == 0 {
        return Ok(None);
    }
    let text = model.corpus.text(doc);
    let wanted = model.term(term);
    let mut start = 0;
    while start < text.len() {
        progress.check()?;
        let seam = next_gap(text, start + PIECE);
        let piece = &text[start..next_gap(text, seam + OVERLAP)];
        let mut first = None;
        model.analyzer.terms(piece, |span, term| {
            if term == wanted && first.is_none() {
                first = Some(start + span.start);
            }
        });
        if first.is_some() {
            return Ok(first);
        }
        start = seam;
    }
    Ok(None)
}

/// The first place from `from` at which no word can be cut in two.
fn next_gap(text: &str, from: usize) -> usize {
    let from = text.ceil_char_boundary(from.min(text.len()));
    let gap = text[from..].find(|next: char| next.is_whitespace() || next == '。');
    gap.map_or(text.len(), |gap| from + gap)
}
