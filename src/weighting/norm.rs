//! Normalisation: what a document's vector is divided by.

use clap::ValueEnum;

/// A way to take length out of a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ValueEnum)]
pub enum Norm {
    /// Divide by 1, so long documents score higher unless the TF allows for length
    #[value(alias = "none")]
    Raw,
    /// Divide by Σ|w|, so concentrated documents score higher
    L1,
    /// Divide by √Σw², so a score is the cosine
    L2,
    /// Divide by a blend of √Σw² and its mean, between raw and L2
    Pivoted,
}

impl Norm {
    /// Every norm, in the order of declaration.
    pub const ALL: [Self; 4] = [Self::Raw, Self::L1, Self::L2, Self::Pivoted];

    /// The three that stand side by side unless the user asks for the fourth.
    pub const USUAL: [Self; 3] = [Self::Raw, Self::L1, Self::L2];

    /// The usual norms, and this one if it is not among them.
    pub(crate) fn with_usual(self) -> &'static [Self] {
        match self {
            Self::Raw | Self::L1 | Self::L2 => &Self::USUAL,
            Self::Pivoted => &Self::ALL,
        }
    }

    /// The usual norm so many places further on, going round at either end.
    pub(crate) fn cycled_among_usual(self, steps: isize) -> Self {
        let position = match self {
            // It stands between the last and the first.
            Self::Pivoted if steps > 0 => -1,
            _ => self as isize,
        };
        Self::USUAL[(position + steps).rem_euclid(Self::USUAL.len() as isize) as usize]
    }

    /// This norm, or L2 in place of raw, for where something has to be divided by.
    pub(crate) fn or_l2(self) -> Self {
        if self == Self::Raw { Self::L2 } else { self }
    }

    /// The name in prose.
    pub fn label(self) -> &'static str {
        match self {
            Self::Raw => "raw",
            Self::L1 => "L1",
            Self::L2 => "L2",
            Self::Pivoted => "pivoted",
        }
    }

    /// The divisor's printed form.
    pub fn printed(self) -> &'static str {
        match self {
            Self::Raw => "1",
            Self::L1 => "Σ|w|",
            Self::L2 => "√Σw²",
            Self::Pivoted => "(1−s)×pivot + s×√Σw²",
        }
    }
}

/// What pivoted normalisation blends an L2 length with (Singhal, Buckley and Mitra 1996).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pivot {
    /// The mean L2 length of the corpus's documents that have weights.
    pub length: f64,
    /// s: the share of a vector's own length in the blend.
    pub slope: f64,
}

impl Pivot {
    /// The slope unless the user gives another.
    pub const DEFAULT_SLOPE: f64 = 0.75;

    /// For a vector that is measured apart from any corpus. Its pivoted length is its L2 length.
    pub const NONE: Self = Self {
        length: 0.0,
        slope: 1.0,
    };

    /// The pivoted length of a vector with this L2 length.
    pub fn blend(self, l2: f64) -> f64 {
        (1.0 - self.slope) * self.length + self.slope * l2
    }
}

/// The lengths of a raw vector.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lengths {
    /// Σ|w|
    pub l1: f64,
    /// √Σw²
    pub l2: f64,
    /// (1 − s) × pivot + s × √Σw²
    pub pivoted: f64,
}

impl Lengths {
    pub fn of(weights: impl Iterator<Item = f64>, pivot: Pivot) -> Self {
        let mut l1 = 0.0;
        let mut squares = 0.0;
        for weight in weights {
            l1 += weight.abs();
            squares += weight * weight;
        }
        let l2 = f64::sqrt(squares);
        Self {
            l1,
            l2,
            pivoted: pivot.blend(l2),
        }
    }

    /// What a norm divides by. It is 1 for a zero vector, which so stays zero.
    #[inline]
    pub fn divisor(self, norm: Norm) -> f64 {
        let length = match norm {
            Norm::Raw => return 1.0,
            Norm::L1 => self.l1,
            Norm::L2 => self.l2,
            Norm::Pivoted => self.pivoted,
        };
        if self.l2 > 0.0 && length > 0.0 {
            length
        } else {
            1.0
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cycling_keeps_to_the_usual_norms() {
        let next = Norm::ALL.map(|norm| norm.cycled_among_usual(1));
        assert_eq!(next, [Norm::L1, Norm::L2, Norm::Raw, Norm::Raw]);
        let previous = Norm::ALL.map(|norm| norm.cycled_among_usual(-1));
        assert_eq!(previous, [Norm::L2, Norm::Raw, Norm::L1, Norm::L2]);
    }
}
