//! Looks up the id that was given to a string of bytes.
//!
//! Counting is bound by cache misses. A general hash map takes two for each lookup, and cannot be asked to fetch
//! ahead. Here a short key and its id share one slot.
//!
//! Measured as the CPU time of a whole `similar --doc` on the benchmark's 35 MB dictionary, the best of five:
//!
//! | Table | Words | `--ngrams 1-2` |
//! | --- | --- | --- |
//! | this one | 0.27 s | 1.24 s |
//! | this one, without fetching ahead | 0.29 s | 1.65 s |
//! | hashbrown, with the same inline keys | 0.30 s | 1.66 s |
//! | hashbrown, with boxed bytes as keys | 0.39 s | 2.19 s |
//!
//! So it earns its keep once the table outgrows the cache. On the kernel's manuals the first three are level.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::RandomState;
use hashbrown::HashMap;

use crate::base::{first_16_bytes, prefetch};

/// The bytes that a slot of 16 has left beside its id. They hold 99 in 100 words of English text.
const INLINE: usize = 12;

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
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct InlineKey {
    head: u64,
    tail: u32,
}

impl InlineKey {
    /// Text that ends in this has 16 bytes after the start of every span, which is the quick case of `new`.
    pub const SLACK: &str = "                ";

    /// Stands for every string that does not fit.
    const LONG: Self = Self {
        head: u64::MAX,
        tail: u32::MAX,
    };

    /// The key of `bytes[span]`. The bytes after the span let it be loaded in one go, and the filler hides them.
    #[inline(always)]
    pub fn new(bytes: &[u8], span: Range<usize>) -> Self {
        let start = u128::from_le_bytes(first_16_bytes(&bytes[span.start..]));
        let key = start | FILLERS[(span.end - span.start).min(INLINE + 1)];
        Self {
            head: key as u64,
            tail: (key >> 64) as u32,
        }
    }

    /// The key of a word. Unless case is kept, `The` gets that of `the`, which spares a fifth of all entries.
    #[inline(always)]
    pub fn of_word(text: &str, span: Range<usize>, keep_case: bool) -> Self {
        let mut key = Self::new(text.as_bytes(), span);
        if !keep_case {
            key.head = ascii_lowercase(key.head);
            key.tail = ascii_lowercase(key.tail.into()) as u32;
        }
        key
    }

    /// The key of the bytes of `ids[run]`.
    #[inline(always)]
    pub fn of_ids(ids: &[u32], run: Range<usize>) -> Self {
        let span = size_of::<u32>() * run.start..size_of::<u32>() * run.end;
        Self::new(bytemuck::cast_slice(ids), span)
    }
}

/// Eight bytes in lower case. The standard `make_ascii_lowercase` would take a key apart byte by byte.
#[inline(always)]
fn ascii_lowercase(bytes: u64) -> u64 {
    let in_each = |byte: u8| u64::from_ne_bytes([byte; 8]);
    // With its top bit cleared, a byte can be added to without a carry. That bit then tells if it reached a bound.
    let low_bits = bytes & in_each(0x7f);
    let from_a = low_bits + in_each(0x80 - b'A');
    let past_z = low_bits + in_each(0x7f - b'Z');
    let capitals = from_a & !past_z & !bytes & in_each(0x80);
    // The two cases differ in the bit 0x20.
    bytes | capitals >> 2
}

/// A key with its id. The key's fields are spelled out, because as an `InlineKey` they would be padded to 16 bytes.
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
            tail: self.tail,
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
    /// The slots that were last fetched. It only saves allocations.
    wanted: Vec<usize>,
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
            wanted: Vec::new(),
        }
    }

    /// The hash's high bits choose the slot, so that growing moves through both tables in order.
    #[inline(always)]
    fn first_slot(&self, key: InlineKey) -> usize {
        /// 2⁶⁴ divided by the golden ratio. Multiplying by it stirs every bit into the high ones.
        const FIBONACCI: u64 = 0x9e37_79b9_7f4a_7c15;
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

    /// Brings the slots of these keys into the cache.
    pub fn fetch(&mut self, keys: impl Iterator<Item = InlineKey>) {
        let mut wanted = std::mem::take(&mut self.wanted);
        wanted.clear();
        wanted.extend(keys.map(|key| self.first_slot(key)));
        // The processor looks only so many instructions ahead, so a loop without the hashing overlaps more misses.
        prefetch(wanted.iter().map(|&at| self.slots[at].id_plus_one));
        self.wanted = wanted;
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
            tail: key.tail,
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lower_case_is_that_of_the_standard_library_for_all_neighbouring_bytes() {
        for pair in 0..=u16::MAX {
            let mut bytes: [u8; 8] = bytemuck::cast([pair; 4]);
            let lower = ascii_lowercase(u64::from_le_bytes(bytes));
            bytes.make_ascii_lowercase();
            assert_eq!(lower.to_le_bytes(), bytes);
        }
    }
}
