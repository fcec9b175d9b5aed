//! Word segmentation of Chinese by the longest match in ICU's dictionary.
//!
//! The words are those of ICU's segmenter, as a test shows. That spends most of its time on grapheme clusters, which
//! ideographs do not form, and on finding each word's first character among ten thousand, which is done once here.

use std::ops::{Range, RangeInclusive};
use std::sync::{LazyLock, OnceLock};

use icu_collections::char16trie::Char16TrieCursor;
use icu_provider::prelude::*;
use icu_segmenter::provider::{Baked, DictionaryBreakData, SegmenterDictionaryAutoV2};

/// The block of Unicode that holds all but the rarest ideographs.
const IDEOGRAPHS: RangeInclusive<char> = '\u{4e00}'..='\u{9fff}';

static DICTIONARY: LazyLock<Option<Dictionary>> = LazyLock::new(Dictionary::load);

/// ICU's dictionary of Chinese and Japanese words, which is a trie.
pub struct Dictionary {
    root: Char16TrieCursor<'static>,
    /// By ideograph: the place in the trie after it, once it has begun a word.
    first_steps: Vec<OnceLock<Char16TrieCursor<'static>>>,
}

impl Dictionary {
    /// The dictionary, if a run has only ideographs that it can cut.
    pub fn for_run(run: &str) -> Option<&'static Self> {
        let is_plain = run.chars().all(|character| IDEOGRAPHS.contains(&character));
        is_plain.then(|| DICTIONARY.as_ref())?
    }

    fn load() -> Option<Self> {
        let name = DataMarkerAttributes::try_from_str("cjdict").ok()?;
        let request = DataRequest {
            id: DataIdentifierBorrowed::for_marker_attributes(name),
            ..DataRequest::default()
        };
        let response: DataResponse<SegmenterDictionaryAutoV2> = Baked.load(request).ok()?;
        let DictionaryBreakData::Char16Trie(trie) = response.payload.get_static()? else {
            return None;
        };
        Some(Self {
            root: trie.cursor(),
            first_steps: IDEOGRAPHS.map(|_| OnceLock::new()).collect(),
        })
    }

    /// Gives the words of the run that this dictionary was asked for.
    pub fn cut(&self, run: &str, mut emit: impl FnMut(Range<usize>)) {
        let mut start = 0;
        while let Some(length) = self.first_word_length(&run[start..]) {
            emit(start..start + length);
            start += length;
        }
    }

    /// If no word starts the text, all that was read to find that out counts as one.
    fn first_word_length(&self, text: &str) -> Option<usize> {
        let mut characters = text.chars();
        let mut cursor = self.after(characters.next()?).clone();
        let mut longest_match = None;
        loop {
            let length = text.len() - characters.as_str().len();
            if cursor.value().is_some() {
                longest_match = Some(length);
            }
            match characters.next() {
                Some(next) if !cursor.is_empty() => cursor.step(next),
                _ => return Some(longest_match.unwrap_or(length)),
            }
        }
    }

    fn after(&self, first: char) -> &Char16TrieCursor<'static> {
        self.first_steps[first as usize - *IDEOGRAPHS.start() as usize].get_or_init(|| {
            let mut cursor = self.root.clone();
            cursor.step(first);
            cursor
        })
    }
}

#[cfg(test)]
mod tests {
    use icu_segmenter::WordSegmenter;

    use super::*;

    #[test]
    fn the_words_are_those_of_icu() {
        let segmenter = WordSegmenter::new_dictionary(Default::default());
        let common: Vec<char> = "中华人民共和国大学生活动物理论文化石油天下不一心意"
            .chars()
            .collect();
        let mut random = fastrand::Rng::with_seed(1);
        // Every ideograph stands once among common ones, which make words and beginnings of words.
        for ideograph in IDEOGRAPHS {
            let length = random.usize(0..8);
            let mut run: Vec<char> = (0..length)
                .map(|_| common[random.usize(..common.len())])
                .collect();
            run.insert(random.usize(0..=length), ideograph);
            let run = String::from_iter(run);
            let mut ends = vec![0];
            let dictionary = Dictionary::for_run(&run).unwrap();
            dictionary.cut(&run, |word| ends.push(word.end));
            assert_eq!(ends, Vec::from_iter(segmenter.segment_str(&run)), "{run}");
        }
        assert!(Dictionary::for_run("日本です").is_none());
    }
}
