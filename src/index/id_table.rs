//! Looks up the number given to a string of bytes.

use std::ops::Range;

use hashbrown::HashMap;

/// Keys of up to this many bytes are packed, with their length, into two integers.
const PACKED: usize = 15;

#[derive(Default)]
pub struct IdTable {
    short: HashMap<(u64, u64), u32>,
    long: HashMap<Box<[u8]>, u32>,
}

impl IdTable {
    /// The id of `bytes[span]`. The bytes after the span let a key be loaded in one go.
    #[inline(always)]
    pub fn get(&self, bytes: &[u8], span: Range<usize>) -> Option<u32> {
        match pack(bytes, span.clone()) {
            Some(key) => self.short.get(&key).copied(),
            None => self.get_long(&bytes[span]),
        }
    }

    #[inline(never)]
    fn get_long(&self, key: &[u8]) -> Option<u32> {
        self.long.get(key).copied()
    }

    pub fn insert(&mut self, key: &[u8], id: u32) {
        match pack(key, 0..key.len()) {
            Some(packed) => self.short.insert(packed, id),
            None => self.long.insert(key.into(), id),
        };
    }
}

#[inline(always)]
fn pack(bytes: &[u8], span: Range<usize>) -> Option<(u64, u64)> {
    static MASKS: [u128; PACKED + 1] = {
        let (mut masks, mut length) = ([0; PACKED + 1], 0);
        while length <= PACKED {
            masks[length] = (1 << (8 * length)) - 1;
            length += 1;
        }
        masks
    };
    let length = span.end - span.start;
    let mask = MASKS.get(length)?;
    let loaded = bytes[span.start..].first_chunk().copied().unwrap_or_else(|| padded(&bytes[span]));
    let key = u128::from_le_bytes(loaded) & mask;
    Some((key as u64, (key >> 64) as u64 | (length as u64) << 56))
}

/// The first 16 bytes, filled up with zeros.
pub fn padded(bytes: &[u8]) -> [u8; 16] {
    let mut padded = [0; 16];
    let length = bytes.len().min(padded.len());
    padded[..length].copy_from_slice(&bytes[..length]);
    padded
}
