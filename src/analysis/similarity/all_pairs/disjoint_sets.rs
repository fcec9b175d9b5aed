//! Union-find without locks: sets of documents that many threads join at once.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::base::{DocId, Id};

/// Each document points to an earlier one of its set, and the first of a set to itself.
///
/// A pointer only ever moves to an earlier document of the same set, so a stale one is still true, and the final
/// sets do not depend on the order in which the threads ran.
pub struct DisjointSets {
    parents: Vec<AtomicU32>,
}

impl DisjointSets {
    /// Every document starts alone.
    pub fn new(docs: usize) -> Self {
        Self {
            parents: (0..docs as u32).map(AtomicU32::new).collect(),
        }
    }

    /// Makes one set of two documents' sets.
    pub fn link(&self, doc: DocId, other: DocId) {
        loop {
            let ours = self.first(doc);
            let theirs = self.first(other);
            let earlier = ours.min(theirs);
            let later = ours.max(theirs);
            // This fails if another thread has just linked the later set to a third.
            let parent = &self.parents[later as usize];
            if parent
                .compare_exchange(later, earlier, Relaxed, Relaxed)
                .is_ok()
            {
                return;
            }
        }
    }

    /// Whether two documents are known to be in one set. While other threads link, a no may be out of date.
    pub fn are_linked(&self, doc: DocId, other: DocId) -> bool {
        self.first(doc) == self.first(other)
    }

    /// The first document of a set. The search halves the path that it takes.
    fn first(&self, doc: DocId) -> u32 {
        let mut current = doc.index() as u32;
        loop {
            let parent = self.parents[current as usize].load(Relaxed);
            let grandparent = self.parents[parent as usize].load(Relaxed);
            if parent == grandparent {
                return parent;
            }
            self.parents[current as usize].store(grandparent, Relaxed);
            current = grandparent;
        }
    }

    /// The sets of two or more. They and their members are in document order.
    pub fn into_sets(self) -> Vec<Vec<DocId>> {
        let first = |doc: DocId| DocId::new(self.first(doc) as usize);
        let docs = (0..self.parents.len()).map(DocId::new);
        let mut later_members: Vec<DocId> = docs.filter(|&doc| first(doc) != doc).collect();
        later_members.sort_by_cached_key(|&doc| first(doc));
        later_members
            .chunk_by(|&a, &b| first(a) == first(b))
            .map(|members| [&[first(members[0])], members].concat())
            .collect()
    }
}
