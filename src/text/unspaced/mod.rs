//! Word segmentation for scripts that are written without spaces.

mod ideographs;

use std::ops::Range;
use std::sync::LazyLock;

use icu_normalizer::ComposingNormalizerBorrowed;
use icu_segmenter::{WordSegmenter, WordSegmenterBorrowed};

use self::ideographs::Dictionary;
pub use self::ideographs::is_ideograph;
use super::classes::{Class, class, run_length};

static SEGMENTER: LazyLock<WordSegmenterBorrowed<'static>> =
    LazyLock::new(|| WordSegmenter::new_dictionary(Default::default()));

/// The segmenter's time grows with the square of a run, so a long one goes in windows of this many bytes.
/// That is some 340 ideographs, and so longer than nearly any run between two punctuation marks.
const WINDOW: usize = 1024;
/// A cut this near a window's end may be an effect of the window, and is made again in the next.
/// It has room for a word of 40 characters.
const LOOKAHEAD: usize = 128;

/// Gives the words of the unspaced run that begins at `start`, and returns its end.
pub fn segment(text: &str, start: usize, emit: &mut dyn FnMut(Range<usize>)) -> usize {
    let continues = |next| {
        matches!(
            class(next),
            Class::Unspaced | Class::Mark | Class::Invisible
        )
    };
    let end_of_ideographs = start + run_length(&text[start..], is_ideograph);
    let end = end_of_ideographs + run_length(&text[end_of_ideographs..], continues);
    let emit = |word: Range<usize>| emit(start + word.start..start + word.end);
    match Dictionary::get() {
        Some(dictionary) if end == end_of_ideographs => dictionary.cut(&text[start..end], emit),
        _ => cut_as_written(&text[start..end], emit),
    }
    end
}

/// Gives the words of any run.
fn cut_as_written(written: &str, mut emit: impl FnMut(Range<usize>)) {
    if written.chars().all(is_as_in_dictionary) {
        return cut(written, emit);
    }
    let Respelled { spelling, origins } = respell(written);
    cut(&spelling, |word| {
        if origins[word.start] < origins[word.end] {
            emit(origins[word.start]..origins[word.end]);
        }
    });
}

/// False for separate voicing marks, compatibility ideographs, half-width kana and invisible characters.
fn is_as_in_dictionary(character: char) -> bool {
    !matches!(character, '\u{3099}' | '\u{309a}' | '\u{f900}'..='\u{faff}' | '\u{ff66}'..='\u{ff9f}')
        && class(character) != Class::Invisible
}

/// A run as the dictionary spells it.
struct Respelled {
    spelling: String,
    /// For each byte of the spelling, and for its end, the offset in the run as it was written.
    origins: Vec<usize>,
}

/// Only the odd characters are folded, because folding would take Thai vowels apart.
fn respell(written: &str) -> Respelled {
    let mut spelling = String::new();
    let mut origins = Vec::new();
    let bases = written
        .char_indices()
        .filter(|&(_, base)| class(base) == Class::Unspaced)
        .map(|(at, _)| at);
    for (start, end) in bases.clone().zip(bases.skip(1).chain([written.len()])) {
        let visible = written[start..end]
            .chars()
            .filter(|&character| class(character) != Class::Invisible);
        if visible.clone().all(is_as_in_dictionary) {
            spelling.extend(visible);
        } else {
            spelling.extend(ComposingNormalizerBorrowed::new_nfkc().normalize_iter(visible));
        }
        origins.resize(spelling.len(), start);
    }
    origins.push(written.len());
    Respelled { spelling, origins }
}

/// Gives the words of a run that is spelled as in the dictionary.
fn cut(run: &str, mut emit: impl FnMut(Range<usize>)) {
    let mut start = 0;
    while start < run.len() {
        let offset = start;
        let window_end = run.floor_char_boundary(offset + WINDOW);
        let trusted = if window_end == run.len() {
            window_end
        } else {
            window_end - LOOKAHEAD
        };
        for end in SEGMENTER
            .segment_str(&run[offset..window_end])
            .skip(1)
            .map(|end| offset + end)
        {
            if end > trusted && start > offset {
                break;
            }
            emit(start..end);
            start = end;
        }
    }
}
