//! Cuts documents into smaller ones: lines, paragraphs, chapters or chunks.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use regex::Regex;

use super::split;
use crate::base::{DocId, Id, Progress, Strings};
use crate::corpus::columns::inherited;
use crate::corpus::size::{document_size, ensure_documents_fit, fits_however_cut};
use crate::corpus::{Corpus, Entry, Size};
use crate::text::Analyzer;

/// So many pieces take 50 MB. Most corpora have fewer, and are cut without being measured first.
const KEPT_ON_TRUST: usize = 1 << 20;

/// The bytes of a short line, and of its number, from which the room for the pieces is guessed.
const SHORT_PIECE: usize = 64;
const SHORT_NAME: usize = 8;

/// A way to cut a text.
#[derive(Clone, Copy)]
pub enum Cut<'a> {
    Lines,
    Paragraphs,
    /// At each match, which is not text.
    AtMatches(&'a Regex),
    /// After so many of the words that the analyzer finds.
    Chunks(NonZeroUsize, &'a Analyzer),
}

impl Cut<'_> {
    /// Gives the number and the range of each piece.
    fn pieces(self, text: &str, mut emit: impl FnMut(usize, Range<usize>)) {
        let mut start = 0;
        let mut count = 0;
        // Ends a piece where `gap` starts, unless it is blank, and starts the next where `gap` ends.
        let mut cut_out = |gap: Range<usize>| {
            let piece = text[start..gap.start].trim_start();
            if !piece.is_empty() {
                let first = gap.start - piece.len();
                count += 1;
                emit(count, first..first + piece.trim_end().len());
            }
            start = gap.end;
        };
        match self {
            Self::Lines => return split::filled_lines(text, emit),
            Self::Paragraphs => return split::paragraphs(text, emit),
            Self::AtMatches(pattern) => {
                for found in pattern.find_iter(text) {
                    cut_out(found.range());
                }
            }
            Self::Chunks(length, analyzer) => {
                let mut words = 0;
                let mut last_end = 0;
                analyzer.words(text, |word, _| {
                    if words == length.get() {
                        let boundary = between_words(text, last_end..word.start.max(last_end));
                        cut_out(boundary..boundary);
                        words = 0;
                    }
                    words += 1;
                    last_end = word.end.max(last_end);
                });
            }
        }
        cut_out(text.len()..text.len());
        // A text without a piece stays in the corpus as one empty document.
        if count == 0 {
            emit(1, 0..0);
        }
    }
}

/// Where to cut in the gap between two words: at its last space, so that a full stop stays with the word before
/// it and an opening quote goes with the word after it.
fn between_words(text: &str, gap: Range<usize>) -> usize {
    let space = text[gap.clone()].rfind(char::is_whitespace);
    space.map_or(gap.end, |offset| gap.start + offset)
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
            columns: inherited(&self.columns, &parents),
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
