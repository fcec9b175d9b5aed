//! Estimates how much prose a column holds, so that the text is not taken from links or citations.

use hashbrown::HashSet;

use super::names::{self, NameHint};
use super::table::TableColumn;

/// The filled cells that the estimate rests on.
const SAMPLED_CELLS: usize = 200;
/// The words of a cell that are looked at.
const SAMPLED_WORDS: usize = 100;
/// In a citation, every third word or so is a year, a volume, a page or a DOI. In prose, even
/// about measurements, fewer than one in five has a digit.
const WORDS_PER_CODE_IN_PROSE: usize = 5;
/// What a list of citations or a lone word counts for, beside prose of the same length.
const NOT_PROSE: f64 = 0.1;

/// Fewer words are a name or a label.
const WORDS_IN_SENTENCE: usize = 3;
/// The same for scripts without spaces, whose characters take three bytes each.
const BYTES_IN_UNSPACED_SENTENCE: usize = 24;

/// The bytes of prose in a column, weighted by what its name promises.
pub fn score(column: &TableColumn) -> f64 {
    // An abstract beats any other prose but a full text, and a title beats keywords and journals'
    // names but not a plot or a review.
    let weight = match names::hint(&column.name) {
        NameHint::Prose => 10.0,
        NameHint::Heading => 3.0,
        NameHint::Unknown => 1.0,
        NameHint::References => 0.01,
    };
    weight * estimate_bytes(column, prose_share)
}

/// The bytes of a column that are in sentences, as opposed to names, labels, links and citations.
pub fn sentence_bytes(column: &TableColumn) -> f64 {
    if names::hint(&column.name) == NameHint::References {
        return 0.0;
    }
    estimate_bytes(column, |cell| f64::from(is_prose(cell)))
}

/// Whether a string is a sentence or more, by its looks alone.
pub fn is_prose(text: &str) -> bool {
    let is_long = text.split_whitespace().nth(WORDS_IN_SENTENCE - 1).is_some()
        || (text.len() >= BYTES_IN_UNSPACED_SENTENCE && text.len() > 2 * text.chars().count());
    // In a name, nearly every word has a capital.
    let has_small_word = || {
        text.split_whitespace()
            .any(|word| !word.starts_with(char::is_uppercase))
    };
    is_long && has_small_word() && prose_share(text) > 0.5
}

/// Scales up from a sample. `share` tells how much of a cell counts.
fn estimate_bytes(column: &TableColumn, share: impl Fn(&str) -> f64) -> f64 {
    let mut seen = HashSet::new();
    let mut sampled_bytes = 0;
    let mut prose_bytes = 0.0;
    for cell in column.cells.filled().take(SAMPLED_CELLS) {
        sampled_bytes += cell.text.len();
        // A value that comes again and again is a category, however wordy.
        if seen.insert(cell.text) {
            prose_bytes += share(cell.text) * cell.text.len() as f64;
        }
    }
    column.cells.text_len() as f64 * prose_bytes / sampled_bytes.max(1) as f64
}

/// How much of a cell is prose, from nearly 0 to 1.
fn prose_share(cell: &str) -> f64 {
    let mut words = 0;
    let mut codes = 0;
    for word in cell.split_whitespace().take(SAMPLED_WORDS) {
        words += 1;
        codes += usize::from(is_code(word));
    }
    if codes == words {
        // Not 0, so that the longest column wins in a table with no prose at all.
        return NOT_PROSE.powi(3);
    }
    // Chinese and Japanese have no spaces, so only ASCII can be called a lone word.
    let is_lone_word = words == 1 && cell.is_ascii();
    let is_citation = codes > 2 && codes * WORDS_PER_CODE_IN_PROSE > words;
    let share = (words - codes) as f64 / words as f64;
    if is_lone_word || is_citation {
        share * NOT_PROSE
    } else {
        share
    }
}

/// Whether a word is a number, a link, an address or an identifier.
fn is_code(word: &str) -> bool {
    word.is_ascii() && word.contains(|c: char| c.is_ascii_digit() || "/@_=".contains(c))
}
