//! A hash table from byte strings to ids.
//!
//! Counting is bound by cache misses. A general hash map takes two for each lookup, and cannot be asked to fetch
//! ahead. Here a short key and its id share one slot. That pays once the table outgrows the cache, as it does under
//! `--ngrams 1-2`. On a small vocabulary, hashbrown with the same keys is as quick.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::RandomState;
use hashbrown::HashMap;

use crate::base::{first_16_bytes, prefetch};

/// The bytes that a slot of 16 has left beside its id. They hold 99 in 100 words of English text.
const INLINE: usize = 12;

/// 2⁶⁴ divided by the golden ratio. Multiplying by it stirs every bit into the high ones.
pub const FIBONACCI: u64 = 0x9e37_79b9_7f4a_7c15;

/// For each length, the bits past the end of a string that long. The last entry is for all longer strings.
static FILLERS: [u128; INLINE + 2] = {
    let mut fillers = [u128::MAX; INLINE + 2];
    let mut length = 0;
    while length <= INLINE {
        fillers[length] <<= 8 * length;
        length += 1;
    }
    fillers
};

/// A short string itself, filled up with `0xff`, which neither UTF-8 nor a list of ids can end in.
#[derive(Clone, Copy, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct InlineKey {
    head: u64,
    /// Only its lower half is in use.
    tail: u64,
}

impl InlineKey {
    /// Text that ends in this has 16 bytes after the start of every span, which is the quick case of `new`.
    pub const SLACK: &str = "                ";

    /// Stands for every string that does not fit.
    const LONG: Self = Self {
        head: u64::MAX,
        tail: u32::MAX as u64,
    };

    /// The key of `bytes[span]`. The bytes after the span let it be loaded in one go, and the filler hides them.
    #[inline(always)]
    pub fn new(bytes: &[u8], span: Range<usize>) -> Self {
        let start = u128::from_le_bytes(first_16_bytes(&bytes[span.start..]));
        let key = start | FILLERS[(span.end - span.start).min(INLINE + 1)];
        Self {
            head: key as u64,
            tail: ((key >> 64) as u32).into(),
        }
    }

    /// Gives `The` the key of `the`, which spares a fifth of all entries. Many keys together take one vector each.
    #[inline]
    pub fn make_ascii_lowercase(keys: &mut [Self]) {
        bytemuck::cast_slice_mut::<Self, u8>(keys).make_ascii_lowercase();
    }

    /// The key of the bytes of `ids[run]`.
    #[inline(always)]
    pub fn of_ids(ids: &[u32], run: Range<usize>) -> Self {
        let span = size_of::<u32>() * run.start..size_of::<u32>() * run.end;
        Self::new(bytemuck::cast_slice(ids), span)
    }
}

/// Some keys whose slots have been asked for, and are on their way into the cache.
#[derive(Default)]
pub struct Lookups {
    pub keys: Vec<InlineKey>,
    first_slots: Vec<usize>,
}

/// A key with its id. The id takes the place of the key's unused bytes.
#[derive(Clone, Copy, Default)]
struct Slot {
    head: u64,
    tail: u32,
    /// 0 marks an empty slot.
    id_plus_one: u32,
}

impl Slot {
    #[inline(always)]
    fn key(self) -> InlineKey {
        InlineKey {
            head: self.head,
            tail: self.tail.into(),
        }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.id_plus_one == 0
    }
}

/// A hash table with linear probing.
pub struct IdTable {
    slots: Vec<Slot>,
    filled: usize,
    hasher: RandomState,
    /// The strings that do not fit a slot.
    long: HashMap<Box<[u8]>, u32>,
}

impl IdTable {
    /// For about so many strings. They fill three fifths of it, where even a new key takes under four probes.
    pub fn with_capacity(strings: usize) -> Self {
        let slots = (strings * 5 / 3).max(8);
        Self {
            slots: vec![Slot::default(); slots],
            filled: 0,
            hasher: RandomState::default(),
            long: HashMap::new(),
        }
    }

    /// The hash's high bits choose the slot, so that growing moves through both tables in order.
    #[inline(always)]
    fn first_slot(&self, key: InlineKey) -> usize {
        let hash = self.hasher.hash_one(key).wrapping_mul(FIBONACCI);
        // The hash as a fraction of 2⁶⁴, times the number of slots.
        ((u128::from(hash) * self.slots.len() as u128) >> u64::BITS) as usize
    }

    /// The slot that holds a key, or else the empty one where it belongs.
    #[inline(always)]
    fn slot_for(&self, key: InlineKey) -> usize {
        let mut at = self.first_slot(key);
        while !self.slots[at].is_empty() && self.slots[at].key() != key {
            at += 1;
            if at == self.slots.len() {
                at = 0;
            }
        }
        at
    }

    /// Starts to fetch the slots of all the keys, so that their cache misses overlap.
    pub fn fetch(&self, lookups: &mut Lookups) {
        lookups.first_slots.resize(lookups.keys.len(), 0);
        for (at, &key) in lookups.first_slots.iter_mut().zip(&lookups.keys) {
            *at = self.first_slot(key);
            prefetch(&self.slots[*at]);
        }
    }

    /// The id of a fetched key if it is in its first slot, as most words of a text are.
    #[inline(always)]
    pub fn get_at_once(&self, lookups: &Lookups, position: usize) -> Option<u32> {
        // If the table has grown since, this is some other slot, and the key is just not found.
        let slot = self.slots[lookups.first_slots[position]];
        let id = slot.id_plus_one.checked_sub(1);
        id.filter(|_| slot.key() == lookups.keys[position])
    }

    /// The id of a string, which is needed only if its key cannot hold it.
    #[inline(always)]
    pub fn get<'a>(&self, key: InlineKey, string: impl FnOnce() -> &'a [u8]) -> Option<u32> {
        if key == InlineKey::LONG {
            self.long.get(string()).copied()
        } else {
            self.slots[self.slot_for(key)].id_plus_one.checked_sub(1)
        }
    }

    /// Gives an id to a string with this key.
    pub fn insert(&mut self, key: InlineKey, string: &[u8], id: u32) {
        if key == InlineKey::LONG {
            self.long.insert(string.into(), id);
            return;
        }
        self.put(Slot {
            head: key.head,
            tail: key.tail as u32,
            id_plus_one: id + 1,
        });
        self.filled += 1;
        // At four fifths a new key takes 13 probes, and beyond that the number soars.
        if 5 * self.filled > 4 * self.slots.len() {
            self.grow();
        }
    }

    fn grow(&mut self) {
        let larger = vec![Slot::default(); 2 * self.slots.len()];
        for slot in std::mem::replace(&mut self.slots, larger) {
            if !slot.is_empty() {
                self.put(slot);
            }
        }
    }

    fn put(&mut self, slot: Slot) {
        let at = self.slot_for(slot.key());
        self.slots[at] = slot;
    }
}
