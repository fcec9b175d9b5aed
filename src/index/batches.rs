//! Batches: the parts of a corpus that threads count in turn.

use std::ops::Range;

use crate::base::{DocId, Id};
use crate::corpus::Corpus;
use crate::text::{TokenOptions, WordKind};

/// About a millisecond of counting: long enough to make taking a batch free, and short enough to end together.
const BATCH_BYTES: usize = 128 << 10;

/// Documents that are counted together, or a part of one.
pub struct Batch {
    docs: Range<usize>,
    /// The bytes of the one document, if it is only a part.
    part: Option<Range<usize>>,
}

impl Batch {
    /// Each of these becomes a row.
    pub fn texts<'a>(&'a self, corpus: &'a Corpus) -> impl Iterator<Item = &'a str> {
        self.docs.clone().map(|doc| {
            let text = corpus.text(DocId::new(doc));
            self.part.clone().map_or(text, |part| &text[part])
        })
    }

    /// Whether it is a part of a document other than the first.
    pub fn continues_document(&self) -> bool {
        self.part.as_ref().is_some_and(|part| part.start > 0)
    }
}

/// The batches of a corpus of so many bytes, in order.
pub fn plan(corpus: &Corpus, options: &TokenOptions, corpus_bytes: usize) -> Vec<Batch> {
    // Only these can reach across a line break.
    let spans_lines = options.token_pattern.is_some()
        || options.drop.contains(&WordKind::Quotes)
        || (options.has_ngrams() && !options.counts_characters());
    // Parts have to be joined again, so only a document that would keep other threads waiting is cut.
    let part_bytes = BATCH_BYTES.max(corpus_bytes / (2 * rayon::current_num_threads()));

    let mut batches = Vec::new();
    let mut start = 0;
    let mut bytes = 0;
    for doc in corpus.docs() {
        let end = doc.index() + 1;
        if corpus.size(doc) > 2 * part_bytes && !spans_lines {
            batches.push(Batch {
                docs: start..doc.index(),
                part: None,
            });
            add_parts(corpus, doc, part_bytes, &mut batches);
            start = end;
            bytes = 0;
            continue;
        }
        // An empty document is some work too.
        bytes += corpus.size(doc) + 1;
        if bytes >= BATCH_BYTES || end == corpus.len() {
            batches.push(Batch {
                docs: start..end,
                part: None,
            });
            start = end;
            bytes = 0;
        }
    }
    batches
}

/// Cuts a document at the first line break after every so many bytes.
fn add_parts(corpus: &Corpus, doc: DocId, part_bytes: usize, batches: &mut Vec<Batch>) {
    let text = corpus.text(doc).as_bytes();
    let mut start = 0;
    while start < text.len() {
        let least = text.len().min(start + part_bytes);
        let end = memchr::memchr(b'\n', &text[least..]).map_or(text.len(), |at| least + at);
        batches.push(Batch {
            docs: doc.index()..doc.index() + 1,
            part: Some(start..end),
        });
        start = end;
    }
}
