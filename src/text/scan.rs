//! Runs a rule over a text, taking plain ASCII words 64 bytes at a time.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::Tokens;
use super::rules::Rule;

const BLOCK: usize = 64;

/// One bit for each byte of a block.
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
    let mut padded;
    let mut at = 0;
    while at < bytes.len() {
        let block = match bytes[at..].first_chunk() {
            Some(block) => block,
            None => {
                padded = [b' '; BLOCK];
                padded[..bytes.len() - at].copy_from_slice(&bytes[at..]);
                &padded
            }
        };
        let Masks { word, doubtful } = dispatch!(level, simd => masks(simd, rule.tokens, block));
        let before_doubt = !doubtful & doubtful.wrapping_sub(1);
        let mut starts = word & !(word << 1);
        let mut ends = !word & (word << 1) & before_doubt;
        while ends != 0 {
            let span = at + starts.trailing_zeros() as usize..at + ends.trailing_zeros() as usize;
            if span.end - span.start >= shortest {
                emit(span);
            }
            starts &= starts - 1;
            ends &= ends - 1;
        }
        let settled = (starts | doubtful).trailing_zeros() as usize;
        at += settled;
        if doubtful != 0 || settled == 0 {
            at = rule.step(text, at, &mut emit);
        }
    }
}

#[inline(always)]
fn masks<S: Simd>(simd: S, tokens: Tokens, block: &[u8; BLOCK]) -> Masks {
    let bytes = u8x64::from_slice(simd, block);
    let digit = within(bytes, b'0', b'9');
    let letter = within(bytes | 0x20, b'a', b'z');
    let beyond_ascii = within(bytes, 0x80, 0xff);
    match tokens {
        Tokens::Words => {
            let apostrophe = equal(bytes, b'\'') & letter << 1;
            let point = (equal(bytes, b'.') | equal(bytes, b',')) & digit << 1;
            Masks {
                word: letter | digit,
                doubtful: beyond_ascii | apostrophe | point | equal(bytes, 0x1b),
            }
        }
        Tokens::Sklearn => Masks {
            word: letter | digit | equal(bytes, b'_'),
            doubtful: beyond_ascii,
        },
        Tokens::Whitespace => {
            let space = within(bytes, b'\t', b'\r') | equal(bytes, b' ');
            Masks {
                word: !(space | beyond_ascii),
                doubtful: beyond_ascii,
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
