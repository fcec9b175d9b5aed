//! The numbers that stand for documents and terms. They are distinct types, so that one cannot pass for the other.

use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;

/// A position in a list, kept in 32 bits because the index holds one for every count.
pub trait Id: Pod + Ord + Hash + Debug + Send + Sync {
    /// The id of the item at this position.
    fn new(index: usize) -> Self;

    /// The position, for indexing a slice.
    fn index(self) -> usize;
}

/// A document's place in the corpus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct DocId(u32);

/// A term's place in the sorted vocabulary.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct TermId(u32);

impl Id for DocId {
    #[inline(always)]
    fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0 as usize
    }
}

impl Id for TermId {
    #[inline(always)]
    fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0 as usize
    }
}

/// Consecutive ids in rising order. A `Range` can only iterate over the built-in integers.
#[derive(Clone, Debug)]
pub struct IdRange<I> {
    indices: Range<usize>,
    id: PhantomData<I>,
}

impl<I: Id> IdRange<I> {
    /// The ids of a list with this many items.
    pub fn first(count: usize) -> Self {
        Self {
            indices: 0..count,
            id: PhantomData,
        }
    }

    /// Whether there are no ids.
    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    /// Whether this id is one of them.
    pub fn contains(&self, id: I) -> bool {
        self.indices.contains(&id.index())
    }

    /// The same ids, for all threads.
    pub fn into_par_iter(self) -> impl IndexedParallelIterator<Item = I> {
        self.indices.into_par_iter().map(I::new)
    }
}

impl<I: Id> Iterator for IdRange<I> {
    type Item = I;

    #[inline]
    fn next(&mut self) -> Option<I> {
        self.indices.next().map(I::new)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<I> {
        self.indices.nth(skipped).map(I::new)
    }
}

impl<I: Id> DoubleEndedIterator for IdRange<I> {
    fn next_back(&mut self) -> Option<I> {
        self.indices.next_back().map(I::new)
    }
}

impl<I: Id> ExactSizeIterator for IdRange<I> {}
