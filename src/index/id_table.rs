//! Looks up the number given to a string of bytes.
//!
//! Counting is bound by cache misses. A general hash map takes two for each lookup, and cannot be asked to fetch
//! ahead. Here a short key and its id share one slot.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::RandomState;
use hashbrown::HashMap;

use crate::base::prefetch;

const SHORT: usize = 12;

/// A short string itself, filled up with `0xff`, which neither UTF-8 nor a list of ids can end in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct InlineKey(u64, u32);

impl InlineKey {
    /// Stands for every string that does not fit.
    const LONG: Self = Self(u64::MAX, u32::MAX);

    /// The key of `bytes[span]`. The bytes after the span let it be loaded in one go.
    #[inline(always)]
    pub fn new(bytes: &[u8], span: Range<usize>) -> Self {
        static FILLERS: [u128; SHORT + 2] = {
            let (mut fillers, mut length) = ([u128::MAX; SHORT + 2], 0);
            while length <= SHORT {
                fillers[length] <<= 8 * length;
                length += 1;
            }
            fillers
        };
        let filler = FILLERS[(span.end - span.start).min(SHORT + 1)];
        let loaded = bytes[span.start..]
            .first_chunk()
            .copied()
            .unwrap_or_else(|| padded(&bytes[span]));
        let key = u128::from_le_bytes(loaded) | filler;
        Self(key as u64, (key >> 64) as u32)
    }
}

/// A key, and one more than its id. All zeros is an empty slot.
type Slot = (u64, u32, u32);

pub struct IdTable {
    /// A power of two in number, and never more than three fifths full.
    slots: Vec<Slot>,
    filled: usize,
    hasher: RandomState,
    long: HashMap<Box<[u8]>, u32>,
}

impl IdTable {
    /// With room for so many strings before it has to grow.
    pub fn new(room: usize) -> Self {
        let slots = vec![(0, 0, 0); (room * 5 / 3).max(64).next_power_of_two()];
        Self {
            slots,
            filled: 0,
            hasher: RandomState::default(),
            long: HashMap::new(),
        }
    }

    /// The hash's high bits choose the slot, so that growing moves through both tables in order.
    #[inline(always)]
    fn home(&self, key: InlineKey) -> usize {
        (self
            .hasher
            .hash_one(key)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            >> (64 - self.slots.len().trailing_zeros())) as usize
    }

    /// The slot that holds a key, or else the empty one where it belongs.
    #[inline(always)]
    fn place(&self, key: InlineKey) -> usize {
        let mut at = self.home(key);
        while self.slots[at].2 != 0 && InlineKey(self.slots[at].0, self.slots[at].1) != key {
            at = (at + 1) & (self.slots.len() - 1);
        }
        at
    }

    /// Brings the slots of these keys into the cache.
    pub fn fetch(&self, keys: impl Iterator<Item = InlineKey>) {
        prefetch(keys.map(|key| self.slots[self.home(key)].2));
    }

    /// The id of a string, which is needed only if its key cannot hold it.
    #[inline(always)]
    pub fn get<'a>(&self, key: InlineKey, string: impl FnOnce() -> &'a [u8]) -> Option<u32> {
        if key == InlineKey::LONG {
            self.long.get(string()).copied()
        } else {
            self.slots[self.place(key)].2.checked_sub(1)
        }
    }

    pub fn insert(&mut self, string: &[u8], id: u32) {
        let key = InlineKey::new(string, 0..string.len());
        if key == InlineKey::LONG {
            self.long.insert(string.into(), id);
            return;
        }
        self.put((key.0, key.1, id + 1));
        self.filled += 1;
        if self.filled * 5 > self.slots.len() * 3 {
            let larger = vec![(0, 0, 0); 2 * self.slots.len()];
            std::mem::replace(&mut self.slots, larger)
                .into_iter()
                .filter(|slot| slot.2 != 0)
                .for_each(|slot| self.put(slot));
        }
    }

    fn put(&mut self, slot: Slot) {
        let at = self.place(InlineKey(slot.0, slot.1));
        self.slots[at] = slot;
    }
}

/// The first 16 bytes, filled up with zeros.
#[inline]
pub fn padded(bytes: &[u8]) -> [u8; 16] {
    let mut padded = [0; 16];
    let length = bytes.len().min(padded.len());
    padded[..length].copy_from_slice(&bytes[..length]);
    padded
}
