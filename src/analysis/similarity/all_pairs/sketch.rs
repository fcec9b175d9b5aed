//! A unit vector in one cache line, from which an upper bound on a cosine follows.
//!
//! The terms are dealt into 64 bins, and a sketch keeps the vector's length within each. Within a bin, a dot product
//! is at most the product of the two lengths (Cauchy-Schwarz). So a cosine is at most the dot product of two sketches.

/// At a byte for each bin, a sketch fills one cache line.
const BINS: usize = 64;
/// What a length of 1 is stored as. Lengths are rounded up, and this leaves room for that in a byte.
const SCALE: f32 = 254.0;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Sketch {
    lengths: [u8; BINS],
}

impl Default for Sketch {
    fn default() -> Self {
        Self { lengths: [0; BINS] }
    }
}

impl Sketch {
    /// From each term's number and its squared weight. Terms with consecutive numbers go into different bins.
    pub fn new(squares: impl Iterator<Item = (u32, f32)>) -> Self {
        let mut sums = [0.0_f32; BINS];
        for (number, square) in squares {
            sums[number as usize % BINS] += square;
        }
        let rounded_up =
            |sum: f32| ((sum.sqrt() * SCALE) as u8).saturating_add(u8::from(sum > 0.0));
        Self {
            lengths: sums.map(rounded_up),
        }
    }

    /// A number that the two vectors' cosine does not exceed, but for the rounding of f32.
    #[inline]
    pub fn cosine_bound(&self, other: &Self) -> f32 {
        let mut sum = 0;
        for (&ours, &theirs) in self.lengths.iter().zip(&other.lengths) {
            sum += i32::from(ours) * i32::from(theirs);
        }
        sum as f32 * (1.0 / (SCALE * SCALE))
    }
}
