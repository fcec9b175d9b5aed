//! A shortcut for runs of everyday ideographs and hiragana, with the segmenter's dictionary and its result.
//!
//! The segmenter spends most of its time on graphemes, which here are single characters, and on searching the
//! dictionary for each word's first character, which here is done once.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use icu_collections::char16trie::Char16TrieCursor;
use icu_provider::prelude::*;
use icu_segmenter::provider::{Baked, DictionaryBreakData, SegmenterDictionaryAutoV2};

const HIRAGANA: RangeInclusive<char> = 'ぁ'..='ゖ';
const IDEOGRAPHS: RangeInclusive<char> = '\u{4e00}'..='\u{9fff}';

/// The place in the dictionary after each first character, hiragana first.
pub struct Dictionary(Vec<Char16TrieCursor<'static>>);

impl Dictionary {
    /// The dictionary, if the shortcut holds for this run.
    pub fn for_run(run: &str) -> Option<&'static Self> {
        static DICTIONARY: LazyLock<Option<Dictionary>> = LazyLock::new(Dictionary::load);
        run.chars()
            .all(|next| IDEOGRAPHS.contains(&next) || HIRAGANA.contains(&next))
            .then(|| DICTIONARY.as_ref())?
    }

    fn load() -> Option<Self> {
        let id = DataIdentifierBorrowed::for_marker_attributes(
            DataMarkerAttributes::try_from_str("cjdict").ok()?,
        );
        let response: DataResponse<SegmenterDictionaryAutoV2> = Baked
            .load(DataRequest {
                id,
                ..Default::default()
            })
            .ok()?;
        let DictionaryBreakData::Char16Trie(trie) = response.payload.get_static()? else {
            return None;
        };
        let after = |first| {
            let mut cursor = trie.cursor();
            cursor.step(first);
            cursor
        };
        Some(Self(HIRAGANA.chain(IDEOGRAPHS).map(after).collect()))
    }

    fn after(&self, first: char) -> Char16TrieCursor<'static> {
        let (range, before) = if first > *HIRAGANA.end() {
            (IDEOGRAPHS, HIRAGANA.count())
        } else {
            (HIRAGANA, 0)
        };
        self.0[before + first as usize - *range.start() as usize].clone()
    }

    /// The length of the longest word that starts `run`. If none does, it is all that had to be read to know that.
    pub fn word_length(&self, run: &str) -> usize {
        let mut rest = run.chars();
        let Some(first) = rest.next() else { return 0 };
        let (mut cursor, mut longest) = (self.after(first), None);
        loop {
            let read = run.len() - rest.as_str().len();
            longest = cursor.value().map(|_| read).or(longest);
            match rest.next() {
                Some(next) if !cursor.is_empty() => cursor.step(next),
                _ => return longest.unwrap_or(read),
            }
        }
    }
}
