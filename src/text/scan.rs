//! Runs a rule over a text, taking plain ASCII words 64 bytes at a time.
//!
//! Each byte of a block becomes one bit of a mask. Words that end before the first doubtful byte are read off the
//! mask. The word at that byte goes to [`Rule::step`], and the next block starts after it.
//!
//! ```text
//! text       a red fox isn't shy
//! word       1.111.111.111.1.111
//! doubtful   .............1.....
//!            └─ mask ─┘└step┘
//! ```

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::Tokens;
use super::rules::Rule;

/// As many bytes as a mask has bits.
const BLOCK: usize = 64;

/// One bit for each byte of a block, with the first byte in the lowest bit.
struct Masks {
    /// ASCII that is always part of a word.
    word: u64,
    /// Bytes whose part only the rule itself can decide.
    doubtful: u64,
}

/// Gives the byte range of every word in `text`. The result is that of [`Rule::step`] alone.
#[inline]
pub fn scan(rule: Rule, text: &str, mut emit: impl FnMut(Range<usize>)) {
    let level = Level::new();
    let shortest = if rule.tokens == Tokens::Sklearn { 2 } else { 1 };
    let bytes = text.as_bytes();
    let mut last_block;
    let mut at = 0;
    while at < bytes.len() {
        let block = match bytes[at..].first_chunk() {
            Some(block) => block,
            None => {
                last_block = [b' '; BLOCK];
                last_block[..bytes.len() - at].copy_from_slice(&bytes[at..]);
                &last_block
            }
        };
        let Masks { word, doubtful } = dispatch!(level, simd => masks(simd, rule.tokens, block));
        let before_doubt = !doubtful & doubtful.wrapping_sub(1);
        let mut starts = word & !after(word);
        let mut ends = !word & after(word) & before_doubt;
        while ends != 0 {
            let span = at + first_bit(starts)..at + first_bit(ends);
            if span.end - span.start >= shortest {
                emit(span);
            }
            starts = without_first_bit(starts);
            ends = without_first_bit(ends);
        }
        let settled = first_bit(starts | doubtful);
        at += settled;
        // Nothing is settled when one word fills the block.
        if doubtful != 0 || settled == 0 {
            at = rule.step(text, at, &mut emit);
            // A block that starts beyond ASCII would settle nothing.
            while bytes.get(at).is_some_and(|byte| !byte.is_ascii()) {
                at = rule.step(text, at, &mut emit);
            }
        }
    }
}

#[inline(always)]
fn masks<S: Simd>(simd: S, tokens: Tokens, block: &[u8; BLOCK]) -> Masks {
    let bytes = u8x64::from_slice(simd, block);
    let digit = within(bytes, b'0', b'9');
    // An ASCII letter's two cases differ in this one bit.
    let letter = within(bytes | 0x20, b'a', b'z');
    let beyond_ascii = within(bytes, 0x80, 0xff);
    match tokens {
        Tokens::Words | Tokens::Tweets => {
            let word = letter | digit;
            let dot = equal(bytes, b'.');
            let slash = equal(bytes, b'/');
            let apostrophe = equal(bytes, b'\'') & after(letter);
            let point = (dot | equal(bytes, b',')) & after(digit);
            let host = dot & after(word) & perhaps_before(word | beyond_ascii);
            let scheme = equal(bytes, b':') & after(word) & perhaps_before(slash);
            let tag = equal(bytes, b'<') & perhaps_before(letter | slash);
            let escape = equal(bytes, 0x1b);
            let mut doubtful = beyond_ascii | apostrophe | point | host | scheme | tag | escape;
            if tokens == Tokens::Tweets {
                doubtful |= equal(bytes, b'#') | equal(bytes, b'@');
            }
            Masks { word, doubtful }
        }
        Tokens::Code => {
            let word = letter | digit;
            let inner_capital = within(bytes, b'A', b'Z') & after(word);
            Masks {
                word,
                doubtful: beyond_ascii | inner_capital | equal(bytes, 0x1b),
            }
        }
        Tokens::Sklearn => Masks {
            word: letter | digit | equal(bytes, b'_'),
            doubtful: beyond_ascii,
        },
        Tokens::Whitespace | Tokens::Chars => {
            let space = within(bytes, b'\t', b'\r') | equal(bytes, b' ');
            // The two rules disagree on whether these control characters are white space.
            let doubtful = beyond_ascii | within(bytes, 0x1c, 0x1f);
            Masks {
                word: !(space | doubtful),
                doubtful,
            }
        }
    }
}

#[inline(always)]
fn within<S: Simd>(bytes: u8x64<S>, low: u8, high: u8) -> u64 {
    (bytes - low).simd_le(high - low).to_bitmask()
}

#[inline(always)]
fn equal<S: Simd>(bytes: u8x64<S>, byte: u8) -> u64 {
    bytes.simd_eq(byte).to_bitmask()
}

/// The bytes that follow one of these.
#[inline(always)]
fn after(mask: u64) -> u64 {
    mask << 1
}

/// The bytes that come before one of these, and the block's last byte, whose successor is unknown.
#[inline(always)]
fn perhaps_before(mask: u64) -> u64 {
    mask >> 1 | 1 << (BLOCK - 1)
}

/// The position of the first byte in a mask, or [`BLOCK`] if there is none.
#[inline(always)]
fn first_bit(mask: u64) -> usize {
    mask.trailing_zeros() as usize
}

#[inline(always)]
fn without_first_bit(mask: u64) -> u64 {
    mask & mask.wrapping_sub(1)
}
