//! Cuts documents into smaller ones: lines, paragraphs, chapters or chunks.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use regex::Regex;

use super::split;
use crate::base::{DocId, Id, Progress, Strings};
use crate::corpus::size::{document_size, ensure_documents_fit, fits_however_cut};
use crate::corpus::{Corpus, Entry, Size, Split};
use crate::text::Analyzer;

/// So many pieces take 50 MB. Most corpora have fewer, and are cut without being measured first.
const KEPT_ON_TRUST: usize = 1 << 20;

/// The bytes of a short line, and of its number, from which the room for the pieces is guessed.
const SHORT_PIECE: usize = 64;
const SHORT_NAME: usize = 8;

/// A way to cut a text.
#[derive(Clone, Copy)]
pub enum Cut<'a> {
    /// Into lines or paragraphs.
    Split(Split),
    /// At each match, which is not text.
    AtMatches(&'a Regex),
    /// After so many of the words that the analyzer finds.
    Chunks(NonZeroUsize, &'a Analyzer),
}

impl Cut<'_> {
    /// Gives the number and the range of each piece.
    fn pieces(self, text: &str, mut emit: impl FnMut(usize, Range<usize>)) {
        let mut stretches = Stretches::new(text, &mut emit);
        match self {
            Self::Split(unit) => {
                for piece in split::pieces(text, unit) {
                    emit(piece.number, piece.span);
                }
            }
            Self::AtMatches(pattern) => {
                for found in pattern.find_iter(text) {
                    stretches.cut_out(found.range());
                }
                stretches.finish();
            }
            Self::Chunks(length, analyzer) => {
                let mut words = 0;
                let mut last_end = 0;
                analyzer.words(text, |word, _| {
                    if words == length.get() {
                        let boundary = between_words(text, last_end..word.start.max(last_end));
                        stretches.cut_out(boundary..boundary);
                        words = 0;
                    }
                    words += 1;
                    last_end = word.end.max(last_end);
                });
                stretches.finish();
            }
        }
    }
}

/// Where to cut in the gap between two words: at its last space, so that a full stop stays with the word before
/// it and an opening quote goes with the word after it.
fn between_words(text: &str, gap: Range<usize>) -> usize {
    let space = text[gap.clone()].rfind(char::is_whitespace);
    space.map_or(gap.end, |offset| gap.start + offset)
}

/// Numbers the stretches of a text between cuts, leaving out those that are blank.
struct Stretches<'a, F> {
    text: &'a str,
    emit: F,
    start: usize,
    count: usize,
}

impl<'a, F: FnMut(usize, Range<usize>)> Stretches<'a, F> {
    fn new(text: &'a str, emit: F) -> Self {
        Self {
            text,
            emit,
            start: 0,
            count: 0,
        }
    }

    /// Ends a stretch where `gap` starts, and starts the next where it ends.
    fn cut_out(&mut self, gap: Range<usize>) {
        let stretch = self.text[self.start..gap.start].trim_start();
        if !stretch.is_empty() {
            let start = gap.start - stretch.len();
            self.count += 1;
            (self.emit)(self.count, start..start + stretch.trim_end().len());
        }
        self.start = gap.end;
    }

    /// Ends the last stretch. A text that has none stays in the corpus as one empty document.
    fn finish(mut self) {
        self.cut_out(self.text.len()..self.text.len());
        if self.count == 0 {
            (self.emit)(1, 0..0);
        }
    }
}

/// What a piece is called.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    /// `7`, when there is only one file.
    Number,
    /// `emma.txt:7`.
    ParentAndNumber,
}

impl Corpus {
    /// The pieces of these documents, each with its parent's columns.
    pub fn cut(
        &self,
        cut: Cut<'_>,
        naming: Naming,
        limit: Size,
        progress: &Progress,
    ) -> Result<Self> {
        progress.begin("Splitting", 0);
        let mut fits = Ok(());
        let mut total = 0;
        // Unused room costs nothing, where lists that grew by doubling would be copied again and again.
        let bytes: usize = self.docs().map(|doc| self.size(doc)).sum();
        let room = (bytes / SHORT_PIECE).min(KEPT_ON_TRUST);
        let mut names = Strings::with_capacity(room, room * SHORT_NAME);
        let mut entries = Vec::with_capacity(room);
        let mut parents = Vec::with_capacity(room);
        let mut digits = itoa::Buffer::new();
        for doc in self.docs() {
            progress.check()?;
            let parent = &self.entries[doc.index()];
            cut.pieces(self.text(doc), |number, span| {
                if entries.len() == KEPT_ON_TRUST && fits.is_ok() {
                    fits = self.ensure_pieces_fit(cut, limit);
                }
                if fits.is_err() {
                    return;
                }
                total += document_size(span.len());
                match naming {
                    Naming::Number => names.push(digits.format(number)),
                    Naming::ParentAndNumber => {
                        names.push_parts([self.name(doc), ":", digits.format(number)])
                    }
                }
                entries.push(Entry {
                    span: parent.span.start + span.start..parent.span.start + span.end,
                    ..*parent
                });
                parents.push(doc.index() as u32);
            });
            ensure_documents_fit(total, limit)?;
        }
        fits?;
        Ok(Self {
            names: Arc::new(names),
            entries: Arc::new(entries),
            columns: self.inherited_columns(&parents),
            excerpts: true,
            is_cut: true,
            is_numbered: true,
            ..self.clone()
        })
    }

    /// Measures the pieces without keeping them, so that refusing them takes little memory.
    fn ensure_pieces_fit(&self, cut: Cut<'_>, limit: Size) -> Result<()> {
        let length = |doc: DocId| self.size(doc).max(1) as u64;
        if fits_however_cut(self.docs().map(length).sum(), limit) {
            return Ok(());
        }
        let mut total = 0;
        for doc in self.docs() {
            cut.pieces(self.text(doc), |_, span| total += document_size(span.len()));
            ensure_documents_fit(total, limit)?;
        }
        Ok(())
    }
}
