//! Prefetching: asks the processor to bring memory into the cache, without waiting for it.

/// The bytes that most processors fetch together.
const CACHE_LINE: usize = 64;
/// The locality hint for the cache that is nearest to the core.
const FIRST_CACHE: i32 = 0;

/// Fetches the start of a value.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    branches::prefetch_read_data::<T, FIRST_CACHE>(value);
}

/// Fetches the start of a slice. The processor soon notices a loop over a long one, and fetches the rest by itself.
#[inline(always)]
pub fn prefetch_start<T>(values: &[T]) {
    /// About what a loop reads before that.
    const LINES: usize = 8;
    let step = (CACHE_LINE / size_of::<T>()).max(1);
    for value in values.iter().step_by(step).take(LINES) {
        prefetch(value);
    }
}
