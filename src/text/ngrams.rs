//! N-grams: the lengths of the runs of words or characters that count as terms.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

/// The lengths of the runs that count as terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ngrams {
    /// The fewest words or characters in a term.
    pub shortest: usize,
    /// The most words or characters in a term.
    pub longest: usize,
}

impl Ngrams {
    /// Each further length adds about one term per token, so a slip of the hand could exhaust memory.
    const LIMIT: usize = 8;

    /// Runs of this one length.
    pub fn exactly(length: usize) -> Self {
        Self {
            shortest: length,
            longest: length,
        }
    }

    /// The positions of the wanted runs of two or more words whose last word is at `last`, shortest first.
    pub(super) fn word_runs(self, last: usize) -> impl Iterator<Item = Range<usize>> {
        let end = last + 1;
        let lengths = self.shortest.max(2)..self.longest.min(end) + 1;
        lengths.map(move |length| end - length..end)
    }

    /// Gives the byte range of each wanted run of characters in a word, which has a space at either end.
    ///
    /// A word that is shorter than every run counts once as it is, as it does in scikit-learn.
    #[inline]
    pub(super) fn character_runs(self, padded: &str, mut emit: impl FnMut(Range<usize>)) {
        // Where the last few characters start, the newest first.
        let mut starts = [0; Self::LIMIT];
        let mut characters = 0;
        for (start, character) in padded.char_indices() {
            starts.copy_within(..Self::LIMIT - 1, 1);
            starts[0] = start;
            characters += 1;
            for length in self.shortest..self.longest.min(characters) + 1 {
                emit(starts[length - 1]..start + character.len_utf8());
            }
        }
        if characters < self.shortest {
            emit(0..padded.len());
        }
    }
}

impl FromStr for Ngrams {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (shortest, longest) = text.split_once(['-', ',']).unwrap_or((text, text));
        match (shortest.trim().parse(), longest.trim().parse()) {
            (Ok(shortest), Ok(longest))
                if 1 <= shortest && shortest <= longest && longest <= Self::LIMIT =>
            {
                Ok(Self { shortest, longest })
            }
            _ => Err(format!(
                "give a length or a rising range between 1 and {}, such as 2 or 1-3",
                Self::LIMIT
            )),
        }
    }
}

impl fmt::Display for Ngrams {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.shortest == self.longest {
            write!(formatter, "{}", self.shortest)
        } else {
            write!(formatter, "{}-{}", self.shortest, self.longest)
        }
    }
}
