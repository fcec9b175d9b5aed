//! Where in the text is this term?

use std::ops::Range;

use super::Model;
use crate::base::{Cancelled, DocId, Progress, TermId};

/// A long text is searched in pieces of about this size, so that the search can stop early.
const PIECE: usize = 16 << 10;
/// How far pieces overlap, so that an n-gram across a seam is found.
const OVERLAP: usize = 512;

/// The byte ranges of a term's first occurrences in a document.
pub fn occurrences(
    model: &Model,
    doc: DocId,
    term: TermId,
    most: usize,
    progress: &Progress,
) -> Result<Vec<Range<usize>>, Cancelled> {
    let (text, wanted) = (model.corpus.text(doc), model.term(term));
    let most = most.min(model.index.row(doc).count(term) as usize);
    let next_gap = |from: usize| {
        let from = text.ceil_char_boundary(from.min(text.len()));
        text[from..]
            .find(|next: char| next.is_whitespace() || next == '。')
            .map_or(text.len(), |gap| from + gap)
    };
    let (mut found, mut start) = (Vec::new(), 0);
    while found.len() < most && start < text.len() {
        progress.check()?;
        let seam = next_gap(start + PIECE);
        model
            .analyzer
            .terms(&text[start..next_gap(seam + OVERLAP)], |span, term| {
                if term == wanted && start + span.start < seam && found.len() < most {
                    found.push(start + span.start..start + span.end);
                }
            });
        start = seam;
    }
    Ok(found)
}
