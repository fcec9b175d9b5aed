//! SIMD vectors: sixteen numbers that one instruction works on.

use fearless_simd::{f32x16, prelude::*};

/// As many f32 as fill a cache line.
pub const LANES: usize = 16;

/// What one vector instruction takes.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Lanes {
    pub values: [f32; LANES],
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, lanes: &Lanes) -> f32x16<S> {
    f32x16::load_array_ref(simd, &lanes.values)
}

/// Clears a mask's lowest bit, and gives its position.
#[inline(always)]
pub fn take_lowest_bit(mask: &mut u64) -> Option<usize> {
    if *mask == 0 {
        return None;
    }
    let position = mask.trailing_zeros() as usize;
    *mask &= *mask - 1;
    Some(position)
}
