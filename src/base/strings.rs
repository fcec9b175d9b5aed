//! Many short strings in one allocation.

use std::ops::{Index, Range};

/// A list of strings that only grows. Millions of names or terms cost two allocations.
#[derive(Clone, Debug, Default)]
pub struct Strings {
    text: String,
    ends: Vec<usize>,
}

impl Strings {
    /// With room for so many strings, of so many bytes in all.
    pub fn with_capacity(strings: usize, bytes: usize) -> Self {
        Self {
            text: String::with_capacity(bytes),
            ends: Vec::with_capacity(strings),
        }
    }

    /// The strings that lie end to end in a text, given where each of them ends.
    pub fn from_ends(text: String, ends: Vec<usize>) -> Self {
        Self { text, ends }
    }

    /// Adds all the strings of another list at the end.
    pub fn append(&mut self, other: Self) {
        if self.ends.is_empty() {
            *self = other;
            return;
        }
        let offset = self.text.len();
        self.text.push_str(&other.text);
        self.ends.extend(other.ends.iter().map(|end| offset + end));
    }

    /// Adds a string at the end.
    pub fn push(&mut self, string: &str) {
        self.push_parts([string]);
    }

    /// Adds one string, made of these parts.
    pub fn push_parts<'a>(&mut self, parts: impl IntoIterator<Item = &'a str>) {
        // On some processors, copying nothing from a string that has no memory takes as long as a cache miss.
        let filled = parts.into_iter().filter(|part| !part.is_empty());
        self.text.extend(filled);
        self.ends.push(self.text.len());
    }

    /// The number of strings.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Every string, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.len()).map(|at| &self[at])
    }

    /// Finds a string, provided that the list is sorted.
    pub fn search(&self, wanted: &str) -> Option<usize> {
        let mut low = 0;
        let mut high = self.len();
        while low < high {
            let middle = low.midpoint(high);
            if &self[middle] < wanted {
                low = middle + 1
            } else {
                high = middle
            }
        }
        (low < self.len() && &self[low] == wanted).then_some(low)
    }

    /// The length of every string in bytes. Unlike taking the strings, this reads none of the text.
    pub fn lengths(&self) -> impl ExactSizeIterator<Item = usize> {
        (0..self.len()).map(|at| self.span(at).len())
    }

    /// The strings end to end.
    pub fn into_text(self) -> String {
        self.text
    }

    /// Where a string lies in [`Strings::into_text`].
    pub fn span(&self, at: usize) -> Range<usize> {
        at.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[at]
    }
}

impl Index<usize> for Strings {
    type Output = str;

    #[inline]
    fn index(&self, at: usize) -> &str {
        &self.text[self.span(at)]
    }
}

impl<S: AsRef<str>> FromIterator<S> for Strings {
    fn from_iter<I: IntoIterator<Item = S>>(strings: I) -> Self {
        let mut list = Self::default();
        for string in strings {
            list.push(string.as_ref());
        }
        list
    }
}
