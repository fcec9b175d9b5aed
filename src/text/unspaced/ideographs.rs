//! Word segmentation of Chinese by the longest match in ICU's dictionary.
//!
//! The words are those of ICU's segmenter, as a test shows. That spends most of its time on grapheme clusters, which
//! ideographs do not form, and on binary searches in the dictionary's trie, whose results are remembered here.

use std::ops::{Range, RangeInclusive};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{LazyLock, OnceLock};

use icu_collections::char16trie::Char16TrieCursor;
use icu_provider::prelude::*;
use icu_segmenter::provider::{Baked, DictionaryBreakData, SegmenterDictionaryAutoV2};

use crate::text::id_table::FIBONACCI;

/// The block of Unicode that holds all but the rarest ideographs.
const IDEOGRAPHS: RangeInclusive<char> = '\u{4e00}'..='\u{9fff}';

/// The length of each in UTF-8.
const BYTES: usize = 3;
/// The bits that it takes to number them.
const BITS: u32 = 15;

/// A prefix of up to so many ideographs fits one number, together with its [`Match`].
const LONGEST_CACHED: usize = 4;
/// The cache then takes 2 MB.
const CACHE_BITS: u32 = 18;

static DICTIONARY: LazyLock<Option<Dictionary>> = LazyLock::new(Dictionary::load);

/// ICU's dictionary of Chinese and Japanese words, which is a trie.
pub struct Dictionary {
    root: Char16TrieCursor<'static>,
    /// By ideograph: the place in the trie after it, once it has begun a word.
    first_steps: Vec<OnceLock<Char16TrieCursor<'static>>>,
    /// The matches of prefixes that were met lately, by their hash. An entry that is lost is only looked up again.
    cache: Vec<AtomicU64>,
}

/// The first word of some ideographs.
struct Match {
    /// In ideographs.
    length: usize,
    /// Whether no ideograph after them could change it.
    is_final: bool,
}

pub fn is_ideograph(character: char) -> bool {
    IDEOGRAPHS.contains(&character)
}

impl Dictionary {
    pub fn get() -> Option<&'static Self> {
        DICTIONARY.as_ref()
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
            cache: (0..1 << CACHE_BITS).map(|_| AtomicU64::new(0)).collect(),
        })
    }

    /// Gives the words of a run that has only ideographs.
    pub fn cut(&self, run: &str, mut emit: impl FnMut(Range<usize>)) {
        let mut start = 0;
        while start < run.len() {
            let end = start + BYTES * self.first_word_length(&run[start..]);
            emit(start..end);
            start = end;
        }
    }

    /// Asks about ever longer prefixes. The first two ideographs settle most words.
    #[inline]
    fn first_word_length(&self, run: &str) -> usize {
        let mut key = 0;
        let mut length = 1;
        for (count, ideograph) in (1..).zip(run.chars()) {
            if count > LONGEST_CACHED {
                return self.longest_match(run).length;
            }
            // Numbering from 1 keeps prefixes of different lengths apart.
            key = key << BITS | (1 + ideograph as u64 - *IDEOGRAPHS.start() as u64);
            if count > 1 {
                let found = self.cached_match(key, &run[..BYTES * count]);
                length = found.length;
                if found.is_final {
                    break;
                }
            }
        }
        length
    }

    /// An entry has the key in its high bits, then three bits for the length, and one for whether it is final.
    #[inline]
    fn cached_match(&self, key: u64, prefix: &str) -> Match {
        let hash = key.wrapping_mul(FIBONACCI) >> (u64::BITS - CACHE_BITS);
        let slot = &self.cache[hash as usize];
        let mut entry = slot.load(Relaxed);
        if entry >> 4 != key {
            let found = self.longest_match(prefix);
            entry = key << 4 | (found.length as u64) << 1 | u64::from(found.is_final);
            slot.store(entry, Relaxed);
        }
        Match {
            length: (entry >> 1 & 0b111) as usize,
            is_final: entry & 1 == 1,
        }
    }

    /// If no word starts the run, all that was read to find that out counts as one.
    #[inline(never)]
    fn longest_match(&self, run: &str) -> Match {
        let mut cursor = self.root.clone();
        let mut read = 0;
        let mut longest = None;
        for ideograph in run.chars() {
            match read {
                0 => cursor = self.after(ideograph).clone(),
                _ => cursor.step(ideograph),
            }
            read += 1;
            if cursor.value().is_some() {
                longest = Some(read);
            }
            if cursor.is_empty() {
                break;
            }
        }
        Match {
            length: longest.unwrap_or(read),
            is_final: cursor.is_empty(),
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
            let dictionary = Dictionary::get().unwrap();
            dictionary.cut(&run, |word| ends.push(word.end));
            assert_eq!(ends, Vec::from_iter(segmenter.segment_str(&run)), "{run}");
        }
    }
}
