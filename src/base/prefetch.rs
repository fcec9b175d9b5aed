//! Brings memory into the cache before it is needed.

/// Reads many scattered values in one go, so that their cache misses overlap.
///
/// The processor's own prefetch instruction needs `unsafe`; reading a value that the compiler may not discard has
/// nearly the same effect.
#[inline]
pub fn prefetch(values: impl Iterator<Item = u32>) {
    std::hint::black_box(values.fold(0, |any, value| any | value));
}
