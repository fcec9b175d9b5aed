//! The size of a document's n-grams as text, which is what they count towards `--max-size`.

use std::collections::VecDeque;

use super::Analyzer;

impl Analyzer {
    /// The n-grams of a text never spell out more than this many times its bytes.
    pub fn most_growth(&self) -> u64 {
        // A word is in at most n runs of length n. One of a single byte takes three with a space at either side.
        let lengths = self.options().ngram_lengths();
        3 * (lengths.shortest..=lengths.longest).sum::<usize>() as u64
    }

    /// The bytes of all n-grams of a text, before the filters. It takes no memory to find out.
    pub fn spelled_size(&self, text: &str) -> u64 {
        let lengths = self.options().ngram_lengths();
        let mut bytes = 0;
        if self.options().counts_characters() {
            let mut padded = String::new();
            self.words(text, |_, word| {
                padded.clear();
                padded.extend([" ", word, " "]);
                lengths.character_runs(&padded, |run| bytes += run.len() as u64);
            });
            return bytes;
        }
        // The sizes of the last few words, the newest first.
        let mut recent = VecDeque::new();
        self.words(text, |_, word| {
            recent.truncate(lengths.longest - 1);
            recent.push_front(word.len());
            let mut letters = 0;
            for (spaces, size) in recent.iter().enumerate() {
                letters += size;
                if spaces + 1 >= lengths.shortest {
                    bytes += (letters + spaces) as u64;
                }
            }
        });
        bytes
    }
}
